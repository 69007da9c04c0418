"""Pieces are data: the cells of each pose, and the moves between poses.

>>> from fastgrid import Grid, Move, Piece
>>> jumps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
>>> knight = Piece(poses=[[(0, 0)]], moves=[Move(f"{a:+}{b:+}", shift=(a, b)) for a, b in jumps])
>>> Grid([[0] * 8] * 8, knight).distance((0, 0), (7, 7))
6
"""

from collections.abc import Iterable as _Iterable
from collections.abc import Sequence as _Sequence
from functools import lru_cache as _lru_cache
from itertools import product as _product

from fastgrid._base import errors as _errors
from fastgrid._base import lazy as _lazy
from fastgrid._base import limits as _limits
from fastgrid._base import piece_checks as _checks
from fastgrid._base import types as _types
from fastgrid._base import wording as _wording

__all__ = ["KING", "OCTILE", "POINT", "ROBOT", "Move", "Piece", "cart", "log", "raster", "rectangle"]

# A piece that turns lists every cell that it sweeps, and their number is the square of its length.
_LONGEST_LOG, _LONGEST_CART = 511, 255


# Every puzzle loads this module, and importing dataclasses would add a sixth to the time of `fastgrid solve`.
def _refuse_change(self: object, name: str, value: object = None) -> None:
    raise AttributeError(f"a {type(self).__name__} cannot be changed; make a new one")


class Move:
    """One way for a piece to move. It goes one way only: the way back is another move.

    `shift` is added to the state's (row, col). The move starts from `from_pose` (by default, from each pose) and ends
    in `to_pose` (by default, in the pose that it started from). The new state must fit, and the cells in `sweep`,
    relative to the old (row, col), must be free. `cost` is a finite number from 0 up. An integer or a bool is kept as
    an `int`, so that distances are exact, and any other number as a `float`.

    >>> Move("R", shift=(0, 1))
    Move(name='R', shift=(0, 1), from_pose=None, to_pose=None, sweep=())
    """

    name: str
    shift: _types.Cell
    from_pose: int | None
    to_pose: int | None
    sweep: tuple[_types.Cell, ...]
    cost: int | float
    _pays_for_crossing = False

    __setattr__ = __delattr__ = _refuse_change

    def __init__(
        self,
        name: str,
        *,
        shift: _Sequence[int] = (0, 0),
        from_pose: int | None = None,
        to_pose: int | None = None,
        sweep: _Iterable[_Sequence[int]] = (),
        cost: float = 1,
    ) -> None:
        if not isinstance(name, str) or not name:
            raise _errors.BoardError(f"a move's name must be text that is not empty, not {name!r}")
        fields = vars(self)
        try:
            fields["name"] = name
            fields["shift"] = _checks.offset(shift, "the shift")
            fields["from_pose"] = _checks.pose(from_pose, "from_pose")
            fields["to_pose"] = _checks.pose(to_pose, "to_pose")
            fields["sweep"] = () if type(sweep) is tuple and not sweep else _checks.cells(sweep, "the sweep")
            fields["cost"] = _checks.cost(cost, "the cost")
        except _errors.BoardError as error:
            raise _errors.BoardError(f"move {name!r}: {error}") from None

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in vars(self).items()]
        return f"{type(self).__name__}({', '.join(field for field in shown if field != 'cost=1')})"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        # Costs of 1 and 1.0 are equal, but give results of different types.
        return vars(self) == vars(other) and type(self.cost) is type(other.cost)

    def __hash__(self) -> int:
        return hash((self.name, self.shift, self.from_pose, self.to_pose, self.sweep, self.cost))


class _KnightStep(Move):
    """A straight line to the cell that is one along one axis and two along the other. It must sweep what it crosses."""

    _pays_for_crossing = True


class Piece:
    """A rigid body. Each pose lists the cells that it covers, relative to the state's (row, col).

    A piece is immutable, hashable and picklable. A malformed one raises `BoardError` when it is made.

    >>> domino = Piece(poses=[[(0, 0), (0, 1)]], moves=[Move("D", shift=(1, 0))])
    >>> domino.poses
    (((0, 0), (0, 1)),)
    """

    poses: tuple[tuple[_types.Cell, ...], ...]
    moves: tuple[Move, ...]

    __setattr__ = __delattr__ = _refuse_change

    def __init__(self, poses: _Iterable[_Iterable[_Sequence[int]]], moves: _Iterable[Move]) -> None:
        _checks.iterable(poses, "poses")
        _checks.iterable(moves, "moves")
        checked = tuple(_checks.cells(cells, f"pose {pose}") for pose, cells in enumerate(poses))
        _checks.whole(len(checked), "the number of poses", 1, _limits.MAX_POSES)
        if not all(checked):
            raise _errors.BoardError(f"pose {checked.index(())} covers no cell")
        vars(self).update(poses=checked, moves=tuple(moves))
        self._check_moves()

    def __repr__(self) -> str:
        return f"<Piece of {_wording.counted(len(self.poses), 'pose')} and {_wording.counted(len(self.moves), 'move')}>"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return (self.poses, self.moves) == (other.poses, other.moves)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        # The hash of a name differs from one process to the next.
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    @_lazy.lazy_property
    def _hash(self) -> int:
        # Each new Grid looks its piece up, and hashing it afresh would take longer than preparing a small map.
        return hash((self.poses, self.moves))

    def _check_moves(self) -> None:
        poses, count = len(self.poses), 0
        served: dict[str, set[int | None]] = {}  # None stands for every pose.
        for move in self.moves:
            if not isinstance(move, Move):
                raise _errors.BoardError(f"each move must be a Move, not {move!r}")
            start, end = move.from_pose, move.to_pose
            if (start or 0) >= poses or (end or 0) >= poses:
                _checks.whole(max(start or 0, end or 0), f"a pose of move {move.name!r}", 0, poses - 1)
            taken = served.get(move.name)
            if taken is None:
                served[move.name] = {start}
            elif start is None or start in taken or None in taken:
                shared = min(pose or 0 for pose in taken) if start is None else start
                raise _errors.BoardError(f"pose {shared} has two moves named {move.name!r}")
            else:
                taken.add(start)
            count += poses if start is None else 1
        _checks.whole(count, "the number of moves, counted for each pose that they serve,", 0, _limits.MAX_MOVES)

    def _poses_served(self, move: Move) -> _Sequence[int]:
        return range(len(self.poses)) if move.from_pose is None else (move.from_pose,)


def _box(top: int, left: int, height: int, width: int) -> list[_types.Cell]:
    return list(_product(range(top, top + height), range(left, left + width)))


_SLIDES = (Move("U", shift=(-1, 0)), Move("D", shift=(1, 0)), Move("L", shift=(0, -1)), Move("R", shift=(0, 1)))
_DIAGONALS = (
    Move("UL", shift=(-1, -1)),
    Move("UR", shift=(-1, 1)),
    Move("DL", shift=(1, -1)),
    Move("DR", shift=(1, 1)),
)
_OCTILE_DIAGONALS = tuple(
    Move(move.name, shift=move.shift, sweep=[(move.shift[0], 0), (0, move.shift[1])], cost=2**0.5)
    for move in _DIAGONALS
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

OCTILE = Piece([[(0, 0)]], _SLIDES + _OCTILE_DIAGONALS)
"""The moves of KING, but a diagonal costs the square root of 2, and needs both cells beside it free."""

ROBOT = Piece([_box(0, 0, 1, 2), _box(0, 0, 2, 1)], _SLIDES + _PIVOTS)
"""Two cells, lying (pose 0) or upright (pose 1), that slide or pivot on either end. (row, col) is the top-left one."""


def log(length: int = 3) -> Piece:
    """A log of odd length, lying (pose 0) or upright (pose 1). It slides, or turns in a free square about its centre.

    >>> log(3).poses[0]
    ((0, -1), (0, 0), (0, 1))
    """
    length = _checks.whole(length, "a log's length", 3, _LONGEST_LOG)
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
    height = _checks.whole(height, "a rectangle's height", 1, _limits.MAX_OFFSET + 1)
    width = _checks.whole(width, "a rectangle's width", 1, _limits.MAX_OFFSET + 1)
    piece = object.__new__(Piece)  # A box is sorted and in range as it is, and may have a million cells.
    vars(piece).update(poses=(tuple(_box(0, 0, height, width)),), moves=_SLIDES)
    return piece


def raster(cell: float | _Sequence[float] = (1, 1), neighbours: int = 8) -> Piece:
    """The walker of GIS tools: one cell, whose moves cost their length. `cell` is a cell's height and width, or both.

    With 8 `neighbours`, a diagonal may squeeze between two walls. With 16 it also makes a knight's moves, such as
    "UUL", which need the two cells that they cross to be free, and pay for them. Every cost is a float.

    >>> [(move.name, move.cost) for move in raster((30, 40)).moves[1::3]]
    [('D', 30.0), ('UL', 50.0), ('DR', 50.0)]
    """
    neighbours = _checks.whole(neighbours, "a raster's neighbours", 4, 16)
    if neighbours not in (4, 8, 16):
        raise _errors.BoardError(f"a raster's neighbours must be 4, 8 or 16, not {neighbours}")
    return _raster(*_checks.cell_size(cell), neighbours)


@_lru_cache(maxsize=8)
def _raster(height: float, width: float, neighbours: int) -> Piece:
    from math import hypot

    shifts = [move.shift for move in _SLIDES + _DIAGONALS]
    shifts += [(down, right) for down, right in _product(range(-2, 3), repeat=2) if abs(down * right) == 2]
    moves: list[Move] = []
    for down, right in shifts[:neighbours]:
        name, cost = "U" * -down + "D" * down + "L" * -right + "R" * right, hypot(down * height, right * width)
        if abs(down * right) == 2:
            crossed = [(down // 2, right // 2), (down - down // 2, right - right // 2)]
            moves.append(_KnightStep(name, shift=(down, right), sweep=crossed, cost=cost))
        else:
            moves.append(Move(name, shift=(down, right), cost=cost))
    return Piece([[(0, 0)]], moves)


def cart(length: float, width: float, *, headings: int = 8, turn_cost: float = 1, reverse: bool = False) -> Piece:
    """A rectangle, measured in cells and centred on its (row, col), that covers every cell that it overlaps on its way.

    Its poses are 4, 8 or 16 headings, anticlockwise from pose 0, which faces right. "F" drives to the nearest cell
    along the heading, at the cost of that length, and with `reverse` "B" drives backwards. "CCW" and "CW" turn on the
    spot to the next heading, at `turn_cost`.

    >>> [(move.name, move.shift, move.to_pose) for move in cart(3, 1.5).moves if move.from_pose == 1]
    [('F', (-1, 1), None), ('CCW', (0, 0), 2), ('CW', (0, 0), 0)]
    """
    length = _checks.side(length, "a cart's length", _LONGEST_CART)
    width = _checks.side(width, "a cart's width", _LONGEST_CART)
    headings = _checks.whole(headings, "a cart's headings", 4, 16)
    if headings not in (4, 8, 16):
        raise _errors.BoardError(f"a cart's headings must be 4, 8 or 16, not {headings}")
    return _cart(length, width, headings, _checks.cost(turn_cost, "a cart's turn_cost"), bool(reverse))


@_lru_cache(maxsize=8, typed=True)
def _cart(length: float, width: float, headings: int, turn_cost: float, reverse: bool) -> Piece:
    from fastgrid._base.footprints import STEPS, Footprints  # It needs NumPy, which a puzzle never waits for.

    body, steps = Footprints(length, width), STEPS[:: len(STEPS) // headings]
    resting = [body.resting(step) for step in steps]
    turning = [body.turning(step, steps[(pose + 1) % headings]) for pose, step in enumerate(steps)]
    moves = []
    # A sweep leaves out the cells that the move ends on, which must be free in any case.
    for pose, (down, right) in enumerate(steps):
        cost = (down**2 + right**2) ** 0.5 if down and right else 1
        drive = _KnightStep if abs(down * right) == 2 else Move
        for name, shift in (("F", (down, right)), ("B", (-down, -right)))[: 1 + reverse]:
            sweep = body.cells(body.driving(shift) & ~body.resting(shift, at=shift))
            moves.append(drive(name, shift=shift, from_pose=pose, sweep=sweep, cost=cost))
        for name, to_pose, swept in (("CCW", pose + 1, turning[pose]), ("CW", pose - 1, turning[pose - 1])):
            sweep = body.cells(swept & ~resting[to_pose % headings])
            moves.append(Move(name, from_pose=pose, to_pose=to_pose % headings, sweep=sweep, cost=turn_cost))
    return Piece(map(body.cells, resting), moves)
