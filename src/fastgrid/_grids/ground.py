"""A map whose walls stand still, with its costs: what a Grid searches, and what its results look back at."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial, reduce
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastgrid._base.arrays import map_shared
from fastgrid._base.errors import BoardError
from fastgrid._base.named_axes import check_named_axes
from fastgrid._core.maps.planes import Planes
from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.piece.lowering import Barred
from fastgrid._core.piece.tables import MoveTables, Prices, StepCosts
from fastgrid._grids import prices as pricing
from fastgrid._grids.masks import number_masks, read_move_walls, read_pose_walls
from fastgrid._grids.prepared import count_poses, move_tables
from fastgrid._grids.snapshots import Builder, Updatable
from fastgrid._grids.walls import Walls, pack_walls, read_walls, unpack_walls
from fastgrid.pieces import Piece

WHOLE_BOUND = 1 << 62
FLOAT_BOUND = 1e308


@lru_cache(maxsize=32)
def _own_costs(tables: MoveTables, has_pose_walls: bool) -> StepCosts:
    return StepCosts(tables, None, tables.has_whole_weights or tables.has_unit_weights, False, 0, has_pose_walls)


def read_charge(charge: str) -> bool:
    """Return whether a step pays the mean of its two ends."""
    if type(charge) is not str or charge not in ("end", "mean"):
        raise BoardError(f'charge must be "end" or "mean", not {charge!r:.40}')
    return charge == "mean"


class Ground(Updatable):
    """It takes the arguments of a Grid. `costs` may also be prices that it is to take over."""

    frames = 1
    costs: StepCosts | None = None  # None if every move costs 1.
    priced: Sequence[tuple[pricing.Names, Prices]] = ()  # Each array of prices, with the moves that it is for.
    prices: Prices | None = None  # The array that serves all moves, if there is one.
    precision = 0.0  # How far a cost may be from what was meant, as a fraction of it, for want of digits.
    _pose_masks: Mapping[int, int] = MappingProxyType({})  # Both give the number of a mask.
    _move_masks: Mapping[str, int] = MappingProxyType({})

    def __init__(
        self,
        walls: ArrayLike | None,
        piece: Piece,
        pose_walls: Mapping[int, ArrayLike] | None,
        move_walls: Mapping[str, ArrayLike] | None,
        costs: ArrayLike | Mapping[str, ArrayLike] | pricing.Taken | None,
        charge: str,
    ) -> None:
        has_masks = pose_walls is not None or move_walls is not None
        if type(costs) is np.ndarray and walls is None and not has_masks and self._prepare_small(costs, piece, charge):
            return
        self.piece = piece
        self.poses = count_poses(piece)
        self.charge = charge
        mean = read_charge(charge)
        if has_masks or not (costs is None or type(costs) is np.ndarray):
            check_named_axes({"walls": walls, "costs": costs, "pose_walls": pose_walls, "move_walls": move_walls})

        frames = None
        shape = None
        if walls is not None:
            frames = read_walls(walls, "walls", axes=2, poses=self.poses)
            shape = frames.shape[1:]
        given: list[pricing.Stored] = []
        if isinstance(costs, pricing.Taken):
            given = costs.stored
        elif costs is not None:
            given = pricing.read_arrays(costs, piece, shape)
        if shape is None and not given:
            raise BoardError("a Grid needs walls or an array of costs, to give its shape")
        self.height, self.width = shape or given[0][1].shape

        masks: list[Walls] = []
        barred: Barred = ()
        if has_masks:
            masks, barred = self._read_masks(pose_walls, move_walls)
        self.tables = move_tables(piece, True, None, barred)
        self.own_costs = _own_costs(self.tables, bool(self._pose_masks))
        if given:
            stored, self.precision = (
                costs if isinstance(costs, pricing.Taken) else pricing.store(given, self.tables, mean)
            )
            self._pack_with_prices(frames, masks, stored, mean)
        else:
            self._pack(frames, masks, self._pose_masks, [], False)
            if not self.tables.has_unit_weights:
                self.costs = self.own_costs
        if self.costs is not None:
            self.refuse_overflow(self.costs)
        self.map = PreparedMap(self.planes, self.own_costs, self.costs)

    def _prepare_small(self, costs: NDArray[Any], piece: Piece, charge: str) -> bool:
        """Take a short cut for a small map of costs, on which the checks would take longer than a search.

        Returns False if it is any other, or if anything is amiss.
        """
        if not (
            costs.ndim == 2 and 0 < costs.size <= pricing.FEW_CELLS and type(piece) is Piece and type(charge) is str
        ):
            return False
        model = _model_for(piece, charge, costs.dtype)
        if model is None:
            return False
        self.piece = piece
        self.poses, self.charge, self.tables, self.own_costs, self.precision, dtype, whole = model
        self.height, self.width = height, width = costs.shape
        self.prices = prices = Prices(pricing.copy(costs, dtype))
        self.priced = [(None, prices)]
        try:
            self.planes = Planes(self.tables, (1, height, width), None, [], None, False, [prices], True)
        except (OverflowError, ValueError):
            return False
        self.costs = StepCosts(self.tables, prices, whole, charge == "mean", width, False)
        self.refuse_overflow(self.costs)
        self.map = PreparedMap(self.planes, self.own_costs, self.costs)
        return True

    def _read_masks(
        self, pose_walls: Mapping[int, ArrayLike] | None, move_walls: Mapping[str, ArrayLike] | None
    ) -> tuple[list[Walls], Barred]:
        shape = (1, self.height, self.width)
        by_pose = {} if pose_walls is None else read_pose_walls(pose_walls, shape, self.poses)
        by_move = {} if move_walls is None else read_move_walls(move_walls, shape, self.piece)
        masks, self._move_masks, self._pose_masks = number_masks(by_move, by_pose)
        numbers = enumerate(self._move_masks.get(move.name) for move in self.piece.moves)
        return masks, tuple((index, number) for index, number in numbers if number is not None)

    def _pack_with_prices(
        self, frames: Walls | None, masks: list[Walls], stored: list[pricing.Stored], mean: bool
    ) -> None:
        self.priced = priced = []
        all_prices = []
        for names, cells in stored:
            prices = Prices(cells)
            priced.append((names, prices))
            all_prices.append(prices)
            if names is None:
                self.prices = prices
        try:
            self._pack(frames, masks, self._pose_masks, all_prices, self.prices is not None)
        except BoardError:
            raise
        except ValueError:
            raise pricing.refusal(stored, None if self.tables.lands_on_walls else frames) from None
        self.costs = self.step_costs(cells.dtype.kind != "f" and pricing.keeps_whole(self.tables, mean))

    def step_costs(self, whole: bool) -> StepCosts:
        """Return the costs of the steps on this map, as whole numbers or as floats."""
        prices = self.prices or self._named_prices() or None
        return StepCosts(self.tables, prices, whole, self.charge == "mean", self.width, bool(self._pose_masks))

    def _named_prices(self) -> dict[str, Prices]:
        return {name: prices for names, prices in self.priced for name in names or ()}

    def refuse_overflow(self, costs: StepCosts, head: float = 0) -> None:
        """Raise unless the cost of every best route fits its type. None has as many moves as there are states."""
        states = self.height * self.width * self.poses
        if head + costs.dearest * states < (WHOLE_BOUND if costs.whole else FLOAT_BOUND):
            return
        cause = f"a head cost is {head}" if head > costs.dearest * states else self._dearest_move()
        if costs.whole:
            advice = "sums of whole numbers must stay below 2**62; scale the costs down, or give floats"
        else:
            advice = "sums must stay finite; scale the costs down, or use inf for a wall"
        raise BoardError(f"the costs could overflow: {cause}, on a map of {states:,} states, and {advice}")

    def _dearest_move(self) -> str:
        unread = None if self.tables.lands_on_walls else self.walls(0)
        by_name = dict.fromkeys(self.tables.names, self.prices) if self.prices else self._named_prices()
        dearest = map_shared(lambda prices: pricing.dearest(prices.cells, unread), by_name)
        moves = zip(self.tables.names, self.tables.weights, strict=True)
        name, weight = max(moves, key=lambda move: move[1] * dearest.get(move[0], (1,))[0])
        price, cell = dearest.get(name, (1, None))
        return f"move {name!r:.40} costs {weight * price}" + (f" onto {cell}" if cell else "")

    def cell_costs(self) -> NDArray[Any] | None:
        """Where moves have arrays of their own, a cell shows its highest finite cost."""
        if self.prices is not None:
            return self.prices.cells.copy()
        arrays = [np.nan_to_num(prices.cells, posinf=0).clip(0) for _, prices in self.priced]
        return reduce(np.maximum, arrays) if arrays else None

    def pose_walls(self) -> dict[int, Walls]:
        masks = {number: self.walls(1 + number) for number in set(self._pose_masks.values())}
        return {pose: masks[number] for pose, number in self._pose_masks.items()}

    def builder(self, names: list[pricing.Names] | None = None) -> Builder:
        """`names` says which moves each array of prices is for, if that is not as in this map."""
        if names is None:
            names = [moves for moves, _ in self.priced]
        return partial(_build, self._rules(), names)

    def _rules(self) -> dict[str, Any]:
        """Return all that makes this map, but for its walls and its prices. The masks are packed."""
        numbers = {*self._pose_masks.values(), *self._move_masks.values()}
        masks = {number: pack_walls(self.walls(1 + number)) for number in numbers}
        return {
            "piece": self.piece,
            "pose_walls": {pose: masks[number] for pose, number in self._pose_masks.items()},
            "move_walls": {name: masks[number] for name, number in self._move_masks.items()},
            "charge": self.charge,
            "precision": self.precision,
        }

    def __getstate__(self) -> dict[str, Any]:
        walls, arrays = self.contents()
        costs: Any = None
        if self.prices is not None:
            costs = pricing.as_given(arrays[0])
        elif self.priced:
            given = zip(self.priced, map(pricing.as_given, arrays), strict=True)
            costs = {name: array for (names, _), array in given for name in names or ()}
        return {**self._rules(), "walls": pack_walls(walls[0]), "costs": costs}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Ground.__init__(self, unpack_walls(state["walls"]), costs=state["costs"], **_unpacked(state))
        self.precision = state.get("precision", 0.0)


class _Model(NamedTuple):
    """What all small maps with one piece, one charge and one type of costs have in common."""

    poses: int
    charge: str
    tables: MoveTables
    own_costs: StepCosts
    precision: float
    dtype: type[np.generic]
    whole: bool


@lru_cache(maxsize=32)
def _model_for(piece: Piece, charge: str, dtype: np.dtype[Any]) -> _Model | None:
    if dtype.kind not in "biuf":
        return None
    one = Ground([[0]], piece, None, None, np.zeros((1, 1), dtype), charge)
    assert one.prices is not None
    assert one.costs is not None
    stored_type = one.prices.cells.dtype.type
    return _Model(one.poses, charge, one.tables, one.own_costs, one.precision, stored_type, one.costs.whole)


def _build(rules: dict[str, Any], names: list[pricing.Names], walls: Walls, arrays: list[NDArray[Any]]) -> Ground:
    costs = pricing.Taken(list(zip(names, arrays, strict=True)), rules["precision"])
    return Ground(walls[0], costs=costs, **_unpacked(rules))


def _unpacked(rules: dict[str, Any]) -> dict[str, Any]:
    masks = {role: map_shared(unpack_walls, rules[role]) for role in ("pose_walls", "move_walls")}
    return {"piece": rules["piece"], "charge": rules["charge"], **masks}
