"""Tables of figures, written as Markdown. A cell keeps its number, so that the chart can use it."""

import math
from dataclasses import dataclass, field
from statistics import geometric_mean

TIE_BELOW = 1.5  # A smaller lead can change sides from one run, or one processor, to the next.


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
        ratio = super().__str__()
        return f"**{ratio} (loss)**" if self < 1 else f"{ratio} (tie)" if self < TIE_BELOW else ratio


@dataclass
class Table:
    caption: str
    header: list[str]
    rows: list[list[object]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    with_means: bool = False

    def column(self, title: str) -> list:
        return [row[self.header.index(title)] for row in self.rows]

    def mean(self, title: str) -> Ratio | str:
        """The geometric mean of the ratios in a column."""
        ratios = [cell for cell in self.column(title) if isinstance(cell, Ratio)]
        return type(ratios[0])(geometric_mean(ratios)) if ratios else "-"

    def grouped(self, *titles: str) -> dict[tuple, "Table"]:
        """The rows that agree in these columns, as tables of their own."""
        groups: dict[tuple, Table] = {}
        for row, *key in zip(self.rows, *map(self.column, titles), strict=True):
            groups.setdefault(tuple(key), Table(self.caption, self.header)).rows.append(row)
        return groups

    def __str__(self) -> str:
        means = [["**geometric mean**", *map(self.mean, self.header[1:])]] if self.with_means else []
        columns = [_aligned(*column) for column in zip(self.header, *self.rows, *means, strict=True)]
        lines = ("| " + " | ".join(cells) + " |" for cells in zip(*columns, strict=True))
        return "\n\n".join(filter(None, [self.caption, "\n".join(lines), *self.notes]))


def _aligned(title: str, *cells: object) -> list[str]:
    texts = [str(cell) for cell in cells]
    width = max(3, len(title), *map(len, texts))
    if any(isinstance(cell, int | float) for cell in cells):
        return [text.rjust(width) for text in (title, "-" * (width - 1) + ":", *texts)]
    return [text.ljust(width) for text in (title, "-" * width, *texts)]
