"""What a kind of cell must say for itself, and the usual kind: one symbol."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Real
from typing import Any, Generic, TypeVar

from fastgrid._base.limits import MAX_SIDE, check_size
from fastgrid._reading.wording import show

Row = TypeVar("Row", bound=Sequence[Any])

LEFT_OUT = "'...' stands for cells that were left out in printing; print the array's tolist(), or use numpy.savetxt"

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{0,40})?(?:[eE][+-][0-9]{1,2})?")
_QUOTED = re.compile(r"""b?(?:"([^"']*)"|'([^"']*)')""")
_TRUTH = {"false": "0", "true": "1"}
_LARGEST_NUMBER = 10**9


class BadCell(Exception):
    """A row's entry is not a cell. The caller knows where the row is, and words the BoardError."""

    def __init__(self, index: int, cause: str) -> None:
        self.index = index
        self.cause = cause


class CellKind(ABC, Generic[Row]):
    """What a puzzle's cells look like, and how a run of them becomes a row."""

    name: str
    symbols: str  # Every character that a cell is written with, in upper case.
    advice = ""  # Which symbols to write, for a kind whose rows may have no gaps.
    unit = "cell"  # What errors call an entry of a row.
    per_cell = 1  # Entries to a cell.
    max_entries = MAX_SIDE  # To a row.
    one_line: tuple[int, int] | None = None  # The shape of a board that may be written as a single row.

    @abstractmethod
    def join(self, entries: Sequence[Any]) -> Row:
        """Make a row of words or numbers, or raise BadCell."""

    def packed(self, text: str) -> Row | None:
        """The row that has one cell to each character of the text, if there is one."""
        return None

    def is_packed(self, word: str) -> bool:
        """Whether a word that stands alone is meant as a whole row, and not as one entry."""
        return False

    def alike(self, row: Row, other: Row) -> bool:
        """Whether two rows could belong to one board."""
        return len(row) == len(other)

    def find_stray(self, rows: list[Row]) -> tuple[int, int, str] | None:
        """The row, column and fault of an entry that is good alone, but not beside the others."""
        return None

    def check_width(self, width: int) -> None:
        """Refuse a row of this many cells in brackets of their own, which is never a whole board on one line."""
        self.check_size(2, width * self.per_cell)

    def check_size(self, height: int, entries: int) -> None:
        """Refuse a board of this many rows and entries to a row, if it is past the limits."""
        check_size(height, entries)


class Symbols(CellKind[str]):
    """Cells of one character each, in either case. A row is an upper-case string.

    Each of `spellings` is a set of symbols, and a board keeps to one set. `advice` tells a user which to write.
    `on_floor` has capitals that may stand in any set. A title may be full of them, so they are not among `symbols`.
    """

    def __init__(self, name: str, *spellings: str, advice: str, on_floor: str = "") -> None:
        self.name = name
        self.symbols = "".join(spellings)
        self._spellings = spellings
        self.advice = advice
        self._accepted = (self.symbols + self.symbols.lower() + on_floor).encode()
        self._on_floor = on_floor

    def packed(self, text: str) -> str | None:
        if not text or not text.isascii() or text.encode().translate(None, self._accepted):
            return None
        return text.upper() if self.is_packed(text) else None

    def is_packed(self, word: str) -> bool:
        return bool(word) and not _is_decimal(word) and word[:6].lower() not in _TRUTH

    def join(self, entries: Sequence[Any]) -> str:
        # Each distinct entry is judged once. Types come first, since hashing a deeply nested tuple can crash.
        if all(map(_is_scalar, set(map(type, entries)))):
            symbols = {entry: self._symbol(entry) for entry in set(entries)}
            if all(symbols.values()):
                return "".join(map(symbols.__getitem__, entries))
        index = next(index for index, entry in enumerate(entries) if not self._symbol(entry))
        raise BadCell(index, self._fault(entries[index]))

    def alike(self, row: str, other: str) -> bool:
        return len(row) == len(other) and self._spelling_of([other]) == self._spelling_of([row])

    def find_stray(self, rows: list[str]) -> tuple[int, int, str] | None:
        if len(self._spellings) > 1:
            spelling = self._spelling_of(rows[len(rows) // 2 :])
            foreign = self.symbols.replace(spelling, "")
            for row, text in enumerate(rows):
                for symbol in foreign:
                    if symbol in text:
                        cause = f"{show(symbol)} mixes two ways to write a {self.name}; use {self.advice}"
                        return row, text.index(symbol), cause
        return None

    def _spelling_of(self, rows: list[str]) -> str:
        symbol = next((symbol for row in rows for symbol in row if symbol not in self._on_floor), "")
        return next(spelling for spelling in self._spellings if symbol in spelling)

    def _symbol(self, entry: object) -> str:
        """The symbol that an entry stands for, or "" if none."""
        word = as_word(entry)
        if word is None:
            word = str(as_integer(entry))
        elif word.lower() in _TRUTH:
            word = _TRUTH[word.lower()]
        elif _is_decimal(word):
            word = str(as_integer(word))
        return word.upper() if len(word) == 1 and word.isascii() and word.encode() in self._accepted else ""

    def _fault(self, entry: object) -> str:
        word = as_word(entry)
        if word and len(word) > 2 and word != "..." and self.packed(word):
            return f"{show(word)} is not one {self.name} cell; put each row on its own line, with all its gaps or none"
        return common_fault(entry) or f"{show_entry(entry)} is not a {self.name} cell; use {self.advice}"


def unquote(word: str) -> str | None:
    """What stands between the quotes, or None if the word is not quoted."""
    match = _QUOTED.fullmatch(word)
    return match[match.lastindex or 0] if match else None


def unescape(word: str) -> str:
    """Drop the backslashes that keep Markdown from taking a maze for a heading or a list."""
    return word.replace("\\#", "#").replace("\\.", ".")


def _is_decimal(word: str) -> bool:
    """Whether the word is like 1.0 or 1E+00. A run of digits is not: 01 is more likely two cells."""
    return word.lstrip("-")[1:2] in (".", "e", "E") and bool(_NUMBER.fullmatch(word))


def _is_scalar(kind: type) -> bool:
    is_numpy_bool = kind.__module__ == "numpy" and kind.__name__ in ("bool", "bool_")
    return is_numpy_bool or (issubclass(kind, str | bytes | Real) and kind.__name__ != "timedelta64")


def as_word(entry: object) -> str | None:
    """The bare text of an entry, or None if it is not text."""
    if isinstance(entry, bytes):
        entry = entry.decode("latin-1")
    if not isinstance(entry, str):
        return None
    word = entry.strip()
    inner = unquote(word)
    return unescape(word if inner is None else inner.strip())


def as_integer(entry: Any) -> int | None:  # noqa: ANN401
    if isinstance(entry, str):
        entry = float(entry) if _NUMBER.fullmatch(entry) else None
    if isinstance(entry, bytes) or not _is_scalar(type(entry)):
        return None
    try:
        number = int(entry)
    except (ValueError, OverflowError):  # NaN and infinity
        return None
    return number if abs(number) < _LARGEST_NUMBER and number == entry else None


def show_entry(entry: Any) -> str:  # noqa: ANN401
    if type(entry).__module__ == "numpy" and _is_scalar(type(entry)):
        entry = entry.item()
    return show(as_word(entry) or entry)


def common_fault(entry: object) -> str | None:
    word = as_word(entry)
    if word == "":
        return "this cell is empty"
    if word == "..." or entry is Ellipsis:
        return LEFT_OUT
    if isinstance(entry, list | tuple):
        return "a list stands where a cell should be; give one board, as a list of rows"
    return None
