"""The robot (Programmers 60063): slide and pivot two cells from the top left to the bottom right."""

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._reading import Format, Symbols, Table
from fastgrid._rules.game import IllegalMove
from fastgrid._rules.walls import (
    LYING,
    SLIDES,
    UPRIGHT,
    PieceGame,
    PieceState,
    require_free,
    scenery,
    shifted,
    unknown_move,
)

_PIVOTS = {LYING: ("PLU", "PLD", "PRU", "PRD"), UPRIGHT: ("PUL", "PUR", "PDL", "PDR")}
_POSE_NAMES = {LYING: "lying", UPRIGHT: "upright"}


def _finish(table: Table[str]) -> list[str]:
    if table.shape[1] < 2:
        raise table.error(0, 0, "the board is one cell wide, but the robot starts on (0, 0) and (0, 1)")
    if (col := table.rows[0].find("1", 0, 2)) >= 0:
        raise table.error(0, col, f"the robot starts on (0, 0) and (0, 1), but (0, {col}) is a wall")
    return table.rows


FORMAT = Format(Symbols("robot", "01", advice="0 or 1"), _finish)


class RobotGame(PieceGame):
    """A state's (row, col) is the left or upper end of the robot."""

    move_names = (*SLIDES, *_PIVOTS[LYING], *_PIVOTS[UPRIGHT])

    def __init__(self, rows: list[str]) -> None:
        bottom, right = len(rows) - 1, len(rows[0]) - 1
        self._corner = bottom, right
        self.walls = scenery(rows)
        self.start = 0, 0, LYING
        self.goals = [(bottom, right - 1, LYING), (bottom - 1, right, UPRIGHT)]

    def after(self, state: PieceState, move: str) -> PieceState:
        row, col, pose = state
        if move in SLIDES:
            down, right = SLIDES[move]
            moved = row + down, col + right, pose
            require_free(self.walls, _cells(moved), "the robot would cover")
            return moved
        if move in _PIVOTS[pose]:
            return self._pivoted(state, move)
        if move in self.move_names:
            raise IllegalMove(f"the robot is {_POSE_NAMES[pose]}, so its pivots are {' '.join(_PIVOTS[pose])}")
        raise unknown_move("robot", self.move_names)

    def _pivoted(self, state: PieceState, move: str) -> PieceState:
        staying, swinging = _cells(state)
        if move[1] in "RD":
            staying, swinging = swinging, staying
        landing, corner = shifted((staying, swinging), SLIDES[move[2]])
        require_free(self.walls, [landing], "the robot would cover")
        require_free(self.walls, [corner], f"the pivot about {staying} would sweep")
        row, col = min(staying, landing)
        return row, col, LYING if landing[0] == staying[0] else UPRIGHT

    def unfinished(self, state: PieceState) -> str | None:
        if state in self.goals:
            return None
        one, other = _cells(state)
        return f"the robot is on {one} and {other}, not on the corner {self._corner}"

    def scene(self, state: PieceState, move: str | None) -> Scene:
        return Scene(self.walls, _cells(state), (self._corner,), move)


def _cells(state: PieceState) -> tuple[Cell, Cell]:
    row, col, pose = state
    if pose == LYING:
        return (row, col), (row, col + 1)
    return (row, col), (row + 1, col)
