import pickle

import numpy as np
import pytest
from core import boards
from core.harness import as_given, fitting_states, with_pose
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastgrid import BoardError, Map, Move, MovingGrid, Piece
from fastgrid.reference import _grid as plain_grid
from fastgrid.reference import _moving as plain_moving

OPTIONS = st.fixed_dictionaries(
    {"repeat": st.booleans(), "wait": st.booleans(), "collision": st.sampled_from(["after", "both"])}
)


@settings(max_examples=400)
@given(boards.RNGS, boards.PIECES, OPTIONS, st.integers(1, 4), st.sampled_from([3, 6, 66]), st.integers(0, 9))
def test_random_pieces_agree_with_the_reference(rng, piece, options, count, width, start_time):
    frames = [boards.clutter(rng, 5, width, rng.choice([0.03, 0.2])).tolist() for _ in range(count)]

    def frame(time):
        return frames[time % count if options["repeat"] else min(time, count - 1)]

    starts, goals = fitting_states(frame(start_time), piece), fitting_states(frames[rng.integers(count)], piece)
    assume(starts and goals)
    grid = MovingGrid(frames, piece, **options)
    for _ in range(3):
        start, goal = starts[rng.integers(len(starts))], goals[rng.integers(len(goals))]
        expected = plain_moving.distance(frames, piece, {start}, {goal}, start_time=start_time, **options)
        query = as_given(piece, start), as_given(piece, goal)
        assert grid.distance(*query, start_time=start_time) == expected
        route = grid.route(*query, start_time=start_time)
        if expected is None:
            assert route is None
            continue
        states = [with_pose(state) for state in route.states]
        assert (len(route.moves), states[0], states[-1]) == (expected, start, goal)
        for time, (old, move, new) in enumerate(zip(states, route.moves, states[1:], strict=False), start_time):
            for walls in [frame(time + 1), *[frame(time)] * (options["collision"] == "both")]:
                waited = options["wait"] and (move, new) == ("W", old) and plain_grid.fits(walls, piece, new)
                assert waited or (move, new) in plain_grid.successors(walls, piece, old)


def test_many_goals_count_in_every_frame_and_for_one_query_only():
    frames = np.zeros((5, 40, 70), bool)
    grid = MovingGrid(frames)
    assert grid.distance((0, 0), np.argwhere(np.indices((40, 70))[1] >= 13)) == 13
    assert grid.distance((0, 0), (39, 69)) == 108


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
    with pytest.raises(ValueError, match="collision"):
        MovingGrid([[[0]]], collision="before")
    with pytest.raises(BoardError, match=r"\(T, H, W\)"):
        MovingGrid([[0]])
    with pytest.raises(BoardError, match="frames"):
        MovingGrid(np.zeros((0, 2, 2)))
    with pytest.raises(BoardError, match="too many states"):
        MovingGrid(np.broadcast_to(False, (10**4, 10**4, 10**4)))
