"""ROS occupancy maps: a YAML file that names an image and says what its grey levels mean."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO, TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_YAML_BYTES, MAX_YAML_NESTING
from fastgrid._base.wording import printable
from fastgrid._reading.files import decode, read_file
from fastgrid._reading.maps.images import Greys, missing_extra, read_greys
from fastgrid._reading.wording import naming, show

if TYPE_CHECKING:
    from yaml import Node

_NEGATE = {"0": False, "false": False, "no": False, "off": False, "1": True, "true": True, "yes": True, "on": True}
_MODES = ("trinary", "scale", "raw")
# ROS refuses a file that lacks one of these, and a default could hide a mistyped name.
_REQUIRED = ("image", "resolution", "origin", "occupied_thresh", "free_thresh")
_OPTIONAL = ("negate", "mode")
_NAN = re.compile(r"[+-]?\.?nan(?:\(ind\))?", re.I)  # As C, YAML and Windows print it.
_OTHER_ENCODINGS = ("cp949", "cp1252")


def read_ros(
    file: IO[bytes], folder: Path, *, unknown_free: bool
) -> tuple[NDArray[np.bool_], float, tuple[float, float, float]]:
    """The walls, resolution and origin."""
    fields = _read_fields(file)
    for name in _REQUIRED:
        if name not in fields:
            raise BoardError(f"{name} is missing; a ROS map gives {', '.join(_REQUIRED)}")
    resolution = _number(fields["resolution"], "resolution")
    if resolution <= 0:
        raise _error(fields["resolution"], f"resolution must be above 0, not {resolution}")
    origin = _origin(fields["origin"])
    free_up_to, occupied_from = (_threshold(fields[name], name) for name in ("free_thresh", "occupied_thresh"))
    if free_up_to > occupied_from:
        raise _error(fields["free_thresh"], f"free_thresh {free_up_to} is above occupied_thresh {occupied_from}")
    negate = "negate" in fields and _NEGATE[_choice(fields["negate"], "negate", tuple(_NEGATE), "0 or 1")]
    is_raw = "mode" in fields and _choice(fields["mode"], "mode", _MODES, "trinary, scale or raw") == "raw"

    greys = _read_image(fields["image"], folder)
    levels = np.arange(greys.white + 1)
    if is_raw:  # An 8-bit level is the occupancy in percent, and any above 100 is unknown.
        percent = np.round(levels * 255 / greys.white)
        occupancy = np.where(percent <= 100, percent / 100, np.nan)
    else:
        occupancy = (levels if negate else greys.white - levels) / greys.white
    is_wall = occupancy >= occupied_from
    if not unknown_free:
        is_wall |= ~(occupancy <= free_up_to)
    walls = is_wall[greys.levels]
    if greys.opacity is not None:
        walls[greys.opacity < 255] = not unknown_free
    return walls, resolution, origin


def _read_fields(file: IO[bytes]) -> "dict[str, Node]":
    """The top-level values as YAML nodes, which keep their places and build no Python objects."""
    try:
        import yaml
    except ImportError as error:
        raise missing_extra("a ROS map", "PyYAML") from error

    class Loader(yaml.BaseLoader):
        def check_printable(self, data: str) -> None:
            """A comment or a name may be garbled."""

    data = file.read(MAX_YAML_BYTES + 1)
    if len(data) > MAX_YAML_BYTES:
        raise BoardError(f"the YAML file is too large: the limit is {MAX_YAML_BYTES:,} bytes")
    # ROS's own parser allows tabs between tokens, and PyYAML does not.
    text = decode(data).replace("\t", " ")
    try:
        depth = 0
        for event in yaml.parse(text, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_NESTING:
                raise BoardError(f"the YAML nests too deeply: the limit is {MAX_YAML_NESTING}")
        root = yaml.compose(text, Loader)
    except BoardError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # The last two come of an escape past Unicode.
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise BoardError(f"{place}this is not valid YAML: {printable(problem[:200])}") from None
    if not isinstance(root, yaml.MappingNode):
        raise BoardError("this is not a ROS map, which has lines such as 'image: map.pgm'")
    fields = {}
    for key, value in root.value:
        name = _word(key, "a key")
        if name in fields:
            raise _error(key, f"{show(name)} is given twice")
        if name not in _OPTIONAL and name.strip().lower() in _OPTIONAL:
            raise _error(key, f"write {show(name)} as {name.strip().lower()!r}")
        fields[name] = value
    return fields


def _read_image(node: "Node", folder: Path) -> Greys:
    name = _word(node, "image")
    path = next(filter(os.path.isfile, _places_of(name, folder)), None)  # Opening a pipe could wait for ever.
    if path is None:
        reason = "there is no such file, nor one of that name beside the YAML"
        raise _error(node, f"cannot read the image {printable(str(folder / name))}: {reason}")
    try:
        with naming(path):
            return read_greys(read_file(path))
    except OSError as error:
        reason = error.strerror or "it cannot be opened"
        raise _error(node, f"cannot read the image {printable(str(path))}: {reason}") from None


def _places_of(name: str, folder: Path) -> Iterator[Path]:
    """Where the image may be. A map is often copied from a robot with the path that it had there."""
    yield folder / name
    with suppress(ValueError):  # A user's name that no system could hold
        yield folder / os.path.expanduser(name)
    base = PureWindowsPath(name).name  # It splits at either slash.
    yield folder / base
    # If the YAML is in a code page, the name is garbled, and is known only by its bytes.
    for place in ((folder / name).parent, folder):
        with suppress(OSError, ValueError):
            for path in sorted(place.iterdir()):
                if any(decode(path.name.encode(encoding, "replace")) == base for encoding in _OTHER_ENCODINGS):
                    yield path


def _error(node: "Node", cause: str) -> BoardError:
    return BoardError(f"line {node.start_mark.line + 1}, column {node.start_mark.column + 1}: {cause}")


def _word(node: "Node", name: str) -> str:
    if not isinstance(node.value, str):
        raise _error(node, f"{name} must be a single value")
    return node.value


def _choice(node: "Node", name: str, choices: tuple[str, ...], advice: str) -> str:
    word = _word(node, name).lower()
    if word not in choices:
        raise _error(node, f"{name} must be {advice}, not {show(node.value)}")
    return word


def _number(node: "Node", name: str) -> float:
    word = _word(node, name)
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _error(node, f"{name} must be a number such as 0.25, not {show(word)}")
    return number


def _threshold(node: "Node", name: str) -> float:
    number = _number(node, name)
    if not 0 <= number <= 1:
        raise _error(node, f"{name} must be from 0 to 1, not {number}")
    return number


def _origin(node: "Node") -> tuple[float, float, float]:
    if getattr(node, "id", None) != "sequence" or len(node.value) != 3:
        raise _error(node, "origin must be [x, y, yaw]")
    x, y = (_number(item, "each part of origin") for item in node.value[:2])
    yaw = node.value[2]
    # The map saver writes NaN for a map that was given no orientation.
    return x, y, 0.0 if _NAN.fullmatch(_word(yaw, "the yaw")) else _number(yaw, "each part of origin")
