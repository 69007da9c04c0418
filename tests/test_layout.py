"""Imports run one way: each part of the package imports only from the floors below its own."""

import re
from importlib.util import resolve_name
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"
FLOORS = [
    *(
        "__main__",
        "_cli",
        "_stress",
        "_generate",
        "_solving",
        "_puzzles",
        "_grids",
        "_answers",
        "reference",
        "_parallel",
    ),
    *(f"_core.{folder}" for folder in ("puzzles", "maps", "search", "piece", "input", "simd", "base")),
    *("_rules", "_reading", "_draw", "pieces", "_base"),
]


def floor_of(module):
    return next((place for place, name in enumerate(FLOORS) if f"{module}.".startswith(f"fastgrid.{name}.")), None)


def imports_in(path):
    package = ".".join(path.parent.relative_to(SOURCE).parts)
    for module, name in re.findall(r"^ *from (\S+) c?import (\w*)", path.read_text("utf-8"), re.MULTILINE):
        yield f"{resolve_name(module, package)}.{name}"


def test_no_module_imports_from_a_floor_above():
    upward, count = [], 0
    for path in SOURCE.glob("fastgrid/**/*.p[xy]*"):
        own = floor_of(".".join(path.relative_to(SOURCE).with_suffix("").parts))
        for imported in imports_in(path) if path.suffix != ".pyc" and own is not None else ():
            count += 1
            if floor_of(imported) is not None and floor_of(imported) < own:
                upward.append((path.name, imported))
    assert count > 500
    assert upward == []


def test_every_part_has_a_floor():
    parts = {path.name.partition(".")[0] for path in (SOURCE / "fastgrid").iterdir()}
    assert parts - {"__init__", "__pycache__", "py"} == {name.partition(".")[0] for name in FLOORS}
