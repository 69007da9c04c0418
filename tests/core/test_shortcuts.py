"""The searches that suit only some queries: the monotone sweep, dense BFS, and hops."""

import itertools
import sys

import numpy as np
import pytest
from core import boards
from core.harness import (
    agreed_answer,
    assert_grid_agrees,
    assert_replays,
    fitting_states,
    most_rows_for_waves,
    some_states,
)

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import VECTOR_WIDTHS, Control, NotApplicable
from fastgrid._core.piece.tables import MoveTables
from fastgrid._core.search.registry import forcing

KINDS = [pieces.POINT, pieces.rectangle(2, 1), pieces.ROBOT, pieces.log(), pieces.log(5)]
NEEDS_HOPS = pytest.mark.skipif(VECTOR_WIDTHS[-1] == 128, reason="on x86-64, hops need AVX2")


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


@pytest.mark.skipif(256 not in VECTOR_WIDTHS or sys.platform == "win32", reason="this build may have fewer lanes")
def test_waves_take_128_rows_with_avx2():
    assert most_rows_for_waves() == 128


@pytest.mark.parametrize("piece", KINDS)
@pytest.mark.parametrize("width", [5, 32, 33, 63, 64])
def test_waves_cross_every_stripe(piece, width):
    rng = np.random.default_rng(width)
    controls = [forcing("dense_bfs", vector_bits=bits) for bits in VECTOR_WIDTHS]
    tallest = most_rows_for_waves() // (2 if piece is pieces.ROBOT else 1)
    for height in (1, 2, 3, 4, 5, 6, 7, 9, min(30, tallest - 2), min(61, tallest - 3), tallest):
        walls = boards.clutter(rng, height, width, rng.choice([0.02, 0.1, 0.25]))
        if len(states := states_of(walls, piece)):
            assert_distances_match_the_field(Grid(walls, piece), states, rng, controls)
    assert all(control.work["waves"] and not control.work["words"] for control in controls)


@pytest.mark.parametrize("piece", KINDS)
@pytest.mark.parametrize("density", [0.01, 0.06, 0.15])
def test_monotone_sweeps_in_every_direction_and_across_words(piece, density):
    rng, control = np.random.default_rng(5), Control()
    for shape in ((9, 9), (20, 70), (70, 20), (40, 200)):
        walls = boards.clutter(rng, *shape, density)
        assert_distances_match_the_field(Grid(walls, piece), states_of(walls, piece), rng, [control])
    assert control.work["scanned"]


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
    widths = [bits for bits in VECTOR_WIDTHS if bits >= 256] or VECTOR_WIDTHS  # Where it can, it needs AVX2.
    controls = [forcing("hops", vector_bits=bits) for bits in widths]
    for width, density in itertools.product((31, 33, 64, 97, 200), (0.05, 0.2)):
        walls = boards.clutter(rng, 14, width, density)
        assert_distances_match_the_field(Grid(walls, piece), states_of(walls, piece), rng, controls)


def test_two_spare_turns_are_proof_only_for_a_single_goal():
    """The log must stand up to pass the gap. Lying at the far end takes two turns, and standing there only one."""
    walls = np.zeros((9, 3), np.uint8)
    walls[4, ::2] = 1
    grid = Grid(walls, pieces.log())
    grid._control = Control()
    assert grid.distance((1, 1, 0), (7, 1, 0)) == 8
    assert grid._control.work["waves"] == grid._control.work["words"] == 0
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
