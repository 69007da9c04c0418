"""Costs, barred moves, limits and head costs, against the reference and with every search forced in turn."""

import math
import pickle
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from core import boards
from core.cost_problems import PRICES, assert_replays_at_its_cost, problems, same, set_up
from core.harness import as_given, each_search, with_pose
from hypothesis import given, settings
from hypothesis import strategies as st

from fastgrid import BoardError, Grid, Move, MovingGrid, Piece, pieces
from fastgrid._core.base.call import NotApplicable
from fastgrid._core.search.registry import forcing
from fastgrid.reference import _grid as plain


@settings(max_examples=700)
@given(problems(), boards.RNGS, st.sampled_from([1, 1, 3]))
def test_distances_and_routes_agree_with_the_reference(problem, rng, start_count):
    grid, piece, walls, options, pick = set_up(problem, rng)
    starts = pick(start_count)
    expected = plain.distances(walls, piece, starts, **options)
    for goals, grid._control in product([pick(1), pick(1), pick(4)], each_search()):
        least = min((expected[goal] for goal in goals if goal in expected), default=None)
        with suppress(NotApplicable):
            distance = grid.distance(starts, goals)
            assert distance == same(least)
            if least is not None:
                assert grid.distance(starts, goals, limit=distance) == distance
                assert not least or grid.distance(starts, goals, limit=distance * 0.999) is None
            route = grid.route(starts, goals)
            assert (None if route is None else route.cost) == distance
            if route is not None:
                assert with_pose(route.states[0]) in starts
                assert with_pose(route.states[-1]) in goals
                assert_replays_at_its_cost(route, walls, piece, options)


@settings(max_examples=400)
@given(problems(), boards.RNGS, st.sampled_from([0, 2, 20]), st.booleans())
def test_routes_and_pairs_agree_with_single_queries(problem, rng, count, any_pose):
    grid, piece, walls, options, pick = set_up(problem, rng)
    starts, goals = [state[:2] if any_pose else state for state in pick(count)], pick(2)
    for start, route in zip(starts, grid.routes(starts, goals), strict=True):
        assert (None if route is None else route.cost) == same(grid.distance(start, goals))
        if route is not None:
            assert with_pose(route.states[0])[: len(start)] == start
            assert route.states[-1] in [as_given(piece, goal) for goal in goals]
            assert_replays_at_its_cost(route, walls, piece, options)
    many = grid.distance_many(starts, goals[:1] * count)
    assert many.dtype == grid.distances(goals).dtype
    singly = [same(grid.distance(start, goals[0])) for start in starts]
    assert [cost if 0 <= cost < math.inf else None for cost in many.tolist()] == singly


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
@pytest.mark.parametrize("density", [0, 0.002, 0.03, 0.2, 0.35, 0.5])
@pytest.mark.parametrize("shape", [(60, 63), (62, 64), (130, 129), (9, 1500), (1500, 9)])
def test_jump_points_agree_with_the_field(piece, density, shape):
    rng = np.random.default_rng(shape)
    walls = boards.clutter(rng, *shape, density)
    walls[5::23, 3:-3:] |= rng.random(walls[5::23, 3:-3:].shape) < 3 * density
    grid, free, rows = Grid(walls, piece), np.argwhere(walls == 0), walls.tolist()
    for count in (1, 1, 3):
        starts = free[rng.integers(len(free), size=count)]
        grid._control = None
        field = grid.distances(starts).astype(float)
        field[field < 0] = math.inf
        grid._control = forcing("jump_points")
        for goal_count in (1,) * 30 + (2, 40):
            goals = free[rng.integers(len(free), size=goal_count)]
            distance = grid.distance(starts, goals)
            assert (math.inf if distance is None else distance) == same(float(field[tuple(goals.T)].min()))
        if distance is not None:
            assert_replays_at_its_cost(grid.route(starts, goals), rows, piece, {})
            assert_replays_at_its_cost(grid.route(goals, starts), rows, piece, {})
            assert grid.distance(goals, starts) == same(distance)


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
def test_jump_points_agree_where_many_cells_share_a_slot(piece):
    """The rows repeat at a power of two, so that corners meet in the table of nodes."""
    rng = np.random.default_rng(0)
    walls = np.tile(boards.clutter(rng, 256, 1024, 0.05), (4, 1))
    grid, free = Grid(walls, piece), np.argwhere(walls == 0)
    field = grid.distances(free[0])
    grid._control = forcing("jump_points")
    for goal in free[rng.integers(len(free), size=20)]:
        assert grid.distance(free[0], goal) == same(float(field[tuple(goal)]))


@pytest.mark.parametrize("prices", PRICES)
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.OCTILE])
def test_large_maps_agree_with_their_field(prices, piece):
    """Here buckets span many chunks, and a workspace is cleared in both ways."""
    rng = np.random.default_rng(4)
    walls, costs = boards.clutter(rng, 200, 260, 0.1), PRICES[prices](rng, (200, 260))
    walls[100, 130], costs[100, 130] = 0, 1
    grid, options = Grid(walls, piece, costs=costs), {"costs": costs.tolist()}
    field = grid.distances((100, 130))
    reached = np.argwhere((field >= 0) & (field < math.inf))
    for goal in map(tuple, reached[rng.integers(len(reached), size=12)].tolist()):
        assert grid.distance((100, 130), goal) == same(field[goal].item())
    assert_replays_at_its_cost(grid.route((100, 130), goal), walls.tolist(), piece, options)
    assert grid.distances(goal, reverse=True)[100, 130] == same(field[goal].item())


@pytest.mark.parametrize("piece", [pieces.KING, pieces.OCTILE])
@pytest.mark.parametrize("options", [{}, {"costs": np.full((7, 7), 2)}, {"costs": np.full((7, 7), 0.5)}])
def test_on_open_ground_a_route_stays_in_the_box_of_its_ends(piece, options):
    grid, cells = Grid(np.zeros((7, 7)), piece, **options), list(np.ndindex(7, 7))
    for goal in cells[::4]:
        routes = grid.routes(cells, goal)
        for grid._control, start in product(each_search(), cells):
            with suppress(NotApplicable):
                routes.append(grid.route(start, goal))
        grid._control = None
        for states in map(np.asarray, routes):
            assert np.array_equal(np.ptp(states, axis=0), abs(states[0] - states[-1])), states


@pytest.mark.parametrize(
    ("cost", "options", "initial", "number", "dtype"),
    [
        (1, {}, None, int, np.int32),
        (1.0, {"move_walls": {"R": [[0, 0, 0]]}, "costs": {}}, None, int, np.int32),
        (1, {}, [2], int, np.int64),
        (1, {}, [2.0], int, np.float64),
        (2, {}, None, int, np.int64),
        (1, {"costs": [[True, False, True]]}, None, int, np.int64),
        (2.0, {}, None, float, np.float64),
        (1, {"costs": [[1.0, 1, 1]]}, [2], float, np.float64),
    ],
)
def test_the_types_of_results_follow_those_of_the_costs(cost, options, initial, number, dtype):
    grid = Grid([[0, 0, 1]], Piece([[(0, 0)]], [Move("R", shift=(0, 1), cost=cost)]), **options)
    assert type(grid.distance((0, 0), (0, 1))) is type(grid.route((0, 0), (0, 1)).cost) is number
    field = grid.distances((0, 0), initial=initial)
    assert (field.dtype, field[0, 2]) == (dtype, math.inf if dtype is np.float64 else -1)


def test_whole_costs_are_exact_beyond_what_a_float_holds():
    grid = Grid([[0, 0, 0]], costs=[[0, 2**58 + 1, 2**58 + 2]])
    assert grid.distance((0, 0), (0, 2)) == grid.distances((0, 0))[0, 2] == 2**59 + 3
    assert grid.distance((0, 0), (0, 2), limit=2**59 + 2) is None


@pytest.mark.parametrize("huge", [np.uint64(2**64 - 1), np.int64(2**63 - 1), np.finfo(float).max])
def test_the_price_of_a_wall_does_not_matter(huge):
    grid = Grid([[0, 1], [0, 0]], costs=np.array([[1, huge], [300, 1]], huge.dtype))
    assert grid.distance((0, 0), (1, 1)) == pickle.loads(pickle.dumps(grid)).distance((0, 0), (1, 1)) == 301


def test_a_grid_does_not_share_its_costs_with_the_caller():
    costs = np.ones((1, 3), np.uint8)
    grid = Grid(costs * 0, costs=costs)
    costs[:] = 9
    assert grid.distance((0, 0), (0, 2)) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"costs": [[1, 1], [-2, 1]]}, r"costs has -2 at \(1, 0\)"),
        ({"costs": {"R": [[1, math.nan], [1, 1]]}}, r"costs\['R'\] has nan at \(0, 1\)"),
        ({"costs": [[1, -math.inf], [1, 1]]}, r"-inf at \(0, 1\)"),
        ({"costs": [[1, 1]]}, r"costs has shape \(1, 2\), but the walls have \(2, 2\)"),
        ({"costs": 3}, "costs must be an array"),
        ({"costs": [[1, 10**30], [1, 1]]}, "within 64 bits"),
        ({"costs": {"right": [[1, 1], [1, 1]]}}, "costs names the move 'right', but the piece's moves are 'U', 'D'"),
        ({"costs": [[1, 2**61], [1, 1]]}, r"overflow: move '.' costs \d+ onto \(0, 1\)"),
        ({"costs": [[1, 1], [1e308, 1]]}, r"overflow: .* onto \(1, 0\)"),
        ({"piece": Piece([[(0, 0)]], [Move("far", cost=2**62)])}, "overflow: move 'far'"),
        ({"move_walls": {"T": [[0, 0], [0, 0]]}}, "move_walls names the move 'T'"),
        ({"move_walls": {"R": [[0, 0]]}}, r"move_walls\['R'\] has shape"),
        ({"move_walls": [[0, 0], [0, 0]]}, "move_walls must be a dict"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(BoardError, match=message):
        Grid(np.zeros((2, 2)), **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"limit": limit}, "limit must be a number from 0 up") for limit in (-1, math.nan, "6", [6])],
        ({"initial": [1]}, "one for each of 2 sources"),
        ({"initial": [1, -1]}, "initial has -1 at index 1"),
        ({"initial": [math.nan, 1]}, "initial has nan at index 0"),
        ({"initial": ["a", "b"]}, "initial must be a number or a list of numbers"),
        ({"initial": [0, 2**62]}, "overflow: a head cost"),
    ],
)
def test_bad_query_options_are_named(options, message):
    with pytest.raises(BoardError, match=message):
        Grid(np.zeros((2, 2))).distances([(0, 0), (1, 1)], **options)


@pytest.mark.parametrize("limit", [math.inf, 10**400, 2.9, np.float32(2), np.uint8(2)])
def test_any_number_serves_as_a_limit(limit):
    for piece in (pieces.POINT, pieces.OCTILE):
        assert Grid([[0, 0, 0]], piece).distance((0, 0), (0, 2), limit=limit) == 2


def test_a_moving_grid_refuses_costs():
    with pytest.raises(BoardError, match="counts time"):
        MovingGrid([[[0]]], pieces.OCTILE)


def test_the_largest_integers_keep_their_value_among_floats():
    costs = np.array([[1, 2**64 - 1]], np.uint64)
    assert Grid([[0, 0]], pieces.OCTILE, costs=costs).distance((0, 0), (0, 1)) == 2.0**64


def test_a_route_is_whole_where_the_mean_of_two_prices_rounds_to_nothing():
    grid = Grid(piece=pieces.raster(1e30, 4), costs=np.full((3, 3), 5e-324), charge="mean")
    states = grid.route((0, 0), (2, 2)).states
    assert (states[0], states[-1]) == ((0, 0), (2, 2))


@pytest.mark.parametrize("price", [0.0, 1e-10])
def test_the_mean_is_charged_for_a_move_whose_cost_cannot_be_doubled(price):
    piece = Piece([[(0, 0)]], [Move(move.name, shift=move.shift, cost=1e308) for move in pieces.POINT.moves])
    grid = Grid(piece=piece, costs=np.full((3, 3), price), charge="mean")
    assert grid.distance((0, 0), (2, 2)) == grid.distances((0, 0))[2, 2] == pytest.approx(4 * price * 1e308)
