"""The shark (Baekjoon 19236): eat the largest sum of fish, which move between meals."""

from typing import TypeAlias

from fastgrid._base.limits import MAX_SHARK_SIDE
from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._reading import Format, Numbers, Table
from fastgrid._rules.game import Game, IllegalMove

Rows: TypeAlias = list[list[int]]
Fish: TypeAlias = tuple[int, int]  # Its number and its direction.

DIRECTIONS = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1), 5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}
_DISTANCES = {str(distance): distance for distance in range(1, MAX_SHARK_SIDE)}


def _finish(table: Table[list[int]]) -> Rows:
    height, width = table.shape
    seen: dict[int, Cell] = {}
    for row, numbers in enumerate(table.rows):
        for col, (fish, direction) in enumerate(zip(numbers[::2], numbers[1::2], strict=True)):
            if not 1 <= fish <= height * width:
                cause = f"there is no fish {fish} on a {height}x{width} board; they run from 1 to {height * width}"
                raise table.error(row, 2 * col, cause)
            if fish in seen:
                raise table.error(row, 2 * col, f"fish {fish} is at both {seen[fish]} and {(row, col)}")
            if not 1 <= direction <= 8:
                raise table.error(row, 2 * col + 1, f"fish {fish} has direction {direction}; use 1 to 8")
            seen[fish] = row, col
    return table.rows


FORMAT = Format(Numbers("shark", per_cell=2, max_side=MAX_SHARK_SIDE, one_line=(4, 4)), _finish, spots_two_boards=True)


class SharkGame(Game):
    """A move lets the fish swim, and then the shark jump."""

    def __init__(self, rows: Rows) -> None:
        self._height, self._width = len(rows), len(rows[0]) // 2
        self._water = ["." * self._width] * self._height
        self._fish = {divmod(index, self._width): fish for index, fish in enumerate(fish_of(rows))}
        self._shark = (0, 0)
        self.score, self._heading = self._fish.pop(self._shark)

    def play(self, move: str) -> None:
        if move not in _DISTANCES:
            raise IllegalMove(f"the shark has no such move; use a distance from 1 to {len(_DISTANCES)}")
        fish = self._after_swimming()
        target = ahead(self._shark, self._heading, _DISTANCES[move])
        if target not in fish:
            problem = "holds no fish once the fish have moved" if self._on_board(target) else "is off the board"
            raise IllegalMove(f"the shark would go from {self._shark} to {target}, which {problem}")
        number, self._heading = fish.pop(target)
        self._fish, self._shark = fish, target
        self.score += number

    def _on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._height and 0 <= cell[1] < self._width

    def _after_swimming(self) -> dict[Cell, Fish]:
        fish = dict(self._fish)
        for number, direction in sorted(self._fish.values()):
            cell = next(cell for cell in fish if fish[cell][0] == number)
            for turns in range(8):
                facing = (direction + turns - 1) % 8 + 1
                target = ahead(cell, facing, 1)
                if self._on_board(target) and target != self._shark:
                    del fish[cell]
                    if target in fish:
                        fish[cell] = fish[target]
                    fish[target] = (number, facing)
                    break
        return fish

    def unfinished(self) -> str | None:
        fish = self._after_swimming()
        for distance in _DISTANCES.values():
            target = ahead(self._shark, self._heading, distance)
            if target in fish:
                return f"the shark can still eat fish {fish[target][0]} at {target}"
        return None

    def achieved(self, move_count: int) -> int:
        return self.score

    def scene(self, move: str | None) -> Scene:
        return Scene(self._water, (self._shark,), move=move, fish=self._fish, heading=self._heading, score=self.score)


def ahead(cell: Cell, direction: int, distance: int) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down * distance, cell[1] + right * distance


def fish_of(rows: Rows) -> list[Fish]:
    return [fish for row in rows for fish in zip(row[::2], row[1::2], strict=True)]
