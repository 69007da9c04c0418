"""Reads a map file of any format as an array of walls."""

import cmath
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fastgrid._base.arguments import whole_number
from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._base.types import Cell
from fastgrid._reading.files import NPY_SIGNATURE, open_seekable, read_all
from fastgrid._reading.lines import file_text
from fastgrid._reading.maps.ascii_raster import is_ascii_raster, read_ascii_raster
from fastgrid._reading.maps.images import IMAGE_SUFFIXES, is_image, read_image_walls
from fastgrid._reading.maps.moving_ai import MOVING_AI_WALLS, is_moving_ai, read_moving_ai
from fastgrid._reading.maps.ros import read_ros
from fastgrid._reading.maps.sidecars import read_sidecars
from fastgrid._reading.maps.text_map import TEXT_WALLS, read_text_map
from fastgrid._reading.maps.wall_symbols import as_walls_and_floor, check_wall_symbols, read_with_wall_symbols
from fastgrid._reading.npy import load_npy
from fastgrid._reading.wording import naming

_LEAST_SLACK = 5e-10  # In cells.
_ROUNDINGS = 4  # The point, the origin and the arithmetic may each be off by a unit in the last place.


@dataclass(frozen=True, eq=False)
class Map:
    """What `read_map` returns. It serves wherever an array of walls does: `Grid(read_map(path))`.

    `walls` is a bool array of shape (H, W), with the file's top row first. A ROS map also has `resolution`, in metres
    a cell, and `origin`, the (x, y, yaw) of its bottom left corner. For other formats these are None.
    """

    __module__ = "fastgrid"

    walls: NDArray[np.bool_]
    resolution: float | None = None
    origin: tuple[float, float, float] | None = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is None:  # NumPy 1 never passes it, and takes no None.
            return np.asarray(self.walls, dtype)
        return np.array(self.walls, dtype, copy=copy)

    def cell(self, x: float, y: float) -> Cell:
        """The (row, col) that holds a point given in metres. A point off the map raises `BoardError`.

        >>> hall = Map(np.zeros((4, 6), bool), resolution=0.5, origin=(-1.0, 0.0, 0.0))
        >>> hall.cell(0.2, 0.2)
        (3, 2)
        """
        corner, step = self._axes()
        height, width = self.walls.shape
        position = (complex(x, y) - corner) / step
        # A point on a cell's edge stays in that cell, though 0.3 / 0.1 is just under 3. Far from zero, floats err more.
        farthest = max(abs(corner), math.hypot(x, y))
        slack = _LEAST_SLACK + _ROUNDINGS * math.ulp(farthest) / abs(step)
        across, up = position.real + slack, position.imag + slack
        if not (0 <= across < width and 0 <= up < height):
            size = f"{width * abs(step):g} by {height * abs(step):g} m"
            raise BoardError(f"the point ({x}, {y}) is off the map, which is {size} from its origin {self.origin}")
        return height - 1 - int(up), int(across)

    def point(self, row: int, col: int) -> tuple[float, float]:
        """The (x, y) of a cell's centre, in metres. A cell off the map raises `BoardError`.

        >>> Map(np.zeros((4, 6), bool), resolution=0.5, origin=(-1.0, 0.0, 0.0)).point(3, 2)
        (0.25, 0.25)
        """
        corner, step = self._axes()
        height, width = self.walls.shape
        row, col = whole_number("row", row), whole_number("col", col)
        if not (0 <= row < height and 0 <= col < width):
            raise BoardError(f"({row}, {col}) is off the {height}x{width} map")
        position = corner + step * complex(col + 0.5, height - row - 0.5)
        return position.real, position.imag

    def _axes(self) -> tuple[complex, complex]:
        """The bottom left corner, and a step of one column, each as x + iy."""
        if self.resolution is None or self.origin is None:
            raise BoardError("this map has no metres: only a ROS map, read from its YAML, has a resolution and origin")
        x, y, yaw = self.origin
        return complex(x, y), cmath.rect(self.resolution, 0 if cmath.isnan(yaw) else yaw)


def read_map(path: str | os.PathLike[str], *, unknown_free: bool = False, wall_symbols: str | None = None) -> Map:
    r"""Read a Moving AI .map, a ROS .yaml with its image, an image, an ESRI or GRASS raster, a .npy array, or text.

    Walls are the dark pixels of an image, the nonzero or no-data cells of an array or raster, and the `#` or `1` of
    text. The unknown cells of a ROS map are walls too, unless `unknown_free` is set. `wall_symbols` names the
    characters of a text map that are walls, and every other character is then floor.

    A malformed file raises `BoardError`, and one that cannot be opened `OSError`. Images and YAML need the `images`
    extra. The cost is linear in the cells.

    >>> from pathlib import Path
    >>> _ = Path("hall.txt").write_text("..#\n...\n")
    >>> read_map("hall.txt").walls.tolist()
    [[False, False, True], [False, False, False]]
    >>> _ = Path("maze.txt").write_text("%P %\n")
    >>> read_map("maze.txt", wall_symbols="%").walls.tolist()
    [[True, False, False, True]]
    """
    path = Path(path)
    if wall_symbols is not None:
        check_wall_symbols(wall_symbols)
    with naming(path), open_seekable(path) as file:
        suffix = path.suffix.lower()
        if suffix in (".yaml", ".yml"):
            _refuse_symbols(wall_symbols, "a ROS map")
            return Map(*read_ros(file, path, unknown_free=unknown_free))
        if suffix == ".scen":
            raise BoardError("this is a scenario, which holds starts and goals; give the map that it names")
        if file.read(len(NPY_SIGNATURE)) == NPY_SIGNATURE:
            file.seek(0)
            return Map(_read_npy(file, wall_symbols))
        data = read_all(file)
        if suffix == ".npy":
            raise BoardError("this is not a .npy file: it does not start like one")
        if suffix not in IMAGE_SUFFIXES:
            try:
                return Map(_read_text(file_text(data), path, wall_symbols))
            except BoardError:
                if not is_image(data):  # Asked last, as loading Pillow takes longer than reading most maps.
                    raise
        _refuse_symbols(wall_symbols, "an image")
        return Map(read_image_walls(data, read_sidecars(path), unknown_free=unknown_free))


def _refuse_symbols(wall_symbols: str | None, kind: str) -> None:
    if wall_symbols is not None:
        raise BoardError(f"wall_symbols is for a map that is drawn in text, but this is {kind}")


def _read_text(text: str, path: Path, wall_symbols: str | None) -> NDArray[np.bool_]:
    if is_moving_ai(text):
        rows = read_moving_ai(text, any_symbol=wall_symbols is not None)
        if wall_symbols is None:
            return _to_walls(rows, MOVING_AI_WALLS)
        return _to_walls([as_walls_and_floor(row, wall_symbols) for row in rows], TEXT_WALLS)
    if is_ascii_raster(text):
        _refuse_symbols(wall_symbols, "a raster of numbers")
        return _raster_walls(*read_ascii_raster(text, read_sidecars(path)))
    return _text_map_walls(text, wall_symbols)


def _raster_walls(values: NDArray[Any], no_data: NDArray[np.bool_]) -> NDArray[np.bool_]:
    walls: NDArray[np.bool_] = no_data | (values != 0)
    if walls.all() and no_data.any():
        cause = "every cell is nonzero or has no data, so all would be walls"
        raise BoardError(f"{cause}; give free cells a 0 that is not the mark for no data, or read this file as costs")
    return walls


def _text_map_walls(text: str, wall_symbols: str | None) -> NDArray[np.bool_]:
    rows = read_text_map(text) if wall_symbols is None else read_with_wall_symbols(text, wall_symbols)
    return _to_walls(rows, TEXT_WALLS)


def _read_npy(file: IO[bytes], wall_symbols: str | None) -> NDArray[np.bool_]:
    array = load_npy(file)
    if array.dtype.kind in "SU" and array.ndim < 3:
        return _text_map_walls(_as_text(array), wall_symbols)
    _refuse_symbols(wall_symbols, "an array of numbers")
    if array.ndim != 2:
        raise BoardError(f"an array of shape {array.shape} is not a map; it needs rows and columns")
    check_size(*array.shape)
    with np.errstate(invalid="ignore"):
        if array.dtype.kind == "f" and np.isnan(array).any():
            row, col = np.unravel_index(np.isnan(array).argmax(), array.shape)
            raise BoardError(f"row {row}, column {col}: NaN is neither free (0) nor a wall (any other number)")
        return np.ascontiguousarray(array != 0)


def _as_text(strings: NDArray[Any]) -> str:
    """An array of rows or of cells, as the lines of a text map."""
    strings = np.char.decode(strings, "latin-1") if strings.dtype.kind == "S" else strings
    gap = "" if (np.char.str_len(strings) == 1).all() else ","
    return "\n".join(gap.join(row.tolist()) for row in strings.reshape(len(strings), -1))


def _to_walls(rows: list[str], walls: str) -> NDArray[np.bool_]:
    is_wall = bytes(chr(code) in walls for code in range(256))
    flags = bytearray("".join(rows), "ascii").translate(is_wall)
    return np.frombuffer(flags, np.bool_).reshape(len(rows), -1)
