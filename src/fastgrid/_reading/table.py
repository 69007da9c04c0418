"""Rows as they are read, with the way back from any cell to its place in the input."""

from collections.abc import Callable
from typing import Generic

from fastgrid._base.errors import BoardError
from fastgrid._base.wording import counted
from fastgrid._reading.cells import CellKind, Row


def row_and_column(row: int, index: int) -> str:
    return f"row {row}, column {index}"


class Table(Generic[Row]):
    """Equally long rows of good cells. `place` words where an entry came from, given its row and its index there."""

    def __init__(self, cells: CellKind[Row], place: Callable[[int, int], str] = row_and_column) -> None:
        self.cells = cells
        self.rows: list[Row] = []
        self.header = ""  # In a text, the title or the row of labels just above the rows.
        self.has_size_line = False
        self._place = place

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) // self.cells.per_cell if self.rows else 0

    def error(self, row: int, index: int, cause: str) -> BoardError:
        return BoardError(f"{self._place(row, index)}: {cause}")

    def append(self, row: Row) -> None:
        width = len(self.rows[0]) if self.rows else len(row)
        if len(row) != width:
            cause = f"this row has {counted(len(row), self.cells.unit)}, but the first row has {width}"
            raise self.error(len(self.rows), min(width, len(row)), cause)
        try:
            self.cells.check_size(len(self.rows) + 1, width)
        except BoardError as error:
            raise self.error(len(self.rows), 0, str(error)) from None
        self.rows.append(row)

    def close(self) -> None:
        """Check what only the whole board shows, and fold a board that was written as one row."""
        if not self.rows:
            raise BoardError("the board is empty")
        if stray := self.cells.find_stray(self.rows):
            raise self.error(*stray)
        entries, per_cell = len(self.rows[0]), self.cells.per_cell
        if entries % per_cell:
            cause = f"this row has {counted(entries, self.cells.unit)}, but each cell takes {per_cell}"
            raise self.error(0, entries - 1, cause)
        if self.cells.one_line and self.shape == (1, self.cells.one_line[0] * self.cells.one_line[1]):
            self._fold(self.cells.one_line[1] * per_cell)

    def _fold(self, width: int) -> None:
        line, place = self.rows[0], self._place
        self.rows = [self.cells.join(line[start : start + width]) for start in range(0, len(line), width)]
        self._place = lambda row, index: place(0, row * width + index)
