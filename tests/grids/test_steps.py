"""`Grid.steps` lists the legal moves from a state."""

import pytest
from core import boards
from core.cost_problems import problems, set_up
from hypothesis import given

from fastgrid import BoardError, Grid, pieces
from fastgrid.reference import _grid as plain


@given(problems(), boards.RNGS)
def test_steps_agree_with_the_reference(problem, rng):
    grid, piece, walls, options, some_states = set_up(problem, rng)
    length = 3 if len(piece.poses) > 1 else 2
    for state in some_states(20):
        expected = [(name, after[:length]) for name, after in plain.successors(walls, piece, state, **options)]
        assert list(grid.steps(state[:length]).items()) == expected


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ((0, 0), r"needs \(row, col, pose\)"),
        ((0, 1, 0), r"would cover the wall at \(0, 2\)"),
        ((5, 0, 0), "off the 2x3 board"),
        ((0, 0, 2), "names no pose"),
        ([(0, 0, 0), (1, 0, 0)], "one state, not 2"),
        ([], "one state, not 0"),
    ],
)
def test_steps_refuses_all_but_one_state_that_fits(state, cause):
    with pytest.raises(BoardError, match=cause):
        Grid([[0, 0, 1], [0, 0, 0]], pieces.ROBOT).steps(state)
