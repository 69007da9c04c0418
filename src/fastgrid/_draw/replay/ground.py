"""The floor and the walls: tiles on a small board, a bitmap on a large one."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._draw.body import Body
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.palette import Colour
from fastgrid._draw.canvas.shapes import Bitmap, Box, Shape, Stroke
from fastgrid._draw.canvas.view import View
from fastgrid._draw.replay import marks
from fastgrid._draw.replay.shading import Shading

_BOLD_CELL = 4  # The smallest cell, in pixels, whose walls are dark.
_GRID_CELL = 8  # The smallest that gets grid lines.
_TILE_CELL = 16  # The smallest that gets a tile of its own.
_SHADES = 4  # Between floor and wall, for a pixel that holds both.


def has_tiles(view: View) -> bool:
    return view.cell >= _TILE_CELL


def floor(view: View, colour: Colour, line_colour: Colour) -> Iterator[Shape]:
    yield Box(view.x, view.y, view.width, view.height, colour)
    yield from grid(view, line_colour)


def grid(view: View, colour: Colour) -> Iterator[Shape]:
    if view.cell < _GRID_CELL:
        return
    for row in range(view.viewport.height + 1):
        yield Box(view.x, view.y + row * view.height / view.viewport.height, view.width + 1, 1, colour)
    for col in range(view.viewport.width + 1):
        yield Box(view.x + col * view.width / view.viewport.width, view.y, 1, view.height + 1, colour)


def wall_tiles(
    view: View, scene: Scene, colour: Colour = palette.WALL, *, falling: bool = False, fallen: float = 0
) -> Iterator[Shape]:
    """The walls, `fallen` of a cell below their places. Falling walls carry a chevron."""
    cell = view.cell
    side = cell * 0.92 - 1
    for row, col in _wall_cells(view, scene):
        x, y = view.point((row + fallen, col))
        x, y = x + 0.5, y + 0.5  # The middle of the space between two grid lines.
        height = min(side, view.y + view.height - (y - side / 2))
        if height > 1:
            yield Box(x - side / 2, y - side / 2, side, height, colour, min(cell / 8, height / 2))
        if falling and height > 0.75 * side:
            reach = cell * 0.17
            chevron = [(x - reach, y - reach / 2), (x, y + reach / 2), (x + reach, y - reach / 2)]
            yield Stroke(chevron, cell * 0.07, palette.WALL_MARK)


def shaded_floor(view: View, shading: Shading) -> Iterator[Shape]:
    yield Bitmap(view.x, view.y, view.width, view.height, shading.pixels(view), shading.colours)
    yield from grid(view, palette.GRID)


def wall_bitmap(view: View, scene: Scene, shading: Shading | None) -> Iterator[Shape]:
    """Floor and walls in one."""
    tones = 1 if view.cells_per_pixel == (1, 1) else _SHADES
    wall = palette.WALL if view.cell >= _BOLD_CELL or shading else palette.FAR_WALL
    floors = shading.colours if shading else [palette.FLOOR]
    colours = [palette.blend((shade, wall), tone / tones) for shade in floors for tone in range(tones + 1)]
    # Rounding up keeps a thin wall in sight.
    pixels = np.array([np.ceil(share * tones) for share in _wall_shares(view, scene)], dtype=np.uint8)
    mostly_floor = 2 * pixels <= tones
    if shading:
        pixels += shading.pixels(view) * np.uint8(tones + 1)
    for marked, tint in marks.tints(view, scene):
        pixels[marked & mostly_floor] = len(colours)
        colours.append(tint)
    if scene.shows_reach:
        _mark(pixels, view, Body.of(scene.body), len(colours))
        colours.append(palette.BODY)
    yield Bitmap(view.x, view.y, view.width, view.height, pixels, colours)
    yield from grid(view, palette.GRID)


def _mark(pixels: NDArray[np.uint8], view: View, body: Body, colour: int) -> None:
    """Colour each pixel that holds a cell of the body, which must lie inside the viewport."""
    pixel_rows, pixel_cols = view.cells_per_pixel
    for row, bits in body.outline.rows.items():
        octets = np.frombuffer(bits.to_bytes(body.outline.width // 8 + 1, "little"), np.uint8)
        cols = np.flatnonzero(np.unpackbits(octets, bitorder="little")) + body.left - view.viewport.left
        pixels[(body.top + row - view.viewport.top) // pixel_rows, cols // pixel_cols] = colour


def _wall_cells(view: View, scene: Scene) -> Iterator[Cell]:
    for row, line in enumerate(view.viewport.rows(scene), start=view.viewport.top):
        yield from ((row, col) for col, symbol in enumerate(line, start=view.viewport.left) if symbol == "#")


def _wall_shares(view: View, scene: Scene) -> Iterator[NDArray[np.float64]]:
    """For each row of pixels, the share of each pixel that is wall. Only that row's cells are held at once."""
    width = view.viewport.width
    pixel_rows, pixel_cols = view.cells_per_pixel
    starts = np.arange(0, width, pixel_cols)
    widths = np.diff(starts, append=width)
    rows = view.viewport.rows(scene)
    while band := list(islice(rows, pixel_rows)):
        walls = np.frombuffer("".join(band).encode(), np.uint8).reshape(len(band), width) == ord("#")
        yield np.add.reduceat(walls.sum(axis=0), starts) / (widths * len(band))
