"""Tables of figures, written as Markdown. A cell keeps its number, so that the chart can use it."""

import math
from dataclasses import dataclass, field


def _rounded(value: float) -> str:
    """Three significant digits, without an exponent."""
    value = float(f"{value:.3g}")
    return f"{value:,.{max(2 - math.floor(math.log10(value)), 0)}f}" if value else "0"


class Seconds(float):
    def __str__(self) -> str:
        units = ((1, "s"), (1e-3, "ms"), (1e-6, "us"))
        scale, unit = next((pair for pair in units if self >= pair[0]), (1e-9, "ns"))
        return f"{_rounded(self / scale)} {unit}"


class Amount(float):
    def __str__(self) -> str:
        return _rounded(self)


class Ratio(float):
    def __str__(self) -> str:
        return f"{_rounded(self)}x"


class Lead(Ratio):
    """A peer's time over fastgrid's."""

    def __str__(self) -> str:
        return super().__str__() if self >= 1 else f"**{super().__str__()} (loss)**"


@dataclass
class Table:
    caption: str
    header: list[str]
    rows: list[list[object]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        columns = [self._column(index) for index in range(len(self.header))]
        lines = ("| " + " | ".join(cells) + " |" for cells in zip(*columns, strict=True))
        return "\n\n".join([self.caption, "\n".join(lines), *self.notes])

    def _column(self, index: int) -> list[str]:
        title, *cells = texts = [self.header[index], *(str(row[index]) for row in self.rows)]
        width = max(3, *map(len, texts))
        if any(isinstance(row[index], float) for row in self.rows):
            return [text.rjust(width) for text in (title, "-" * (width - 1) + ":", *cells)]
        return [text.ljust(width) for text in (title, "-" * width, *cells)]
