"""Arrays whose axes have names, as in xarray and pandas, must agree on which way the map lies."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from fastgrid._base.errors import BoardError


class _Axis(NamedTuple):
    name: Hashable
    position: int  # Counted back from the last axis, so that a map and a stack of maps agree.
    direction: int  # 1 if its coordinates rise, -1 if they fall, and otherwise 0.


def is_xarray(given: object) -> bool:
    return hasattr(type(given), "get_axis_num")


def check_named_axes(arrays: Mapping[str, object]) -> None:
    """Refuse arrays of one map in which an axis of one name lies in two places, or runs in two directions.

    The keys are what a message calls the arrays. A value may also be a dict of arrays, or have no named axes.
    """
    positions: dict[Hashable, tuple[str, int]] = {}
    directions: dict[Hashable, tuple[str, int]] = {}
    for role, array in _flatten(arrays):
        for name, position, direction in _named_axes(array):
            other, expected = positions.setdefault(name, (role, position))
            if position != expected:
                cause = f"{role} and {other} have their axes in different orders, as {name!r} shows"
                raise BoardError(f"{cause}; transpose one of them")
            if direction:
                other, expected = directions.setdefault(name, (role, direction))
                if direction != expected:
                    cause = f"{role} and {other} run in opposite directions along {name!r}"
                    raise BoardError(f"{cause}; reverse that axis in one of them")


def _flatten(arrays: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for role, given in arrays.items():
        if isinstance(given, Mapping):
            yield from ((f"{role}[{key!r}]", array) for key, array in given.items())
        elif isinstance(given, list | tuple) and given and _named_axes(given[0]):
            yield from ((f"{role}[{index}]", array) for index, array in enumerate(given))
        else:
            yield role, given


def _named_axes(array: Any) -> list[_Axis]:  # noqa: ANN401
    indexes: Iterable[tuple[Hashable, Any]]
    if is_xarray(array):
        indexes = [(name, getattr(array, "indexes", {}).get(name)) for name in reversed(array.dims)]
    elif hasattr(type(array), "iloc"):
        indexes = [(index.name, index) for index in reversed(array.axes)]
    else:
        return []
    axes = (_Axis(name, position, _direction(index)) for position, (name, index) in enumerate(indexes))
    return [axis for axis in axes if axis.name is not None]


def _direction(index: Any) -> int:  # noqa: ANN401
    return 0 if index is None else int(index.is_monotonic_increasing) - int(index.is_monotonic_decreasing)
