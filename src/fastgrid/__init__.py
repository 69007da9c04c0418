"""Fast, exact solvers for grid puzzles and for any rigid piece on any map."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from fastgrid import pieces, reference
    from fastgrid._answers import log_moves, maze_escape, robot_moves, shark_score
    from fastgrid._base.errors import BoardError
    from fastgrid._draw.heat_map import heat_map
    from fastgrid._generate import generate, generate_solved
    from fastgrid._grids.grid import Grid
    from fastgrid._grids.moving import MovingGrid
    from fastgrid._grids.route import Route
    from fastgrid._reading.maps.map_file import Map, read_map
    from fastgrid._reading.maps.scenarios import Scenario, read_scenario
    from fastgrid._solving.batch import batch
    from fastgrid._solving.check import Verdict, check
    from fastgrid._solving.solve import Solution, solve
    from fastgrid._stress import Counterexample, stress
    from fastgrid.pieces import Move, Piece

__all__ = [
    "BoardError",
    "Counterexample",
    "Grid",
    "Map",
    "Move",
    "MovingGrid",
    "Piece",
    "Route",
    "Scenario",
    "Solution",
    "Verdict",
    "batch",
    "check",
    "generate",
    "generate_solved",
    "heat_map",
    "log_moves",
    "maze_escape",
    "pieces",
    "read_map",
    "read_scenario",
    "reference",
    "robot_moves",
    "shark_score",
    "solve",
    "stress",
]

# Names load on first use, so that solving a judge's board never waits for NumPy.
_HOMES = {
    "_answers": ("log_moves", "maze_escape", "robot_moves", "shark_score"),
    "_solving.batch": ("batch",),
    "_base.errors": ("BoardError",),
    "_generate": ("generate", "generate_solved"),
    "_grids.grid": ("Grid",),
    "_draw.heat_map": ("heat_map",),
    "_grids.moving": ("MovingGrid",),
    "_reading.maps.map_file": ("Map", "read_map"),
    "_reading.maps.scenarios": ("Scenario", "read_scenario"),
    "_grids.route": ("Route",),
    "_solving.solve": ("Solution", "solve"),
    "_stress": ("Counterexample", "stress"),
    "_solving.check": ("Verdict", "check"),
    "pieces": ("Move", "Piece"),
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("pieces", "reference"):
            return _import_module(f"{__name__}.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(_import_module(f"{__name__}.{home}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
