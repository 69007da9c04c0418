"""Turns a piece into the tables that the core runs on.

The core keeps one bit plane for each pose (where it fits) and one for each gate (where a sweep is clear). A recipe
builds a plane from the free cells by shifts and ANDs.
"""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from fastgrid._base.types import Cell
from fastgrid.pieces import Move, Piece

Shape = frozenset[Cell]

# The planes that a recipe can name; placement.pyx lists them in the same order.
FREE, SCRATCH, RESULT = range(3)
NO_GATE = -1
FLOOD_POSES = 4


class Operation(NamedTuple):
    """target = first & second, each read at an offset."""

    target: int
    first: int
    first_rows: int
    first_cols: int
    second: int
    second_rows: int
    second_cols: int


class Step(NamedTuple):
    """A move from one pose, laid out as in steps.h."""

    from_pose: int
    to_pose: int
    rows: int
    cols: int
    gate: int = NO_GATE
    gate_rows: int = 0
    gate_cols: int = 0
    down: int = 0
    across: int = 0


class Tables(NamedTuple):
    recipes: list[list[Operation]]  # One for each pose, then one for each gate.
    steps: list[Step]
    names: list[str]  # Of the steps.
    centres: list[Cell]  # Of the poses, in half cells.
    overhanging: list[int]  # Poses that do not cover their own (row, col), which must still be on the board.
    reach: Cell  # The furthest that a recipe or a step looks, in rows and columns.
    floodable: bool
    reversible: bool


def lower(piece: Piece, *, still_walls: bool = True, wait: str | None = None) -> Tables:
    """Equal pieces give equal steps, whatever the names and the order of their moves. `wait` names one more move."""
    poses = [frozenset(cells) for cells in piece.poses]
    centres = [(top + bottom, left + right) for top, left, bottom, right in map(_bounds, poses)]
    moves = []
    for move in piece.moves if wait is None else (*piece.moves, Move(wait)):
        for start in piece._poses_served(move):
            step = Step(start, start if move.to_pose is None else move.to_pose, *move.shift)
            known = _shifted(poses[step.to_pose], *move.shift) | (poses[start] if still_walls else frozenset())
            moves.append((step, _gate_cells(frozenset(move.sweep), known), move.name))
    moves.sort(key=lambda move: (move[0].from_pose, bool(move[1]), not _is_row_slide(move[0]), move[0]))

    gates: dict[Shape, int] = {}
    steps = []
    for step, cells, _ in moves:
        (old_row, old_col), (new_row, new_col) = centres[step.from_pose], centres[step.to_pose]
        step = step._replace(down=2 * step.rows + new_row - old_row, across=2 * step.cols + new_col - old_col)
        if cells:
            # Sweeps that differ only in their row share a plane.
            middle = (min(cells)[0] + max(cells)[0]) // 2
            gate = gates.setdefault(_shifted(cells, -middle, 0), len(poses) + len(gates))
            step = step._replace(gate=gate, gate_rows=middle)
        steps.append(step)

    recipes = [list(_recipe(shape)) for shape in (*poses, *gates)]
    looks = [cell for shape in (*poses, *gates) for cell in shape]
    looks += [(abs(step.rows) + abs(step.gate_rows), step.cols) for step in steps]
    edges = {(*step[:4], cells) for step, cells, _ in moves}
    return Tables(
        recipes=recipes,
        steps=steps,
        names=[name for _, _, name in moves],
        centres=centres,
        overhanging=[pose for pose, cells in enumerate(poses) if (0, 0) not in cells],
        reach=(max(abs(row) for row, _ in looks), max(abs(col) for _, col in looks)),
        floodable=_floodable(steps, centres),
        reversible=all(
            (b, a, -rows, -cols, _shifted(cells, -rows, -cols)) in edges for a, b, rows, cols, cells in edges
        ),
    )


def backwards(steps: list[Step]) -> list[Step]:
    """The steps that undo `steps`, each testing its gate where the forward step would."""
    undone = [
        Step(to_pose, from_pose, -rows, -cols, gate, gate_rows - rows, -cols)
        for from_pose, to_pose, rows, cols, gate, gate_rows, *_ in steps
    ]
    return sorted(undone, key=lambda step: (step.from_pose, step.gate != NO_GATE))


def _is_row_slide(step: Step) -> bool:
    return step.from_pose == step.to_pose and step.rows == 0 and abs(step.cols) == 1


def _floodable(steps: list[Step], centres: list[Cell]) -> bool:
    """Whether the word search applies. Each pose's first two steps are then its slides left and right."""
    bound_holds = all(abs(step.down) + abs(step.across) in (0, 2) for step in steps)
    steps_are_short = all(max(abs(step.rows), abs(step.cols)) <= 1 for step in steps)
    poses_are_close = (
        len(centres) <= FLOOD_POSES and max(col for _, col in centres) - min(col for _, col in centres) <= 64
    )
    slides = [step for step in steps if _is_row_slide(step) and step.gate == NO_GATE]
    slides_both_ways = [(step.from_pose, step.cols) for step in slides] == list(product(range(len(centres)), (-1, 1)))
    return bound_holds and steps_are_short and poses_are_close and slides_both_ways


def _gate_cells(sweep: Shape, known_free: Shape) -> Shape:
    """The cells to test for a sweep: a whole box where that is the same, as boxes are cheap and often shared."""
    if sweep <= known_free:
        return frozenset()
    top, left, bottom, right = _bounds(sweep | known_free)
    is_box = len(sweep | known_free) == (bottom - top + 1) * (right - left + 1)
    return sweep | known_free if is_box else sweep - known_free


def _recipe(shape: Shape) -> Iterator[Operation]:
    for index, (top, left, height, width) in enumerate(_boxes(shape)):
        # A free box ANDed with itself further along is a longer free box, so its size doubles each time.
        strides = [(0, cols) for cols in _doublings(width)] + [(rows, 0) for rows in _doublings(height)]
        rows, cols = strides.pop() if strides and index == 0 else (0, 0)
        source = FREE
        for stride in strides:
            yield Operation(SCRATCH, source, 0, 0, source, *stride)
            source = SCRATCH
        second = (source, top + rows, left + cols) if index == 0 else (RESULT, 0, 0)
        yield Operation(RESULT, source, top, left, *second)


def _doublings(length: int) -> Iterator[int]:
    covered = 1
    while covered < length:
        yield min(covered, length - covered)
        covered *= 2


def _boxes(shape: Shape) -> Iterator[tuple[int, int, int, int]]:
    """Tile a shape with (top, left, height, width): its runs along rows, stacked where they line up."""
    runs = sorted((left, width, row) for (row,), left, width in _runs(sorted(shape)))
    for (left, width), top, height in _runs(runs):
        yield top, left, height, width


def _runs(items: list[tuple[int, int]] | list[tuple[int, int, int]]) -> Iterator[tuple[tuple[int, ...], int, int]]:
    """Group sorted tuples that differ only in a last number counting up, as (the rest, first number, count)."""
    for (rest, _), run in groupby(enumerate(items), lambda pair: (pair[1][:-1], pair[1][-1] - pair[0])):
        numbers = [item[-1] for _, item in run]
        yield rest, numbers[0], len(numbers)


def _bounds(shape: Shape) -> tuple[int, int, int, int]:
    rows, cols = zip(*shape, strict=True)
    return min(rows), min(cols), max(rows), max(cols)


def _shifted(shape: Shape, rows: int, cols: int) -> Shape:
    return frozenset((row + rows, col + cols) for row, col in shape)
