"""`closest=True` against the plain reference, and the work that it takes."""

import numpy as np
import pytest
from core import boards
from core.harness import as_given, assert_replays, fitting_states, with_pose
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fastgrid import BoardError, Grid, pieces
from fastgrid._core.base.call import Control
from fastgrid.reference import _grid as plain_grid


def best_end(costs_by_state, goals):
    """Return the least (squared distance to a goal, cost) of any state."""
    return min(
        (min((row - goal[0]) ** 2 + (col - goal[1]) ** 2 for goal in goals), cost)
        for (row, col, _), cost in costs_by_state.items()
    )


@settings(max_examples=300)
@given(boards.RNGS, boards.PIECES, st.sampled_from([6, 20, 140]), st.sampled_from([None, 3, 12]))
def test_random_pieces_end_where_the_reference_says(rng, piece, width, limit):
    walls = boards.clutter(rng, 9, width, rng.choice([0.05, 0.2, 0.45]))
    states = fitting_states(walls.tolist(), piece)
    assume(states)
    grid = Grid(walls, piece)
    starts = [states[index] for index in rng.integers(len(states), size=rng.choice([1, 2]))]
    given_starts = [as_given(piece, start) for start in starts]
    reached = plain_grid.distances(walls.tolist(), piece, starts)
    reached = {state: cost for state, cost in reached.items() if limit is None or cost <= limit}
    for count in (1, 1, 4):
        goals = list(map(tuple, rng.integers(0, walls.shape, (count, 2)).tolist()))
        route = grid.route(given_starts, goals, limit=limit, closest=True)
        assert route.states[0] in given_starts
        assert best_end({with_pose(route.states[-1]): route.cost}, goals) == best_end(reached, goals)
        assert_replays(route, walls.tolist(), piece)


@pytest.mark.parametrize("by_move", [False, True])
@pytest.mark.parametrize("limit", [None, 20.5])
def test_costs_end_where_their_field_says(by_move, limit):
    rng = np.random.default_rng(0)
    for _ in range(60):
        prices = np.where(rng.random((4, 12, 70)) < 0.4, np.inf, rng.integers(1, 5, (4, 12, 70)))
        prices[:, 5, 5] = 1
        grid = Grid(costs=dict(zip("UDLR", prices, strict=True)) if by_move else prices[0])
        field = grid.distances((5, 5), limit=limit)
        reached = {(*cell, 0): field[cell] for cell in np.ndindex(field.shape) if field[cell] < np.inf}
        goal = tuple(rng.integers(0, field.shape).tolist())
        route = grid.route((5, 5), goal, limit=limit, closest=True)
        assert best_end({with_pose(route.states[-1]): route.cost}, [goal]) == best_end(reached, [goal])


def test_a_goal_that_can_be_reached_gets_the_same_route():
    grid = Grid(np.zeros((5, 5)), pieces.log())
    for goal in [(2, 2, 1), (3, 3), [(1, 3, 1), (4, 1, 0)]]:
        assert grid.route((0, 1, 0), goal, closest=True) == grid.route((0, 1, 0), goal)


def test_a_pose_that_cannot_be_reached_gives_way_to_another_on_the_same_cell():
    route = Grid(np.zeros((1, 6)), pieces.log()).route((0, 1, 0), (0, 3, 1), closest=True)
    assert route.states[-1] == (0, 3, 0)


def test_no_start_or_no_goal_is_no_route():
    grid = Grid([[0, 1]])
    assert grid.route((0, 0), [], closest=True) is None
    assert grid.route([], (0, 1), closest=True) is None


def test_the_goal_must_be_on_the_map_and_the_start_must_fit():
    grid = Grid([[0, 1]])
    with pytest.raises(BoardError, match=r"goal \(0, 2\) is off the 1x2 board"):
        grid.route((0, 0), (0, 2), closest=True)
    with pytest.raises(BoardError, match=r"start \(0, 1\) does not fit"):
        grid.route((0, 1), (0, 0), closest=True)


@pytest.mark.parametrize("costs", [None, np.ones((2000, 2000), np.uint8)])
@pytest.mark.parametrize(
    ("start", "goal", "end"),
    [
        ((990, 980), (990, 1000), (989, 1000)),
        ((1000, 980), (1000, 995), (1000, 989)),
        ((1000, 1000), (1000, 1900), (1000, 1009)),
    ],
)
def test_a_wall_or_a_room_costs_what_is_near_it_and_not_the_map(costs, start, goal, end):
    walls = np.zeros((2000, 2000), bool)
    walls[990:1011, 990:1011] = True
    walls[991:1010, 991:1010] = False
    grid = Grid(walls, costs=costs)
    grid._control = Control()
    assert grid.route(start, goal, closest=True).states[-1] == end
    assert grid._control.spent < 200_000


@pytest.mark.parametrize("price", [None, 3, 0.5])
@pytest.mark.parametrize("piece", [pieces.POINT, pieces.ROBOT])
def test_a_limit_that_takes_in_much_of_the_map(piece, price):
    rng = np.random.default_rng(3)
    walls = rng.random((150, 129)) < 0.1
    walls[:3, :3] = False
    grid = Grid(walls, piece, costs=price and np.full(walls.shape, price))
    for moves in (200, 130, 170):
        field = grid.field((0, 0), limit=moves * (price or 1))
        reached = {with_pose(tuple(state)): field.distances[tuple(state)] for state in field.reached.tolist()}
        route = grid.route((0, 0), (149, 128), limit=moves * (price or 1), closest=True)
        assert best_end({with_pose(route.states[-1]): route.cost}, [(149, 128)]) == best_end(reached, [(149, 128)])


@pytest.mark.parametrize("density", [0.02, 0.3, 0.97])
def test_a_crowd_of_goals_out_of_reach(density):
    rng = np.random.default_rng(5)
    for _ in range(25):
        walls = rng.random((24, 70)) < 0.42
        walls[0, 0] = False
        grid = Grid(walls, pieces.KING if rng.random() < 0.5 else pieces.POINT)
        field = grid.distances((0, 0))
        goals = [tuple(goal) for goal in np.argwhere((field < 0) & (rng.random(field.shape) < density))[-150:].tolist()]
        reached = {(*cell, 0): field[cell] for cell in np.ndindex(field.shape) if field[cell] >= 0}
        route = grid.route((0, 0), goals, closest=True)
        assert best_end({with_pose(route.states[-1]): route.cost}, goals) == best_end(reached, goals)


def test_a_whole_shore_of_goals_costs_a_few_times_its_cells():
    walls = np.zeros((400, 400), bool)
    walls[:, 200] = True
    grid = Grid(walls)
    grid._control = Control()
    shore = np.argwhere(np.ones((400, 100))) + np.array([0, 300])
    assert grid.route((0, 0), shore, closest=True).states[-1] == (0, 199)
    assert grid._control.spent < 10 * walls.size


def test_a_run_of_pockets_costs_a_few_fields():
    one_way = pieces.Piece([[(0, 0)]], [pieces.Move("D", shift=(1, 0)), pieces.Move("R", shift=(0, 1))])
    grid = Grid(np.zeros((400, 400)), one_way)
    grid._control = Control()
    assert grid.route((200, 0), (0, 350), closest=True).states[-1] == (200, 350)
    assert grid._control.spent < 10 * 400 * 400
