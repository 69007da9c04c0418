"""The log's boards: its samples and its families."""

from types import MappingProxyType

from fastgrid import pieces
from fastgrid._answers import log_moves
from fastgrid._base.types import Board
from fastgrid._puzzles.compiled import CompiledPuzzle
from fastgrid._puzzles.families import log_families
from fastgrid._puzzles.families.log_families import any_place
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.piece_puzzle import PiecePuzzle
from fastgrid._rules import read_log
from fastgrid._rules.log import LogGame


class Log(CompiledPuzzle[str], PiecePuzzle):
    name = "log"
    judge_number = "1938"
    samples = ("5\nB0011\nB0000\nB0000\n11000\nEEE00\n",)
    sides = range(4, 51)
    telling_sides = range(4, 13)
    families = MappingProxyType(
        {
            "open": log_families.open_log,
            "cluttered": log_families.cluttered_log,
            "turns": log_families.turning_log,
            "fences": log_families.fenced_log,
            "corridors": log_families.labyrinth_log,
            "serpentine": log_families.serpentine_log,
        }
    )

    game = LogGame
    piece = pieces.log()
    read = staticmethod(read_log)
    answer = staticmethod(log_moves)

    def canonical(self, text: str) -> str:
        """Return the least of the board's eight mirror images and turns, as rows with no size line."""
        rows = text.splitlines()[1:]
        cells, width = "".join(rows), len(rows[0])
        columns = [cells[col::width] for col in range(width)]
        images = ["\n".join(lines) for lines in (rows, rows[::-1], columns, columns[::-1])]
        half_turns = [image[::-1] for image in images]
        return min(images + half_turns)

    def answer_given(self, board: Board, route: list[str] | None) -> int:
        return len(route or ())

    def move_count(self, rows: list[str]) -> int | None:
        return log_moves(rows) or None

    def check_request(self, height: int, width: int, solvable: bool | None) -> None:
        if height * width < 6:
            raise ValueError(f"a {height}x{width} board has no room for the log and its goal, which take 6 cells")

    def nudge(self, rows: list[str], rng: SeededRandom) -> list[str]:
        if rng.below(8):
            return super().nudge(rows, rng)
        height, width = len(rows), len(rows[0])
        mark, other_mark = rng.pick((("B", "E"), ("E", "B")))
        upright = width < 3 or (height >= 3 and rng.below(2) == 1)
        top, left, bottom, right = any_place(rng, height, width, upright)
        moved = [row.replace(mark, "0") for row in rows]
        for row in range(top, bottom + 1):
            if other_mark in moved[row][left : right + 1]:
                return rows.copy()
            moved[row] = moved[row][:left] + mark * (right - left + 1) + moved[row][right + 1 :]
        return moved
