"""How a piece looks in each of its poses."""

from collections import defaultdict

from fastgrid._base.types import Cell
from fastgrid._draw.body import Body
from fastgrid.pieces import Piece


class Poses:
    def __init__(self, piece: Piece) -> None:
        self._cells = piece.poses
        self._bodies: dict[int, Body] = {}
        self._facings = _facings(piece)

    def body(self, row: int, col: int, pose: int = 0) -> Body:
        if pose not in self._bodies:
            self._bodies[pose] = Body.of(self._cells[pose])
        return self._bodies[pose].shifted(row, col)

    def facing(self, pose: int = 0) -> Cell | None:
        return self._facings.get(pose)


def _facings(piece: Piece) -> dict[int, Cell]:
    """A piece has a front if each of its poses drives along one line only. The first such move goes forwards."""
    drives: dict[int, list[Cell]] = defaultdict(list)
    for move in piece.moves:
        for pose in piece._poses_served(move):
            if move.shift != (0, 0) and move.to_pose in (None, pose):
                drives[pose].append(move.shift)
    facings = {pose: shifts[0] for pose, shifts in drives.items()}
    in_line = all(row * facings[pose][1] == col * facings[pose][0] for pose in drives for row, col in drives[pose])
    return facings if in_line and len(facings) == len(piece.poses) > 1 else {}
