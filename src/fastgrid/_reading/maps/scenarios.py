"""The Moving AI Lab's .scen format: pairs of a start and a goal on one map."""

import os
import re
from array import array
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_SCENARIO_ROWS
from fastgrid._base.wording import counted
from fastgrid._reading.files import Line, decode, lines_of, read_file, unify_lines
from fastgrid._reading.wording import error_at, naming, show

_VERSION = re.compile(r"version\s++(\S++)", re.I)
_WHOLE = re.compile(r"[0-9]{1,9}")
_DECIMAL = re.compile(r"[0-9]{1,20}(?:\.[0-9]{0,40})?(?:[eE][+-]?[0-9]{1,2})?")
_FIELDS = ("bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length")


@dataclass(frozen=True, eq=False)
class Scenario:
    """What `read_scenario` returns.

    `starts` and `goals` are int32 arrays of shape (N, 2), as (row, col). `lengths` holds the file's N lengths as
    floats. These are octile, where a diagonal step costs the square root of 2, so they are not counts of moves.
    """

    __module__ = "fastgrid"

    starts: NDArray[np.int32]
    goals: NDArray[np.int32]
    lengths: NDArray[np.float64]


def read_scenario(path: str | os.PathLike[str]) -> Scenario:
    r"""Read a Moving AI .scen file, turning its (x, y) into (row, col).

    A malformed file raises `BoardError`, and one that cannot be opened `OSError`.

    >>> from pathlib import Path
    >>> _ = Path("room.scen").write_text("version 1\n0 room.map 3 2 0 0 2 1 2.41421\n")
    >>> read_scenario("room.scen").goals.tolist()
    [[1, 2]]
    """
    with naming(path):
        return _parse(unify_lines(decode(read_file(path))))


def _parse(text: str) -> Scenario:
    if not text.strip():
        raise BoardError("the file is empty")
    coordinates, lengths = array("i"), array("d")
    for count, line in enumerate(lines_of(text)):
        if count == 0 and (version := _VERSION.fullmatch(line.text)):
            if version[1] not in ("1", "1.0"):
                raise error_at(text, line.start, f"version {show(version[1])} is not known; only version 1 is")
            continue
        if len(lengths) == MAX_SCENARIO_ROWS:
            raise error_at(text, line.start, f"there are too many rows: the limit is {MAX_SCENARIO_ROWS:,}")
        start_x, start_y, goal_x, goal_y, length = _read_fields(text, line)[4:]
        coordinates.extend(map(int, (start_y, start_x, goal_y, goal_x)))
        lengths.append(float(length))
    table = np.array(coordinates, np.int32).reshape(-1, 4)
    return Scenario(table[:, :2].copy(), table[:, 2:].copy(), np.array(lengths))


def _read_fields(text: str, line: Line) -> list[str]:
    # With tabs between the fields, the map's name may hold spaces.
    separator = "\t" if line.text.count("\t") == len(_FIELDS) - 1 else None
    fields = [field.strip() for field in line.text.split(separator, 100)]
    if len(fields) != len(_FIELDS):
        cause = f"this row has {counted(len(fields), 'field')}, but needs {len(_FIELDS)}: {', '.join(_FIELDS)}"
        raise error_at(text, line.start, cause)
    offset = line.start
    for name, field in zip(_FIELDS, fields, strict=True):
        offset = text.index(field, offset)
        pattern, kind = (_DECIMAL, "a number") if name == "length" else (_WHOLE, "a whole number")
        if name != "map" and not pattern.fullmatch(field):
            raise error_at(text, offset, f"the {name} must be {kind}, 0 or more, not {show(field)}")
        side = {" x": "width", " y": "height"}.get(name[-2:])
        if side and int(field) >= int(limit := fields[_FIELDS.index(side)]):
            raise error_at(text, offset, f"{name} {field} is off a map of {side} {limit}")
        offset += len(field)
    return fields
