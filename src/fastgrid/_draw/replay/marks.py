"""Marks on the floor: the cells that a pose may not cover, and those that a piece with no way can get to."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.scene import REACHED_LYING, REACHED_UPRIGHT, Scene
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.page import CAPTION_SIZE
from fastgrid._draw.canvas.palette import Colour
from fastgrid._draw.canvas.shapes import Box, Point, Shape, Stroke, Text
from fastgrid._draw.canvas.view import View

KEY_HEIGHT = 26
_KEY_CELL = 16  # In pixels.
_MOST_POSES_NAMED = 4


def tiles(view: View, scene: Scene) -> Iterator[Shape]:
    """Yield the marks of a board whose cells are large enough for them. Walls are drawn over them."""
    if scene.pose_walls is not None:
        for middle, _ in _marked(view, scene.pose_walls.cells):
            yield from _hatching(middle, view.cell)
    if scene.reach is not None:
        for middle, reached in _marked(view, scene.reach):
            yield from _bars(middle, view.cell, reached)


def tints(view: View, scene: Scene) -> Iterator[tuple[NDArray[np.bool_], Colour]]:
    """Yield, for the bitmap of a large board, the pixels that hold a marked cell and the colour that they take."""
    if scene.pose_walls is not None:
        yield _pixels(view, scene.pose_walls.cells), palette.POSE_WALL
    if scene.reach is not None:
        yield _pixels(view, scene.reach), palette.REACH


def key(scene: Scene, x: float, y: float) -> Iterator[Shape]:
    """Yield a line that says what the hatching means, in a space whose top left is (x, y)."""
    assert scene.pose_walls is not None
    poses = scene.pose_walls.poses
    which = f"pose {' or '.join(map(str, poses))}" if len(poses) <= _MOST_POSES_NAMED else "some poses"
    middle = x + _KEY_CELL / 2, y + KEY_HEIGHT - _KEY_CELL / 2
    yield from _hatching(middle, _KEY_CELL)
    yield Text((x + _KEY_CELL + 6, middle[1]), f"barred in {which}", CAPTION_SIZE, palette.FAINT_INK)


def _marked(view: View, marks: NDArray[Any]) -> Iterator[tuple[Point, int]]:
    """Yield the middle and the value of each cell in view that is not 0."""
    shown = view.viewport.crop(marks)
    for row, col in np.argwhere(shown).tolist():
        x, y = view.point((view.viewport.top + row, view.viewport.left + col))
        yield (x + 0.5, y + 0.5), shown.item(row, col)


def _pixels(view: View, marks: NDArray[Any]) -> NDArray[np.bool_]:
    shown = view.viewport.crop(marks) != 0
    for axis, cells in enumerate(view.cells_per_pixel):
        shown = np.logical_or.reduceat(shown, np.arange(0, shown.shape[axis], cells), axis)
    pixels: NDArray[np.bool_] = shown
    return pixels


def _hatching(middle: Point, cell: float) -> Iterator[Shape]:
    """Yield slanting lines, between which the shade of a cell's cost still shows."""
    x, y = middle
    reach = cell * 0.4
    width = max(1.5, cell * 0.06)
    yield Stroke([(x - reach, y + reach), (x + reach, y - reach)], width, palette.POSE_WALL)
    yield Stroke([(x - reach, y), (x, y - reach)], width, palette.POSE_WALL)
    yield Stroke([(x, y + reach), (x + reach, y)], width, palette.POSE_WALL)


def _bars(middle: Point, cell: float, reached: int) -> Iterator[Shape]:
    """Yield a pale cell, with a bar along each line on which the piece can cover it."""
    x, y = middle
    side = cell - 1
    reach = cell * 0.24
    yield Box(x - side / 2, y - side / 2, side, side, palette.GHOST)
    if reached & REACHED_LYING:
        yield Stroke([(x - reach, y), (x + reach, y)], cell * 0.09, palette.BODY)
    if reached & REACHED_UPRIGHT:
        yield Stroke([(x, y - reach), (x, y + reach)], cell * 0.09, palette.BODY)
