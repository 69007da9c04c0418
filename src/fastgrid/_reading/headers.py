"""What may stand around a board: titles, a code fence, a size line and a footer."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_TITLE_LENGTH
from fastgrid._base.wording import counted
from fastgrid._reading.cells import BadCell, CellKind
from fastgrid._reading.rows import read_row, split_words
from fastgrid._reading.table import Table
from fastgrid._reading.wording import GARBLED

_FENCE = re.compile(r"(?:`{3,}|~{3,}) ?[\w+-]*|(?:\w+ *= *)?(?:\"{3}|'{3})\\?")
_EMPTY_SPREADSHEET_ROW = re.compile(r'[,;][\s,;"]*+|""[\s,;"]*+')
_HEADING_HASHES = re.compile(r"^#+ ")
_COMMENT_OF_LETTERS = re.compile(r"# [^\W\d][^#]*")  # Such as the header "x,y,z" from `numpy.savetxt`.
_LETTERS = re.compile(r"[^\W\d_]{2,}")
# Half the bytes of a garbled word may be any at all, even cell symbols.
_GARBLED_WORD = re.compile(rf"(?:.?{GARBLED})+")
_RUN = re.compile(r"[\w.#]+")
_FILLER = re.compile(r"""[\s,;|"'\\]""")
_LOOK_ALIKES = "OIL"  # Typed for 0 and 1.
_CELL_WORDS = frozenset({"TRUE", "FALSE", "NAN", "NA", "INF", "INFINITY", "NONE", "NULL", "SE", "ES"})
_SIZE = re.compile(r'"?([0-9]{1,9})"?(?:(?:\s*[,;x\xd7]\s*|\s+)"?([0-9]{1,9})"?)?[\s,;\\]*')


def is_fence(line: str) -> bool:
    return len(line) <= MAX_TITLE_LENGTH and bool(_FENCE.fullmatch(line))


def is_border(line: str) -> bool:
    """Whether the line may stand around a board, but not inside one."""
    return is_fence(line) or bool(_EMPTY_SPREADSHEET_ROW.fullmatch(line))


def is_title(line: str, cells: CellKind[Any]) -> bool:
    """Whether the line holds a word, even a garbled one, and is mostly not cell symbols.

    The letters of a word are not symbols.
    """
    if len(line) > MAX_TITLE_LENGTH:
        return False
    if "#" not in cells.symbols and _COMMENT_OF_LETTERS.fullmatch(line) and not _count(line.upper(), cells.symbols):
        return True
    line, garbled = _GARBLED_WORD.subn(lambda match: "?" * len(match[0]), _HEADING_HASHES.sub("", line).upper())
    words = [word for word in _LETTERS.findall(line) if _is_word(word, cells.symbols)]
    rest = _LETTERS.sub(lambda match: "" if match[0] in words else match[0], line)
    entries = split_words(line)
    return (
        bool(words or garbled)
        and 2 * _count(rest, cells.symbols) < len(_FILLER.sub("", line))
        and 2 * _count_cells(entries, cells) <= len(entries)  # One long bad cell does not make a title of its row.
    )


def could_be_row(title: str, width: int, cells: CellKind[Any]) -> bool:
    """Whether a title may also be the first row, mistyped or with a remark beside it."""
    if _could_be_garbled_row(title, width, cells):
        return True
    if GARBLED in title:
        title = " ".join(_GARBLED_WORD.sub("?", title).split())
    runs = _RUN.findall(_HEADING_HASHES.sub("", title))
    holds_row = _count_cells(runs, cells) >= width or any(len(run) == width and cells.packed(run) for run in runs)
    if holds_row and width > 2:  # A shorter one is more likely the 1 of "Test 1".
        return True
    entries = split_words(title)
    if len(entries) > 1:
        is_prose = " ".join(entries) == title
        return len(entries) == width and not is_prose and _count_cells(entries, cells) > 0
    return len(title) == width and 2 * _count(title.upper(), cells.symbols + _LOOK_ALIKES) > width


def is_comment(line: str, width: int, cells: CellKind[Any]) -> bool:
    """Whether a line that starts with "# " is a remark, and not a row, even a mistyped one."""
    if line.strip("#. ") and is_title(line, cells):
        return not could_be_row(line, width, cells)
    return "#" not in cells.symbols and len(split_words(line)) != width


def _could_be_garbled_row(title: str, width: int, cells: CellKind[Any]) -> bool:
    """Whether the title is a row with garbled spaces, or with one cell that takes one or two garbled bytes."""
    garbled, rest = title.count(GARBLED), title.replace(GARBLED, "").upper()
    symbols = _count(rest, cells.symbols)
    if symbols >= width > 1:
        return garbled > 0 and symbols == len(_FILLER.sub("", rest))
    return garbled in (1, 2) and len(rest) == symbols == width - 1 > 0


def _is_word(letters: str, symbols: str) -> bool:
    return (
        len(set(letters)) > 1
        and letters not in _CELL_WORDS
        and 3 * _count(letters, symbols) <= 2 * len(letters)
        and _count(letters, symbols + _LOOK_ALIKES) < len(letters)
    )


def _count(text: str, symbols: str) -> int:
    return sum(map(text.count, symbols))


def _count_cells(entries: list[str], cells: CellKind[Any]) -> int:
    good = 0
    for entry in entries:
        with suppress(BadCell):
            good += len(cells.join([entry]))
    return good


class SizeLine(NamedTuple):
    """`N` for a square board, or `H W`."""

    height: int
    width: int | None

    @classmethod
    def parse(cls, line: str) -> "SizeLine | None":
        match = _SIZE.fullmatch(line) if len(line) <= MAX_TITLE_LENGTH else None
        return cls(int(match[1]), int(match[2]) if match[2] else None) if match else None

    @classmethod
    def above(cls, line: str, next_line: str | None, cells: CellKind[Any]) -> "SizeLine | None":
        """The size that a first line gives. One that is also a row like the next gives none."""
        size = cls.parse(line)
        if size is None:
            return None
        try:
            row = read_row(line, cells)
        except BadCell:
            return size
        try:
            return None if next_line is None or cells.alike(row, read_row(next_line, cells)) else size
        except BadCell:
            return size

    def check(self, table: Table[Any], place: str) -> None:
        height, width = table.shape
        if height != self.height:
            follow = "1 follows" if height == 1 else f"{height} follow"
            cause = f"the size line says {counted(self.height, 'row')}, but {follow}"
            if self.height > 2 * height > 0:
                cause += f"; if this line is a row, it needs {counted(len(table.rows[0]), table.cells.unit)}"
        elif self.width is None and width != height:
            cause = f"the size line says {height}x{height}, but the board is {height}x{width}; write '{height} {width}'"
        elif self.width not in (None, width):
            cause = f"the size line says {counted(self.width or 0, 'column')}, but the rows have {width}"
        else:
            return
        raise BoardError(f"{place}: {cause}")
