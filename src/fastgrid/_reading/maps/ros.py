"""ROS occupancy maps: a YAML file that names an image and says what its grey levels mean."""

import math
import os
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO, TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_YAML_BYTES, MAX_YAML_NESTING
from fastgrid._base.wording import printable
from fastgrid._reading.files import decode, read_file
from fastgrid._reading.maps.images import UNKNOWN_GREY, Greys, read_greys
from fastgrid._reading.maps.sidecars import read_sidecars
from fastgrid._reading.wording import encoding_advice, missing_extra, naming, show

if TYPE_CHECKING:
    from yaml import Node

_NEGATE = {"0": False, "false": False, "no": False, "off": False, "1": True, "true": True, "yes": True, "on": True}
_MODES = ("trinary", "scale", "raw")
# ROS refuses a file that lacks one of these, and a default could hide a mistyped name.
_REQUIRED = ("image", "resolution", "origin", "occupied_thresh", "free_thresh")
_OPTIONAL = ("negate", "mode")
_NAN = re.compile(r"[+-]?\.?nan(?:\(ind\))?", re.I)  # As C, YAML and Windows print it.


def read_ros(
    file: IO[bytes], path: Path, *, unknown_free: bool
) -> tuple[NDArray[np.bool_], float, tuple[float, float, float]]:
    """The walls, resolution and origin."""
    settings = _read_settings(file)
    for name in _REQUIRED:
        if name not in settings:
            raise BoardError(f"{name} is missing; a ROS map gives {', '.join(_REQUIRED)}")
    resolution = _number(settings["resolution"], "resolution")
    if resolution <= 0:
        raise _error(settings["resolution"], f"resolution must be above 0, not {resolution}")
    origin = _origin(settings["origin"])
    free_up_to, occupied_from = (_threshold(settings[name], name) for name in ("free_thresh", "occupied_thresh"))
    if free_up_to > occupied_from:
        raise _error(settings["free_thresh"], f"free_thresh {free_up_to} is above occupied_thresh {occupied_from}")
    negate = "negate" in settings and _NEGATE[_choice(settings["negate"], "negate", tuple(_NEGATE), "0 or 1")]
    mode = _choice(settings["mode"], "mode", _MODES, "trinary, scale or raw") if "mode" in settings else "trinary"

    greys = _read_image(settings["image"], path)
    levels = np.arange(greys.white + 1)
    in_bytes = np.round(levels * 255 / greys.white)
    occupancy = (levels if negate else greys.white - levels) / greys.white
    if mode == "raw":  # A level is the occupancy in percent.
        is_occupied, is_unknown = in_bytes == 100, in_bytes > 100
    elif mode == "scale":  # Between the thresholds, the occupancy runs from 0 to 100 percent, and is rounded.
        is_occupied = occupancy >= occupied_from - (occupied_from - free_up_to) / 200
        is_unknown = np.zeros_like(is_occupied)
    else:
        is_occupied, is_unknown = occupancy >= occupied_from, (occupancy > free_up_to) | (in_bytes == UNKNOWN_GREY)
    walls = (is_occupied if unknown_free else is_occupied | is_unknown)[greys.levels]
    if greys.opacity is not None and mode != "raw":
        walls[greys.opacity < 255] = not unknown_free
    if greys.no_data is not None:
        walls[greys.no_data] = not unknown_free
    return walls, resolution, origin


def _read_settings(file: IO[bytes]) -> "dict[str, Node]":
    """The top-level values as YAML nodes, which keep their places and build no Python objects."""
    try:
        import yaml
    except ImportError as error:
        raise missing_extra("a ROS map", "PyYAML") from error

    data = file.read(MAX_YAML_BYTES + 1)
    if len(data) > MAX_YAML_BYTES:
        raise BoardError(f"the YAML file is too large: the limit is {MAX_YAML_BYTES:,} bytes")
    # ROS's own parser allows tabs between tokens, and PyYAML does not.
    text = decode(data).replace("\t", " ")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_NESTING:
                raise BoardError(f"the YAML nests too deeply: the limit is {MAX_YAML_NESTING}")
        root = yaml.compose(text, yaml.BaseLoader)
    except BoardError:
        raise
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # The last two come of an escape past Unicode.
        position = getattr(error, "problem_mark", None)
        place = f"line {position.line + 1}, column {position.column + 1}: " if position else ""
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise BoardError(f"{place}this is not valid YAML: {printable(problem[:200])}{encoding_advice(text)}") from None
    if not isinstance(root, yaml.MappingNode):
        raise BoardError("this is not a ROS map, which has lines such as 'image: map.pgm'" + encoding_advice(text))
    settings = {}
    for key, value in root.value:
        name = _word(key, "a key")
        if name in settings:
            raise _error(key, f"{show(name)} is given twice")
        if name not in _OPTIONAL and name.strip().lower() in _OPTIONAL:
            raise _error(key, f"write {show(name)} as {name.strip().lower()!r}")
        settings[name] = value
    return settings


def _read_image(node: "Node", yaml_path: Path) -> Greys:
    name = _word(node, "image")
    path = next(filter(os.path.isfile, _image_paths(name, yaml_path)), None)  # Opening a pipe could wait for ever.
    if path is None:
        missing = printable(str(yaml_path.parent / name))
        raise _error(node, f"cannot read the image {missing}: there is no such file{encoding_advice(name)}")
    try:
        with naming(path):
            return read_greys(read_file(path), read_sidecars(path))
    except OSError as error:
        reason = error.strerror or "it cannot be opened"
        raise _error(node, f"cannot read the image {printable(str(path))}: {reason}") from None


def _image_paths(name: str, yaml_path: Path) -> list[Path]:
    """Where the image may be. A map is often copied from a robot with the path that it had there."""
    folder, given = yaml_path.parent, PureWindowsPath(name)  # It splits at either slash.
    paths = [folder / name]
    with suppress(ValueError):  # A user's name that no system could hold
        paths.append(folder / os.path.expanduser(name))
    if given.stem == yaml_path.stem:  # The saver names the two alike. Any other image here may be another map's.
        paths.append(folder / given.name)
    return paths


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
