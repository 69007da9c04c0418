"""Pieces are data: the cells of each pose, and the moves between poses.

>>> from fastgrid import Grid, Move, Piece
>>> jumps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
>>> knight = Piece(poses=[[(0, 0)]], moves=[Move(f"{a:+}{b:+}", shift=(a, b)) for a, b in jumps])
>>> Grid([[0] * 8] * 8, knight).distance((0, 0), (7, 7))
6
"""

import operator as _operator
from collections.abc import Iterable as _Iterable
from collections.abc import Sequence as _Sequence
from functools import lru_cache as _lru_cache

from fastgrid._base import errors as _errors
from fastgrid._base import limits as _limits
from fastgrid._base import types as _types

__all__ = ["KING", "POINT", "ROBOT", "Move", "Piece", "log", "rectangle"]


def _whole(value: int, what: str, least: int, most: int) -> int:
    try:
        number = _operator.index(value)
    except TypeError:
        raise _errors.BoardError(f"{what} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise _errors.BoardError(f"{what} must be from {least} to {most}, not {number}")
    return number


def _offset(pair: _Sequence[int], what: str) -> _types.Cell:
    try:
        if isinstance(pair, set | frozenset | dict):  # These have no first and second.
            raise TypeError
        row, col = pair
    except (TypeError, ValueError):
        raise _errors.BoardError(f"{what} must be a (row, col) pair, not {pair!r}") from None
    reach = _limits.MAX_OFFSET
    if type(row) is type(col) is int and abs(row) <= reach and abs(col) <= reach:
        return row, col
    return _whole(row, f"the row of {what}", -reach, reach), _whole(col, f"the column of {what}", -reach, reach)


def _pose(pose: int | None, what: str) -> int | None:
    return None if pose is None else _whole(pose, what, 0, _limits.MAX_POSES - 1)


def _iterable(items: object, what: str) -> None:
    if not isinstance(items, _Iterable) or isinstance(items, str):
        raise _errors.BoardError(f"{what} must be a list, not {items!r}")


def _cells(cells: _Iterable[_Sequence[int]], what: str) -> tuple[_types.Cell, ...]:
    _iterable(cells, what)
    return tuple(sorted({_offset(cell, f"a cell of {what}") for cell in cells}))


class _Value:
    """What a frozen dataclass gives. Importing dataclasses would add a sixth to the time of `fastgrid solve`."""

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; make a new one")

    __delattr__ = __setattr__


class Move(_Value):
    """One way for a piece to move, at a cost of 1. It goes one way only: the way back is another move.

    `shift` is added to the state's (row, col). The move starts from `from_pose` (by default, from each pose) and ends
    in `to_pose` (by default, in the pose that it started from). The new state must fit, and the cells in `sweep`,
    relative to the old (row, col), must be free.

    >>> Move("R", shift=(0, 1))
    Move(name='R', shift=(0, 1), from_pose=None, to_pose=None, sweep=())
    """

    name: str
    shift: _types.Cell
    from_pose: int | None
    to_pose: int | None
    sweep: tuple[_types.Cell, ...]

    def __init__(
        self,
        name: str,
        *,
        shift: _Sequence[int] = (0, 0),
        from_pose: int | None = None,
        to_pose: int | None = None,
        sweep: _Iterable[_Sequence[int]] = (),
    ) -> None:
        if not isinstance(name, str) or not name:
            raise _errors.BoardError(f"a move's name must be text that is not empty, not {name!r}")
        vars(self).update(
            name=name,
            shift=_offset(shift, f"the shift of {name!r}"),
            from_pose=_pose(from_pose, f"from_pose of {name!r}"),
            to_pose=_pose(to_pose, f"to_pose of {name!r}"),
            sweep=_cells(sweep, f"the sweep of {name!r}"),
        )


class Piece(_Value):
    """A rigid body. Each pose lists the cells that it covers, relative to the state's (row, col).

    A piece is immutable, hashable and picklable. A malformed one raises `BoardError` when it is made.

    >>> domino = Piece(poses=[[(0, 0), (0, 1)]], moves=[Move("D", shift=(1, 0))])
    >>> domino.poses
    (((0, 0), (0, 1)),)
    """

    poses: tuple[tuple[_types.Cell, ...], ...]
    moves: tuple[Move, ...]

    def __init__(self, poses: _Iterable[_Iterable[_Sequence[int]]], moves: _Iterable[Move]) -> None:
        _iterable(poses, "poses")
        _iterable(moves, "moves")
        vars(self).update(poses=tuple(_cells(cells, f"pose {i}") for i, cells in enumerate(poses)), moves=tuple(moves))
        _whole(len(self.poses), "the number of poses", 1, _limits.MAX_POSES)
        if not all(self.poses):
            raise _errors.BoardError(f"pose {self.poses.index(())} covers no cell")
        named: set[tuple[str, int]] = set()
        for move in self.moves:
            if not isinstance(move, Move):
                raise _errors.BoardError(f"each move must be a Move, not {move!r}")
            for pose in (move.from_pose, move.to_pose):
                _whole(pose or 0, f"a pose of move {move.name!r}", 0, len(self.poses) - 1)
            for pose in self._poses_served(move):
                if (move.name, pose) in named:
                    raise _errors.BoardError(f"pose {pose} has two moves named {move.name!r}")
                named.add((move.name, pose))
        _whole(len(named), "the number of moves, counted for each pose that they serve,", 0, _limits.MAX_MOVES)

    def __hash__(self) -> int:
        # Each new Grid looks its piece up, and hashing every move would take longer than preparing a small map.
        return hash((self.poses, len(self.moves)))

    def _poses_served(self, move: Move) -> _Sequence[int]:
        return range(len(self.poses)) if move.from_pose is None else (move.from_pose,)


def _box(top: int, left: int, height: int, width: int) -> list[_types.Cell]:
    return [(top + row, left + col) for row in range(height) for col in range(width)]


_SLIDES = (Move("U", shift=(-1, 0)), Move("D", shift=(1, 0)), Move("L", shift=(0, -1)), Move("R", shift=(0, 1)))
_DIAGONALS = (
    Move("UL", shift=(-1, -1)),
    Move("UR", shift=(-1, 1)),
    Move("DL", shift=(1, -1)),
    Move("DR", shift=(1, 1)),
)
# A pivot is named for the end that stays and the side that the other end swings to.
_PIVOTS = (
    Move("PLU", shift=(-1, 0), from_pose=0, to_pose=1, sweep=_box(-1, 0, 2, 2)),
    Move("PLD", shift=(0, 0), from_pose=0, to_pose=1, sweep=_box(0, 0, 2, 2)),
    Move("PRU", shift=(-1, 1), from_pose=0, to_pose=1, sweep=_box(-1, 0, 2, 2)),
    Move("PRD", shift=(0, 1), from_pose=0, to_pose=1, sweep=_box(0, 0, 2, 2)),
    Move("PUL", shift=(0, -1), from_pose=1, to_pose=0, sweep=_box(0, -1, 2, 2)),
    Move("PUR", shift=(0, 0), from_pose=1, to_pose=0, sweep=_box(0, 0, 2, 2)),
    Move("PDL", shift=(1, -1), from_pose=1, to_pose=0, sweep=_box(0, -1, 2, 2)),
    Move("PDR", shift=(1, 0), from_pose=1, to_pose=0, sweep=_box(0, 0, 2, 2)),
)

POINT = Piece([[(0, 0)]], _SLIDES)
"""One cell that steps up, down, left or right."""

KING = Piece([[(0, 0)]], _SLIDES + _DIAGONALS)
"""One cell that also steps diagonally, even between two walls."""

ROBOT = Piece([_box(0, 0, 1, 2), _box(0, 0, 2, 1)], _SLIDES + _PIVOTS)
"""Two cells, lying (pose 0) or upright (pose 1), that slide or pivot on either end. (row, col) is the top-left one."""


def log(length: int = 3) -> Piece:
    """A log of odd length, lying (pose 0) or upright (pose 1). It slides, or turns in a free square about its centre.

    >>> log(3).poses[0]
    ((0, -1), (0, 0), (0, 1))
    """
    length = _whole(length, "a log's length", 3, 2 * _limits.MAX_OFFSET + 1)
    if length % 2 == 0:
        raise _errors.BoardError(f"a log's length must be odd, so that it has a centre cell, not {length}")
    return _log(length)


@_lru_cache(maxsize=8)  # So that Grid(walls, log()) in a loop does not spend most of its time here.
def _log(length: int) -> Piece:
    end = -(length // 2)
    turns = [Move("T", from_pose=pose, to_pose=1 - pose, sweep=_box(end, end, length, length)) for pose in (0, 1)]
    return Piece([_box(0, end, 1, length), _box(end, 0, length, 1)], [*_SLIDES, *turns])


def rectangle(height: int, width: int) -> Piece:
    """A block that slides and never turns. Its (row, col) is its top-left cell.

    >>> rectangle(2, 1).poses
    (((0, 0), (1, 0)),)
    """
    height = _whole(height, "a rectangle's height", 1, _limits.MAX_OFFSET + 1)
    width = _whole(width, "a rectangle's width", 1, _limits.MAX_OFFSET + 1)
    return Piece([_box(0, 0, height, width)], _SLIDES)
