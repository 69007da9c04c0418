"""The linear A*, on maps that are larger than its first crop: its answers, and bounds on the meter."""

import numpy as np
import pytest
from core import boards
from core.boards import KNIGHT, RIGHT_OR_DOWN
from core.harness import assert_replays, some_states
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import Control, NotApplicable
from fastgrid._core.search.registry import forcing

CART = pieces.cart(3, 1, headings=4)


def nearest(field, goals):
    return min((moves for moves in field[tuple(goals.T)].tolist() if moves >= 0), default=None)


def assert_agrees_with_the_field(walls, piece, starts, goals):
    grid, rows = Grid(walls, piece), walls.tolist()
    distance = nearest(grid.distances(starts), goals)
    for grid._control in (None, forcing("linear_astar")):
        assert grid.distance(starts, goals) == grid.distance(starts, goals, limit=distance) == distance
        assert not distance or grid.distance(starts, goals, limit=distance - 1) is None
        route = grid.route(starts, goals)
        assert (None if route is None else len(route.moves)) == distance
        if route is not None:
            assert list(route.states[0]) in starts.tolist()
            assert list(route.states[-1]) in goals.tolist()
            assert_replays(route, rows, piece)


@settings(max_examples=300)
@given(boards.PIECES | st.sampled_from([KNIGHT, RIGHT_OR_DOWN, CART]), boards.RNGS)
def test_random_pieces_head_every_way(piece, rng):
    walls = boards.clutter(rng, *rng.choice([70, 140, 200], 2), rng.choice([0, 0.05, 0.2]))
    middles = some_states(walls, piece, rng, 2)
    assume(len(middles) == 2)
    sizes = rng.choice([(1, 0), (1, 0), (5, 2), (4, 200)], 2)
    ends = [some_states(walls, piece, rng, count, near, far) for near, (count, far) in zip(middles, sizes, strict=True)]
    assume(all(map(len, ends)))
    try:
        assert_agrees_with_the_field(walls, piece, *ends)
    except NotApplicable:  # Its steps waste too many different amounts.
        assume(False)


@pytest.mark.parametrize("piece", [pieces.KING, KNIGHT, CART])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("gap", [0, 6])
def test_a_route_round_a_long_wall_outgrows_several_crops(piece, turns, gap):
    walls, ends = np.zeros((2, 300, 300), np.uint8)
    walls[148:152, gap:], ends[140, 280], ends[160, 270] = 1, 1, 2
    walls, ends = np.rot90(walls, turns), np.rot90(ends, turns)
    start, goal = (np.argwhere(np.atleast_3d(ends) == end)[:, : 2 + (piece is CART)] for end in (1, 2))
    assert_agrees_with_the_field(walls, piece, start, goal)


def test_a_gate_outside_the_shortest_routes_is_in_the_crop():
    reaching = Piece([[(0, 0)]], [Move("R", shift=(0, 1), sweep=[(-40, 0)]), Move("D", shift=(1, 0), sweep=[(40, 0)])])
    for goal in [(100, 180)], [(180, 100)]:
        assert_agrees_with_the_field(np.zeros((300, 300), np.uint8), reaching, np.array([(100, 100)]), np.array(goal))


def assert_within(grid, start, goal, bound):
    """Each bound is about half above the reading."""
    grid._control = Control()
    assert grid.distance(start, goal) > 0
    assert grid._control.spent <= bound


@pytest.mark.parametrize(
    ("piece", "goal", "bound"),
    [
        (pieces.KING, (990, 400), 220_000),
        (pieces.KING, (400, 990), 210_000),
        (KNIGHT, (990, 400), 750_000),
        (KNIGHT, (400, 990), 610_000),
        (KNIGHT, (20, 20), 980),
        (KNIGHT, [(990, 400), (10, 990)], 1_100_000),
        (RIGHT_OR_DOWN, (990, 990), 250_000),
        (CART, (990, 400), 2_400_000),
    ],
)
def test_crossing_clutter_costs_less_than_a_flood(piece, goal, bound):
    walls = boards.clutter(np.random.default_rng(0), 1000, 1000, 0.02 if piece is CART else 0.15)
    for row, col in [(5, 5), *np.atleast_2d(goal)]:
        walls[row - 4 : row + 5, col - 4 : col + 5] = 0
    assert_within(Grid(walls, piece), (5, 5), goal, bound)


def test_scattered_starts_cost_less_than_a_flood():
    assert_within(Grid(np.zeros((1000, 1000), bool), KNIGHT), [(5, 5), (990, 20), (300, 990)], (500, 500), 140_000)


def test_poses_and_barred_moves_cost_less_than_a_flood():
    walls = boards.clutter(np.random.default_rng(0), 500, 500, 0.25)
    grid = Grid(0 * walls, boards.wall_breaker(10), move_walls=dict.fromkeys("UDLR", walls))
    assert_within(grid, (0, 0, 0), (499, 499), 940_000)


def test_a_labyrinth_costs_a_few_floods_at_most():
    walls = boards.serpentine(301, 301, 1).T
    grid = Grid(0 * walls, move_walls=dict.fromkeys("UDLR", walls))
    assert_within(grid, (0, 0), (300, 300), 1_600_000)


def with_leaps(length):
    leaps = [Move(f"{move.name}!", shift=tuple(length * part for part in move.shift)) for move in pieces.POINT.moves]
    return Piece([[(0, 0)]], [*pieces.POINT.moves, *leaps])


@pytest.mark.parametrize("search", [None, "linear_astar"])
def test_a_gap_that_is_no_whole_number_of_leaps_takes_a_move_more(search):
    grid = Grid(np.zeros((100, 300)), with_leaps(20))
    grid._control = search and forcing(search)
    assert grid.distance((50, 50), [(50, 71), (50, 89)]) == 2
    assert [grid.distance((50, 0), (50, 39), limit=limit) for limit in (1, 2, 3)] == [None, None, 3]


@pytest.mark.parametrize("piece", [KNIGHT, pieces.KING])
@pytest.mark.parametrize("goal_count", [1, 100])
def test_a_start_in_a_pocket_does_not_cost_the_map(piece, goal_count):
    rng = np.random.default_rng(0)
    walls = boards.clutter(rng, 2000, 2000, 0.2)
    walls[95:106, 95:106], walls[98:103, 98:103] = 1, 0
    grid = Grid(walls, piece)
    goals, grid._control = some_states(walls, piece, rng, goal_count), Control()
    assert grid.distance((100, 100), goals) is None
    assert grid._control.spent < 50_000


def test_long_leaps_do_not_make_a_short_query_dear():
    assert_within(Grid(np.zeros((2000, 2000), bool), with_leaps(255)), (999, 999), (999, 1001), 320)


def test_a_knights_routes_from_far_starts_do_not_flood_open_ground():
    grid, starts = Grid(np.zeros((1000, 1000), bool), KNIGHT), np.random.default_rng(0).integers(1000, size=(50, 2))
    grid._control = Control()
    assert [list(route.states[0]) for route in grid.routes(starts, (500, 500))] == starts.tolist()
    assert grid._control.spent < 9_000_000  # This is the work of one flood.
