"""Turns a piece into the tables that the core runs on.

The core keeps one bit plane for each pose (where it fits) and one for each gate (where the cells that a move sweeps
are free, and the move is not barred).
"""

from typing import NamedTuple, TypeAlias

from fastgrid._base.types import Cell
from fastgrid._core.piece.recipes import Operation, Shape, bounds, recipe, shape_of, shifted
from fastgrid.pieces import Move, Piece

Barred: TypeAlias = tuple[tuple[int, int], ...]  # A move's index, and the number of the mask of where it may not land.


class Step(NamedTuple):
    """A move from one pose, laid out as in steps.h."""

    from_pose: int
    to_pose: int
    rows: int
    cols: int
    gate: int = 0
    gate_rows: int = 0
    gate_cols: int = 0
    down: int = 0
    across: int = 0


class Bar(NamedTuple):
    """A gate is shut wherever a mask is set at this offset."""

    mask: int
    rows: int
    cols: int


class MaxShift(NamedTuple):
    """The furthest that one step shifts the centre, in half cells and at least 1."""

    down: int
    across: int
    both: int  # The furthest that the two add up to.


class Lowered(NamedTuple):
    recipes: list[list[Operation]]  # One for each pose, then one for each gate. A gate with a bar may have none.
    bars: dict[int, Bar]  # The keys are planes.
    steps: list[Step]
    moves: list[Move]  # The move that each step makes.
    move_indices: list[int]  # Where the piece lists those moves. The wait comes after the piece's own.
    centres: list[Cell]  # The centre of each pose, in half cells.
    overhanging: list[bool]  # Whether each pose leaves its own (row, col) uncovered, which must still be on the board.
    reach: Cell  # The furthest that a recipe or a step looks, in rows and columns.
    max_shift: MaxShift
    reversible: bool


class _Served(NamedTuple):
    """A move from one pose, before it is given a gate."""

    step: Step
    swept: Shape  # The cells to test, as offsets from the state that it leaves.
    mask: int | None  # The number of the mask of where it may not land.
    move_index: int


_Gate: TypeAlias = tuple[Shape, Bar | None]


def lower(piece: Piece, *, still_walls: bool = True, wait: str | None = None, barred: Barred = ()) -> Lowered:
    """Equal pieces give equal steps, whatever the names and the order of their moves. `wait` names one more move."""
    poses = [shape_of(cells) for cells in piece.poses]
    centres = [(top + bottom, left + right) for top, left, bottom, right in map(bounds, poses)]
    moves = piece.moves if wait is None else (*piece.moves, Move(wait))
    masks = dict(barred)
    served = []
    for index, move in enumerate(moves):
        for pose in piece._poses_served(move):
            step = _step(move, pose, centres)
            swept = _swept(piece, move, step, still_walls) if move.sweep else ()
            served.append(_Served(step, swept, masks.get(index), index))
    served.sort(key=_rank)

    gates: dict[_Gate, int] = {}
    steps = [_with_gate(one, gates, len(poses)) for one in served]
    shapes = [*poses, *(shape for shape, _ in gates)]
    return Lowered(
        recipes=[list(recipe(shape)) for shape in shapes],
        bars={plane: bar for (_, bar), plane in gates.items() if bar},
        steps=steps,
        moves=[moves[one.move_index] for one in served],
        move_indices=[one.move_index for one in served],
        centres=centres,
        overhanging=[(0, 0) not in cells for cells in piece.poses],
        reach=_reach(shapes, steps),
        max_shift=_max_shift(steps),
        reversible=not barred and _is_reversible(served),
    )


def names_with_several_shifts(moves: list[Move]) -> set[str]:
    """Return the names, such as the cart's "F", that shift the piece one way in one pose and another way in another."""
    first_shifts: dict[str, Cell] = {}
    return {move.name for move in moves if first_shifts.setdefault(move.name, move.shift) != move.shift}


def backwards(steps: list[Step]) -> tuple[list[Step], list[int]]:
    """Return the steps that undo `steps`, and the index of the step that each undoes. Both test the same gate."""
    order = sorted(range(len(steps)), key=lambda index: (steps[index].to_pose, bool(steps[index].gate)))
    undone = [
        Step(to_pose, from_pose, -rows, -cols, gate, gate_rows - rows, -cols)
        for from_pose, to_pose, rows, cols, gate, gate_rows, *_ in map(steps.__getitem__, order)
    ]
    return undone, order


def _step(move: Move, from_pose: int, centres: list[Cell]) -> Step:
    to_pose = from_pose if move.to_pose is None else move.to_pose
    rows, cols = move.shift
    down = 2 * rows + centres[to_pose][0] - centres[from_pose][0]
    across = 2 * cols + centres[to_pose][1] - centres[from_pose][1]
    return Step(from_pose, to_pose, rows, cols, down=down, across=across)


def _with_gate(served: _Served, gates: dict[_Gate, int], poses: int) -> Step:
    """Give a step the gate that it needs, if any. A new gate is added to `gates`, with the number of its plane."""
    step = served.step
    if not served.swept and served.mask is None:
        return step
    # A gate is read at the middle row of its cells, so that gates that differ only in their row share a plane.
    middle = step.rows
    if served.swept:
        top, _, bottom, _ = bounds(served.swept)
        middle = (top + bottom) // 2
    bar = None if served.mask is None else Bar(served.mask, step.rows - middle, step.cols)
    plane = gates.setdefault((shifted(served.swept, -middle, 0), bar), poses + len(gates))
    return step._replace(gate=plane, gate_rows=middle)


def _reach(shapes: list[Shape], steps: list[Step]) -> Cell:
    offsets = [(abs(step.rows) + abs(step.gate_rows), step.cols) for step in steps]
    for shape in set(filter(None, shapes)):
        top, left, bottom, right = bounds(shape)
        offsets += [(top, left), (bottom, right)]
    return max(abs(row) for row, _ in offsets), max(abs(col) for _, col in offsets)


def _is_reversible(served: list[_Served]) -> bool:
    """Return whether each step is undone by another that tests the same cells."""
    edges = {(step.from_pose, step.to_pose, step.rows, step.cols, swept) for step, swept, _, _ in served}
    return all(
        (to_pose, from_pose, -rows, -cols, shifted(swept, -rows, -cols)) in edges
        for from_pose, to_pose, rows, cols, swept in edges
    )


def _rank(served: _Served) -> tuple[object, ...]:
    """Routes prefer the earlier of two steps, and look straighter if that is the shorter."""
    step = served.step
    has_gate = bool(served.swept) or served.mask is not None
    length = 0 if served.swept else abs(step.rows) + abs(step.cols)
    return step.from_pose, has_gate, not _is_row_slide(step), length, step


def _is_row_slide(step: Step) -> bool:
    return step.from_pose == step.to_pose and step.rows == 0 and abs(step.cols) == 1


def _max_shift(steps: list[Step]) -> MaxShift:
    shifts = {(abs(step.down), abs(step.across)) for step in steps} | {(1, 0), (0, 1)}
    return MaxShift(max(down for down, _ in shifts), max(across for _, across in shifts), max(map(sum, shifts)))


def _swept(piece: Piece, move: Move, step: Step, still_walls: bool) -> Shape:
    """Return the swept cells to test, or a whole box if that tells the same, as boxes are cheap and often shared."""
    known_free = {(row + step.rows, col + step.cols) for row, col in piece.poses[step.to_pose]}
    known_free.update(piece.poses[step.from_pose] if still_walls else ())
    unknown = [cell for cell in move.sweep if cell not in known_free]
    if not unknown:
        return ()
    whole = shape_of(sorted([*known_free, *unknown]))
    return whole if len(whole) == 1 else shape_of(unknown)
