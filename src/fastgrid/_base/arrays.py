"""Helpers for the NumPy arrays that callers bring."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_CELLS
from fastgrid._base.named_axes import is_xarray

Key = TypeVar("Key")
Converted = TypeVar("Converted")

_ITEMS_AT_A_TIME = 1 << 20
_MOST_AXES = 4
_PLAIN = (bool, int, float)
_WHOLE = (int, np.integer, np.bool_)
_REAL = (*_WHOLE, float, np.floating)
_NO_DATA_ATTRIBUTES = ("_FillValue", "missing_value", "fill_value", "nodata")  # Those that rioxarray obeys.


def is_masked(given: object) -> bool:
    """Whether any value is masked. Only a subclass can be, and so other input never waits for numpy.ma to load."""
    return type(given) is not np.ndarray and isinstance(given, np.ndarray) and bool(np.ma.is_masked(given))


def as_plain_array(given: Any, axes: int = _MOST_AXES) -> NDArray[Any]:  # noqa: ANN401
    """Like `np.asarray`, but it drops no mask and rounds no whole number. Ragged rows raise ValueError.

    The result is a masked array only if a value is missing. Integers that no one type holds stay objects.
    """
    if axes and _is_nested(type(given)):
        array = _from_sequence(given, axes)
    elif is_xarray(given):
        array = _decode(as_plain_array(given.data), given.attrs, is_as_opened=bool(getattr(given, "encoding", None)))
    else:  # Dask's own conversion drops the mask.
        array = np.asanyarray(given.compute() if hasattr(given, "__dask_graph__") else given)
        if array.dtype.kind == "f" and _is_changed_by_pandas(given):
            array = given.to_numpy(object)
    if array.dtype.kind == "O" and array.size <= MAX_CELLS:
        array = _from_objects(array)
    return array if is_masked(array) else np.asarray(array)


def _decode(stored: NDArray[Any], attributes: Mapping[str, Any], *, is_as_opened: bool) -> NDArray[Any]:
    """Apply the no-data and the scale that are still among an xarray's attributes. xarray takes NaN for a mask.

    `xarray.decode_cf` would turn whole numbers into floats.
    """
    if stored.dtype.kind not in "iuf":  # The result of a comparison keeps attributes that no longer describe it.
        return stored
    numbers = np.asarray(stored)
    no_data = np.isnan(numbers)
    for name in _NO_DATA_ATTRIBUTES:
        for mark in _attribute(attributes, name):
            no_data |= find_no_data(numbers, mark)
    if numbers.dtype.kind == "i" and str(attributes.get("_Unsigned")).lower() == "true":
        stored = stored.astype(f"u{numbers.itemsize}")
    (scale,), (offset,) = _attribute(attributes, "scale_factor") or [1], _attribute(attributes, "add_offset") or [0]
    # Arithmetic keeps an xarray's attributes, and drops only the `encoding` that says how its file was read.
    if (scale, offset) != (1, 0) and numbers.dtype.kind == "f" and not is_as_opened:
        cause = "the array has a scale_factor or add_offset, but its floats may be scaled already"
        raise BoardError(f"{cause}; pass array.values if they are, or else open the file with mask_and_scale=True")
    values = scaled(stored, scale, offset)
    return np.ma.masked_where(no_data, values, copy=True) if no_data.any() else values


def _attribute(attributes: Mapping[str, Any], name: str) -> list[float]:
    """An attribute's numbers. It may hold none, one or several, and some files give them as text."""
    given = attributes.get(name)
    values = [] if given is None else np.ravel(given).tolist()
    try:
        return [value if isinstance(value, int) else float(value) for value in values]
    except (TypeError, ValueError):
        raise BoardError(f"the array's attribute {name} must be a number, not {given!r:.40}") from None


def find_no_data(values: NDArray[Any], mark: float | None) -> NDArray[np.bool_]:
    """Where a raster holds NaN, or its own mark for no data."""
    if values.dtype.kind != "f":
        return np.zeros(values.shape, bool) if mark is None else np.asarray(values == mark)
    missing: NDArray[np.bool_] = np.isnan(values)
    if mark is not None:
        with np.errstate(all="ignore"):
            missing |= values == values.dtype.type(mark)
            # The mark or the cells may have been through 32 bits. Each tool rounds the end of that range its own way.
            if mark % 1 or abs(mark) > 1e16:
                missing |= abs(values / np.float64(mark) - 1) < (1e-5 if abs(mark) > 1e38 else 1e-7)
    return missing


def scaled(values: NDArray[Any], scale: float, offset: float) -> NDArray[Any]:
    """A raster's stored numbers, times its scale and plus its offset. They keep their type if that changes nothing."""
    if (scale, offset) == (1, 0):
        return values
    with np.errstate(all="ignore"):
        return values.astype(np.float64) * scale + offset


def _is_nested(kind: type) -> bool:
    return issubclass(kind, Sequence) and not issubclass(kind, str | bytes | memoryview)


def _is_changed_by_pandas(given: Any) -> bool:  # noqa: ANN401
    """pandas makes floats of a column that holds `NA`, and of a table that mixes signed and unsigned columns."""
    if hasattr(given, "iloc") and given.ndim == 2:
        return _are_whole(given.dtypes)
    return _is_na(type(getattr(getattr(given, "dtype", None), "na_value", None)))


def _is_na(kind: type) -> bool:
    return kind.__name__ == "NAType"


def _are_whole(dtypes: Any) -> bool:  # noqa: ANN401
    return all(dtype.kind in "biu" for dtype in dtypes)


def _from_sequence(items: Sequence[Any], axes: int) -> NDArray[Any]:
    kinds = _innermost_types(items, axes)
    if kinds == {int} and set(map(type, items)) == {list} and len(set(map(len, items))) == 1:
        with suppress(TypeError, ValueError):  # Most maps are rows of small numbers, which `bytes` reads far sooner.
            small = np.frombuffer(b"".join(map(bytes, items)), np.uint8).reshape(len(items), -1)
            return small.astype(bool if type(items[0][0]) is bool and small.max() < 2 else np.int64)
    if not any(hasattr(kind, "__array__") and not issubclass(kind, np.generic) for kind in kinds):
        array = np.asarray(items)
        is_rounded = array.dtype.kind == "f" and array.size and all(issubclass(kind, _WHOLE) for kind in kinds)
        return np.array(items, object) if is_rounded else array
    parts = [as_plain_array(item, axes - 1) for item in items]
    masks = [np.ma.getmaskarray(part) for part in parts] if any(map(is_masked, parts)) else None
    if masks:  # A part with no value has no say in the type: `np.ma.masked` itself is a float.
        parts = [mask if mask.all() else np.asarray(part) for part, mask in zip(parts, masks, strict=True)]
    array = np.asarray(parts)
    if array.dtype.kind == "f" and _are_whole(part.dtype for part in parts):
        array = np.array([part.tolist() for part in parts], object)
    return np.ma.array(array, mask=np.asarray(masks)) if masks else array


def _innermost_types(items: Sequence[Any], axes: int) -> set[type]:
    """The types inside nested lists, found without a loop in Python."""
    kinds: set[type] = set()
    for depth in range(axes):
        # Summing is far quicker than asking for each type, and only Python's own numbers add up to one of those.
        if type(next(_items_at(items, depth), None)) in _PLAIN:
            with suppress(TypeError, ValueError, ArithmeticError), np.errstate(all="ignore"):
                if (kind := type(sum(_items_at(items, depth)))) in _PLAIN:
                    return {kind}
        kinds = set(map(type, _items_at(items, depth)))
        if not all(map(_is_nested, kinds)):
            break
    return kinds


def _items_at(items: Sequence[Any], depth: int) -> Iterator[Any]:
    return chain.from_iterable(_items_at(items, depth - 1)) if depth else iter(items)


def _from_objects(objects: NDArray[Any]) -> NDArray[Any]:
    """An array of numbers, if that is all that the objects are. The `NA` of pandas is masked."""
    values = np.asarray(objects)
    kinds = set(map(type, values.flat))
    absent = set(filter(_is_na, kinds))
    if not all(issubclass(kind, _REAL) for kind in kinds - absent):
        return objects
    if absent or is_masked(objects):
        mask = np.ma.getmaskarray(objects) | np.reshape([type(item) in absent for item in values.flat], values.shape)
        return np.ma.array(_from_objects(np.where(mask, False, values)), mask=mask)
    dtypes: list[type] = [np.int64, np.uint64] if all(issubclass(kind, _WHOLE) for kind in kinds) else [np.float64]
    for dtype in [np.bool_] if kinds <= {bool, np.bool_} else dtypes:
        with suppress(OverflowError):
            if dtype is not np.uint64 or values.min() >= 0:
                return values.astype(dtype)
    return objects


def bands(count: int, size: int) -> Iterator[slice]:
    """Cut `count` rows of `size` items into short runs, because Ctrl-C cannot stop NumPy within one call."""
    step = max(1, _ITEMS_AT_A_TIME // size)
    for first in range(0, count, step):
        yield slice(first, first + step)


def filled(shape: tuple[int, ...], value: float, dtype: type[np.generic]) -> NDArray[Any]:
    array = np.empty(shape, dtype)
    for items in bands(array.size, 1):
        array.reshape(-1)[items] = value
    return array


def map_shared(convert: Callable[[Any], Converted], values: Mapping[Key, Any]) -> dict[Key, Converted]:
    """Convert each value once, so that keys that share an array go on sharing one."""
    distinct = {id(value): value for value in values.values()}
    converted = {identity: convert(value) for identity, value in distinct.items()}
    return {key: converted[id(value)] for key, value in values.items()}
