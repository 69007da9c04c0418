"""What a route hands to the drawing code."""

from collections.abc import Iterator
from typing import Protocol

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._grids.prepared import Prepared
from fastgrid.pieces import Piece

_SYMBOLS = bytes.maketrans(b"\0\1", b".#")


class Ground(Protocol):
    """What a route needs of the grid that it lies on."""

    _prepared: Prepared

    def _frame_at(self, time: int) -> int: ...


def route_scenes(ground: Ground, states: list[tuple[int, ...]], moves: list[str], start_time: int) -> Iterator[Scene]:
    prepared = ground._prepared
    goal = _body(prepared.piece, *states[-1])
    drawn: dict[int, list[str]] = {}
    for time, (move, state) in enumerate(zip([None, *moves], states, strict=True), start_time):
        frame = ground._frame_at(time)
        if frame not in drawn:
            drawn[frame] = [row.tobytes().translate(_SYMBOLS).decode() for row in prepared.walls(frame)]
        yield Scene(drawn[frame], _body(prepared.piece, *state), goal=goal, move=move)


def _body(piece: Piece, row: int, col: int, pose: int = 0) -> tuple[Cell, ...]:
    return tuple((row + down, col + across) for down, across in piece.poses[pose])
