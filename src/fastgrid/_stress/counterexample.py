"""What stress reports."""

import re
from dataclasses import dataclass, field
from typing import Protocol

from fastgrid._base.wording import printable
from fastgrid._puzzles import find_puzzle
from fastgrid._stress.running.runner import TIME_OUT, TOO_MUCH_MEMORY, WRONG_ANSWER, abridged

_READABLE_SIDE = 30
_ERROR_LINE = re.compile(
    r'^(?:Exception in thread "\w+" )?([\w.]*(?:Error|Exception)\b.*|terminate called .*)', re.MULTILINE
)


@dataclass(frozen=True)
class Counterexample:
    """A board on which a solution fails. Printing it gives the whole report.

    Attributes:
        puzzle: The puzzle's name.
        board: The board as judge text. It is legal for the original problem.
        expected: The right answer.
        got: The solution's answer: a number if it gave one, otherwise text, and None if it did not finish.
        moves: One optimal move list, or None if there is no way.
        seed: The seed with which `stress` finds this board again.
        fault: "wrong answer", "crash", "time-out", "too much memory" or "too much output".
        detail: What else is known, such as a traceback. It may be empty.
    """

    puzzle: str
    board: str
    expected: int
    got: int | str | None
    moves: list[str] | None
    seed: int
    fault: str
    detail: str = field(repr=False)
    _cause: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self._report()

    def _report(self, where_to_find_it: str | None = None) -> str:
        """Given `where_to_find_it`, a board that is too large to read is left out."""
        if isinstance(self.got, int):
            got = f"{self.got:d}"
        else:
            got = "no answer" if self.got is None else self.got or "no output"
        moves = "none: there is no way" if self.moves is None else " ".join(self.moves) or "none"
        board, side = self.board, self.board.count("\n") - 1  # A large board has a line for its size.
        if where_to_find_it and side > _READABLE_SIDE:
            board, moves = f"({side}x{side}, too large to show; {where_to_find_it})\n", abridged(moves)
        facts = f"expected: {self.expected:d}\ngot:      {got}\n"
        if self.fault not in (TIME_OUT, TOO_MUCH_MEMORY):
            facts += f"moves:    {moves}\n"
        facts += f"seed:     {self.seed}"
        parts = [self._verdict(got), board.rstrip("\n"), facts, self._why_no_way(), self.detail]
        report = "\n\n".join(filter(None, parts))
        # A solution's output must not drive the terminal.
        return "\n".join(map(printable, report.expandtabs().split("\n")))

    def _verdict(self, got: str) -> str:
        if self.fault == WRONG_ANSWER:
            cause = f"expected {self.expected:d}, got {got}"
        else:
            errors = _ERROR_LINE.findall(self.detail)
            cause = self._cause or (errors[-1] if errors else self.detail.partition("\n")[0])
        return f"{self.fault} on this {self.puzzle} board: {abridged(printable(cause))}"

    def _why_no_way(self) -> str:
        if self.fault != WRONG_ANSWER or self.moves is not None:
            return ""
        from fastgrid._draw.terminal import why_no_way

        rules = find_puzzle(self.puzzle)
        return why_no_way(list(rules.scenes_with_no_way(rules.read(self.board))))

    def _repr_pretty_(self, printer: "_Printer", cycle: bool) -> None:
        """Show the report in IPython and in notebooks."""
        printer.text(self._report("it is in .board"))


class _Printer(Protocol):
    def text(self, text: str) -> None: ...
