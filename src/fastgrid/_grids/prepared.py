"""What Grid and MovingGrid share: walls packed for a piece."""

import copyreg
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_STATES
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.planes import Planes
from fastgrid._core.piece.lowering import Barred
from fastgrid._core.piece.tables import MoveTables, Prices
from fastgrid._grids.walls import Walls, walls_from_words
from fastgrid.pieces import Piece


@lru_cache(maxsize=32)
def move_tables(piece: Piece, still_walls: bool, wait: str | None, barred: Barred) -> MoveTables:
    return MoveTables(piece, still_walls=still_walls, wait=wait, barred=barred)


# A pickle names the tables by their arguments, so that loading it shares them too.
copyreg.pickle(MoveTables, lambda tables: (move_tables, tables.arguments))


def count_poses(piece: Piece) -> int:
    if not isinstance(piece, Piece):
        raise BoardError(f"the piece must be a Piece, such as pieces.POINT or pieces.log(), not {piece!r}")
    return len(piece.poses)


class Prepared:
    """A (T, H, W) stack of walls, ready for one piece."""

    piece: Piece
    tables: MoveTables
    frames: int
    height: int
    width: int
    repeats = False

    def _pack(
        self, walls: Walls | None, masks: list[Walls], pose_masks: Mapping[int, int], prices: list[Prices], closes: bool
    ) -> None:
        shape = self.frames, self.height, self.width
        try:
            self.planes = Planes(self.tables, shape, walls, masks, pose_masks, self.repeats, prices, closes)
        except OverflowError:
            raise BoardError(
                f"a {self.height}x{self.width} map is too large for this piece: with its swept cells, barred moves,"
                f" frames and a border as wide as its reach, it needs more than {4 * MAX_STATES:,} bits"
            ) from None

    def walls(self, plane: int, rows: range | None = None) -> Walls:
        """Return the (H, W) walls of a frame, with the cells whose cost is impassable. The masks follow the frames."""
        rows = rows or range(self.height)
        words = np.frombuffer(self.planes.words_of(plane, rows.start, rows.stop), np.uint64)
        walls: Walls = walls_from_words(words, 1, len(rows), self.width)[0]
        return walls

    def frame_at(self, time: int) -> int:
        return time % self.frames if self.repeats else min(time, self.frames - 1)

    def cell_costs(self) -> NDArray[Any] | None:
        """Return the cost that a picture shows for each cell, if there are any."""
        return None

    def pose_walls(self) -> dict[int, Walls]:
        """Return the (H, W) mask of each pose that has one."""
        return {}

    @contextmanager
    def as_of(self, version: Version | None) -> Iterator[Self]:
        """Give the map as it was at a version. It stays so within the block."""
        yield self
