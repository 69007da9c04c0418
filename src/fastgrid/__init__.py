"""Fast, exact solvers for grid puzzles and for any rigid piece on any map."""

from importlib import import_module as _import_module

__version__ = "0.3.0"

# Names load on first use, so that solving a judge's board never waits for NumPy.
_MODULES = ("pieces", "reference")
_NAMES_BY_MODULE = {
    "_answers": ("log_moves", "maze_escape", "robot_moves", "shark_score"),
    "_base.errors": ("BoardError",),
    "_core.base.call": ("VECTOR_BITS",),
    "_draw.heat_map": ("heat_map",),
    "_generate": ("generate", "generate_solved"),
    "_grids.field": ("Field",),
    "_grids.grid": ("Grid",),
    "_grids.moving": ("MovingGrid",),
    "_grids.route": ("Route",),
    "_grids.stacks": ("field_many",),
    "_reading.maps.costs": ("read_costs",),
    "_reading.maps.map_file": ("Map", "read_map"),
    "_reading.maps.scenarios": ("Scenario", "read_scenario"),
    "_solving.batch": ("batch",),
    "_solving.check": ("Verdict", "check"),
    "_solving.play": ("Position", "play"),
    "_solving.solve": ("Solution", "solve"),
    "_stress.counterexample": ("Counterexample",),
    "_stress.search": ("stress",),
    "pieces": ("Move", "Piece"),
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

__all__ = sorted([*_MODULES, *_HOMES])


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return _import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
