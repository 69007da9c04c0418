"""Nothing in an array is dropped or misread, whichever library it comes from."""

import math
import pickle

import numpy as np
import pytest

import fastgrid
from fastgrid import BoardError, Grid, Move, MovingGrid, Piece, pieces
from fastgrid._base.named_axes import check_named_axes

da = pytest.importorskip("dask.array")
pd = pytest.importorskip("pandas")
xr = pytest.importorskip("xarray")

OPEN = np.zeros((2, 3), bool)


class Wrapper:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def hidden_in_xarray(masked):
    return xr.DataArray(da.zeros(masked.shape).map_blocks(lambda _: masked, meta=np.empty((0, 0), masked.dtype)))


MASKED_FORMS = {
    "itself": lambda masked: masked,
    "wrapper": Wrapper,
    "dask": da.from_array,
    "xarray": xr.DataArray,
    "xarray of dask": hidden_in_xarray,
    "xarray with a fill value": lambda masked: xr.DataArray(masked.filled(7), attrs={"_FillValue": 7}),
    "rows": list,
    "dask rows": lambda masked: [da.from_array(row) for row in masked],
    "one masked row": lambda masked: [masked[0], *masked[1:].tolist()],
    "cells": lambda masked: [list(row) for row in masked],
    "pandas": lambda masked: pd.DataFrame(masked.tolist(), dtype="Int64"),
}
masked_forms = pytest.mark.parametrize("form", MASKED_FORMS.values(), ids=MASKED_FORMS)


@masked_forms
@pytest.mark.parametrize("no_data", [0, -9999, 9999])
def test_a_masked_cost_is_impassable(form, no_data):
    costs = np.ma.masked_equal([[1, no_data, 1], [1, 2, 1]], no_data)
    for given in (form(costs), {"R": form(costs)}):
        grid = Grid(OPEN, costs=given)
        for twin in (grid, pickle.loads(pickle.dumps(grid))):
            assert twin.distance((0, 0), (0, 2)) == 5
            assert isinstance(twin.distance((0, 0), (0, 2)), int) or form is xr.DataArray
    assert Grid(OPEN, costs=form(costs)).fits([(0, 1), (1, 1)]).tolist() == [False, True]


@masked_forms
def test_any_other_masked_value_is_an_error(form):
    walls, grid = np.ma.array(np.zeros((2, 3), int), mask=[[0, 1, 0], [0, 0, 0]]), Grid(OPEN)
    for call in (
        lambda: Grid(form(walls)),
        lambda: Grid(OPEN, move_walls={"R": form(walls)}),
        lambda: Grid(OPEN, pose_walls={0: form(walls)}),
        lambda: MovingGrid([OPEN, form(walls)]),
        lambda: grid.distances(form(walls[:, :2])),
        lambda: fastgrid.robot_moves(form(walls)),
        lambda: fastgrid.reference.robot_moves(form(walls)),
        lambda: fastgrid.batch("robot", [OPEN, form(walls)]),
    ):
        with pytest.raises(BoardError, match=r"[Mm]asked"):
            call()


def test_a_masked_head_cost_or_stack_is_an_error():
    with pytest.raises(BoardError, match="initial"):
        Grid(OPEN).distances([(0, 0), (0, 1)], initial=da.from_array(np.ma.masked_equal([1, 2], 2)))
    with pytest.raises(BoardError, match=r"board 1: .*masked"):
        fastgrid.batch("robot", da.from_array(np.ma.array([OPEN, OPEN], mask=[OPEN, ~OPEN])))


@pytest.mark.parametrize("unread", [math.nan, -1, -math.inf, -(2**63)])
def test_the_cost_under_a_wall_may_be_anything(unread):
    walls, costs = [[0, 1, 0], [0, 0, 0]], [[1, unread, 1], [1, 300, 1]]
    for given in (costs, {"R": costs}):
        assert Grid(walls, costs=given).distance((0, 0), (0, 2)) == 303
    overhanging = Piece([[(1, 0)]], pieces.POINT.moves)
    with pytest.raises(BoardError, match=r"at \(0, 1\), but a cost is 0 or more"):
        Grid(walls, overhanging, costs=costs)


@pytest.mark.parametrize("hits", range(5))
def test_the_tuple_from_np_where_is_refused_whatever_its_length(hits):
    grid, mask = Grid(np.zeros((4, 4))), np.zeros((4, 4), bool)
    mask[:hits, 3] = True
    assert grid.distance((0, 0), np.argwhere(mask)) == (3 if hits else None)
    for query in (grid.distances, grid.fits, lambda cells: grid.distance((0, 0), cells)):
        for cells in (np.where(mask), np.where(mask[..., None])):
            with pytest.raises(BoardError, match=r"np\.argwhere"):
                query(cells)


def test_whole_costs_are_exact_or_refused():
    odd = 2**53 + 1
    columns = pd.DataFrame({"a": np.array([1, 1]), "b": np.array([odd, odd], np.uint64)})
    for costs in ([[1, np.uint64(odd)]] * 2, [np.array([1, odd]), np.array([1, odd], np.uint64)], columns):
        assert Grid(np.zeros((2, 2)), costs=costs).distance((0, 0), (0, 1)) == odd
    for costs in ([[1, 2**63 + 1]], np.ma.array([[1, 2**63 + 1]], object)):
        with pytest.raises(BoardError, match="overflow"):
            Grid([[0, 0]], costs=costs)
    with pytest.raises(BoardError, match="overflow"):
        Grid([[0, 0]]).distances([(0, 0), (0, 1)], initial=[1, 2**63 + 1])
    assert repr(Grid([[0, 0, 1]], costs=[[1, odd, 2**63 + 1]]).distance((0, 0), (0, 1))) == str(odd)


@pytest.mark.parametrize(("dtype", "cost"), [("Int64", "2"), ("UInt8", "2"), ("Float64", "2.0"), ("boolean", "2")])
def test_the_nullable_types_of_pandas_are_read(dtype, cost):
    ones, zeros = (pd.DataFrame(np.full((2, 3), value)).astype(dtype) for value in (1, 0))
    assert repr(Grid(zeros, costs=ones).distance((0, 0), (0, 2))) == cost
    assert fastgrid.robot_moves(zeros) == 2
    assert Grid(OPEN).distance((0, 0), pd.DataFrame([(1, 1), (1, 2)], dtype="Int64")) == 2


def test_a_route_cannot_give_its_states_without_a_copy():
    route = Grid(OPEN).route((0, 0), (0, 1))
    assert route.__array__(copy=True).tolist() == [[0, 0], [0, 1]]
    with pytest.raises(ValueError, match="without a copy"):
        route.__array__(copy=False)


def test_a_piece_with_no_priced_move_is_pickled():
    grid = Grid(OPEN, Piece([[(0, 0)]], [Move("R", shift=(0, 1))]), costs={})
    assert pickle.loads(pickle.dumps(grid)).distance((0, 0), (0, 2)) == 2


@pytest.mark.parametrize("name", ["_FillValue", "missing_value", "nodata"])
@pytest.mark.parametrize(("dtype", "mark"), [("u1", 255), ("i2", -9999), ("u1", 0), ("f4", 0.1), ("f4", -3.40282e38)])
def test_the_no_data_that_an_xarray_names_is_impassable(name, dtype, mark):
    stored = np.array([[1, mark, 1], [1, 200, 1]], dtype)
    costs = xr.DataArray(stored.copy(), attrs={name: mark, "scale_factor": 1.0, "add_offset": 0.0})
    for given in (costs, costs.chunk(), costs.variable):
        assert repr(Grid(costs=given).distance((0, 0), (0, 2))) == ("203.0" if dtype == "f4" else "203")
    assert np.array_equal(costs, stored)


@pytest.mark.parametrize(
    "attributes",
    [
        {"scale_factor": 0.5},
        {"add_offset": 3, "_FillValue": 20},
        {"scale_factor": 0.25, "add_offset": 1.0, "missing_value": 20},
    ],
    ids=str,
)
def test_an_undecoded_xarray_costs_what_the_decoded_one_does(attributes):
    stored = xr.DataArray(np.int16([[10, 20, 10], [10, 90, 10]]), attrs=attributes)
    decoded = xr.decode_cf(stored.to_dataset(name="costs"))["costs"]
    assert Grid(costs=stored).distances((0, 0)).tolist() == Grid(costs=decoded).distances((0, 0)).tolist()


def test_bytes_that_an_xarray_calls_unsigned_are_unsigned():
    costs = xr.DataArray(np.int8([[1, -1, 1], [1, -56, 1]]), attrs={"_Unsigned": "true", "_FillValue": -1})
    assert Grid(costs=costs).distance((0, 0), (0, 2)) == 203


def test_a_comparison_of_an_xarray_has_no_fill_value():
    walls = xr.DataArray([[False, True, False], [False] * 3], attrs={"_FillValue": 0, "scale_factor": 2})
    assert Grid(walls).distance((0, 0), (0, 2)) == 4


NAMED = xr.DataArray(np.ones((2, 2)), coords={"y": [5, 4], "x": [1, 2]})


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (NAMED.T, "different orders"),
        ({"R": NAMED.T}, "different orders"),
        ([NAMED, NAMED.T], "different orders"),
        (NAMED.T.to_pandas(), "different orders"),
        (NAMED.sortby("y"), "opposite directions along 'y'"),
    ],
)
def test_named_axes_that_disagree_are_refused(other, cause):
    with pytest.raises(BoardError, match=f"costs.* and walls .*{cause}"):
        check_named_axes({"walls": NAMED, "costs": other})


def test_no_map_is_made_of_arrays_whose_axes_disagree():
    walls = 0 * NAMED
    assert Grid(walls, costs=NAMED).distance((0, 0), (1, 1)) == 2
    for call in (
        lambda: Grid(walls, costs=NAMED.T),
        lambda: Grid(costs={"R": NAMED, "L": NAMED.T}),
        lambda: Grid(walls, move_walls={"R": walls.T}),
        lambda: Grid(walls, pose_walls={0: walls.T}),
        lambda: MovingGrid([walls, walls.T]),
        lambda: fastgrid.field_many((0, 0), walls=walls.expand_dims("map"), costs=NAMED.T.expand_dims("map")),
    ):
        with pytest.raises(BoardError, match="different orders"):
            call()


def test_a_bad_attribute_of_an_xarray_is_named():
    with pytest.raises(BoardError, match="attribute _FillValue must be a number"):
        Grid(costs=NAMED.assign_attrs(_FillValue="none"))


def test_axes_that_agree_or_have_no_names_pass():
    for other in (NAMED, NAMED.expand_dims("time"), NAMED.drop_vars("y"), NAMED.to_pandas(), pd.DataFrame(OPEN), None):
        assert check_named_axes({"walls": NAMED, "costs": other}) is None


def test_floats_that_kept_a_scale_through_arithmetic_are_not_scaled_twice():
    opened = xr.DataArray([[10.0, 20.0]], attrs={"scale_factor": 0.5})
    opened.encoding["source"] = "costs.tif"
    assert Grid(costs=opened).distance((0, 0), (0, 1)) == 10
    with xr.set_options(keep_attrs=True), pytest.raises(BoardError, match="may be scaled already"):
        Grid(costs=opened * opened.scale_factor)
