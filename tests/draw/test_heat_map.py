from xml.etree import ElementTree

import numpy as np
import pytest

from fastgrid import BoardError, Grid, Move, Piece, field_many, heat_map, pieces
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import MARGIN, TOP
from fastgrid._draw.canvas.shapes import Stroke

Image = pytest.importorskip("PIL.Image")

FIELD = np.array([[0, 1, 2], [1, -1, 3]])


def as_dask(array):
    return pytest.importorskip("dask.array").from_array(array)


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture._repr_svg_()).findall("{*}text")]


def test_a_small_field_shows_its_numbers():
    assert texts(heat_map(FIELD)) == ["Distances", "2x3 cells, up to 3 moves", *"01213", "0", "3", "no route"]


def test_floats_show_three_figures_and_infinity_is_no_route():
    poses = np.array([[[0, 5], [np.inf, 2**0.5]], [[np.inf, np.inf], [12.25, 30]]])
    assert texts(heat_map(poses))[1:] == [
        "2x2 cells, up to a cost of 12.25",
        "0",
        "1.41",
        "12.2",
        "0",
        "12.25",
        "no route",
    ]


def test_near_far_and_no_route_have_their_colours(tmp_path):
    heat_map(FIELD).save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        corners = np.array(image.convert("RGB"), int)[TOP + 2 :: 40, MARGIN + 2 :: 40]
    expected = [palette.HEAT[0], palette.WALL, palette.HEAT[-1]]
    assert np.allclose([corners[0, 0], corners[1, 1], corners[1, 2]], expected, atol=10)


def test_a_cell_shows_its_nearest_pose():
    poses = np.array([[[0, 5], [-1, 1], [2, -1]], [[9, 1], [-1, -1], [3, 3]]])
    assert heat_map(poses)._repr_svg_() == heat_map(FIELD)._repr_svg_()


@pytest.mark.parametrize("field", [FIELD.tolist(), FIELD.astype("i1"), FIELD.astype(">i4"), np.asfortranarray(FIELD)])
def test_any_integer_layout_gives_the_same_picture(field):
    assert heat_map(field)._repr_svg_() == heat_map(FIELD)._repr_svg_()


def test_later_changes_to_the_field_do_not_reach_the_picture():
    field = FIELD.copy()
    picture = heat_map(field)
    field[:] = 7
    assert picture._repr_svg_() == heat_map(FIELD)._repr_svg_()


@pytest.mark.parametrize("suffix", ["svg", "png", "gif"])
@pytest.mark.parametrize(
    ("field", "summary"),
    [
        ([[-1]], "1x1 cells, no route"),
        ([[np.inf]], "1x1 cells, no route"),
        ([[0.0]], "1x1 cells, up to a cost of 0"),
        ([[0, 1e-6, np.inf]], "1x3 cells, up to a cost of 1e-06"),
        (np.float32([[0, 1234567.5]]), "1x2 cells, up to a cost of 1,234,568"),
        ([[0]], "1x1 cells, up to 0 moves"),
        (np.arange(70_000)[np.newaxis], "1x70000 cells, up to 69,999 moves"),
    ],
)
def test_fields_at_the_edges_are_drawn(field, summary, suffix, tmp_path):
    picture = heat_map(field)
    picture.save(tmp_path / f"a.{suffix}")
    assert repr(picture) == f"<heat map: {summary}>"
    assert 0 < (tmp_path / f"a.{suffix}").stat().st_size < 200_000


def test_a_large_field_makes_a_small_file():
    assert len(heat_map(np.add.outer(np.arange(3000), np.arange(3000)))._repr_svg_()) < 100_000


def test_an_animation_spreads_one_distance_at_a_time(tmp_path):
    heat_map(FIELD).save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames == 4


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ([1, 2], "shape"),
        (None, "shape"),
        ([[1, 2], [3]], "one length"),
        ([[0.5, np.nan]], r"\(0, 1\) holds nan"),
        ([[0.5], [-1]], r"\(1, 0\) holds -1.0.*inf"),
        ([[True]], "integers"),
        ([[0, -2]], r"\(0, 1\) holds -2"),
        (np.zeros((0, 3), int), "empty"),
        (np.zeros((2, 2, 0), int), "poses"),
        (np.broadcast_to(0, (10**6, 10**6)), "too large"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(field, cause):
    with pytest.raises(BoardError, match=cause):
        heat_map(field)


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, float])
@pytest.mark.parametrize("form", [np.ma.asarray, list, as_dask])
def test_a_masked_value_is_no_route(dtype, form):
    masked = form(np.ma.masked_equal(np.array([[0, 1, 99]], dtype), 99))
    assert heat_map(masked)._repr_svg_() == heat_map([[0, 1, np.inf if dtype is float else -1]])._repr_svg_()


def strokes(picture):
    return [shape.points for shape in picture._artist().still().shapes if isinstance(shape, Stroke)]


def cell_at(point, pixels):
    return int((point[1] - TOP) // pixels), int((point[0] - MARGIN) // pixels)


def arrows(picture, pixels=40):
    """Each arrow's cell, and where it points as (down, right)."""
    shafts = [np.array(points[:2]) for points in strokes(picture) if len(points) > 1]
    return {cell_at(shaft.mean(axis=0), pixels): tuple((shaft[1] - shaft[0])[::-1]) for shaft in shafts}


def hues(picture):
    bitmap = picture._artist().still().shapes[2]
    return bitmap.pixels // ((len(bitmap.colours) - 2) // len(palette.SOURCES))


def test_a_field_is_drawn_as_its_distances_and_knows_moves_from_costs():
    assert heat_map(Grid(FIELD < 0).field((0, 0)))._repr_svg_() == heat_map(FIELD)._repr_svg_()
    assert repr(heat_map(Grid(costs=[[1, 4]]).field((0, 0)))) == "<heat map: 1x2 cells, up to a cost of 4>"


@pytest.mark.parametrize(("reverse", "sign"), [(True, -1), (False, 1)])
def test_arrows_point_the_way_that_the_routes_run(reverse, sign):
    picture = heat_map(Grid([[0, 0, 0], [0, 1, 1]]).field((0, 0), reverse=reverse), show="directions")
    headings = {cell: (sign * np.sign(way)).tolist() for cell, way in arrows(picture).items()}
    assert headings == {(0, 1): [0, 1], (0, 2): [0, 1], (1, 0): [1, 0]}


@pytest.mark.parametrize(("side", "pixels"), [(12, 40), (200, 5)])
@pytest.mark.parametrize("piece", [pieces.raster(neighbours=16), pieces.ROBOT])
def test_an_arrow_is_the_move_of_its_cells_nearest_pose(piece, side, pixels):
    grid = Grid(piece=piece, costs=np.random.default_rng(0).random((side, side)) + 1)
    field = grid.field((5, 5), reverse=True)
    found = arrows(heat_map(field, show="directions"), pixels)
    assert 100 < len(found) < 2000
    for cell, way in found.items():
        pose = np.atleast_3d(field.distances)[cell].argmin()
        shift = piece.moves[np.atleast_3d(field.directions)[cell][pose]].shift
        assert np.allclose(way / np.hypot(*way), shift / np.hypot(*shift))


def test_a_turn_on_the_spot_is_a_dot():
    moves = [Move("turn", from_pose=0, to_pose=1, cost=0), Move("step", shift=(0, 1), from_pose=1)]
    field = Grid([[0, 0]], Piece([[(0, 0)]] * 2, moves)).field((0, 1, 1), reverse=True)
    assert [len(points) for points in strokes(heat_map(field, show="directions")) if points[0][0] < MARGIN + 40] == [1]


@pytest.mark.parametrize("show", ["directions", "nearest"])
def test_a_source_is_marked_if_it_serves_its_own_cell(show):
    field = Grid([[0] * 5]).field([(0, 0), (0, 1), (0, 4)], initial=[2, 9, 3])
    marks = [points[0] for points in strokes(heat_map(field, show=show)) if len(points) == 1]
    assert {cell_at(point, 40) for point in marks} == {(0, 0), (0, 4)}


def test_a_small_field_shows_the_index_of_each_cells_source():
    picture = heat_map(Grid([[0, 0, 1, 0, 0]]).field([(0, 4), (0, 0)]), show="nearest")
    assert texts(picture) == ["Nearest sources", "1x5 cells, up to 1 move", *"1100", "0", "1", "no route"]


def test_a_source_keeps_one_hue_that_its_neighbours_lack():
    sources = np.random.default_rng(0).integers(0, 100, (150, 2))
    field = Grid(np.zeros((100, 100)), pieces.OCTILE).field(sources)
    found = hues(heat_map(field, show="nearest"))
    assert all(len(set(found[field.nearest == source])) == 1 for source in np.unique(field.nearest))
    for axis in (0, 1):
        assert ((np.diff(found, axis=axis) != 0) == (np.diff(field.nearest, axis=axis) != 0)).all()


def test_a_shared_pixel_shows_the_source_of_its_nearest_cell():
    walls = np.ones((1031, 2051), bool)
    walls[1030, 2050] = walls[4, 7] = walls[3, 6] = False
    field = Grid(walls).field([(3, 6), (4, 7), (1030, 2050)], initial=[5, 1, 0])
    picture = heat_map(field, show="nearest")
    assert (hues(picture)[1, 2], hues(picture)[-1, -1], texts(picture)[2:4]) == (1, 2, ["1", "2"])


@pytest.mark.parametrize("suffix", ["svg", "png", "gif"])
@pytest.mark.parametrize("show", ["directions", "nearest"])
@pytest.mark.parametrize(("shape", "limit"), [((1, 1), None), ((1, 5000), None), ((3, 3), 1)])
def test_members_of_fields_at_the_edges_are_drawn(shape, limit, show, suffix, tmp_path):
    field = Grid(np.zeros(shape)).field((0, 0), limit=limit, initial=[2])
    picture = heat_map(field, show=show)
    picture.save(tmp_path / f"a.{suffix}")
    assert repr(picture) == repr(heat_map(field))
    assert 0 < (tmp_path / f"a.{suffix}").stat().st_size < 200_000


@pytest.mark.parametrize(
    ("field", "show", "cause"),
    [
        (FIELD, "nearest", "needs a Field"),
        (FIELD, "arrows", 'must be "distances", "directions" or "nearest"'),
        (field_many((0, 0), walls=np.zeros((2, 3, 3))), "distances", "not a stack"),
    ],
)
def test_what_cannot_be_shown_is_refused(field, show, cause):
    with pytest.raises(BoardError, match=cause):
        heat_map(field, show=show)
