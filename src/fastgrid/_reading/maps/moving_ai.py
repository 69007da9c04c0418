"""The Moving AI Lab's .map format: a header that gives the size, then one character a cell."""

import re

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._base.wording import counted
from fastgrid._reading.cells import BadCell, Symbols
from fastgrid._reading.lines import Line, lines_of
from fastgrid._reading.wording import error_at, show

MOVING_AI_WALLS = "@OTW"  # Water cannot be entered from land.

_ADVICE = "., G, S or E if free, and @, O, T or W for a wall, or name the walls with wall_symbols (--wall-symbols)"
_CELLS = Symbols("Moving AI map", ".GSE" + MOVING_AI_WALLS, advice=_ADVICE)
_HEADER = re.compile(r"^[^\S\n]*+(?:type[^\S\n]++octile\S*+|(?:height|width)[^\S\n]++\S++)[^\S\n]*+$", re.I | re.M)
_SETTING = re.compile(r"(type)\s++\w++|(height|width)\s++([0-9]{1,18})", re.I | re.A)
_OTHER_TYPE = re.compile(r"type\s++(\S++)", re.I)


def is_moving_ai(text: str) -> bool:
    return bool(_HEADER.search(text, 0, 4096))


def read_moving_ai(text: str, *, any_symbol: bool) -> list[str]:
    """The rows of symbols. With `any_symbol`, they are left as they are written, for the caller to judge."""
    lines = lines_of(text)
    header: dict[str, int] = {}
    for line in lines:
        if line.text.lower() == "map":
            break
        setting = _SETTING.fullmatch(line.text)
        if not setting and (other := _OTHER_TYPE.fullmatch(line.text)):
            raise error_at(text, line.start, f"a map of type {show(other[1])} is not read; only type octile is")
        if not setting or (setting[1] or setting[2]).lower() in header:
            cause = f"{show(line.text)} does not belong in the header, which is: type octile, height H, width W, map"
            raise error_at(text, line.start, cause)
        header[(setting[1] or setting[2]).lower()] = int(setting[3] or 0)
    for name in ("height", "width"):
        if name not in header:
            raise BoardError(f"the header gives no {name}")
    height, width = header["height"], header["width"]
    check_size(height, width)

    rows: list[str] = []
    for line in lines:
        if len(rows) == height:
            raise error_at(text, line.start, f"the header says {counted(height, 'row')}, but more text follows them")
        _check_width(text, line, width)
        rows.append(line.text if any_symbol else _read_row(text, line))
    if len(rows) < height:
        raise BoardError(f"the header says {counted(height, 'row')}, but the file has {len(rows)}")
    return rows


def _check_width(text: str, line: Line, width: int) -> None:
    if len(line.text) != width:
        cause = f"this row has {counted(len(line.text), 'cell')}, but the header says {width}"
        raise error_at(text, line.start + min(width, len(line.text)), cause)


def _read_row(text: str, line: Line) -> str:
    try:
        return _CELLS.packed(line.text) or _CELLS.join(line.text)
    except BadCell as bad:
        raise error_at(text, line.start + bad.index, bad.cause) from None
