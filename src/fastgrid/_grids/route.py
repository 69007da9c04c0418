"""A route on a Grid or a MovingGrid."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Protocol

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._base.wording import counted
from fastgrid._draw.drawable import Drawable
from fastgrid._grids.walls import Walls
from fastgrid.pieces import Piece

_SYMBOLS = bytes.maketrans(b"\0\1", b".#")


class Ground(Protocol):
    """What a route needs of the grid that it lies on."""

    _piece: Piece

    def _frame_at(self, time: int) -> int: ...
    def _walls(self, frame: int) -> Walls: ...


class Route(Drawable):
    """One shortest route. It shows itself in a notebook, and `save` writes a picture.

    >>> from fastgrid import Grid
    >>> route = Grid([[0, 1], [0, 0]]).route((0, 0), (1, 1))
    >>> route.moves, route.states
    (['D', 'R'], [(0, 0), (1, 0), (1, 1)])
    """

    moves: list[str]
    """The name of each move."""

    def __init__(self, ground: Ground, start: tuple[int, int, int], moves: list[str], start_time: int = 0) -> None:
        self._ground, self._start, self._start_time = ground, start, start_time
        self._moves = moves  # Kept apart from the list that the caller gets, and may change.
        self.moves = list(moves)

    @cached_property
    def states(self) -> list[tuple[int, ...]]:
        """The start, and the state after each move."""
        return self._walk()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self._moves == other._moves and self._walk() == other._walk()

    def __repr__(self) -> str:
        states = self._walk()  # The caller may have changed the list in `states`.
        return f"<Route of {counted(len(self._moves), 'move')} from {states[0]} to {states[-1]}>"

    def _walk(self) -> list[tuple[int, ...]]:
        effects = _effects(self._ground._piece)
        row, col, pose = self._start
        has_poses = len(effects) > 1
        states: list[tuple[int, ...]] = [(row, col, pose) if has_poses else (row, col)]
        for name in self._moves:
            down, across, pose = effects[pose].get(name) or (0, 0, pose)  # A wait is no move of the piece.
            row += down
            col += across
            states.append((row, col, pose) if has_poses else (row, col))
        return states

    def _scenes(self) -> Iterator[Scene]:
        states = self._walk()
        goal = self._body(*states[-1])
        drawn: dict[int, list[str]] = {}
        for time, (move, state) in enumerate(zip([None, *self._moves], states, strict=True), self._start_time):
            frame = self._ground._frame_at(time)
            if frame not in drawn:
                drawn[frame] = [row.tobytes().translate(_SYMBOLS).decode() for row in self._ground._walls(frame)]
            yield Scene(drawn[frame], self._body(*state), goal=goal, move=move)

    def _body(self, row: int, col: int, pose: int = 0) -> tuple[Cell, ...]:
        return tuple((row + down, col + across) for down, across in self._ground._piece.poses[pose])


@lru_cache(maxsize=32)
def _effects(piece: Piece) -> list[dict[str, tuple[int, int, int]]]:
    """For each pose, the shift and the new pose that each name of a move stands for."""
    effects: list[dict[str, tuple[int, int, int]]] = [{} for _ in piece.poses]
    for move in piece.moves:
        for pose in piece._poses_served(move):
            effects[pose][move.name] = (*move.shift, pose if move.to_pose is None else move.to_pose)
    return effects
