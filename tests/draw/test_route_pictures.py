from xml.etree import ElementTree

import numpy as np
import pytest
from step_counting import python_steps

from fastgrid import Grid, MovingGrid, pieces
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import MARGIN, TOP
from fastgrid._draw.canvas.shapes import Polygon
from fastgrid._draw.poses import Poses

Image = pytest.importorskip("PIL.Image")


def texts(route):
    return [element.text for element in ElementTree.fromstring(route._repr_svg_()).findall("{*}text")]


@pytest.mark.parametrize("side", [4, 200], ids=["tiles", "bitmap"])
def test_cells_are_shaded_from_the_cheapest_to_the_dearest(side, tmp_path):
    walls, costs = np.zeros((side, side)), np.full((side, side), 2.0)
    walls[-1, 0], costs[-1, :4] = 1, (1e9, 7, 2, np.inf)
    route = Grid(walls, costs=costs).route((0, 0), (0, side - 1))
    assert texts(route)[::2] == [f"{side - 1} moves, cost {2 * (side - 1)}", "cost 2"]
    assert texts(route)[-1] == "7"
    route.save(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        cell = 48 if side == 4 else 5
        row = np.array(image.convert("RGB"), int)[TOP + side * cell - cell // 2 - 1, MARGIN + cell // 2 :: cell]
    assert np.allclose(row[:4], [palette.WALL, palette.COST[-1], palette.COST[0], palette.WALL], atol=10)


@pytest.mark.parametrize(
    ("costs", "key"),
    [
        ([[3, 3, 3]], []),
        ([[0, 1e-6, 1e6]], ["cost 0", "1,000,000 (log scale)"]),
        ({"R": [[1, 2, 3]], "L": [[np.inf, 5, 1]]}, ["cost 1", "5"]),
    ],
)
@pytest.mark.parametrize("suffix", ["svg", "gif"])
def test_the_key_gives_the_range_of_the_costs(costs, key, suffix, tmp_path):
    route = Grid([[0, 0, 0]], costs=costs).route((0, 0), (0, 2))
    route.save(tmp_path / f"a.{suffix}")
    assert texts(route)[2:] == key


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unread", [np.nan, -5])
def test_a_cost_under_a_wall_does_not_change_the_picture(unread):
    odd, plain = (Grid([[0, 1], [0, 0]], costs=[[1.0, cost], [2, 3]]).route((0, 0), (1, 1)) for cost in (unread, 1))
    assert odd._repr_svg_() == plain._repr_svg_()


@pytest.mark.parametrize("reverse", [False, True])
def test_a_cart_faces_along_its_heading(reverse):
    poses = Poses(pieces.cart(3, 1, headings=4, reverse=reverse))
    assert [poses.facing(pose) for pose in range(4)] == [(0, 1), (-1, 0), (0, -1), (1, 0)]


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.ROBOT, pieces.log(), pieces.rectangle(2, 3)])
def test_a_piece_that_slides_sideways_has_no_front(piece):
    assert Poses(piece).facing(0) is None


def test_darts_show_that_a_cart_drives_backwards():
    route = Grid(np.zeros((3, 30)), pieces.cart(3, 1, reverse=True)).route((1, 28, 0), (1, 1, 0))
    shapes = route._artist().still().shapes
    darts = [shape for shape in shapes if isinstance(shape, Polygon) and shape.colour == palette.INK]
    assert len(darts) > 3
    assert all(dart.points[0] == max(dart.points) for dart in darts)  # The tip is furthest right.


def test_a_move_of_a_large_piece_takes_no_step_for_each_of_its_cells():
    route = Grid(np.zeros((428, 428)), pieces.rectangle(128, 128)).route((0, 0), (300, 300))
    assert python_steps(lambda: list(route._artist().frames())) < 600 * 128 * 128 / 10


def test_an_update_while_a_route_is_drawn_does_not_change_its_walls():
    moving = MovingGrid(np.zeros((3, 2, 3), bool))
    scenes = moving.route((0, 0), (0, 2))._scenes()
    next(scenes)
    moving.update([(2, 1, 1)], walls=True)
    assert [scene.walls for scene in scenes] == [["...", "..."]] * 2
