"""Reads a board from Python objects: rows that are strings, lists, tuples or arrays."""

from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from itertools import islice
from typing import Any

from fastgrid._errors import BoardError
from fastgrid._limits import MAX_SIDE
from fastgrid._reading.cells import BadCell, Cells, Row
from fastgrid._reading.files import trim
from fastgrid._reading.headers import SizeLine
from fastgrid._reading.rows import read_row
from fastgrid._reading.table import Table, row_and_column
from fastgrid._reading.wording import show
from fastgrid._wording import counted

_Text = str | bytes | bytearray


def is_ordered(value: object) -> bool:
    """Whether the value holds items in an order that means something."""
    return isinstance(value, Iterable) and not isinstance(value, Mapping | Set) and getattr(value, "ndim", 1) != 0


def read_rows(rows: Iterable[Any], cells: Cells[Row]) -> Table[Row]:
    """Rows are taken one by one, so an endless iterator, or a million views of one long row, is refused early."""
    height = _length(rows)
    if height > MAX_SIDE:
        cells.check_size(height, 1)
    skipped = 0  # Strings above the first row, as when the list holds the lines of a file.
    table = Table(cells, lambda row, index: row_and_column(row + skipped, index // cells.per_cell))
    items = iter(rows)
    head = list(islice(items, 2))
    if head and not is_ordered(head[0]):
        if not cells.one_line:
            raise BoardError(f"row 0: {show(head[0])} is not a row; give a list of rows, each a string or a list")
        head, height = [[*head, *islice(items, MAX_SIDE)]], 1
    if head and _is_blank(head[0]):
        head, skipped = [*head[1:], *islice(items, 1)], 1
    size = None
    if len(head) == 2 and all(isinstance(item, _Text) for item in head):
        size = SizeLine.above(trim(_as_text(head[0])), _as_text(head[1]), cells)
    if size:
        head, skipped = head[1:], skipped + 1

    blanks = 0
    for source in (head, items):
        for item in source:
            if _is_blank(item) and blanks < MAX_SIDE:
                blanks += 1
                continue
            if blanks:
                raise table.error(len(table.rows), 0, "this row is empty")
            try:
                table.append(_read_item(item, cells))
            except BadCell as bad:
                raise table.error(len(table.rows), bad.index, bad.cause) from None
            if len(table.rows) == 1 and height > 2:
                cells.check_size(height - skipped - _ends_in_blank(rows), len(table.rows[0]))
    table.close()
    if size:
        size.check(table, f"row {skipped - 1}")
    return table


def _read_item(item: Any, cells: Cells[Row]) -> Row:  # noqa: ANN401
    if isinstance(item, _Text):
        return read_row(_as_text(item), cells)
    if not is_ordered(item):
        raise BadCell(0, f"{show(item)} is not a row; use a string or a list")
    entries = _entries(item)
    if not entries:
        raise BadCell(0, "this row is empty")
    if len(entries) == 1 and isinstance(entries[0], _Text):  # What csv.reader makes of a packed row.
        return read_row(_as_text(entries[0]), cells)
    if cells.per_cell > 1 and is_ordered(entries[0]) and not isinstance(entries[0], _Text):
        entries = _flatten(entries, cells)
    cells.check_size(1, len(entries))
    return cells.join(entries)


def _entries(row: Any) -> list[Any]:  # noqa: ANN401
    """A private copy, which no other thread can change while it is read."""
    if _length(row) <= MAX_SIDE:
        is_plain_array = getattr(row, "ndim", 0) == 1 and getattr(getattr(row, "dtype", None), "kind", "") in set(
            "biuf"
        )
        entries: list[Any] = row.tolist() if is_plain_array else list(islice(row, MAX_SIDE + 1))
        if len(entries) <= MAX_SIDE:
            return entries
    raise BadCell(0, f"the row is too long: the limit is {MAX_SIDE:,} cells a side")


def _flatten(groups: list[Any], cells: Cells[Any]) -> list[Any]:
    cells.check_size(1, len(groups) * cells.per_cell)
    entries: list[Any] = []
    for group in groups:
        cell = list(islice(group, cells.per_cell + 1)) if is_ordered(group) and not isinstance(group, _Text) else []
        if len(cell) != cells.per_cell:
            raise BadCell(len(entries), f"each cell takes {counted(cells.per_cell, cells.unit)}")
        entries += cell
    return entries


def _length(items: object) -> int:
    """The number of items, or 0 if that is not known before they are read."""
    try:
        return len(items) if isinstance(items, Sized) else 0
    except OverflowError:
        return MAX_SIDE + 1


def _as_text(item: _Text) -> str:
    return item if isinstance(item, str) else item.decode("utf-8", "replace")


def _is_blank(item: object) -> bool:
    return isinstance(item, _Text) and (not item or item.isspace())


def _ends_in_blank(rows: Iterable[Any]) -> bool:
    return isinstance(rows, Sequence) and _is_blank(next(reversed(rows), None))
