"""Costs give the same answers however they lie in memory, and however they are named."""

import numpy as np
import pytest

from fastgrid import BoardError, Grid, pieces
from fastgrid._core.base.call import Control


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.int64, np.uint64, np.float32, ">f8"])
@pytest.mark.parametrize("masked", [False, True])
def test_costs_in_any_order_give_the_same_field(dtype, masked):
    rng = np.random.default_rng(0)
    costs = rng.integers(1, 200, (140, 300)).astype(dtype)
    mask = rng.random(costs.shape) < 0.1 * masked
    mask[0, 0] = False
    expected = Grid(mask, costs=costs).distances((0, 0))
    for laid in (np.asfortranarray(costs), np.asfortranarray(costs[::-1])[::-1]):
        given = np.ma.array(laid, mask=mask) if masked else laid
        assert np.array_equal(Grid(costs=given).distances((0, 0)), expected)


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.KING, pieces.OCTILE])
def test_one_array_under_every_name_takes_the_work_of_one_array(piece):
    costs, spent = np.random.default_rng(1).random((200, 200)) + 1, []
    for given in (costs, {move.name: costs for move in piece.moves}):
        grid = Grid(piece=piece, costs=given)
        grid._control = Control()
        grid.distances((0, 0))
        spent.append(grid._control.spent)
    assert spent[0] == spent[1] > 0


@pytest.mark.parametrize(
    ("costs", "options", "cause"),
    [
        (np.array([[1.0, -2.0]]), {}, r"costs has -2 at \(0, 1\)"),
        (np.array([[1, -(2**63)]]), {}, r"at \(0, 1\)"),
        (np.array([[1, 2**62]]), {}, "could overflow"),
        (np.array([["a"]]), {}, "must hold numbers"),
        (np.ones((2, 2)), {"charge": "start"}, "charge must be"),
        (np.ones((2, 2)), {"piece": []}, "must be a Piece"),
        (np.ones((0, 2)), {}, "empty"),
    ],
)
def test_a_small_array_of_costs_is_checked_like_any_other(costs, options, cause):
    with pytest.raises(BoardError, match=cause):
        Grid(costs=costs, **options)
