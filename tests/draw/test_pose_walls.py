"""A route's picture shows the cells that a pose may not cover."""

import numpy as np
import pytest

from fastgrid import Grid, pieces
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import MARGIN, TOP
from fastgrid._draw.screen import Screen
from fastgrid._draw.terminal import scene_texts

Image = pytest.importorskip("PIL.Image")


def route_past(side, barred_by_pose):
    walls = np.zeros((side, side), bool)
    walls[3, 3] = True
    masks = {pose: np.zeros_like(walls) for pose in barred_by_pose}
    for pose, cells in barred_by_pose.items():
        for cell in cells:
            masks[pose][cell] = True
    return Grid(walls, pieces.ROBOT, pose_walls=masks).route((0, 0, 0), (0, side - 2, 0))


@pytest.mark.parametrize(("side", "cell"), [(4, 48), (200, 5)], ids=["tiles", "bitmap"])
@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_only_barred_floor_is_marked(side, cell, suffix, tmp_path):
    route_past(side, {0: [(3, 0)], 1: [(3, 2), (3, 3)]}).save(tmp_path / f"a.{suffix}")
    with Image.open(tmp_path / f"a.{suffix}") as image:
        middles = np.array(image.convert("RGB"), int)[TOP + 3 * cell + cell // 2, MARGIN + cell // 2 :: cell]
    assert np.allclose(middles[:4], [palette.POSE_WALL, palette.FLOOR, palette.POSE_WALL, palette.WALL], atol=25)


def test_the_key_names_the_poses_that_have_barred_cells():
    assert ">barred in pose 1<" in route_past(4, {0: [], 1: [(3, 2)]})._repr_svg_()
    assert "barred" not in route_past(4, {0: []})._repr_svg_()


def test_the_text_marks_them_under_the_body_and_the_walls():
    text = next(scene_texts(route_past(4, {1: [(0, 0), (3, 2), (3, 3)]})._scenes(), Screen()))
    assert text == "start\n@ @ * *\n. . . .\n. . . .\n. . ~ #"
