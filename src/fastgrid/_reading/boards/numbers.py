"""Cells that hold several whole numbers each."""

from collections.abc import Sequence
from typing import Any

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._reading.cells import BadCell, CellKind, as_integer, as_word, common_fault, show_entry


class Numbers(CellKind[list[int]]):
    """Cells of `per_cell` whole numbers each, on a board of at most `max_side` a side. A row is a flat list."""

    symbols = "0123456789"
    unit = "number"

    def __init__(self, name: str, *, per_cell: int, max_side: int, one_line: tuple[int, int] | None = None) -> None:
        self.name = name
        self.per_cell = per_cell
        self.one_line = one_line
        self.max_entries = per_cell * max(max_side, one_line[0] * one_line[1] if one_line else 0)
        self._max_side = max_side

    def join(self, entries: Sequence[Any]) -> list[int]:
        row = []
        for index, entry in enumerate(entries):
            number = as_integer(as_word(entry) or entry)
            if number is None:
                cause = f"{show_entry(entry)} is not a whole number that a {self.name} board could hold"
                raise BadCell(index, common_fault(entry) or cause)
            row.append(number)
        return row

    def check_size(self, height: int, entries: int) -> None:
        width = -(-entries // self.per_cell)
        if self.one_line and height == 1 and entries == self.one_line[0] * self.one_line[1] * self.per_cell:
            return
        if max(height, width) > self._max_side:
            raise BoardError(f"this is too large for one {self.name} board: the limit is {self._max_side} cells a side")
        check_size(height, width)
