"""A progress bar, for a terminal and for work that turns out to take a while."""

import sys
import time
from typing import TYPE_CHECKING, NoReturn, Self

from fastgrid._cli.console import is_terminal, tell

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY = 0.5  # In seconds. With tqdm's own delay, a quick command would still have to import it.


class Progress:
    """If results are `streaming` to stdout and that is the terminal, they show the progress themselves."""

    def __init__(self, unit: str, *, streaming: bool = False) -> None:
        self._unit = unit
        self._wanted = is_terminal(sys.stderr) and not (streaming and is_terminal(sys.stdout))
        self._due = time.monotonic() + _DELAY
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._wanted and time.monotonic() >= self._due:
            from tqdm import tqdm

            self._bar = tqdm(total=total, initial=done, unit=self._unit, leave=False, dynamic_ncols=True)

    def replace_with(self, message: str) -> None:
        """Go on to work of unknown length, and say so where a bar would show."""
        self.clear()
        if self._wanted:
            tell(message)

    def clear(self) -> None:
        """Free the line for a message. The next update brings the bar back."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None
