"""Any piece among walls that stand still."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import inf
from typing import TYPE_CHECKING

from fastgrid._base.types import Cell

if TYPE_CHECKING:
    from fastgrid.pieces import Piece

State = tuple[int, int, int]  # (row, col, pose)
Walls = Sequence[Sequence[object]]  # A true value is a wall.
PoseWalls = Mapping[int, Walls] | None
MoveWalls = Mapping[str, Walls] | None
Factors = Sequence[Sequence[float]]  # Of Python's own numbers, which never wrap round.
Costs = Factors | Mapping[str, Factors] | None


def fits(walls: Walls, piece: "Piece", state: State, *, pose_walls: PoseWalls = None, costs: Costs = None) -> bool:
    """Whether the state is on the board, and the piece covers no wall and no cell that is barred to its pose."""
    row, col, pose = state
    cells = piece.poses[pose]
    if pose_walls and pose in pose_walls and not _all_free(pose_walls[pose], row, col, cells):
        return False
    return _on_board(walls, row, col) and _all_free(walls, row, col, cells, costs)


def successors(
    walls: Walls,
    piece: "Piece",
    state: State,
    *,
    pose_walls: PoseWalls = None,
    move_walls: MoveWalls = None,
    costs: Costs = None,
    charge: str = "end",
) -> Iterator[tuple[str, State]]:
    """The name of each legal move from a state, with the state that it leads to."""
    for name, moved, sweep in attempts(piece, state):
        if allows(walls, piece, state, moved, sweep, pose_walls=pose_walls, costs=costs):
            row, col, _ = moved
            barred = move_walls and name in move_walls and move_walls[name][row][col]
            if not barred and move_cost(piece, state, name, costs=costs, charge=charge) < inf:
                yield name, moved


def move_cost(piece: "Piece", state: State, name: str, *, costs: Costs = None, charge: str = "end") -> float:
    """What the legal move called `name` costs from a state: its own cost, times the mean of the cells that it pays."""
    row, col, pose = state
    move = next(move for move in piece.moves if move.name == name and move.from_pose in (None, pose))
    down, right = move.shift
    paid = [(0, 0) if charge == "mean" else move.shift, move.shift]
    # An array under a name that has just one shift is that step's own price.
    is_own_price = isinstance(costs, Mapping) and len({move.shift for move in piece.moves if move.name == name}) == 1
    if move._pays_for_crossing and not is_own_price:
        paid += [(down // 2, right // 2), (down - down // 2, right - right // 2)]
    factors = [_factor(costs, name, row + rows, col + cols) for rows, cols in paid]
    factor = factors[0] if len(set(paid)) == 1 else sum(factors) / len(factors)
    return inf if factor == inf else move.cost * factor


def attempts(piece: "Piece", state: State) -> Iterator[tuple[str, State, Iterable[Cell]]]:
    """The name, new state and sweep of each move that serves the state's pose, whatever the walls."""
    row, col, pose = state
    for move in piece.moves:
        if move.from_pose in (None, pose):
            new_pose = pose if move.to_pose is None else move.to_pose
            yield move.name, (row + move.shift[0], col + move.shift[1], new_pose), move.sweep


def allows(
    walls: Walls,
    piece: "Piece",
    old: State,
    new: State,
    sweep: Iterable[Cell],
    *,
    pose_walls: PoseWalls = None,
    costs: Costs = None,
) -> bool:
    """Whether the new state fits, and the cells swept from the old one are free."""
    return fits(walls, piece, new, pose_walls=pose_walls, costs=costs) and _all_free(walls, *old[:2], sweep, costs)


def distances(
    walls: Walls,
    piece: "Piece",
    sources: Iterable[State],
    *,
    pose_walls: PoseWalls = None,
    move_walls: MoveWalls = None,
    costs: Costs = None,
    charge: str = "end",
    reverse: bool = False,
    initial: Iterable[float] | None = None,
    limit: float | None = None,
) -> dict[State, float]:
    """The least cost from any source to each state that can be reached, or under `reverse` from the state to one.

    `initial` has a head cost for each source. A state that costs more than `limit` is left out.
    """
    neighbours = defaultdict(list)
    for row in range(len(walls)):
        for col in range(len(walls[0])):
            for pose in range(len(piece.poses)):
                state = row, col, pose
                if not fits(walls, piece, state, pose_walls=pose_walls, costs=costs):
                    continue
                legal = successors(
                    walls, piece, state, pose_walls=pose_walls, move_walls=move_walls, costs=costs, charge=charge
                )
                for name, moved in legal:
                    cost = move_cost(piece, state, name, costs=costs, charge=charge)
                    neighbours[moved if reverse else state].append((cost, state if reverse else moved))

    heads = ((0, source) for source in sources) if initial is None else zip(initial, sources, strict=True)
    queue = [(head, source) for head, source in heads if fits(walls, piece, source, pose_walls=pose_walls, costs=costs)]
    heapify(queue)
    least: dict[State, float] = {}
    while queue:
        total, state = heappop(queue)
        if state not in least and (limit is None or total <= limit):
            least[state] = total
            for cost, neighbour in neighbours[state]:
                heappush(queue, (total + cost, neighbour))
    return least


def _factor(costs: Costs, name: str, row: int, col: int) -> float:
    array = costs.get(name) if isinstance(costs, Mapping) else costs
    return 1 if array is None else array[row][col]


def _on_board(walls: Walls, row: int, col: int) -> bool:
    return 0 <= row < len(walls) and 0 <= col < len(walls[0])


def _all_free(walls: Walls, row: int, col: int, offsets: Iterable[Cell], costs: Costs = None) -> bool:
    return all(_is_free(walls, row + down, col + right, costs) for down, right in offsets)


def _is_free(walls: Walls, row: int, col: int, costs: Costs) -> bool:
    if not _on_board(walls, row, col) or walls[row][col]:
        return False
    # Infinity in the one array for all moves is a wall.
    return costs is None or isinstance(costs, Mapping) or costs[row][col] != inf
