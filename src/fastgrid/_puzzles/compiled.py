"""The puzzles that the core knows by name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from fastgrid import _answers
from fastgrid._base.types import Board
from fastgrid._core.base.call import Control
from fastgrid._core.puzzles.stacks import solve_stack
from fastgrid._puzzles.protocol import Puzzle, Row, SolutionType

if TYPE_CHECKING:
    from numpy.typing import NDArray


class CompiledPuzzle(Puzzle[Row]):
    """A puzzle whose boards the core reads, solves and replays, with no rows made in Python."""

    def route(self, board: Board) -> list[str] | None:
        return _answers.route(self.name, board)

    def solver(self, kind: type[SolutionType]) -> Callable[[Board], SolutionType]:
        return partial(_answers.solution, kind, self.name)

    def replay(self, board: Board, moves: Sequence[object] | None) -> tuple[int | None, int | None, str | None]:
        return _answers.replay(self.name, board, moves)

    def snapshot(self, board: Board) -> str:
        return _answers.judge_text(self.name, board)

    def answer_in_batch(self, board: Board, control: Control | None) -> int:
        return _answers.answer(self.name, board, control)

    def answer_stack(self, stack: "NDArray[Any]", answers: "NDArray[Any]", control: Control | None) -> None:
        solve_stack(self.name, stack, answers, control)
