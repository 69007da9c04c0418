"""Reads a board from text: any titles, then rows on lines of their own or in a literal."""

import re
from itertools import chain
from typing import Generic

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_TITLE_LINES
from fastgrid._base.wording import counted
from fastgrid._reading.cells import BadCell, CellKind, Row
from fastgrid._reading.headers import SizeLine, could_be_row, is_border, is_comment, is_fence, is_title
from fastgrid._reading.lines import Line, lines_of, unify_lines
from fastgrid._reading.literals import Group, Node, Span, find_literal, parse_literal
from fastgrid._reading.margins import clear_margins, could_head_labels, counting_edge
from fastgrid._reading.rows import entry_offset, read_row
from fastgrid._reading.table import Table
from fastgrid._reading.wording import GARBLED, error_at, line_and_column, show

_DELIMITER = re.compile(r"[,;|]")


def read_text(text: str, cells: CellKind[Row], *, allow_blank_lines: bool) -> Table[Row]:
    """`allow_blank_lines` is for a caller that can itself tell two boards from one."""
    return _TextReader(unify_lines(text), cells).read(allow_blank_lines)


class _TextReader(Generic[Row]):
    def __init__(self, text: str, cells: CellKind[Row]) -> None:
        self.text = text
        self.cells = cells
        self.table = Table(cells, self._place)
        self.sources: list[Node] = []  # Where each row was read from.
        self.may_pack = True
        self.lines = lines_of(text)

    def read(self, allow_blank_lines: bool) -> Table[Row]:
        first, title = self._skip_titles()
        cleared = None if self._opens_literal(first) else clear_margins(self.text, title, first, self.cells)
        header = title
        if cleared:
            if cleared[first.start : first.end].isspace():
                header = first
            self.text, self.lines = cleared, lines_of(cleared)
            first, title = self._skip_titles()
        size, size_place = self._take_size(first), line_and_column(self.text, first.start)
        if size:
            below = next((line for line in self.lines if not is_border(line.text)), None)
            if below is None:
                raise BoardError(f"{size_place}: no rows follow this size line")
            first = below

        opening = find_literal(self.text, first.start, first.end)
        if opening is None:
            self._read_lines(first)
        else:
            self._read_literal(parse_literal(self.text, opening))
        self.table.close()
        self.table.header = header.text if header else ""
        self.table.has_size_line = size is not None

        if size:
            size.check(self.table, size_place)
        elif opening is None:
            if title and could_be_row(title.text, len(self.table.rows[0]), self.cells):
                cause = f"{show(title.text)} could be a title or the first row; correct it or remove it"
                raise error_at(self.text, title.start, cause)
            if title and could_head_labels(title.text, self.table.rows):
                cause = "the first column could be labels or cells; remove this line, and that column if it is labels"
                raise error_at(self.text, title.start, cause)
            if not allow_blank_lines:
                self._check_blank_lines()
                if not (cleared or title) and (edge := counting_edge(first.text, self.table.rows)):
                    height, width = self.table.shape
                    remedy = f"remove it, or put the size line '{height} {width}' first"
                    raise error_at(self.text, first.start, f"the first {edge} could be labels or cells; {remedy}")
        return self.table

    def _skip_titles(self) -> tuple[Line, Line | None]:
        """The first line of the board, and the title just above it."""
        titles: list[Line] = []
        for count, line in enumerate(self.lines):
            if count > MAX_TITLE_LINES:
                self._check_rows_of_letters(titles)
                raise error_at(self.text, line.start, f"no board starts in the first {MAX_TITLE_LINES} lines of text")
            if is_border(line.text):
                titles = []
            elif not self._opens_literal(line) and is_title(line.text, self.cells):
                titles.append(line)
            else:
                return line, titles[-1] if titles else None
        if titles:
            self._check_rows_of_letters(titles)
            raise error_at(
                self.text, titles[-1].start, f"{show(titles[-1].text)} is not a row, and no board follows it"
            )
        raise BoardError("the board is empty")

    def _check_rows_of_letters(self, titles: list[Line]) -> None:
        """Lines of one length with no spaces are rows, though each reads as a word. Name their first bad cell."""
        rows = [line for line in titles if len(line.text) == len(titles[-1].text) and " " not in line.text]
        if len({line.text for line in rows}) > 1:
            for line in rows:
                self._read_span(Span(line.start, line.end))

    def _opens_literal(self, line: Line) -> bool:
        """A bracket amid garbled text is one of its bytes."""
        opening = find_literal(self.text, line.start, line.end)
        return opening is not None and GARBLED not in self.text[max(line.start, opening - 2) : opening + 2]

    def _take_size(self, first: Line) -> SizeLine | None:
        second = next(self.lines, None)
        if second:
            self.lines = chain([second], self.lines)
        return SizeLine.above(first.text, second.text if second and not is_border(second.text) else None, self.cells)

    def _read_lines(self, first: Line) -> None:
        end = None  # The fence, footer or empty row that ended the board.
        for line in chain([first], self.lines):
            if is_border(line.text) or self._is_footer(line, end):
                end = end or line
            elif end and is_border(end.text) and not is_fence(end.text):
                raise error_at(self.text, end.start, "the cells of this row are empty")
            elif end:
                raise self._text_after_board(line)
            else:
                try:
                    self._add_row(Span(line.start, line.end))
                except BoardError:
                    self._check_stray_separator(line)
                    if self.table.rows and self._is_other_text(line.text):
                        raise self._text_after_board(line) from None
                    raise

    def _check_stray_separator(self, line: Line) -> None:
        """Among rows with no gaps, a separator is a mistyped cell. It would otherwise cut its row into bad cells."""
        neighbour = self.sources[0] if self.table.rows else next(self.lines, None)
        stray = _DELIMITER.search(line.text)
        if stray and neighbour and not isinstance(neighbour, Group):
            row = self.cells.packed(self.text[neighbour.start : neighbour.end].strip())
            if row and len(line.text) - len(row) in (0, 1):
                cause = f"{show(stray[0])} is not a {self.cells.name} cell; use {self.cells.advice}"
                raise error_at(self.text, line.start + stray.start(), cause) from None

    def _is_footer(self, line: Line, end: Line | None) -> bool:
        """Whether the line is one of those that `numpy.savetxt` writes below the rows."""
        if line.text[:2].rstrip() != "#" or not self.table.rows:
            return False
        if end and not self.cells.packed(line.text[2:].replace(" ", "")):  # Only the first line needs a word.
            return True
        return is_comment(line.text, len(self.table.rows[0]), self.cells)

    def _is_other_text(self, line: str) -> bool:
        """Whether a line that failed as a row is more like a remark, an answer or the next board's size."""
        size = SizeLine.parse(line)
        is_number = size is not None and len(line) <= 5 and not self.cells.packed(line.replace(" ", ""))
        is_like_row = len(line) == len(self.table.rows[0]) and any(symbol in line for symbol in self.cells.symbols)
        return (is_number and self.table.shape[1] > 2) or (is_title(line, self.cells) and not is_like_row)

    def _text_after_board(self, line: Line) -> BoardError:
        cause = f"there is text after the board: {show(line.text)}; give one board, and nothing below it"
        return error_at(self.text, line.start, cause)

    def _read_literal(self, root: Node) -> None:
        self.may_pack = False
        if isinstance(root, Group):
            for node in root.items:
                self._add_row(node)
        elif root.start == root.end:
            raise error_at(self.text, root.start, "the board is empty")
        elif self.cells.one_line:
            self._add_row(root)
        else:
            raise error_at(self.text, root.start, "this is one flat list; put each row in its own brackets or quotes")

    def _add_row(self, node: Node) -> None:
        self.sources.append(node)
        self.table.append(self._read_span(node) if isinstance(node, Span) else self._read_bracketed_cells(node))

    def _read_span(self, span: Span) -> Row:
        try:
            return read_row(self.text[span.start : span.end], self.cells, may_pack=self.may_pack)
        except BadCell as bad:
            raise error_at(self.text, self._offset(span, bad.index), bad.cause) from None

    def _read_bracketed_cells(self, group: Group) -> Row:
        per_cell = self.cells.per_cell
        self.cells.check_width(len(group.items))
        entries: list[object] = []
        for item in group.items:
            if per_cell == 1 or isinstance(item, Group):
                raise error_at(self.text, group.start, "this row holds further rows; give one board at a time")
            cell = self._read_span(item)
            if len(cell) != per_cell:
                cause = f"this cell has {counted(len(cell), self.cells.unit)}, but each takes {per_cell}"
                raise error_at(self.text, item.start, cause)
            entries += cell
        return self.cells.join(entries)

    def _check_blank_lines(self) -> None:
        """Blank lines after every row are harmless, but a wider gap may part two boards.

        A square is taken for one board, unless the gaps cut it into equal parts.
        """
        height, width = self.table.shape
        starts = [node.start for node in self.sources]
        spacings = [self.text.count("\n", starts[row - 1], starts[row]) for row in range(1, height)]
        least = min(spacings, default=0)
        cuts = [row for row, spacing in enumerate(spacings, 1) if spacing > least]
        if cuts and (height != width or [*cuts, height] == list(range(cuts[0], height + 1, cuts[0]))):
            cause = (
                "a second board may start here, after the blank line; "
                f"if this is one board, remove that line or put the size line '{height} {width}' first"
            )
            raise error_at(self.text, starts[cuts[0]], cause)

    def _place(self, row: int, index: int) -> str:
        node = self.sources[row]
        if isinstance(node, Group):
            cell, index = divmod(index, self.cells.per_cell)
            node = node.items[min(cell, len(node.items) - 1)]
        return line_and_column(self.text, self._offset(node, index) if isinstance(node, Span) else node.start)

    def _offset(self, span: Span, index: int) -> int:
        return span.start + entry_offset(self.text[span.start : span.end], index, self.cells, may_pack=self.may_pack)
