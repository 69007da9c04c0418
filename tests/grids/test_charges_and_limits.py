"""What a move pays on its way, and a limit that is equal to a distance."""

import math
import pickle

import numpy as np
import pytest

from fastgrid import Grid, Move, Piece, pieces
from fastgrid.reference import _grid as plain

CART = pieces.cart(0.5, 0.5, headings=16, reverse=True)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("by_name", [False, True])
def test_a_cart_pays_for_a_strip_that_it_crosses(turned, by_name):
    def distance(price):
        costs = np.ones((9, 9), type(price))
        costs[:, 4] = price
        costs, ends = (costs.T, [(0, 4), (8, 4)]) if turned else (costs, [(4, 0), (4, 8)])
        grid = Grid(np.zeros((9, 9)), CART, costs={"F": costs, "B": costs} if by_name else costs)
        return pickle.loads(pickle.dumps(grid)).distance(*ends)

    assert [distance(price) for price in (1, 200, 1000, math.inf)] == [8, 207, 1007, None]


def test_a_drive_pays_a_quarter_for_each_crossed_cell_and_half_where_it_lands():
    grid = Grid(np.zeros((2, 3)), pieces.cart(0.5, 0.5, headings=16, turn_cost=99), costs=[[9, 4, 2], [9, 8, 9]])
    assert grid.distance((1, 0, 1), (0, 2, 1)) == pytest.approx(5**0.5 * (1 + 2 + 1))


def test_an_array_named_for_one_shift_is_read_only_where_the_step_lands():
    piece, heights = pieces.raster(neighbours=16), np.indices((6, 7))[1] * 0.25
    costs = {move.name: 2 + (heights - np.roll(heights, move.shift, (0, 1))) for move in piece.moves}
    only_the_knight = {move.name: np.ones(heights.shape) for move in piece.moves[:8]}
    grid = Grid(piece=piece, costs=costs, move_walls=only_the_knight)
    listed = {name: array.tolist() for name, array in costs.items()}
    for row, col in [(0, 0), (2, 2)]:
        assert grid.distance((row, col), (row + 1, col + 2)) == pytest.approx(2.5 * 5**0.5)
        assert plain.move_cost(piece, (row, col, 0), "DRR", costs=listed) == pytest.approx(2.5 * 5**0.5)


def test_a_move_of_ones_own_jumps():
    knight = Piece([[(0, 0)]], [Move("jump", shift=(1, 2))])
    assert Grid(np.zeros((2, 3)), knight, costs=[[9, 9, 9], [9, 9, 2]]).distance((0, 0), (1, 2)) == 2


@pytest.mark.parametrize("reverse", [False, True])
def test_the_fields_of_a_cart_agree_with_the_reference(reverse):
    rng = np.random.default_rng(5)
    walls, costs = rng.random((7, 8)) < 0.1, rng.choice([0, 1, 2.5, 40, 40, 7, math.inf], (7, 8))
    walls[3, 3], costs[3, 3] = False, 1
    costs[walls] = math.nan
    for given, listed in ((costs, costs.tolist()), ({"F": costs}, {"F": costs.tolist()})):
        field = Grid(walls, CART, costs=given).distances((3, 3, 1), reverse=reverse)
        expected = plain.distances(walls.tolist(), CART, [(3, 3, 1)], costs=listed, reverse=reverse)
        found = {state: cost for state, cost in np.ndenumerate(field) if cost < math.inf}
        assert len(found) > 300
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("priced", [False, True])
def test_a_limit_that_equals_a_float_distance_reaches_the_goal(priced):
    rng = np.random.default_rng(0)
    walls = rng.random((60, 70)) < 0.1
    walls[0, 0] = False
    grid = Grid(walls, pieces.OCTILE, costs=rng.random(walls.shape) + 0.1 if priced else None)
    field = grid.distances((0, 0))
    for goal in map(tuple, np.argwhere(field < math.inf)[1::29]):
        least = field[goal]
        assert grid.distance((0, 0), goal, limit=least) == pytest.approx(least)
        assert grid.route((0, 0), goal, limit=least).cost == pytest.approx(least)
        assert grid.distances(goal, reverse=True, limit=least)[0, 0] == pytest.approx(least)
        assert grid.distances((0, 0), limit=grid.distance((0, 0), goal))[goal] == least
        assert grid.distance((0, 0), goal, limit=least - 1e-9) is None


def reached_within(grid, start, goal, limit):
    """Return whether the goal is within the limit, having checked that every query says the same."""
    answers = {
        grid.distance(start, goal, limit=limit) is not None,
        grid.route(start, goal, limit=limit) is not None,
        grid.route(start, goal, limit=limit, closest=True).states[-1] == goal,
        grid.routes([start], goal, limit=limit) != [None],
        grid.field(start, limit=limit).route(goal) is not None,
        bool(grid.distances(start, limit=limit)[goal] < math.inf),
    }
    assert len(answers) == 1
    return answers.pop()


@pytest.mark.parametrize("side", [3, 700])
def test_the_slack_on_a_limit_does_not_grow_with_the_map(side):
    costs = np.ones((side, side))
    costs[0, 1] = 1e12 + 1
    grid = Grid(costs=costs)
    assert not reached_within(grid, (0, 0), (0, 1), 1e12)
    assert reached_within(grid, (0, 0), (0, 1), 1e12 + 1)
    assert np.count_nonzero(grid.distances((0, 0), limit=1e12) < math.inf) == side * side - 1


def test_a_long_route_gets_the_slack_that_its_roundings_need():
    costs = np.full((1, 30_002), 0.3)
    costs[0, -1] = 1e6
    grid = Grid(costs=costs)
    assert reached_within(grid, (0, 0), (0, 30_000), 9000)
    assert not reached_within(grid, (0, 0), (0, 30_000), 9000 - 1e-6)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("cost", [0.1, 0.3, 0.7])
def test_the_slack_follows_the_precision_of_the_costs(dtype, cost):
    made, updated = Grid(costs=np.full((1, 4), cost, dtype)), Grid(costs=np.ones((1, 4)))
    updated.update(np.s_[:, :], costs=np.full(4, cost, dtype))
    for grid in (made, updated, pickle.loads(pickle.dumps(made))):
        assert reached_within(grid, (0, 0), (0, 1), cost)
        assert reached_within(grid, (0, 0), (0, 3), round(3 * cost, 1))
        assert not reached_within(grid, (0, 0), (0, 1), cost * (1 - 20 * float(np.finfo(dtype).eps)))
    assert reached_within(Grid(costs=np.full((1, 4), cost)), (0, 0), (0, 1), dtype(cost))


def test_a_limit_with_more_digits_than_the_costs_is_taken_at_its_word():
    grid = Grid(costs=np.full((1, 4), 0.1, np.float32))
    exact = grid.distance((0, 0), (0, 3))
    assert reached_within(grid, (0, 0), (0, 3), 3 * 0.1)
    assert reached_within(grid, (0, 0), (0, 3), exact)
    assert not reached_within(grid, (0, 0), (0, 3), exact * (1 - 1e-9))


def test_a_head_cost_gets_none_of_the_slack_of_float32_costs():
    grid = Grid(costs=np.ones((1, 9), np.float32))
    field = grid.distances((0, 0), initial=1.7e9 - 3, limit=1.7e9)
    assert np.isfinite(field).sum() == 4
