"""A route on a Grid or a MovingGrid."""

from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

from fastgrid._drawable import Drawable
from fastgrid._scene import Scene
from fastgrid._types import Cell
from fastgrid._walls import Walls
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

    def __init__(self, ground: Ground, start: tuple[int, int, int], moves: list[str], start_time: int = 0) -> None:
        self._ground, self._start, self._moves, self._start_time = ground, start, moves, start_time

    @cached_property
    def moves(self) -> list[str]:
        """The name of each move."""
        return self._moves.copy()

    @cached_property
    def states(self) -> list[tuple[int, ...]]:
        """The start, and the state after each move."""
        if len(self._ground._piece.poses) == 1:
            return [(row, col) for row, col, _ in self._walk()]
        return list(self._walk())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (self._moves, self.states) == (other._moves, other.states)

    def __repr__(self) -> str:
        return f"<Route of {len(self._moves)} moves from {self.states[0]} to {self.states[-1]}>"

    def _walk(self) -> Iterator[tuple[int, int, int]]:
        piece = self._ground._piece
        effects = {
            (move.name, pose): (*move.shift, pose if move.to_pose is None else move.to_pose)
            for move in piece.moves
            for pose in piece._poses_served(move)
        }
        row, col, pose = self._start
        yield self._start
        for name in self._moves:
            down, across, pose = effects.get((name, pose)) or (0, 0, pose)  # A wait is no move of the piece.
            row += down
            col += across
            yield row, col, pose

    def _scenes(self) -> Iterator[Scene]:
        states = list(self._walk())
        goal = self._body(*states[-1])
        drawn: dict[int, list[str]] = {}
        for time, (move, state) in enumerate(zip([None, *self._moves], states, strict=True), self._start_time):
            frame = self._ground._frame_at(time)
            if frame not in drawn:
                drawn[frame] = [row.tobytes().translate(_SYMBOLS).decode() for row in self._ground._walls(frame)]
            yield Scene(drawn[frame], self._body(*state), goal=goal, move=move)

    def _body(self, row: int, col: int, pose: int) -> tuple[Cell, ...]:
        return tuple((row + down, col + across) for down, across in self._ground._piece.poses[pose])
