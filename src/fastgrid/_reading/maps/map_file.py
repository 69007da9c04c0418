"""Reads a map file of any format as an array of walls."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._reading.arrays import load_npy, read_array
from fastgrid._reading.cells import Symbols
from fastgrid._reading.files import NPY_SIGNATURE, decode, open_seekable, read_all, unify_lines
from fastgrid._reading.maps.images import is_image, read_image_walls
from fastgrid._reading.maps.moving_ai import MOVING_AI_WALLS, is_moving_ai, read_moving_ai
from fastgrid._reading.maps.ros import read_ros
from fastgrid._reading.text import read_text
from fastgrid._reading.wording import naming

_TEXT_CELLS = Symbols("map", ".#@T", "01", advice=". and #, or else 0 and 1")
_TEXT_WALLS = "#@T1"
_IMAGE_SUFFIXES = (".png", ".pgm", ".pbm", ".ppm", ".pnm", ".bmp")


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


def read_map(path: str | os.PathLike[str], *, unknown_free: bool = False) -> Map:
    r"""Read a Moving AI .map, a ROS .yaml with its image, a PNG, PGM or BMP image, a .npy array, or text.

    Walls are the dark pixels of an image, the nonzero cells of an array, and the `#` or `1` of text. The unknown cells
    of a ROS map are walls too, unless `unknown_free` is set. A malformed file raises `BoardError`, and one that cannot
    be opened `OSError`. Images and YAML need the `images` extra. The cost is linear in the cells.

    >>> from pathlib import Path
    >>> _ = Path("room.txt").write_text("..#\n...\n")
    >>> read_map("room.txt").walls.tolist()
    [[False, False, True], [False, False, False]]
    """
    path = Path(path)
    with naming(path), open_seekable(path) as file:
        suffix = path.suffix.lower()
        if suffix in (".yaml", ".yml"):
            return Map(*read_ros(file, path.parent, unknown_free=unknown_free))
        if suffix == ".scen":
            raise BoardError("this is a scenario, which holds starts and goals; give the map that it names")
        head = file.read(16)
        file.seek(0)
        if head.startswith(NPY_SIGNATURE):
            return Map(_read_npy(file))
        if is_image(head) or suffix in _IMAGE_SUFFIXES:
            return Map(read_image_walls(file))
        if suffix == ".npy":
            raise BoardError("this is not a .npy file: it does not start like one")
        text = unify_lines(decode(read_all(file)))
        if is_moving_ai(text):
            return Map(_mark(read_moving_ai(text), MOVING_AI_WALLS))
        return Map(_mark(read_text(text, _TEXT_CELLS, gaps_are_safe=False).rows, _TEXT_WALLS))


def _read_npy(file: IO[bytes]) -> NDArray[np.bool_]:
    array = load_npy(file)
    if array.dtype.kind in "SU":
        return _mark(read_array(array, _TEXT_CELLS).rows, _TEXT_WALLS)
    if array.ndim != 2:
        raise BoardError(f"an array of shape {array.shape} is not a map; it needs rows and columns")
    check_size(*array.shape)
    with np.errstate(invalid="ignore"):
        if array.dtype.kind == "f" and np.isnan(array).any():
            row, col = np.unravel_index(np.isnan(array).argmax(), array.shape)
            raise BoardError(f"row {row}, column {col}: NaN is neither free (0) nor a wall (any other number)")
        return np.ascontiguousarray(array != 0)


def _mark(rows: list[str], walls: str) -> NDArray[np.bool_]:
    is_wall = bytes(chr(code) in walls for code in range(256))
    flags = bytearray("".join(rows), "ascii").translate(is_wall)
    return np.frombuffer(flags, np.bool_).reshape(len(rows), -1)
