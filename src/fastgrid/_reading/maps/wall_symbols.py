"""A text map whose walls the user names. Every other character is floor.

As any character may be a cell, only the layout can tell the rows from a title, and the cells from their separators.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from fastgrid._base.errors import BoardError
from fastgrid._reading.cells import BadCell, CellKind, Symbols, as_integer, as_word, common_fault
from fastgrid._reading.headers import SizeLine, is_fence, is_title
from fastgrid._reading.lines import ZERO_WIDTH, Line, lines_of
from fastgrid._reading.literals import find_literal
from fastgrid._reading.maps.text_map import MAP_CELLS, fill_spaces, without_sokoban_comments
from fastgrid._reading.text import read_text
from fastgrid._reading.wording import GARBLED, error_at, show

# These take no room on a line. The last two choose how an emoji is drawn.
_TIDY = str.maketrans("\xa0", " ", ZERO_WIDTH + "\ufe0e\ufe0f")
_STRING = re.compile(r"""(["'])((?:(?!\1).)*+)\1""")
_NO_CELL = re.compile(rf"[\0-\t\x0b-\x1f{GARBLED}]")
_NUMBERS = re.compile(r"[0-9][0-9 ,]*+")
_USUAL_FLOOR = ".0"
_SAMPLED_ROWS = 16
# Every cell of a redrawn map is known, so a bad one lies outside the drawing.
_REDRAWN_CELLS = Symbols("map", ".#", advice="only titles and one size line above the map")


def check_wall_symbols(wall_symbols: object) -> None:
    if not isinstance(wall_symbols, str):
        raise TypeError(f"wall_symbols must be a string of characters, such as '#%', not {wall_symbols!r:.40}")
    if not wall_symbols:
        raise BoardError("wall_symbols is empty; name at least one character")


def as_walls_and_floor(row: str, walls: str, kept: str = "") -> str:
    """Write # for each wall, and a dot for every other character that is not to be kept."""
    table = defaultdict(lambda: ".", {ord(wall): "#" for wall in walls})
    table.update({ord(symbol): symbol for symbol in kept})
    return row.translate(table)


def read_with_wall_symbols(text: str, walls: str) -> list[str]:
    """Rows of # and dots, from a text whose line endings are unified."""
    text, walls = text.translate(_TIDY), walls.translate(_TIDY)
    if ";" not in walls:
        text = without_sokoban_comments(text, walls)
    rows = _without_remarks(text, list(lines_of(text)), walls)
    if not rows:
        raise BoardError("the board is empty")
    if _is_literal(text, rows[0], walls):
        return _read_literal(text, walls)
    if _has_separators(rows, walls):
        return read_text(text, _AnySymbol(walls), allow_blank_lines=False).rows
    return read_text(_redraw(text, rows, walls), _REDRAWN_CELLS, allow_blank_lines=False).rows


def _without_remarks(text: str, lines: list[Line], walls: str) -> list[Line]:
    """Leave out the titles, the size line and any text below the map."""
    if not lines:
        return []
    # The line with the most walls is surely a row.
    sure_row = max(reversed(lines), key=lambda line: sum(map(line.text.count, walls))).text
    while len(lines) > 1 and _is_remark(text, lines[-1], sure_row, walls):
        lines.pop()
    for top, line in enumerate(lines):
        if _is_size_line(lines, top):
            return lines[top + 1 :]
        if not _is_remark(text, line, sure_row, walls):
            break
    first, *below = lines[top:]
    if below and _could_be_title(first.text, below, walls) and not _is_literal(text, first, walls):
        cause = f"{show(first.text)} could be a title or the first row; remove it, or put a size line above it"
        raise error_at(text, first.start, cause)
    return lines[top:]


def _is_size_line(lines: list[Line], index: int) -> bool:
    size, below = SizeLine.parse(lines[index].text), lines[index + 1 : index + 2]
    if size is None or not below:
        return False
    if len(lines[index].text) != len(below[0].text):
        return True
    return size.height == len(lines) - index - 1 and not SizeLine.parse(below[0].text)


def _is_remark(text: str, line: Line, sure_row: str, walls: str) -> bool:
    """Whether the line is a code fence, or holds words or numbers and is not as wide as the rows."""
    words = line.text
    if words[0] in walls and not words.startswith("# "):
        return False
    if len(words) == len(sure_row):
        return is_fence(words) and words[0] != "~"  # Tildes also draw water.
    if is_fence(words) or _NUMBERS.fullmatch(words):
        return set(walls).isdisjoint(words)
    # In a map of letters, a single word is a row of another length.
    if words.isalpha() and (sure_row.isalpha() or _has_words(sure_row, walls)):
        return False
    return _has_words(words, walls) and not _is_literal(text, line, walls)


def _has_words(line: str, walls: str) -> bool:
    return is_title(line.translate(dict.fromkeys(map(ord, walls), "#")), MAP_CELLS)


def _could_be_title(line: str, below: list[Line], walls: str) -> bool:
    """Whether only the first line has words, and it has a space too, or lies outside a closed wall."""
    if not _has_words(line, walls) or line[0] in walls:
        return False
    is_outside = below[0].text[0] in walls and below[0].text[-1] in walls
    return (" " in line or is_outside) and not any(_has_words(row.text, walls) for row in below)


def _is_literal(text: str, line: Line, walls: str) -> bool:
    """Whether brackets open a list on this line. In a drawing, a wall comes first."""
    is_drawn = line.text[0] in walls and " = " not in line.text
    return not is_drawn and find_literal(text, line.start, line.end) is not None


def _read_literal(text: str, walls: str) -> list[str]:
    if not _STRING.search(text):
        return read_text(text, _AnySymbol(walls), allow_blank_lines=False).rows
    redrawn = _STRING.sub(lambda string: string[1] + as_walls_and_floor(string[2], walls) + string[1], text)
    return read_text(redrawn, _AnySymbol("#"), allow_blank_lines=False).rows


def _has_separators(rows: list[Line], walls: str) -> bool:
    """Whether the rows are lists of cells, as in a CSV file, and not a drawing. A few of them may be mistyped."""
    sample = [row.text for row in rows[:_SAMPLED_ROWS]]
    if any(2 * wall in row for wall in walls for row in sample if not wall.isdecimal()):
        return False
    for delimiter in ";,|\t":
        if delimiter not in walls and _most(delimiter in row for row in sample):
            entries = (entry for row in sample for entry in row.split(delimiter) if entry)
            return _most(map(_is_one_value, entries))
    if " " in walls or not all(" " in row for row in sample):
        return False
    words = {word for row in sample for word in row.split()}
    is_wall_a_number = len(walls) > 1 and walls in words  # Such as 100, whose digits must not become three walls.
    return all(map(_is_one_value, words)) and (is_wall_a_number or _has_floor_symbol(rows, walls))


def _most(truths: Iterable[bool]) -> bool:
    counts = Counter(truths)
    return counts[True] > counts[False]


def _is_one_value(entry: str) -> bool:
    word = as_word(entry) or ""
    return len(word) <= 1 or as_integer(word) is not None


def _has_floor_symbol(rows: list[Line], walls: str) -> bool:
    """Whether some character draws the floor, so that spaces need not. A start or a goal stands only once."""
    seen = set(_USUAL_FLOOR)
    without_walls = dict.fromkeys(map(ord, walls + " "))
    for row in rows:
        for symbol in row.text.translate(without_walls):
            if symbol in seen:
                return True
            seen.add(symbol)
    return False


def _redraw(text: str, rows: list[Line], walls: str) -> str:
    """The text with its drawing in # and dots. Each cell keeps its line and column."""
    start, end = text.rfind("\n", 0, rows[0].start) + 1, rows[-1].end
    for row in rows:
        if bad := _NO_CELL.search(text, row.start, row.start + len(row.text)):
            raise error_at(text, bad.start(), f"{show(bad[0])} is not a map cell")
    redrawn = text[:start] + as_walls_and_floor(text[start:end], walls, kept=" \t\n") + text[end:]
    indents = {row.start - text.rfind("\n", 0, row.start) for row in rows}
    spaces_are_margins = len(indents) == 1 and not any(" " in row.text for row in rows) and " " not in walls
    if spaces_are_margins and _has_floor_symbol(rows, walls):
        return redrawn
    return fill_spaces(redrawn, start, end, "#" if " " in walls else ".")


class _AnySymbol(CellKind[str]):
    """Cells of one character each, with separators between them."""

    name = "map"

    def __init__(self, walls: str) -> None:
        self.symbols = (walls + _USUAL_FLOOR).upper()
        self._walls = walls

    def is_packed(self, word: str) -> bool:
        return set(word) <= {"#", "."}

    def join(self, entries: Sequence[Any]) -> str:
        symbols = {entry: _symbol(entry) for entry in set(entries)}
        for index, entry in enumerate(entries):
            if len(symbols[entry]) != 1 or _NO_CELL.match(symbols[entry]):
                raise BadCell(index, common_fault(entry) or f"{show(symbols[entry])} is not one character")
        return as_walls_and_floor("".join(map(symbols.__getitem__, entries)), self._walls)


def _symbol(entry: str) -> str:
    """The character that an entry stands for. A number may be written as 1.0 or 1E+00."""
    word = as_word(entry) or (" " if " " in entry.strip() else "")
    number = None if word.isdecimal() else as_integer(word)
    return word if number is None else str(number)
