"""A query with no route costs about its smaller side, and the look from the goals never changes an answer."""

import numpy as np
import pytest
from core import boards
from core.harness import as_given, fitting_states

from fastgrid import Grid, Move, Piece, pieces
from fastgrid._core.base.call import Control
from fastgrid.reference import _grid as plain_grid

SIDE = 2000
DOWNHILL = Piece([[(0, 0)]], [Move("D", shift=(1, 0)), Move("R", shift=(0, 1)), Move("L", shift=(0, -1))])
LEAPS = [(down, across) for down in (-2, -1, 1, 2) for across in (-2, -1, 1, 2) if (down + across) % 2]
KNIGHT = Piece([[(0, 0)]], [Move(str(leap), shift=leap) for leap in LEAPS])
PIECES = [pieces.POINT, pieces.KING, pieces.OCTILE, pieces.ROBOT, pieces.log(), DOWNHILL, KNIGHT]


def shut_room(shape, middle, half):
    walls = np.zeros(shape, bool)
    for reach, wall in ((half + 2, True), (half, False)):
        walls[middle[0] - reach : middle[0] + reach + 1, middle[1] - reach : middle[1] + reach + 1] = wall
    return walls


def work_of_no_route(grid, start, goal):
    grid.distance(start, goal)  # Tables that are made once are not the query's.
    grid._control = Control()
    assert grid.distance(start, goal) is None
    return grid._control.spent


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.parametrize("half", [3, 40])
def test_a_shut_room_costs_about_its_own_size(piece, has_costs, half):
    costs = np.random.default_rng(0).integers(1, 9, (SIDE, SIDE), np.uint8) if has_costs else None
    grid = Grid(shut_room((SIDE, SIDE), (1000, 1000), half), piece, costs=costs)
    steps = len(piece.moves) * len(piece.poses)
    assert work_of_no_route(grid, (990 - half, 1000), (1000, 1000)) < 50_000 + 100 * steps * (2 * half + 1) ** 2


def test_a_room_that_is_shut_by_the_prices_of_moves_costs_about_its_own_size():
    prices = np.where(shut_room((SIDE, SIDE), (1000, 1000), 5), np.inf, 1.0)
    grid = Grid(costs={name: prices * weight for weight, name in enumerate("UDLR", 1)})
    assert work_of_no_route(grid, (980, 1000), (1000, 1000)) < 300_000


@pytest.mark.parametrize("piece", PIECES)
def test_answers_are_the_reference_s_where_many_goals_are_shut_in(piece):
    rng = np.random.default_rng(1)
    walls = boards.clutter(rng, 70, 140, 0.1) | shut_room((70, 140), (35, 64), 6)
    walls[:3, :3] = 0
    states = fitting_states(walls.tolist(), piece)
    reached = plain_grid.distances(walls.tolist(), piece, states[:1])
    grid = Grid(walls, piece)
    in_room = [state for state in states if abs(state[0] - 35) < 6 and abs(state[1] - 64) < 6]
    for goal in [*in_room[::9], *states[::97]]:
        distance = grid.distance(as_given(piece, states[0]), as_given(piece, goal))
        assert distance == (pytest.approx(reached[goal]) if goal in reached else None)
