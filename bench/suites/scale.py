"""Memory, and how it and time grow with the board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from bench import costs, walls
from bench.boards import FAMILIES, Boards, answer_function, family
from bench.peak import extra_bytes
from bench.peers import cpp
from bench.race import Entrant, check, race
from bench.suites import Options
from bench.table import Amount, Ratio, Seconds, Table
from bench.walls import Cell
from fastgrid import Grid, MovingGrid, Piece, pieces

MEMORY_SIDE = 4096
# Each pair is a usual size and one with ten times the states. The sides fit a whole number of lanes.
SIDES = (1023, 3235)
LENGTHS = (400_000, 4_000_000)
MOVING_SIDES = (511, 1615)
FRAMES = (4, 40)
COST_KINDS = ("digits", "floats", "six decades")
SECONDS_EACH = 1  # A first call can take ten times as long, if a virtual machine has yet to be given that memory.
FIELD_BYTES = 8  # For each cell of a field with costs.

Shape = Callable[[int, int], tuple[np.ndarray, Cell]]


@dataclass(frozen=True)
class Task:
    call: Callable[[], object]
    answer: float
    shape: tuple[int, ...]

    def seconds(self) -> float:
        entrant = Entrant("fastgrid", lambda: [self.call()])
        return race([entrant], [self.answer], seconds_each=SECONDS_EACH)["fastgrid"]

    def bytes_a_cell(self) -> Amount:
        size, answer = extra_bytes(self.call)
        check("fastgrid", [answer], [self.answer])
        return Amount(size / np.prod(self.shape))

    def size(self) -> str:
        return "x".join(map(str, self.shape))


def memory(options: Options) -> Table:
    """peak extra memory of log_moves, and of a field with costs, at 4096x4096"""
    caption = f"The peak extra memory at {MEMORY_SIDE}x{MEMORY_SIDE}, in bytes a cell, by family."
    table = Table(caption, ["call", "family", "bytes a cell"])
    for name in FAMILIES["log"]:
        task = _puzzle(family("log", name, MEMORY_SIDE, 1, options.seed))
        table.rows.append(["`log_moves`", name, task.bytes_a_cell()])
    for kind in COST_KINDS:
        beyond = Amount(_with_costs(kind, options.seed, MEMORY_SIDE).bytes_a_cell() - FIELD_BYTES)
        table.rows.append(["A `Grid` with costs and one field, beyond the field itself", kind, beyond])
    return table


def growth(options: Options) -> Table:
    """time and memory at ten times the size, on the worst families"""
    caption = "Each search at a usual size and with ten times the cells. Linear growth is 10x, and equal bytes a cell."
    header = ["search", "family", "size", "time", "bytes a cell"]
    table = Table(caption, [*header, "larger size", "its time", "its bytes a cell", "time grows"])
    for search, name, make, sizes in _growing(options.seed):
        cells, times = [], []
        for task in map(make, sizes):
            times.append(Seconds(task.seconds()))
            cells += [task.size(), times[-1], task.bytes_a_cell()]
        table.rows.append([search, name, *cells, Ratio(times[1] / times[0])])
    return table


def _growing(seed: int) -> Iterator[tuple[str, str, Callable[[int], Task], tuple[int, int]]]:
    winding = {"spiral": walls.spiral, "serpentine across": walls.serpentine, "serpentine down": _transposed}
    for name, shape in winding.items():
        yield "log", name, partial(_winding_log, shape), SIDES
    yield "log", "single row", partial(_straight_log, upright=0), LENGTHS
    yield "log", "single column", partial(_straight_log, upright=1), LENGTHS
    for name in ("serpentine across", "serpentine down"):  # The robot's goal is a corner, never a spiral's middle.
        yield "robot", name, partial(_winding_robot, winding[name]), SIDES
    yield "robot", "single row", lambda length: _empty("robot", 1, length), LENGTHS
    yield "robot", "two columns", lambda length: _empty("robot", length, 2), LENGTHS
    yield "maze", "no route", lambda side: _puzzle(family("maze", "no route", side, 1, seed)), SIDES
    yield "maze", "single row", lambda length: _empty("maze", 1, length), LENGTHS
    yield "maze", "single column", lambda length: _empty("maze", length, 1), LENGTHS
    for search, query in (("`distance`", _distance), ("`distances`", _field_at_goal)):
        for name, shape in winding.items():
            yield search, name, partial(_point, query, shape), SIDES
        yield search, "single row", partial(_point, query, _row), LENGTHS
        yield search, "single column", partial(_point, query, partial(_transposed, shape=_row)), LENGTHS
    for name, shape in winding.items():
        yield "`OCTILE`", name, partial(_point, partial(_distance, piece=pieces.OCTILE), shape), SIDES
    for kind in COST_KINDS:
        yield "`distances` with costs", kind, partial(_with_costs, kind, seed), SIDES
    for name, shape in winding.items():
        yield "moving walls", name, partial(_gated, shape, frames=FRAMES[0]), MOVING_SIDES
    yield "moving walls", "more frames", partial(_gated, walls.serpentine, MOVING_SIDES[0]), FRAMES


def _row(length: int, breadth: int) -> tuple[np.ndarray, Cell]:
    return np.zeros((breadth, length), np.uint8), (0, length - breadth)


def _transposed(side: int, breadth: int, shape: Shape = walls.serpentine) -> tuple[np.ndarray, Cell]:
    pattern, (row, col) = shape(side, breadth)
    return np.ascontiguousarray(pattern.T), (col, row)


def _puzzle(boards: Boards) -> Task:
    call = partial(answer_function(boards.puzzle), boards.inputs[0])
    return Task(call, int(cpp.solve(boards)[0]), boards.cells.shape[1:])


def _empty(puzzle: str, height: int, width: int) -> Task:
    return _puzzle(Boards(puzzle, np.zeros((1, height, width), np.uint8)))


def _winding_log(shape: Shape, side: int) -> Task:
    pattern, (row, col) = shape(side, 3)
    return _puzzle(Boards("log", pattern[None], ((1, 1, 0), (row + 1, col + 1, 1))))


def _straight_log(length: int, *, upright: int) -> Task:
    start, goal = ((along, 0, 1) if upright else (0, along, 0) for along in (1, length - 2))
    return _puzzle(Boards("log", np.zeros((1, length, 1) if upright else (1, 1, length), np.uint8), (start, goal)))


def _winding_robot(shape: Shape, side: int) -> Task:
    return _puzzle(Boards("robot", shape(side, 2)[0][None]))


def _point(query: Callable, shape: Shape, size: int) -> Task:
    """From end to end of a corridor one cell wide, which takes a step for every free cell but the first."""
    pattern, goal = shape(size, 1)
    return Task(partial(query, pattern, goal), np.count_nonzero(pattern == 0) - 1, pattern.shape)


def _gated(shape: Shape, side: int, frames: int) -> Task:
    """Such a corridor, whose last cell is open in the first frame alone: the point must wait for it."""
    pattern, goal = shape(side, 1)
    stack = np.repeat(pattern[None], frames, axis=0)
    stack[(slice(1, None), *goal)] = 1
    steps = np.count_nonzero(pattern == 0) - 1
    return Task(partial(_moving_distance, stack, goal), steps + -steps % frames, stack.shape)


def _with_costs(kind: str, seed: int, side: int) -> Task:
    """A field on open ground. With no zeros, it is right if each cell adds its cost to its cheapest neighbour's."""
    prices = costs.KINDS[kind](np.random.default_rng(seed), side)
    field = _field_with_costs(prices).astype(float, copy=False)
    framed = np.pad(field, 1, constant_values=np.inf)
    right = prices + reduce(np.minimum, [framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:]])
    right[0, 0] = 0
    check("a field with costs", field, right)
    return Task(partial(_cost_at_corner, prices), field[-1, -1], prices.shape)


def _field_with_costs(prices: np.ndarray) -> np.ndarray:
    return Grid(np.zeros(prices.shape, bool), costs=prices).distances((0, 0))


def _cost_at_corner(prices: np.ndarray) -> float:
    return _field_with_costs(prices)[-1, -1].item()


def _distance(pattern: np.ndarray, goal: Cell, piece: Piece = pieces.POINT) -> float | None:
    return Grid(pattern, piece).distance((0, 0), goal)


def _field_at_goal(pattern: np.ndarray, goal: Cell) -> int:
    return int(Grid(pattern).distances((0, 0))[goal])


def _moving_distance(frames: np.ndarray, goal: Cell) -> int | None:
    return MovingGrid(frames).distance((0, 0), goal)
