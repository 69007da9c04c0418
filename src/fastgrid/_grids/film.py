"""A stack of frames, with the still maps that stand in for it where they can."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from fastgrid._core.maps.moving import write_ever_free
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.piece.tables import MoveTables
from fastgrid._grids.ground import Ground
from fastgrid._grids.prepared import Prepared, move_tables
from fastgrid._grids.walls import Walls, merge_walls, pack_walls, unpack_walls
from fastgrid.pieces import Piece


class Frames(Prepared):
    """A (T, H, W) stack of walls, packed for a piece. `wait` adds a move that stays put."""

    def __init__(self, walls: Walls, piece: Piece, repeats: bool, wait: bool) -> None:
        self.piece = piece
        self.repeats = repeats
        self.wait = wait
        self.frames, self.height, self.width = walls.shape
        self.tables = move_tables(piece, False, _name_for_wait(piece) if wait else None, ())
        self._pack(walls, [], {}, [], False)


class Film(Frames):
    """Walls that move. It takes the arguments of a MovingGrid."""

    def __init__(self, walls: Walls, piece: Piece, repeats: bool, wait: bool, collision: str) -> None:
        super().__init__(walls, piece, repeats, wait)
        self.collision = collision
        searched = self.planes
        if collision == "both":
            searched = Frames(_with_previous(walls, repeats), piece, repeats, wait).planes
        self.map = PreparedMap(self.planes, None, None, searched)

        # Once the last frame has come to stay, the rest of a route is one among still walls.
        self.last_frame = _still_map(walls[-1], piece) if self.frames == 1 or not repeats else None
        # No route is shorter than the best one among the walls that never go. It may leave some of those out.
        self.lasting_walls = _still_map(_lasting_walls(self.planes, walls.shape), piece)
        self.step_numbers = _step_numbers(self.lasting_walls.tables, self.tables)

    def __getstate__(self) -> Mapping[str, Any]:
        walls = pack_walls(np.stack([self.walls(frame) for frame in range(self.frames)]))
        options = {"piece": self.piece, "repeats": self.repeats, "wait": self.wait, "collision": self.collision}
        return {"walls": walls, "options": options}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        Film.__init__(self, unpack_walls(state["walls"]), **state["options"])


def _name_for_wait(piece: Piece) -> str:
    name = "W"
    while any(move.name == name for move in piece.moves):
        name += "'"
    return name


def _still_map(walls: Walls, piece: Piece) -> Ground:
    return Ground(walls, piece, None, None, None, "end")


def _lasting_walls(planes: Planes, shape: tuple[int, ...]) -> Walls:
    """Return the (H, W) walls that stand in every frame."""
    _, height, width = shape
    free = np.zeros(len(planes.words_of(0)) // 8, np.uint64)
    write_ever_free(planes, free)
    rows = (~free).astype("<u8", copy=False).view(np.uint8).reshape(height, -1)
    return np.unpackbits(rows, axis=1, count=width, bitorder="little")


@lru_cache(maxsize=32)
def _step_numbers(still: MoveTables, moving: MoveTables) -> bytes:
    """Return, for each of a piece's steps among still walls, its number among moving ones (as native int32)."""

    def keys(tables: MoveTables) -> list[tuple[int, int]]:
        poses = (step.from_pose for step in tables.lowered.steps)
        return list(zip(poses, tables.lowered.move_indices, strict=True))

    numbers = {key: number for number, key in enumerate(keys(moving))}
    return np.array([numbers[key] for key in keys(still)], np.int32).tobytes()


def _with_previous(walls: Walls, repeats: bool) -> Walls:
    """Return frames that each hold every wall that a move into them must miss: their own, and those just before."""
    count = len(walls)
    merged = np.zeros((count + (not repeats), *walls.shape[1:]), np.uint8)
    merge_walls(walls[:-1], walls[1:], merged[1:count])
    if repeats:
        merge_walls(walls[-1:], walls[:1], merged[:1])
    else:  # No move leads into the first frame, and the last one comes to follow itself.
        merge_walls(walls[-1:], walls[-1:], merged[count:])
    return merged
