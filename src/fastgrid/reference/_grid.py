"""Any piece among walls that stand still."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from fastgrid._base.types import Cell

if TYPE_CHECKING:
    from fastgrid.pieces import Piece

State = tuple[int, int, int]  # (row, col, pose)
Walls = Sequence[Sequence[object]]  # A true value is a wall.
PoseWalls = Mapping[int, Walls] | None


def fits(walls: Walls, piece: "Piece", state: State, *, pose_walls: PoseWalls = None) -> bool:
    """Whether the state is on the board, and the piece covers no wall and no cell that is barred to its pose."""
    row, col, pose = state
    layers = [walls, pose_walls[pose]] if pose_walls and pose in pose_walls else [walls]
    return _on_board(walls, row, col) and all(_all_free(layer, row, col, piece.poses[pose]) for layer in layers)


def successors(
    walls: Walls, piece: "Piece", state: State, *, pose_walls: PoseWalls = None
) -> Iterator[tuple[str, State]]:
    """The name of each legal move from a state, with the state that it leads to."""
    for name, moved, sweep in attempts(piece, state):
        if allows(walls, piece, state, moved, sweep, pose_walls=pose_walls):
            yield name, moved


def attempts(piece: "Piece", state: State) -> Iterator[tuple[str, State, Iterable[Cell]]]:
    """The name, new state and sweep of each move that serves the state's pose, whatever the walls."""
    row, col, pose = state
    for move in piece.moves:
        if move.from_pose in (None, pose):
            new_pose = pose if move.to_pose is None else move.to_pose
            yield move.name, (row + move.shift[0], col + move.shift[1], new_pose), move.sweep


def allows(
    walls: Walls, piece: "Piece", old: State, new: State, sweep: Iterable[Cell], *, pose_walls: PoseWalls = None
) -> bool:
    """Whether the new state fits, and the cells swept from the old one are free."""
    return fits(walls, piece, new, pose_walls=pose_walls) and _all_free(walls, old[0], old[1], sweep)


def distances(
    walls: Walls, piece: "Piece", sources: Iterable[State], *, pose_walls: PoseWalls = None, reverse: bool = False
) -> dict[State, int]:
    """The fewest moves from any source to each state that can be reached, or under `reverse` from the state to one."""
    neighbours = defaultdict(list)
    for row in range(len(walls)):
        for col in range(len(walls[0])):
            for pose in range(len(piece.poses)):
                state = row, col, pose
                if fits(walls, piece, state, pose_walls=pose_walls):
                    for _, moved in successors(walls, piece, state, pose_walls=pose_walls):
                        neighbours[moved if reverse else state].append(state if reverse else moved)

    moves = {source: 0 for source in sources if fits(walls, piece, source, pose_walls=pose_walls)}
    queue = deque(moves)
    while queue:
        state = queue.popleft()
        for neighbour in neighbours[state]:
            if neighbour not in moves:
                moves[neighbour] = moves[state] + 1
                queue.append(neighbour)
    return moves


def _on_board(walls: Walls, row: int, col: int) -> bool:
    return 0 <= row < len(walls) and 0 <= col < len(walls[0])


def _all_free(walls: Walls, row: int, col: int, offsets: Iterable[Cell]) -> bool:
    return all(
        _on_board(walls, row + down, col + right) and not walls[row + down][col + right] for down, right in offsets
    )
