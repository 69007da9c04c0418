"""The Moving AI Lab's .scen format: pairs of a start and a goal, each on a named map."""

import os
import re
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_SCENARIO_ROWS
from fastgrid._base.wording import counted
from fastgrid._reading.files import read_file
from fastgrid._reading.lines import ZERO_WIDTH, Line, file_text, lines_of
from fastgrid._reading.wording import error_at, naming, show

_VERSION = re.compile(r"version\s++(\S++)", re.I)
_WHOLE = r"[0-9]{1,9}+"
_DECIMAL = r"[0-9]{1,20}+(?:\.[0-9]{0,40}+)?+(?:[eE][+-]?[0-9]{1,2}+)?+"
_GAP, _TAB, _MARGIN = r"[^\S\n]++", r"[^\S\n\t]*+\t[^\S\n\t]*+", rf"(?:[^\S\n]|[{ZERO_WIDTH}])*+"
# With tabs between the entries, the map's name may hold spaces.
_NAME = rf"(?:{_GAP}(\S++){_GAP}|{_TAB}([^\t\n]*+){_TAB}(?=(?:{_WHOLE}{_TAB}){{6}}))"
_ROW = re.compile(rf"[\s{ZERO_WIDTH}]*+{_WHOLE}{_NAME}((?:{_WHOLE}{_GAP}){{6}}{_DECIMAL}){_MARGIN}$", re.M)
_DUMMY_ROW = "0 0 0 0 0 0 0"  # Gives NumPy the columns of a file that has no rows.
_COLUMNS = ("bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length")


@dataclass(frozen=True, eq=False)
class Scenario:
    """What `read_scenario` returns.

    `starts` and `goals` are int32 arrays of shape (N, 2), as (row, col). `lengths` holds the file's N lengths as
    floats. These are octile, where a diagonal step costs the square root of 2, so they are not counts of moves.
    `map_names` is an array of N strings, the map that each row names.
    """

    __module__ = "fastgrid"

    starts: NDArray[np.int32]
    goals: NDArray[np.int32]
    lengths: NDArray[np.float64]
    map_names: NDArray[np.object_]


def read_scenario(path: str | os.PathLike[str]) -> Scenario:
    r"""Read a Moving AI .scen file, turning its (x, y) into (row, col).

    A malformed file raises `BoardError`, and one that cannot be opened `OSError`.

    >>> from pathlib import Path
    >>> _ = Path("hall.scen").write_text("version 1\n0 hall.map 3 2 0 0 2 1 2.41421\n")
    >>> read_scenario("hall.scen").goals.tolist()
    [[1, 2]]
    """
    with naming(path):
        return _parse(file_text(read_file(path)))


def _parse(text: str) -> Scenario:
    rows = _Rows(text, _skip_version(text))
    numbers = np.loadtxt(chain([_DUMMY_ROW], rows), ndmin=2)[1:]
    sizes, ends = numbers[:, None, :2], numbers[:, 2:6].reshape(-1, 2, 2)
    is_off = ((ends >= sizes) & (sizes > 0)).any(axis=(1, 2))  # A size of 0 says that it is not known.
    fault = next(lines_of(text, rows.starts[int(is_off.argmax())] if is_off.any() else rows.end), None)
    if fault:
        if len(numbers) == MAX_SCENARIO_ROWS and not is_off.any():
            raise error_at(text, fault.start, f"there are too many rows: the limit is {MAX_SCENARIO_ROWS:,}")
        _refuse(text, fault)
    starts, goals = (np.ascontiguousarray(ends[:, end, ::-1], np.int32) for end in (0, 1))
    return Scenario(starts, goals, numbers[:, 6].copy(), np.array(rows.names, object))


def _skip_version(text: str) -> int:
    """Where the rows start."""
    first = next(lines_of(text), None)
    if first is None:
        raise BoardError("the file is empty")
    version = _VERSION.fullmatch(first.text)
    if version and version[1] not in ("1", "1.0"):
        raise error_at(text, first.start, f"version {show(version[1])} is not known; only version 1 is")
    return first.end if version else 0


class _Rows:
    """Yields the numbers of each row as text, up to the first line that is not a row. `end` is where it stopped."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.end = text, start
        self.starts = array("q")
        self.names: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while len(self.names) < MAX_SCENARIO_ROWS and (row := _ROW.match(self.text, self.end)):
            self.starts.append(self.end)
            self.names.append(sys.intern(row[1] or row[2].strip()))
            self.end = row.end()
            yield row[3]


def _refuse(text: str, line: Line) -> NoReturn:
    """Name the fault in a line."""
    separator = "\t" if line.text.count("\t") == len(_COLUMNS) - 1 else None
    entries = [entry.strip() for entry in line.text.split(separator, 100)]
    if len(entries) != len(_COLUMNS):
        cause = f"this row has {counted(len(entries), 'field')}, but needs {len(_COLUMNS)}: {', '.join(_COLUMNS)}"
        raise error_at(text, line.start, cause)
    offset = line.start
    for name, entry in zip(_COLUMNS, entries, strict=True):
        offset = text.index(entry, offset)
        pattern, kind = (_DECIMAL, "a number") if name == "length" else (_WHOLE, "a whole number")
        if name != "map" and not re.fullmatch(pattern, entry):
            raise error_at(text, offset, f"the {name} must be {kind}, 0 or more, not {show(entry)}")
        side = {" x": "width", " y": "height"}.get(name[-2:])
        if side and int(entry) >= int(limit := entries[_COLUMNS.index(side)]) > 0:
            raise error_at(text, offset, f"{name} {entry} is off a map of {side} {limit}")
        offset += len(entry)
    raise error_at(text, line.start, f"this is not a row of {', '.join(_COLUMNS)}")
