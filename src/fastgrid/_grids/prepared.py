"""What Grid and MovingGrid share: walls packed for a piece."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_STATES
from fastgrid._core.maps.planes import Planes
from fastgrid._core.piece.lowering import Barred
from fastgrid._core.piece.tables import MoveTables, Prices
from fastgrid._grids.walls import Walls
from fastgrid.pieces import Piece


@lru_cache(maxsize=32)
def move_tables(piece: Piece, still_walls: bool, wait: str | None, barred: Barred) -> MoveTables:
    return MoveTables(piece, still_walls=still_walls, wait=wait, barred=barred)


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
        self, walls: Walls | None, masks: list[Walls], pose_masks: dict[int, int], prices: list[Prices], closes: bool
    ) -> None:
        shape = self.frames, self.height, self.width
        try:
            self.planes = Planes(self.tables, shape, walls, masks, pose_masks, self.repeats, prices, closes)
        except OverflowError:
            raise BoardError(
                f"a {self.height}x{self.width} map is too large for this piece: with its sweeps, barred moves, frames"
                f" and a border as wide as its reach, it needs more than {4 * MAX_STATES:,} bits"
            ) from None

    def walls(self, plane: int) -> Walls:
        """Those of a frame. The masks follow the frames, and -1 leaves out the cells whose cost is impassable."""
        words = np.frombuffer(self.planes.words_of(plane), np.uint64).astype("<u8", copy=False)
        rows = words.view(np.uint8).reshape(self.height, -1)
        return np.unpackbits(~rows, axis=1, count=self.width, bitorder="little")

    def frame_at(self, time: int) -> int:
        return time % self.frames if self.repeats else min(time, self.frames - 1)

    def cell_costs(self) -> NDArray[Any] | None:
        """For pictures."""
        return None

    @contextmanager
    def as_of(self, version: int) -> Iterator[Self]:
        """The map as it was after so many changes. It stays so within the block."""
        yield self
