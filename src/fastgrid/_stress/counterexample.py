"""What stress reports."""

from dataclasses import dataclass, field
from typing import Protocol

from fastgrid._base.wording import printable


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
        fault: "wrong answer", "crash", "time-out" or "too much output".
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

    def __str__(self) -> str:
        if isinstance(self.got, int):
            got = f"{self.got:d}"
        else:
            got = "no answer" if self.got is None else self.got or "no output"
        moves = "none: there is no way" if self.moves is None else " ".join(self.moves) or "none"
        report = (
            f"{self.fault} on this {self.puzzle} board:\n\n{self.board}\n"
            f"expected: {self.expected:d}\ngot:      {got}\nmoves:    {moves}\nseed:     {self.seed}"
        )
        if self.detail:
            report += f"\n\n{self.detail}"
        # A solution's output must not drive the terminal.
        return "\n".join(map(printable, report.expandtabs().split("\n")))

    def _repr_pretty_(self, printer: "_Printer", cycle: bool) -> None:
        """Show the report in IPython and in notebooks."""
        printer.text(str(self))


class _Printer(Protocol):
    def text(self, text: str) -> None: ...
