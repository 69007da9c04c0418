"""The searches that suit only some queries: the monotone search, dense BFS, and hops."""

import itertools

import numpy as np
import pytest
from core import boards
from core.harness import (
    agreed_answer,
    assert_grid_agrees,
    assert_replays,
    fitting_states,
    some_states,
)

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Control, NotApplicable
from fastgrid._core.piece.tables import MoveTables
from fastgrid._core.search.registry import forcing

KINDS = [pieces.POINT, pieces.rectangle(2, 1), pieces.ROBOT, pieces.log(), pieces.log(5)]
NEEDS_HOPS = pytest.mark.skipif(VECTOR_WIDTHS == (0,), reason="hops need vectors")


def most_rows_for_waves(vector_bits):
    return min(max(vector_bits // 2, 32), 128)


def assert_distances_match_the_field(grid, states, rng, controls):
    for start in states[rng.integers(len(states), size=3)].tolist():
        grid._control = None
        field = grid.distances(tuple(start))
        goals = states[rng.integers(len(states), size=12)].tolist()
        for grid._control, goal in itertools.product(controls, map(tuple, goals)):
            assert grid.distance(tuple(start), goal) == (None if field[goal] < 0 else field[goal])
            nearest = min((moves for moves in np.atleast_1d(field[goal[:2]]) if moves >= 0), default=None)
            assert grid.distance(tuple(start), goal[:2]) == nearest


def states_of(walls, piece):
    return np.array(fitting_states(walls.tolist(), piece)).reshape(-1, 3)[:, : 2 + (len(piece.poses) > 1)]


def assert_routes_replay(grid, walls, piece, states, rng, control):
    for start, goal in states[rng.integers(len(states), size=(6, 2))].tolist():
        grid._control = forcing("bfs")
        distance = grid.distance(start, goal)
        grid._control = control
        route = grid.route(start, goal)
        assert (route is None) == (distance is None)
        if route is not None:
            assert (len(route.moves), route.states[0], route.states[-1]) == (distance, tuple(start), tuple(goal))
            assert_replays(route, walls.tolist(), piece)


@pytest.mark.parametrize("piece", KINDS)
@pytest.mark.parametrize("bits", VECTOR_WIDTHS)
def test_waves_cross_every_stripe_at_every_height(piece, bits):
    rng, control = np.random.default_rng(bits), forcing("dense_bfs", vector_bits=bits)
    tallest = most_rows_for_waves(bits) // (2 if piece is pieces.ROBOT else 1)
    for height, width in zip(range(tallest, 0, -1), itertools.cycle([64, 5, 32, 33, 63])):
        walls = boards.clutter(rng, height, width, rng.choice([0.02, 0.1, 0.25]))
        if len(states := some_states(walls, piece, rng, 30)):
            assert_distances_match_the_field(Grid(walls, piece), states, rng, [control])
            assert_routes_replay(Grid(walls, piece), walls, piece, states, rng, control)


@pytest.mark.parametrize("bits", VECTOR_WIDTHS)
def test_waves_fill_the_same_field_as_the_queue(bits):
    rng = np.random.default_rng(bits)
    for shape in ((1, 1), (7, 15), (9, 17), (30, 33), (most_rows_for_waves(bits), 64)):
        walls = boards.clutter(rng, *shape, 0.2)
        starts = [(0, 0), (shape[0] // 2, shape[1] // 2)]
        walls[tuple(zip(*starts, strict=True))] = 0
        grid, fields = Grid(walls), []
        for grid._control in (forcing("bfs"), forcing("dense_bfs", vector_bits=bits)):
            fields.append(grid.distances(starts).tolist())
        assert fields[0] == fields[1]


@NEEDS_HOPS
def test_a_log_hops_from_starts_of_both_colours():
    rng = np.random.default_rng(7)
    walls = boards.clutter(rng, 40, 90, 0.15)
    grid, states = Grid(walls, pieces.log()), some_states(walls, pieces.log(), rng, 60).tolist()
    for first in range(0, len(states) - 5, 6):
        starts, goals = states[first : first + 4], states[first + 4 : first + 6]
        grid._control = forcing("bfs")
        distance = grid.distance(starts, goals)
        for grid._control in [forcing("hops", vector_bits=bits) for bits in VECTOR_WIDTHS[1:]]:
            assert grid.distance(starts, goals) == distance
            if distance is not None:
                route = grid.route(starts, goals)
                assert len(route.moves) == distance
                assert list(route.states[0]) in starts
                assert_replays(route, walls.tolist(), pieces.log())


def test_a_field_too_deep_for_the_waves_is_left_to_another_search():
    grid = Grid(boards.serpentine(31, 31, 1))
    assert grid.distances((0, 0)).max() == 16 * 30 + 30
    grid._control = forcing("dense_bfs")
    with pytest.raises(NotApplicable):
        grid.distances((0, 0))


@pytest.mark.parametrize("piece", KINDS)
@pytest.mark.parametrize("density", [0.01, 0.06, 0.15])
def test_monotone_passes_run_in_every_direction_and_across_words(piece, density):
    rng = np.random.default_rng(5)
    for shape in ((9, 9), (20, 70), (70, 20), (40, 200)):
        walls = boards.clutter(rng, *shape, density)
        assert_distances_match_the_field(Grid(walls, piece), states_of(walls, piece), rng, [Control()])


@pytest.mark.parametrize("piece", KINDS)
@pytest.mark.parametrize(
    ("search", "shape"),
    [
        *(("monotone", shape) for shape in [(12, 50), (12, 200), (30, 900), (6, 4500)]),
        ("dense_bfs", (13, 50)),
        pytest.param("hops", (12, 200), marks=NEEDS_HOPS),
    ],
)
def test_a_search_that_gives_a_distance_gives_its_route(search, shape, piece):
    rng = np.random.default_rng(8)
    walls = boards.clutter(rng, *shape, 2 / shape[1] if search == "monotone" else 0.1)
    grid, rows, found = Grid(walls, piece), walls.tolist(), 0
    ends = some_states(walls, piece, rng, 8 if shape[1] > 1000 else 40)
    for start, goal in ends.reshape(-1, 2, ends.shape[1]).tolist():
        grid._control = forcing("bfs")
        distance = grid.distance(start, goal)
        grid._control = forcing(search)
        try:
            assert grid.distance(start, goal) == distance
        except NotApplicable:
            continue
        route = grid.route(start, goal)
        assert (route is None) == (distance is None)
        if route is not None:
            assert (len(route.moves), route.states[0], route.states[-1]) == (distance, tuple(start), tuple(goal))
            assert_replays(route, rows, piece)
            found += 1
    assert found


def test_a_monotone_route_outside_the_band_is_found():
    walls = np.zeros((700, 700), np.uint8)
    walls[1:, :-1] = 1
    grid = Grid(walls)
    grid._control = forcing("monotone")
    assert list(grid.route((699, 699), (0, 0)).moves) == ["U"] * 699 + ["L"] * 699


def test_two_spare_turns_within_the_band_do_not_hide_a_straight_route_outside_it():
    walls = np.zeros((9, 700), np.uint8)
    walls[4, :650] = 1
    walls[4, 350] = 0
    grid = Grid(walls, pieces.log())
    grid._control = forcing("monotone")
    assert len(grid.route((0, 1, 0), (8, 698, 0)).moves) == 8 + 697


@NEEDS_HOPS
@pytest.mark.parametrize("piece", KINDS)
def test_hops_leave_a_grid_as_it_was(piece):
    rng = np.random.default_rng(6)
    controls = [forcing("hops", vector_bits=bits) for bits in VECTOR_WIDTHS[1:]]
    for shape, density in itertools.product(((14, 31), (16, 33), (33, 64), (65, 97), (14, 200)), (0.05, 0.2)):
        walls = boards.clutter(rng, *shape, density)
        grid, states = Grid(walls, piece), some_states(walls, piece, rng, 200)
        assert_distances_match_the_field(grid, states, rng, controls)
        for control in controls:
            assert_routes_replay(grid, walls, piece, states, rng, control)


def test_two_spare_turns_are_proof_only_for_a_single_goal():
    """The log must stand up to pass the gap. Lying at the far end takes two turns, and standing there only one."""
    walls = np.zeros((9, 3), np.uint8)
    walls[4, ::2] = 1
    grid = Grid(walls, pieces.log())
    grid._control = forcing("monotone")
    assert grid.distance((1, 1, 0), (7, 1, 0)) == 8
    grid._control = None
    assert grid.distance((1, 1, 0), (7, 1)) == 7


def test_a_robot_does_not_pivot_into_its_first_row():
    assert_grid_agrees([[0, 0, 0], [0, 0, 0], [0, 1, 1]], pieces.ROBOT, [(1, 0, 1)], [[(1, 0, 0)], [(1, 1, 0)]])


@pytest.mark.parametrize("barred_pose", [0, 1])
def test_a_robot_barred_from_one_side_of_a_square_still_reaches_the_others(barred_pose):
    rng = np.random.default_rng(barred_pose)
    walls, barred = boards.clutter(rng, 12, 70, 0.1).tolist(), {barred_pose: boards.clutter(rng, 12, 70, 0.2).tolist()}
    states = fitting_states(walls, pieces.ROBOT, barred)
    assert_grid_agrees(walls, pieces.ROBOT, [states[len(states) // 2]], [[goal] for goal in states[::17]], barred)


def test_a_piece_with_the_robots_steps_but_wider_sweeps_is_no_robot():
    def widened(move):
        if not move.sweep:
            return move
        rows, cols = zip(*move.sweep, *pieces.ROBOT.poses[move.from_pose], strict=True)
        box = itertools.product(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 2))
        return Move(move.name, shift=move.shift, from_pose=move.from_pose, to_pose=move.to_pose, sweep=list(box))

    piece = Piece(pieces.ROBOT.poses, [widened(move) for move in pieces.ROBOT.moves])
    assert MoveTables(piece).specialised
    walls = boards.clutter(np.random.default_rng(1), 12, 70, 0.15).tolist()
    states = fitting_states(walls, piece)
    assert_grid_agrees(walls, piece, [states[len(states) // 2]], [[goal] for goal in states[::11]])


def test_a_long_corridor_outlasts_both_words_and_waves():
    assert agreed_answer("robot", boards.serpentine(101, 101, 2), routes=False) > 3000
