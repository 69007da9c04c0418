import pickle

import numpy as np
import pytest
from core import boards
from core.harness import as_given, fitting_states, with_pose
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastgrid import BoardError, Grid, Map, Move, MovingGrid, Piece, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Cancelled, Control
from fastgrid._core.maps.moving import goals_are_shut_in
from fastgrid._core.maps.states import parse
from fastgrid._core.search.registry import forcing
from fastgrid._grids.trip import Trip
from fastgrid.reference import _grid as plain_grid
from fastgrid.reference import _moving as plain_moving

OPTIONS = st.fixed_dictionaries(
    {"repeat": st.booleans(), "wait": st.booleans(), "collision": st.sampled_from(["after", "both"])}
)


def controls():
    return [None, *(Control(vector_bits=bits) for bits in VECTOR_WIDTHS)]


def times_through_the_frames(grid, ends, start_time, stay=False):
    """Yield the answer of each search that runs through the frames, with no help from the still maps."""
    film = grid._film
    for name in ("frame_waves", "bfs") if film.frames > 1 else ():
        trip = Trip(film, *ends, film.frame_at(start_time), stay, forcing(name))
        found = trip.through_the_frames(routed=True)
        yield None if found is None else found.time


def assert_agrees(grid, frames, piece, options, starts, goals, **query):
    """Compare a query with the reference, by every search, and replay its route."""

    def frame(time):
        return frames[time % len(frames) if options["repeat"] else min(time, len(frames) - 1)]

    expected = plain_moving.distance(frames, piece, starts, goals, **query, **options)
    ends = [as_given(piece, start) for start in starts], [as_given(piece, goal) for goal in goals]
    for time in times_through_the_frames(grid, ends, **query):
        assert time == expected
    for grid._control in controls():
        assert grid.distance(*ends, **query) == expected
        route = grid.route(*ends, **query)
        if expected is None:
            assert route is None
            continue
        states = [with_pose(state) for state in route.states]
        assert len(route.moves) == route.cost == expected
        assert states[0] in starts
        assert states[-1] in goals
        steps = zip(states, route.moves, states[1:], strict=False)
        for time, (old, move, new) in enumerate(steps, query["start_time"]):
            for walls in [frame(time + 1), *[frame(time)] * (options["collision"] == "both")]:
                waited = options["wait"] and (move, new) == ("W", old) and plain_grid.fits(walls, piece, new)
                assert waited or (move, new) in plain_grid.successors(walls, piece, old)


def some(states, rng):
    return [states[index] for index in rng.integers(len(states), size=rng.choice([1, 1, 3]))]


@settings(max_examples=400)
@given(boards.RNGS, boards.PIECES, OPTIONS, st.integers(1, 6), st.sampled_from([3, 6, 66]), st.integers(0, 9))
def test_random_pieces_agree_with_the_reference(rng, piece, options, count, width, start_time):
    frames = [boards.clutter(rng, 5, width, rng.choice([0.03, 0.2])).tolist() for _ in range(count)]
    first = frames[start_time % count if options["repeat"] else min(start_time, count - 1)]
    starts, goals = fitting_states(first, piece), fitting_states(frames[rng.integers(count)], piece)
    assume(starts and goals)
    grid = MovingGrid(frames, piece, **options)
    for stay in (False, False, True):
        ends = some(starts, rng), some(goals, rng)
        assert_agrees(grid, frames, piece, options, *ends, start_time=start_time, stay=stay)


@settings(max_examples=20)
@given(boards.RNGS, st.sampled_from([pieces.POINT, pieces.KING, pieces.ROBOT]), OPTIONS, st.sampled_from([2, 5, 40]))
def test_long_routes_among_few_moving_walls_agree_with_the_reference(rng, piece, options, count):
    frames = (rng.random((count, 40, 9)) < 0.04) | (rng.random((40, 9)) < 0.05)
    frames[:, :2, :2] = frames[:, -2:, -2:] = False
    frames = np.pad(frames, [(0, 0), (0, 0), (0, 500)], constant_values=True)  # So that fronts span many words.
    grid = MovingGrid(frames, piece, **options)
    assert_agrees(grid, frames.tolist(), piece, options, [(0, 0, 0)], [(39, 7, 0)], start_time=1)


def test_with_stay_the_piece_arrives_after_the_last_wall_on_its_goal():
    frames = np.zeros((8, 1, 4), bool)
    frames[5, 0, 2] = True
    grid = MovingGrid(frames, repeat=False)
    assert grid.distance((0, 0), (0, 2)) == 2
    assert grid.route((0, 0), (0, 2), stay=True).cost == 6
    assert grid.distance((0, 2), (0, 2), start_time=6, stay=True) == 0
    assert grid.distance((0, 0), [(0, 2), (0, 3)], stay=True) == 3
    assert MovingGrid(frames).distance((0, 0), (0, 2), stay=True) is None


def test_a_route_among_traffic_costs_far_less_than_every_state_in_every_frame():
    frames = np.random.default_rng(0).random((300, 128, 128)) < 0.1
    frames[:, 0, 0] = False
    grid = MovingGrid(frames)
    grid._control = Control()
    assert grid.distance((0, 0), (127, 127)) >= 254
    assert grid._control.spent < frames.size // 10


def test_a_corridor_costs_about_what_the_bfs_takes():
    walls = np.zeros((255, 255), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    frames = np.stack([walls, walls])
    frames[0, 0, 2] = True
    grid = MovingGrid(frames)
    grid._control = Control()
    assert grid.distance((0, 0), (254, 0)) == 128 * 254 + 254 + 1
    assert grid._control.spent < 1.3 * 6 * np.count_nonzero(~frames)


def test_many_goals_count_in_every_frame_and_for_one_query_only():
    frames = np.zeros((5, 40, 70), bool)
    grid = MovingGrid(frames)
    assert grid.distance((0, 0), np.argwhere(np.indices((40, 70))[1] >= 13)) == 13
    assert grid.distance((0, 0), (39, 69)) == 108


def test_marking_many_lasting_goals_in_many_frames_can_be_cancelled():
    film = MovingGrid(np.zeros((4000, 1, 640), bool), repeat=False)._film
    control = forcing("bfs")
    trip = Trip(film, (0, 0), [(0, col) for col in range(1, 640)], 0, True, control)
    assert trip.through_the_frames(routed=False).time == 1
    control.cancel()
    with pytest.raises(Cancelled):
        trip.through_the_frames(routed=False)


def test_the_look_for_a_lasting_wall_can_be_cancelled():
    still, control = Grid(np.zeros((6000, 6000), bool))._ground.map, Control()
    ends = parse([(0, 0, 0)]), parse([(5999, 5999, 0)])
    assert not goals_are_shut_in(still, *ends, control)
    control.cancel()
    with pytest.raises(Cancelled):
        goals_are_shut_in(still, *ends, control)


def test_swapping_with_a_wall_depends_on_the_collision_rule():
    frames = [[[0, 1]], [[1, 0]]]
    assert MovingGrid(frames).distance((0, 0), (0, 1)) == 1
    assert MovingGrid(frames, collision="both").distance((0, 0), (0, 1)) is None


def test_a_piece_may_have_its_own_move_named_w():
    west = Piece([[(0, 0)]], [Move("W", shift=(0, -1))])
    route = MovingGrid([[[1, 0]], [[1, 0]], [[0, 0]]], west).route((0, 1), (0, 0))
    assert (route.moves, route.states) == (["W'", "W"], [(0, 1), (0, 1), (0, 0)])


def test_maps_serve_as_frames():
    frames = [Map(np.array([row], bool)) for row in ([0, 1, 0], [0, 1, 0], [0, 0, 0])]
    assert MovingGrid(frames).distance((0, 0), (0, 2)) == 3


def test_pickles_keep_the_options():
    grid = pickle.loads(pickle.dumps(MovingGrid([[[0, 1]], [[0, 0]]], repeat=False, collision="both")))
    assert grid.distance((0, 0), (0, 1)) == 2
    assert grid.distance((0, 0), (0, 1), start_time=10**30) == 1


def test_bad_input_is_named():
    grid = MovingGrid([[[0, 1, 1]], [[1, 0, 1]]])
    with pytest.raises(BoardError, match=r"start \(0, 0\) does not fit: in frame 1, .* wall at \(0, 0\)"):
        grid.distance((0, 0), (0, 1), start_time=3)
    with pytest.raises(BoardError, match=r"goal \(0, 2\) does not fit at any time"):
        grid.distance((0, 0), (0, 2))
    for time in (-1, 0.5):
        with pytest.raises(BoardError, match="start_time"):
            grid.distance((0, 0), (0, 1), start_time=time)
    with pytest.raises(BoardError, match="collision"):
        MovingGrid([[[0]]], collision="before")
    with pytest.raises(BoardError, match=r"\(T, H, W\)"):
        MovingGrid([[0]])
    with pytest.raises(BoardError, match="frames"):
        MovingGrid(np.zeros((0, 2, 2)))
    with pytest.raises(BoardError, match="too many states"):
        MovingGrid(np.broadcast_to(False, (10**4, 10**4, 10**4)))
