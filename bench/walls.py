"""Wall patterns, named for their shape. Each is a uint8 array with 1 for a wall."""

import numpy as np

Rng = np.random.Generator
Cell = tuple[int, int]

CLEARING = 3  # The side of the square kept free in the first and last corner: room for a log to turn.


def scattered(rng: Rng, side: int, density: float) -> np.ndarray:
    walls = (rng.random((side, side), np.float32) < density).view(np.uint8)
    walls[:CLEARING, :CLEARING] = walls[-CLEARING:, -CLEARING:] = 0
    return walls


def split(rng: Rng, side: int, density: float) -> np.ndarray:
    """Scattered walls and a solid one across the middle, so that neither end of a search is a small pocket."""
    walls = scattered(rng, side, density)
    walls[side // 2] = 1
    return walls


def labyrinth(rng: Rng, side: int, breadth: int) -> np.ndarray:
    """Corridors `breadth` cells wide, with one way between any two places."""
    return _widened(_spanning_tree(rng, _lanes(side, breadth)), side, breadth)


def rooms(rng: Rng, side: int, breadth: int) -> np.ndarray:
    """Square rooms joined by one-cell doors, with some loops. A long piece must turn at every bend."""
    plan = _spanning_tree(rng, _lanes(side, breadth))
    for doors in (plan[1::2, ::2], plan[::2, 1::2]):
        doors[rng.random(doors.shape) < 0.1] = 0
    walls = _widened(plan, side, breadth)
    partitions = _plan_lines(side, breadth) % 2 == 1
    jambs = np.arange(side) % (breadth + 1) != breadth // 2
    return walls | np.outer(partitions, jambs) | np.outer(jambs, partitions)


def serpentine(side: int, breadth: int) -> tuple[np.ndarray, Cell]:
    """One corridor that runs to and fro along the rows, and the top-left cell of the square at its end."""
    lanes = _lanes(side, breadth)
    plan = np.zeros((2 * lanes - 1, 2 * lanes - 1), np.uint8)
    plan[1::4, :-1] = plan[3::4, 1:] = 1
    last = (lanes - 1) * (breadth + 1)
    return _widened(plan, side, breadth), (last, last if lanes % 2 else 0)


def spiral(side: int, breadth: int) -> tuple[np.ndarray, Cell]:
    """One corridor that winds inwards, and the top-left cell of the square at its end."""
    lanes = _lanes(side, breadth)
    plan = np.ones((2 * lanes - 1, 2 * lanes - 1), np.uint8)
    legs = [lanes - 1] + [length for length in range(lanes - 1, 0, -1) for _ in range(2)]
    row, col, down, right = 0, 0, 0, 1
    for leg in legs:
        steps = np.arange(2 * leg + 1)
        plan[2 * row + down * steps, 2 * col + right * steps] = 0
        row, col, down, right = row + down * leg, col + right * leg, right, -down
    return _widened(plan, side, breadth), (row * (breadth + 1), col * (breadth + 1))


def falling(rng: Rng, side: int, density: float) -> np.ndarray:
    """Scattered walls for the maze, whose player starts bottom left."""
    walls = (rng.random((side, side), np.float32) < density).view(np.uint8)
    walls[-1, 0] = 0
    return walls


def lidded(rng: Rng, side: int, density: float) -> np.ndarray:
    """Falling walls under a solid top row, which ends every attempt at the last moment."""
    walls = falling(rng, side, density)
    walls[0] = 1
    return walls


def shaft(rng: Rng, side: int, sway: int) -> np.ndarray:
    """Solid falling walls but for one passage, which changes its heading about every `sway` rows."""
    walls = np.ones((side, side), np.uint8)
    col, heading = 0, 1
    for row in range(side - 1, -1, -1):
        walls[max(row - 1, 0) : row + 1, col] = 0
        if rng.random() < 1 / sway:
            heading = -heading
        col = min(max(col + heading, 0), side - 1)
        walls[row, col] = 0
    return walls


# A plan has a line for each lane and one between each two lanes; widening it gives the board.


def _lanes(side: int, breadth: int) -> int:
    return (side + 1) // (breadth + 1)


def _plan_lines(side: int, breadth: int) -> np.ndarray:
    """For each line of the board, its line of the plan. The last lane takes up what is left over."""
    lane, offset = np.divmod(np.arange(side), breadth + 1)
    return np.minimum(2 * lane + (offset == breadth), 2 * _lanes(side, breadth) - 2)


def _widened(plan: np.ndarray, side: int, breadth: int) -> np.ndarray:
    lines = _plan_lines(side, breadth)
    return np.ascontiguousarray(plan[lines][:, lines])


def _spanning_tree(rng: Rng, lanes: int) -> np.ndarray:
    """The plan that a random depth-first walk digs."""
    width = 2 * lanes + 3
    framed = np.zeros((width, width), np.uint8)  # The frame counts as dug, which keeps the walk inside.
    framed[2:-2, 2:-2] = 1
    solid = memoryview(framed.ravel())
    dice = iter(rng.integers(12, size=lanes * lanes).tolist())  # 12 divides evenly among 1 to 4 ways.
    walk = [2 * width + 2]
    solid[walk[0]] = 0
    while walk:
        here = walk.pop()
        if ways := [way for way in (1, -1, width, -width) if solid[here + 2 * way]]:
            way = ways[next(dice) % len(ways)]
            solid[here + way] = solid[here + 2 * way] = 0
            walk += [here, here + 2 * way]
    return framed[2:-2, 2:-2]
