"""The margins of a saved table: empty columns on its left, and the labels that pandas and R write."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from fastgrid._base.wording import counted
from fastgrid._reading.cells import BadCell, CellKind, as_word
from fastgrid._reading.headers import is_border
from fastgrid._reading.lines import Line, lines_of
from fastgrid._reading.rows import split_words
from fastgrid._reading.wording import error_at

_EMPTY_ENTRY = re.compile(r'(?:""[^\S\n]*+[,;|]?|[,;|])[^\S\n]*+')
_NUMBER = re.compile(r"[+-]?[0-9.][0-9.,eE+-]*+")
_FIRST_COUNTED_LABEL = re.compile(r'"?0"?[,;\t]')
_FEWEST_SURE_LABELS = 3  # Two cells often count up by chance.


def clear_margins(text: str, title: Line | None, first: Line, cells: CellKind[Any]) -> str | None:
    """The text with spaces over its margins, so that every cell keeps its line and column; or None if it has none.

    `first` is the first line that is no title. A row of labels may have passed for the title above it.
    """
    cleared = _clear_empty_columns(text, first)
    for line in filter(None, (first, title)):
        if unlabelled := _clear_labels(cleared or text, line.start, cells):
            return unlabelled
    return cleared


def could_head_labels(title: str, rows: list[Any]) -> bool:
    """Whether the title names the columns of a table whose first column counts its rows, with no empty corner."""
    names = split_words(title)
    if len(rows) < _FEWEST_SURE_LABELS or len(names) < 2 or len(rows[0]) - len(names) not in (0, 1):
        return False
    # pandas counts from 0 under the name of its index. R counts from 1, and leaves the corner out.
    return all(row[0] == number for number, row in enumerate(rows, len(rows[0]) - len(names)))


def counting_edge(first_line: str, rows: list[Any]) -> str | None:
    """Names the first row or column if it counts from 0, as when pandas writes the labels of one axis alone."""
    if len(rows) > 1 and len(rows[0]) > 1 and _FIRST_COUNTED_LABEL.match(first_line):
        for edge, length, lines in (("row", len(rows[0]), rows), ("column", len(rows), zip(*rows, strict=True))):
            breaks = (number for number, cell in enumerate(chain.from_iterable(lines)) if cell != number)
            # A count that runs on through the whole table never breaks, and is no label.
            if _FEWEST_SURE_LABELS <= length <= next(breaks, 0):
                return edge
    return None


def _rows_from(text: str, start: int) -> Iterator[Line]:
    return (line for line in lines_of(text, start) if not is_border(line.text) and not line.text.startswith("# "))


def _clear_empty_columns(text: str, first: Line) -> str | None:
    count = _count_empty_entries(first.text)
    if not count:
        return None
    rows = list(_rows_from(text, first.start))
    count = min((_count_empty_entries(row.text) for row in rows), default=0)
    margin = re.compile(f"(?:{_EMPTY_ENTRY.pattern}){{{count}}}")
    return _blank(text, [match.span() for row in rows if (match := margin.match(text, row.start))]) if count else None


def _count_empty_entries(row: str) -> int:
    count = offset = 0
    while entry := _EMPTY_ENTRY.match(row, offset):
        count, offset = count + 1, entry.end()
    return count


def _clear_labels(text: str, start: int, cells: CellKind[Any]) -> str | None:
    """Labels are known by their empty corner. R's `write.table` leaves the corner out, but quotes every label."""
    below = _rows_from(text, start)
    header, top = next(below, None), next(below, None)
    if header is None or top is None:
        return None
    delimiter = next((symbol for symbol in ";,|\t" if symbol in top.text), " ")
    corner = _EMPTY_ENTRY.match(header.text) if delimiter in header.text[:3] else None
    is_indented = _indent(text, header) > _indent(text, top)
    is_quoted = header.text[0] == top.text[0] == '"'
    if not (corner or is_indented or is_quoted):
        return None
    entries = split_words(header.text[corner.end() if corner else 0 :] + delimiter.strip())
    if len(set(entries)) < len(entries):
        return None
    columns = _labels(entries)
    has_names = _are_names(columns, cells)
    if not (has_names or _are_counted(columns)):
        if corner and len(columns) == len(split_words(top.text)) - 1 > 1:
            cause = "this cell is empty; if it is the corner of labels, they must be names, or count from 0 or 1"
            raise error_at(text, header.start, cause)
        return None

    rows = [top, *below]
    label = re.compile(rf'("[^"\n]*+"|[^\n{delimiter}]*+) *?[{delimiter}]')
    found = [match for row in rows if (match := label.match(text, row.start))]
    names = _labels(match[1] for match in found)
    # Names may head any index, such as a filtered one. But so may an indented title head a first column of cells.
    is_header = has_names and len(columns) > 1 and (corner or is_quoted or "\t" in header.text)
    if len(set(names)) < len(rows) or not (is_header or _are_counted(names) or _are_names(names, cells)):
        return None
    width = len(split_words(top.text)) - 1
    if width != len(columns):
        if (corner or text[top.end - 1] == "\t") and len(columns) > 1:
            raise error_at(text, top.start, f"this row has {counted(width, cells.unit)}, under {len(columns)} labels")
        return None
    if cells.packed("".join(columns + names)):
        cause = "this could be a row of labels, or a row whose first cell is empty; remove the labels, or fill the cell"
        raise error_at(text, header.start, cause)
    if not (corner or is_quoted or is_header or names[0] == "0"):
        return None
    return _blank(text, [(header.start, header.end), *(match.span() for match in found)])


def _indent(text: str, line: Line) -> int:
    return line.start - text.rfind("\n", 0, line.start)


def _labels(entries: Iterable[str]) -> list[str]:
    return [as_word(entry) or "" for entry in entries]


def _are_counted(labels: list[str]) -> bool:
    """Whether they count from 0, as in pandas, or from 1, as in R. Other numbers could be cells."""
    return labels[0] in ("0", "1") and all(label == str(number) for number, label in enumerate(labels, int(labels[0])))


def _are_names(labels: list[str], cells: CellKind[Any]) -> bool:
    if not all(labels) or any(map(_NUMBER.fullmatch, labels)) or len(set(labels)) < len(labels):
        return False
    try:
        cells.join(labels)
    except BadCell:
        return True
    return False


def _blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in spans:
        parts += text[done:start], " " * (end - start)
        done = end
    return "".join(parts) + text[done:]
