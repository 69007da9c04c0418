"""The one way that tests compare the core with the reference: every search and every vector path, values and errors."""

from contextlib import suppress
from itertools import product

import numpy as np
import pytest

import fastgrid
from fastgrid import _answers, reference
from fastgrid._core.base.call import VECTOR_WIDTHS, Control, NotApplicable
from fastgrid._core.search.registry import SEARCHES, forcing
from fastgrid.reference import _grid as plain_grid

FUNCTIONS = {"log": "log_moves", "robot": "robot_moves", "maze": "maze_escape", "shark": "shark_score"}


def each_search():
    """Controls for the automatic choice, and then for each search alone, which may raise NotApplicable."""
    return [Control(), *map(forcing, SEARCHES)]


def controls():
    yield from each_search()
    yield from (Control(vector_bits=bits) for bits in VECTOR_WIDTHS)


def agreed_answer(puzzle, board, *, routes=True):
    """The answer that everything gives, or the BoardError class if everything refuses the board."""
    compiled = getattr(fastgrid, FUNCTIONS[puzzle])
    try:
        expected = getattr(reference, FUNCTIONS[puzzle])(board)
    except fastgrid.BoardError as error:
        message = str(error)
    else:
        got = compiled(board)
        assert (got, type(got)) == (expected, type(expected)), board
        for control in controls():
            with suppress(NotApplicable):
                assert _answers.answer(puzzle, board, control) == expected, board
        for control in each_search() if routes else ():
            with suppress(NotApplicable):
                verdict = fastgrid.check(puzzle, board, _answers.route(puzzle, board, control))
                assert verdict.optimal, (verdict.reason, board)
        return expected
    for control in (None, *controls()):
        with pytest.raises(fastgrid.BoardError) as caught:
            _answers.answer(puzzle, board, control)
        assert str(caught.value) == message
    return fastgrid.BoardError


def as_given(piece, state):
    return state if len(piece.poses) > 1 else state[:2]


def with_pose(state):
    return (*state, 0)[:3]


def fitting_states(walls, piece, pose_walls=None):
    states = np.ndindex(len(walls), len(walls[0]), len(piece.poses))
    return [state for state in states if plain_grid.fits(walls, piece, state, pose_walls=pose_walls)]


def some_states(walls, piece, rng, count, near=None, within=0):
    """Random states that fit, as rows of an array: from anywhere, or from the square round a cell."""
    low, high = np.zeros(3, int), np.array([*walls.shape, len(piece.poses)])
    if near is not None:
        low[:2], high[:2] = np.maximum(near[:2] - within, 0), np.minimum(near[:2] + within + 1, walls.shape)
    states = rng.integers(low, high, (50 * count, 3))[:, : 2 + (len(piece.poses) > 1)]
    return states[fastgrid.Grid(walls, piece).fits(states)][:count]


def assert_replays(route, walls, piece, pose_walls=None):
    states = [with_pose(state) for state in route.states]
    assert len(states) == len(route.moves) + 1
    for old, move, new in zip(states, route.moves, states[1:], strict=False):
        assert (move, new) in plain_grid.successors(walls, piece, old, pose_walls=pose_walls)


def assert_grid_agrees(walls, piece, starts, goal_sets, pose_walls=None):
    """One grid answers every query by every search, so a workspace that is not restored shows too."""
    grid = fastgrid.Grid(walls, piece, pose_walls=pose_walls)
    expected = plain_grid.distances(walls, piece, starts, pose_walls=pose_walls)
    given_starts = [as_given(piece, start) for start in starts]
    for grid._control, goals in product(each_search(), goal_sets):
        distance = min((expected[goal] for goal in goals if goal in expected), default=None)
        given_goals = [as_given(piece, goal) for goal in goals]
        with suppress(NotApplicable):
            assert grid.distance(given_starts, given_goals) == distance, goals
        with suppress(NotApplicable):
            route = grid.route(given_starts, given_goals)
            if distance is None:
                assert route is None
                continue
            assert len(route.moves) == route.cost == distance
            assert route.states[0] in given_starts
            assert route.states[-1] in given_goals
            assert_replays(route, walls, piece, pose_walls)
    grid._control = None
    for reverse in (False, True):
        field = np.atleast_3d(grid.distances(given_starts, reverse=reverse))
        if reverse:
            expected = plain_grid.distances(walls, piece, starts, pose_walls=pose_walls, reverse=True)
        assert {state: field[state] for state in np.ndindex(field.shape) if field[state] != -1} == expected
