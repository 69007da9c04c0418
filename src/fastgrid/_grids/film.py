"""A stack of frames, with the still maps that stand in for it where they can."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.named_axes import check_named_axes
from fastgrid._core.maps.moving import mend_ever_free, merge_frames, write_ever_free
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids.ground import Ground
from fastgrid._grids.prepared import Prepared, move_tables
from fastgrid._grids.selections import Cells, Selection, Window, read_cells
from fastgrid._grids.snapshots import Builder, Updatable
from fastgrid._grids.updates import patch_map, read_new_walls, with_new_walls
from fastgrid._grids.walls import Walls, pack_walls, unpack_walls, walls_from_words
from fastgrid.pieces import Piece


class Frames(Prepared):
    """A (T, H, W) stack of walls, packed for a piece. `wait` adds a move that stays put."""

    def __init__(self, walls: Walls | None, shape: tuple[int, ...], piece: Piece, repeats: bool, wait: bool) -> None:
        self.piece = piece
        self.repeats = repeats
        self.wait = wait
        self.frames, self.height, self.width = shape
        self.tables = move_tables(piece, False, _name_for_wait(piece) if wait else None, ())
        self._pack(walls, [], {}, [], False)


class _LastFrame(NamedTuple):
    ground: Ground
    updates: int  # It is the last frame of the film that has had so many.


class _LastingWalls(NamedTuple):
    ground: Ground
    ever_free: NDArray[np.uint64]  # The other cells, as (H, stride) words.
    updates: int  # They are those of the film that has had so many.


class Film(Frames, Updatable):
    """Walls that move. It takes the arguments of a MovingGrid."""

    def __init__(self, walls: Walls, piece: Piece, repeats: bool, wait: bool, collision: str) -> None:
        super().__init__(walls, walls.shape, piece, repeats, wait)
        self.collision = collision
        searched = self.planes
        if collision == "both":
            shape = (self.frames + (not repeats), self.height, self.width)
            searched = Frames(None, shape, piece, repeats, wait).planes
            merge_frames(self.planes, searched)
        self.map = PreparedMap(self.planes, None, None, searched)

        self._last_frame: _LastFrame | None = None
        self._lasting = self._find_lasting_walls()
        self.step_numbers = _step_numbers(self.lasting_walls.tables, self.tables)

    @property
    def lasting_walls(self) -> Ground:
        """The walls that stand in every frame. No route is shorter than the best one among them."""
        lasting = self._lasting
        if lasting.updates != self.map.updates:
            lasting = self._find_lasting_walls()
            self._lasting = lasting
        return lasting.ground

    @property
    def last_frame(self) -> Ground | None:
        """Once the last frame has come to stay, the rest of a route is one among still walls. None if none stays."""
        if self.repeats and self.frames > 1:
            return None
        last = self._last_frame
        if last is None or last.updates != self.map.updates:
            with self.map:
                last = _LastFrame(_still_map(self.walls(self.frames - 1), self.piece), self.map.updates)
            self._last_frame = last
        return last.ground

    def updated(self, cells: Cells, walls: ArrayLike) -> "Film":
        """Return the same film, changed in place, or else a new one. A query finds it whole between any two lines."""
        selection = read_cells(self, cells, has_frames=True)
        check_named_axes({"cells": cells, "walls": walls})
        new_walls = read_new_walls(walls, selection)
        updates = self.map.updates
        last = self._last_frame
        lasting = self._lasting
        if not patch_map(self, selection, new_walls):
            frames, _ = self.contents()
            selection.assign(frames, new_walls)
            return Film(frames, self.piece, self.repeats, self.wait, self.collision)
        if last is not None and last.updates == updates:
            self._mend_last_frame(last.ground, selection)
        if lasting.updates == updates:
            self._lasting = self._mended_lasting_walls(lasting, selection)
        return self

    def _find_lasting_walls(self) -> _LastingWalls:
        with self.map as version:
            ever_free = np.zeros((self.height, len(self.planes.words_of(0, 0, 1)) // 8), np.uint64)
            write_ever_free(self.planes, ever_free)
        walls = walls_from_words(ever_free, 1, self.height, self.width)[0]
        return _LastingWalls(_still_map(walls, self.piece), ever_free, version.updates)

    def _mended_lasting_walls(self, lasting: _LastingWalls, selection: Selection) -> _LastingWalls:
        ground, ever_free, _ = lasting
        box = mend_ever_free(self.planes, ever_free, selection.for_core())
        if box is None:
            return self._find_lasting_walls()
        rows, cols = box
        if rows:
            walls = walls_from_words(ever_free[rows.start : rows.stop], 1, len(rows), self.width)[0]
            ground = _with_new_rows(ground, rows, cols, walls)
        return _LastingWalls(ground, ever_free, self.map.updates)

    def _mend_last_frame(self, ground: Ground, selection: Selection) -> None:
        box = selection.box_in(self.frames - 1)
        if box is not None:
            rows, cols = box
            ground = _with_new_rows(ground, rows, cols, self.walls(self.frames - 1, rows))
        self._last_frame = _LastFrame(ground, self.map.updates)

    def builder(self) -> Builder:
        return partial(_build, self.piece, self.repeats, self.wait, self.collision)

    def __getstate__(self) -> Mapping[str, Any]:
        walls = pack_walls(self.contents()[0])
        options = {"piece": self.piece, "repeats": self.repeats, "wait": self.wait, "collision": self.collision}
        return {"walls": walls, "options": options}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        Film.__init__(self, unpack_walls(state["walls"]), **state["options"])


def _build(piece: Piece, repeats: bool, wait: bool, collision: str, walls: Walls, prices: list[NDArray[Any]]) -> Film:
    return Film(walls, piece, repeats, wait, collision)


def _name_for_wait(piece: Piece) -> str:
    name = "W"
    while any(move.name == name for move in piece.moves):
        name += "'"
    return name


def _still_map(walls: Walls, piece: Piece) -> Ground:
    return Ground(walls, piece, None, None, None, "end")


def _with_new_rows(ground: Ground, rows: range, cols: range, walls: Walls) -> Ground:
    """Return a still map that has taken some columns from the walls of some whole rows."""
    return with_new_walls(ground, Window([range(1), rows, cols]), walls[:, cols.start : cols.stop].ravel() != 0)


@lru_cache(maxsize=32)
def _step_numbers(still: MoveTables, moving: MoveTables) -> bytes:
    """Return, for each of a piece's steps among still walls, its number among moving ones (as native int32)."""

    def keys(tables: MoveTables) -> list[tuple[int, int]]:
        poses = (step.from_pose for step in tables.lowered.steps)
        return list(zip(poses, tables.lowered.move_indices, strict=True))

    numbers = {key: number for number, key in enumerate(keys(moving))}
    return np.array([numbers[key] for key in keys(still)], np.int32).tobytes()
