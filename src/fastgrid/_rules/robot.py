"""The robot (Programmers 60063): slide and pivot two cells from the top left to the bottom right."""

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._reading import Format, Symbols, Table
from fastgrid._rules.game import Game, IllegalMove
from fastgrid._rules.walls import SLIDES, require_free, scenery, shifted, unknown_move

_LYING_PIVOTS = ("PLU", "PLD", "PRU", "PRD")
_UPRIGHT_PIVOTS = ("PUL", "PUR", "PDL", "PDR")


def _finish(table: Table[str]) -> list[str]:
    if table.shape[1] < 2:
        raise table.error(0, 0, "the board is one cell wide, but the robot starts on (0, 0) and (0, 1)")
    if (col := table.rows[0].find("1", 0, 2)) >= 0:
        raise table.error(0, col, f"the robot starts on (0, 0) and (0, 1), but (0, {col}) is a wall")
    return table.rows


FORMAT = Format(Symbols("robot", "01", advice="0 or 1"), _finish)


class RobotGame(Game):
    def __init__(self, rows: list[str]) -> None:
        self._walls = scenery(rows)
        self._robot: tuple[Cell, ...] = ((0, 0), (0, 1))
        self._goal = (len(rows) - 1, len(rows[0]) - 1)

    def play(self, move: str) -> None:
        if move in SLIDES:
            moved = shifted(self._robot, SLIDES[move])
            require_free(self._walls, moved, "the robot would cover")
        elif move in _LYING_PIVOTS + _UPRIGHT_PIVOTS:
            moved = self._pivoted(move)
        else:
            raise unknown_move("robot", [*SLIDES, *_LYING_PIVOTS, *_UPRIGHT_PIVOTS])
        self._robot = moved

    def _pivoted(self, move: str) -> tuple[Cell, ...]:
        lying = self._robot[0][0] == self._robot[1][0]
        pose, pivots = ("lying", _LYING_PIVOTS) if lying else ("upright", _UPRIGHT_PIVOTS)
        if move not in pivots:
            raise IllegalMove(f"the robot is {pose}, so its pivots are {' '.join(pivots)}")
        staying, swinging = self._robot if move[1] in "LU" else self._robot[::-1]
        landing, corner = shifted((staying, swinging), SLIDES[move[2]])
        require_free(self._walls, [landing], "the robot would cover")
        require_free(self._walls, [corner], f"the pivot about {staying} would sweep")
        return tuple(sorted((staying, landing)))

    def unfinished(self) -> str | None:
        if self._goal in self._robot:
            return None
        return f"the robot is on {self._robot[0]} and {self._robot[1]}, not on the corner {self._goal}"

    def scene(self, move: str | None) -> Scene:
        return Scene(self._walls, self._robot, (self._goal,), move)
