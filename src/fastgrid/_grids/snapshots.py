"""Maps that change by updates, and what they were when a result was found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.lazy import lazy_property
from fastgrid._core.maps.journal import Version
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._grids.prepared import Prepared
from fastgrid._grids.walls import Walls, walls_from_words

# It makes a map from its (T, H, W) walls and its arrays of prices, which it takes over. It can be pickled.
Builder: TypeAlias = Callable[[Walls, list[NDArray[Any]]], Any]
Backdrop = TypeVar("Backdrop")

_WHOLE = -1  # The key of the snapshot from which the others differ.


class Updatable(Prepared):
    """A map that `self.map.patch` may change. Where a method takes a version, None stands for the latest."""

    map: PreparedMap

    def builder(self) -> Builder:
        """Return what would make a map like this one, from other walls and prices."""
        raise NotImplementedError

    def contents(self, version: Version | None = None) -> tuple[Walls, list[NDArray[Any]]]:
        """Return copies of the walls and the prices. A cell is not among the walls just because it is impassable."""
        words, *prices = self._layers(version)
        return walls_from_words(words, self.frames, self.height, self.width), prices

    @contextmanager
    def as_of(self, version: Version | None) -> Iterator[Any]:
        with self.map:
            if not version or version.is_latest:
                yield self
                return
        yield self.builder()(*self.contents(version))

    def snapshot(self, version: Version | None) -> "Snapshot":
        """Return the map of a version in a form to pickle. While one lives, others share all that they can with it."""
        with self.map as latest:
            updates = (version or latest).updates
            snapshot = self._snapshots.get(updates)
            if snapshot is None:
                snapshot = Snapshot(self, self._layers(version), self._snapshots.get(_WHOLE))
                self._snapshots[updates] = snapshot
                if snapshot.base is None:
                    self._snapshots[_WHOLE] = snapshot
        return snapshot

    @lazy_property
    def _snapshots(self) -> WeakValueDictionary[int, "Snapshot"]:
        """A pickler keeps what it has written alive, so the results in one pickle find each other's snapshots here."""
        return WeakValueDictionary()

    def _layers(self, version: Version | None) -> list[NDArray[Any]]:
        with self.map as latest:
            words = np.frombuffer(self.map.walls_at(version or latest), np.uint64)
            return [words, *self.map.prices_at(version or latest)]


def snapshot_of(backdrop: Backdrop, version: Version | None) -> "Backdrop | Snapshot":
    """Return what a result should pickle in place of its map, with None as its version."""
    return backdrop.snapshot(version) if isinstance(backdrop, Updatable) else backdrop


class _Difference(NamedTuple):
    indices: NDArray[np.uint32]
    values: NDArray[Any]


class Snapshot:
    """Stands in for the map of a result that has been pickled. That map is made only when it is needed."""

    def __init__(self, source: Updatable, layers: list[NDArray[Any]], base: "Snapshot | None") -> None:
        self.piece = source.piece
        self.tables = source.tables
        self.frames = source.frames
        self.height = source.height
        self.width = source.width
        self.poses = len(source.piece.poses)
        self.base = base
        self._builder: Builder = source.builder() if base is None else base._builder
        self._layers: list[Any] = layers if base is None else list(map(_difference, layers, base._layers))

    @contextmanager
    def as_of(self, version: object) -> Iterator[Any]:
        if self.base is None:
            words, *prices = (layer.copy() for layer in self._layers)
        else:
            words, *prices = map(_restored, self._layers, self.base._layers)
        yield self._builder(walls_from_words(words, self.frames, self.height, self.width), prices)


def _difference(layer: NDArray[Any], base: NDArray[Any]) -> NDArray[Any] | _Difference:
    """Return the entries in which a layer differs from another, or the layer itself if that is smaller."""
    bits = f"u{layer.itemsize}"  # A NaN under a wall does not equal itself.
    differs = layer.view(bits) != base.view(bits)
    if np.count_nonzero(differs) * (4 + layer.itemsize) >= layer.nbytes:
        return layer
    return _Difference(np.flatnonzero(differs).astype(np.uint32), layer[differs])


def _restored(layer: NDArray[Any] | _Difference, base: NDArray[Any]) -> NDArray[Any]:
    if not isinstance(layer, _Difference):
        return layer.copy()
    restored = base.copy()
    restored.flat[layer.indices] = layer.values
    return restored
