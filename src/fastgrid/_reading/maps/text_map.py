"""A map drawn as text: walls among dots, 1 among 0, or walls among spaces. S and E stand on floor."""

import re

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._reading.cells import Symbols
from fastgrid._reading.headers import SizeLine, is_border, is_title
from fastgrid._reading.lines import lines_of
from fastgrid._reading.table import Table
from fastgrid._reading.text import read_text
from fastgrid._reading.wording import error_at

TEXT_WALLS = "#@T1"

_NAME_THE_WALLS = "name the walls with wall_symbols (--wall-symbols)"
MAP_CELLS = Symbols("map", ".#@T", "01", advice=f"# with . or spaces, or 0 and 1, or {_NAME_THE_WALLS}", on_floor="SE")

_WALL = re.compile(r"[#@T]|^[SE ]++$")
_QUOTED_ROW = re.compile(r"""(["'])[#@TSE ]++\1""")
_DELIMITED = re.compile(r"[,;|]")
_SOKOBAN_COMMENT = re.compile(r"^; *+\w[^\n;#]*+$", re.M)
_ONLY_DRAWN = re.compile(r"""[^,;|"'\[{\t]*+""")
_TWO_CELLS = re.compile(r"[#@T.]{2}")


def read_text_map(text: str) -> list[str]:
    """Rows of symbols, from a text whose line endings are unified."""
    text = without_sokoban_comments(text, "#")
    try:
        table = read_text(_with_dots_for_spaces(text), MAP_CELLS, allow_blank_lines=False)
    except BoardError:
        _check_one_kind_of_floor(text)
        raise
    _check_lone_symbols(table)
    return table.rows


def _with_dots_for_spaces(text: str) -> str:
    """Spaces are the floor of a drawing that has no dots."""
    span = _find_drawing_without_dots(text)
    if span is None:
        return text
    start, end = span
    if _QUOTED_ROW.search(text, start, end):
        return _QUOTED_ROW.sub(lambda row: row[0].replace(" ", "."), text)
    if _DELIMITED.search(text, start, end):
        return text
    return fill_spaces(text.replace("\xa0", " "), start, end, ".")


def without_sokoban_comments(text: str, walls: str) -> str:
    """Empty the lines such as "; 12" that Sokoban's files have around a level, unless semicolons part the cells."""
    if ";" not in text:
        return text
    rest = _SOKOBAN_COMMENT.sub("", text)
    return rest if ";" not in rest and any(wall in rest for wall in walls) else text


def _check_one_kind_of_floor(text: str) -> None:
    """Name the cause if a drawing has both dots and spaces. Either could be floor, or the dots could be goals."""
    lines = (line for line in lines_of(text) if not (is_border(line.text) or is_title(line.text, MAP_CELLS)))
    rows = [line for line in lines if not SizeLine.parse(line.text)]
    drawing = "\n".join(row.text for row in rows)
    if "." in drawing and _ONLY_DRAWN.fullmatch(drawing) and _TWO_CELLS.search(drawing):
        for row in rows:
            if " " in row.text:
                cause = f"this map mixes dots and spaces; use one of them for floor, or {_NAME_THE_WALLS}"
                raise error_at(text, row.start + row.text.index(" "), cause) from None


def _check_lone_symbols(table: Table[str]) -> None:
    """Beside # walls, an @ or T that never stands next to another is as likely a player or a target.

    So is a T in a map with an S for its start.
    """
    drawing = "\n".join(table.rows)
    stride = len(table.rows[0]) + 1
    for symbol, meaning, signs in (("@", "a player", "#"), ("T", "a target", "#S")):
        if symbol not in drawing or not any(sign in drawing for sign in signs) or 2 * symbol in drawing:
            continue
        if not any(2 * symbol in drawing[col::stride] for col in range(stride - 1)):
            row, col = divmod(drawing.index(symbol), stride)
            raise table.error(row, col, f"a lone {symbol!r} could be a wall or {meaning}; {_NAME_THE_WALLS}")


def _find_drawing_without_dots(text: str) -> tuple[int, int] | None:
    """Where the lines with walls start and end, unless a row has a symbol for floor."""
    start = end = None
    for line in lines_of(text):
        has_wall = _WALL.search(line.text)
        if (has_wall or "." in line.text) and (_QUOTED_ROW.search(line.text) or not is_title(line.text, MAP_CELLS)):
            if "." in line.text:
                return None
            start, end = line.start if start is None else start, line.end
    if start is None or end is None:
        return None
    return text.rfind("\n", 0, start) + 1, end


def fill_spaces(text: str, start: int, end: int, symbol: str) -> str:
    """Write a symbol for each space of the drawing, and fill out its short lines. Each cell keeps its place."""
    lines = text.split("\n")
    top, bottom = text.count("\n", 0, start), text.count("\n", 0, end) + 1
    width = _width(lines[top:bottom])
    # A line of spaces that is as wide as the drawing is one of its rows.
    while top > 0 and lines[top - 1].isspace() and len(lines[top - 1]) >= width:
        top -= 1
    while bottom < len(lines) and lines[bottom].isspace() and len(lines[bottom]) >= width:
        bottom += 1
    rows = [line[:width] for line in lines[top:bottom]]
    if not any(" " in row for row in rows):
        return text
    if "" in rows:
        cause = "this empty line could be a row of floor or a gap; fill it with spaces, or remove it"
        raise error_at(text, text.index("\n\n", start) + 1, cause)
    check_size(len(rows), width)
    lines[top:bottom] = (row.rstrip().ljust(width).replace(" ", symbol) for row in rows)
    return "\n".join(lines)


def _width(rows: list[str]) -> int:
    """Editors drop the spaces at the end of a line, and people leave stray ones there.

    So they count only where every row has them, and walls do not already mark the four corners.
    """
    drawn = max(len(row.rstrip()) for row in rows)
    has_corners = drawn > 1 and all(row[:1].strip() and row[drawn - 1 :].strip() for row in (rows[0], rows[-1]))
    return drawn if has_corners else max(drawn, min(map(len, rows)))
