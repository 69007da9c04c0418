"""Bounds on the work of queries with costs, by the meter and with no clock. No test says which search must run."""

import math

import numpy as np
import pytest
from core import boards
from core.boards import KNIGHT

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import Cancelled, Control
from fastgrid._core.search.registry import forcing
from fastgrid.reference import _grid as plain


def work_of(grid, query):
    """Return a query's result and its work, which is about one unit for each step that is tried from a state."""
    grid._control = Control()
    return query(grid), grid._control.spent


def warmed(grid):
    """Return the grid, once it has made the tables that it keeps from one query to the next."""
    grid.distance((9, 9), (40, 90))
    return grid


@pytest.fixture(scope="module")
def digits():
    return np.random.default_rng(0).integers(1, 10, (1500, 1500), np.uint8)


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE, KNIGHT])
@pytest.mark.parametrize("priced", [False, True])
def test_nothing_much_is_searched_past_a_limit(piece, priced, digits):
    grid = warmed(Grid(np.zeros(digits.shape, bool), piece, costs=digits if priced else None))
    field, work = work_of(grid, lambda grid: grid.distances((700, 700), limit=6))
    assert work < 100 * np.count_nonzero((field >= 0) & (field <= 6)) + 5000
    distance, work = work_of(grid, lambda grid: grid.distance((700, 700), (900, 700), limit=6))
    assert distance is None
    assert work < 5000


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE, KNIGHT, pieces.cart(2, 1)])
def test_a_short_query_on_a_huge_map_touches_little(piece):
    grid = warmed(Grid(np.zeros((2048, 2048), bool), piece))
    distance, work = work_of(grid, lambda grid: grid.distance((999, 999), (1009, 1005)))
    assert 0 < distance < 14
    assert work < 10_000


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
def test_the_tables_of_the_jump_points_are_on_the_meter_once(piece):
    grid, spent = Grid(np.zeros((2048, 2048), bool), piece), []
    for _ in range(2):
        grid._control = forcing("jump_points")
        grid.distance((999, 999), (1009, 1005))
        spent.append(grid._control.spent)
    assert 2048**2 // 8 < spent[0] - spent[1] < 2048**2 // 2


@pytest.mark.parametrize("scale", ["whole", "float", "zeros", "wide"])
def test_a_field_settles_each_state_once(scale, digits):
    corner = digits[:300, :300]
    costs = {"whole": corner, "float": corner / 7, "zeros": corner // 4 / 3, "wide": 10.0 ** (1.5 * corner - 7.5)}[
        scale
    ]
    grid = Grid(piece=pieces.OCTILE, costs=costs)
    grid._control = forcing("bucket_search")
    grid.distances((0, 0))
    assert grid._control.spent < 60 * corner.size  # Closing a state once is 30, and taking a batch is 8.


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
@pytest.mark.parametrize("goals", [[(1400, 900)], [(1400 + a, 900 + b) for a in range(3) for b in range(3)]])
def test_an_estimate_crosses_open_ground(piece, goals):
    grid = warmed(Grid(np.zeros((1500, 1500), bool), piece))
    distance, work = work_of(grid, lambda grid: grid.distance((5, 5), goals))
    assert distance > 700
    assert work < 150_000


@pytest.mark.parametrize("options", [{"piece": pieces.KING}, {"piece": pieces.OCTILE}, {"costs": True}])
def test_walled_in_goals_do_not_cost_the_map(options, digits):
    walls = boards.clutter(np.random.default_rng(1), *digits.shape, 0.1)
    walls[5, 5], walls[1397:1406, 897:906], walls[1400:1403, 900:903] = 0, 1, 0
    grid = Grid(walls, **{name: digits if value is True else value for name, value in options.items()})
    grid.distance((5, 5), np.argwhere(walls[:90, :90] == 0)[-1])
    distance, work = work_of(grid, lambda grid: grid.distance((5, 5), [(1400, 900), (1402, 902)]))
    assert distance is None
    assert work < 100_000


def test_many_routes_share_one_search_which_ends_at_the_last_start(digits):
    starts = [(700 + index, 650) for index in range(200)]
    grid = Grid(0 * digits, costs=digits)
    routes, work = work_of(grid, lambda grid: grid.routes(starts, (800, 700)))
    assert [route.states[0] for route in routes] == starts
    assert work < work_of(grid, lambda grid: grid.distances((800, 700)))[1] / 10


def test_pairs_in_a_row_get_the_index_as_soon_as_single_queries_would():
    walls = np.zeros((512, 512), np.uint8)
    walls[::32] = walls[:, ::32] = 1
    walls[::32, 5::32] = walls[21::32, ::32] = 0
    starts = [(row, col) for row in range(1, 31) for col in range(1, 21)]
    goals = [(row + 480 * (row > 15), col + 1) for row, col in starts]
    _, singly = work_of(Grid(walls), lambda grid: list(map(grid.distance, starts, goals)))
    grid = Grid(walls)
    _, together = work_of(grid, lambda grid: grid.distance_many(starts, goals, workers=1))
    assert grid._ground.map.index_bytes() > 0
    assert together < 1.5 * singly


def test_a_set_of_goals_is_read_by_the_core(monkeypatch):
    monkeypatch.delattr("fastgrid._grids.states._read_numbers")
    goals = {(row, col) for row in range(50, 300) for col in range(300)}
    assert Grid(np.zeros((300, 300))).distance((0, 0), goals) == 50


@pytest.mark.parametrize("costs", [np.uint8, float])
def test_a_cancelled_search_with_costs_leaves_the_grid_usable(costs, digits):
    grid = Grid(0 * digits, costs=digits.astype(costs))
    expected = grid.distance((0, 0), (40, 40))
    for query in (
        grid.route,
        lambda start, _: grid.distances(start),
        lambda start, goal: grid.routes([start] * 2, goal),
    ):
        grid._control = Control()
        grid._control.cancel()
        with pytest.raises(Cancelled):
            query((0, 0), (1499, 1499))
        assert grid._control.spent < 1.5 * digits.size  # A whole field takes over 3 for each cell.
    grid._control = None
    assert grid.distance((0, 0), (40, 40)) == expected < math.inf


def test_routes_wait_neither_for_a_walled_in_start_nor_for_a_pose_with_no_route(digits):
    walls = 0 * digits
    walls[9:12, 9:12], walls[10, 10] = 1, 0
    one_way = Piece([[(0, 0)]] * 2, [*pieces.POINT.moves, Move("use", from_pose=0, to_pose=1, cost=0)])
    starts = [(500, 503), (10, 10), (503, 500), (500, 503)]
    routes, work = work_of(Grid(walls, one_way, costs=digits), lambda grid: grid.routes(starts, (500, 500, 0)))
    assert [route is None for route in routes] == [False, True, False, False]
    assert work < 10_000


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE])
@pytest.mark.parametrize("count", [16, 17, 100])
def test_routes_from_far_starts_on_open_ground_do_not_flood_it(piece, count):
    starts = np.random.default_rng(count).integers(1024, size=(count, 2))
    routes, work = work_of(Grid(np.zeros((1024, 1024), bool), piece), lambda grid: grid.routes(starts, (0, 0)))
    assert [list(route.states[0]) for route in routes] == starts.tolist()
    assert work < 1024**2 // 2 + 30_000 * count


def test_routes_through_a_labyrinth_share_one_search():
    grid, starts = Grid(boards.serpentine(201, 201, 1)), [(200, col) for col in range(200)]
    routes, work = work_of(grid, lambda grid: grid.routes(starts, (0, 0)))
    assert [route.cost for route in routes] == [20_200 + col for col in range(200)]
    assert work - 4 * 4 * sum(len(route.moves) for route in routes) < 30 * 201 * 201  # Less the writing of routes.


@pytest.mark.parametrize("turn_cost", [0, 3])
def test_poses_with_one_way_in_agree_with_the_reference(turn_cost, digits):
    """It may turn only after a step, so each pose is entered in one way."""
    moves = [Move("F", shift=move.shift, from_pose=at, to_pose=at + 4) for at, move in enumerate(pieces.POINT.moves)]
    moves += [Move(f"T{to}", from_pose=at, to_pose=to, cost=turn_cost) for at in range(4, 8) for to in range(4)]
    piece, costs = Piece([[(0, 0)]] * 8, moves), digits[:12, :70]
    grid, walls = Grid(0 * costs, piece, costs=costs), (0 * costs).tolist()
    for reverse in (False, True):
        expected = plain.distances(walls, piece, [(5, 5, 1)], costs=costs.tolist(), reverse=reverse)
        field = grid.distances((5, 5, 1), reverse=reverse)
        assert {state: cost for state, cost in np.ndenumerate(field) if cost >= 0} == expected
    route = grid.route((11, 69, 4), (5, 5, 1))
    assert route.cost == grid.distance((11, 69, 4), (5, 5, 1)) == expected[11, 69, 4]
    steps = zip(route.moves, route.states[1:], strict=True)
    assert route.cost == sum(int(costs[state[:2]]) * (1 if move == "F" else turn_cost) for move, state in steps)


def test_a_few_scattered_walls_leave_a_route_cheaper_than_a_field():
    walls = boards.clutter(np.random.default_rng(0), 512, 512, 0.06)
    walls[5, 5] = walls[500, 400] = 0
    grid = Grid(walls, pieces.OCTILE)
    distance, work = work_of(grid, lambda grid: grid.distance((5, 5), (500, 400)))
    assert distance > 600
    assert work < work_of(grid, lambda grid: grid.distances((5, 5)))[1]
