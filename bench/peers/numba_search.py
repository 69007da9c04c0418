"""The best queue searches that we can write in Numba. This module alone needs its library in order to load.

A board is framed with walls and flattened, so a move is one addition and needs no bounds test. Where each pose fits is
worked out first, in loops that vectorise, into one byte a state that means "fits and unvisited". Indices are unsigned,
which drops Numba's test for negative ones. The caller owns the scratch arrays, so nothing is allocated.
"""

import numpy as np
from numba import njit
from numba import uint64 as index

# With its run time on, Numba counts references to the arrays at every visit, which costs more than the search.
compiled = njit(cache=True, error_model="numpy", _nrt=False)
inlined = njit(inline="always", _nrt=False)


def scratch(height: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    """Four planes of bytes, and a queue that can hold every state."""
    area = (height + 2) * (width + 2)
    return np.zeros(4 * area, np.uint8), np.zeros(2 * area + 1, np.uint32)


@inlined
def _frame(walls: np.ndarray, free: np.ndarray) -> None:
    """Write the free cells inside the frame, which is never written and so stays zero."""
    height, width = walls.shape
    for row in range(height):
        source, target = walls[row], free[(row + 1) * (width + 2) + 1 :]
        for col in range(index(width)):
            target[col] = source[col] ^ 1


@inlined
def _both(target: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
    for cell in range(index(len(second))):
        target[cell] = first[cell] & second[cell]


@inlined
def _centred(target: np.ndarray, source: np.ndarray, step: int) -> None:
    """Mark each cell that is set in `source` together with its neighbours `step` before and after it."""
    out, middle, after = target[step:], source[step:], source[2 * step :]
    for cell in range(index(len(after))):
        out[cell] = source[cell] & middle[cell] & after[cell]


@inlined
def _visit(fresh: np.ndarray, queue: np.ndarray, tail: int, state: int) -> int:
    """Queue a state if it is fresh. Always writing, and only sometimes advancing, saves a hard-to-predict branch."""
    queue[index(tail)] = state
    tail += fresh[index(state)]
    fresh[index(state)] = 0
    return tail


@inlined
def _slide(fresh: np.ndarray, queue: np.ndarray, tail: int, state: int, stride: int) -> int:
    tail = _visit(fresh, queue, tail, state + 1)
    tail = _visit(fresh, queue, tail, state - 1)
    tail = _visit(fresh, queue, tail, state + stride)
    return _visit(fresh, queue, tail, state - stride)


@compiled
def log(walls: np.ndarray, planes: np.ndarray, queue: np.ndarray, start: int, goal: int) -> int:
    """`start` and `goal` are indices into the first two planes: lying, then upright."""
    stride = walls.shape[1] + 2
    area = len(planes) // 4
    turns, free = planes[2 * area : 3 * area], planes[3 * area :]
    _frame(walls, free)
    _centred(planes, free, 1)
    _centred(planes[area:], free, stride)
    _centred(turns, planes[:area], stride)
    head, tail, moves = 0, _visit(planes, queue, 0, start), 0
    while head < tail:
        if not planes[index(goal)]:
            return moves
        level_end = tail
        for slot in range(head, level_end):
            state = np.int64(queue[index(slot)])
            tail = _slide(planes, queue, tail, state, stride)
            turned = state - area if state >= area else state + area
            if turns[index(min(state, turned))]:
                tail = _visit(planes, queue, tail, turned)
        head, moves = level_end, moves + 1
    return 0


@compiled
def robot(walls: np.ndarray, planes: np.ndarray, queue: np.ndarray) -> int:
    height, width = walls.shape
    stride = width + 2
    area = len(planes) // 4
    squares, free = planes[2 * area : 3 * area], planes[3 * area :]
    _frame(walls, free)
    _both(planes, free, free[1:])
    _both(planes[area:], free, free[stride:])
    _both(squares, planes, planes[stride:area])
    corner = height * stride + width
    lying_goal, upright_goal = index(corner - 1), index(area + corner - stride)
    goals = planes[lying_goal] + planes[upright_goal]
    head, tail, moves = 0, _visit(planes, queue, 0, stride + 1), 0
    while head < tail:
        if planes[lying_goal] + planes[upright_goal] < goals:
            return moves
        level_end = tail
        for slot in range(head, level_end):
            state = np.int64(queue[index(slot)])
            tail = _slide(planes, queue, tail, state, stride)
            cell, plane, along, across = (state, area, 1, stride) if state < area else (state - area, 0, stride, 1)
            if squares[index(cell)]:
                tail = _visit(planes, queue, tail, plane + cell)
                tail = _visit(planes, queue, tail, plane + cell + along)
            if squares[index(cell - across)]:
                tail = _visit(planes, queue, tail, plane + cell - across)
                tail = _visit(planes, queue, tail, plane + cell - across + along)
        head, moves = level_end, moves + 1
    return -1


@compiled
def maze(walls: np.ndarray, planes: np.ndarray, queue: np.ndarray) -> bool:
    """Search in the frame of the walls, where a step and a drop together rise by two rows, one or none."""
    height, width = walls.shape
    stride = width + 2
    area = len(planes) // 4
    free = planes[3 * area :]
    _frame(walls, free)
    for col in range(width):
        free[1 + col] = 1  # The sky above the walls
    _both(planes, free, free[stride:])
    queue[0] = height * stride + 1
    head, tail, floor = 0, 1, height * stride
    while head < tail:
        level_end = tail
        for slot in range(head, level_end):
            state = np.int64(queue[index(slot)])
            if state < 2 * stride:  # On the walls' top row or above it, waiting is enough.
                return True
            for target in (state - 2 * stride, state - stride, state):
                if target < floor:
                    tail = _visit(planes, queue, tail, target)
                    tail = _visit(planes, queue, tail, target - 1)
                    tail = _visit(planes, queue, tail, target + 1)
        head, floor = level_end, floor - stride
    return False


# The shark needs no queue. Each depth of its search has a row of `seas`: each cell's fish, each fish's place
# (cell * 8 + heading), the next place that the shark may try, and its score.
PLACES, NEXT, SCORE, SEA = 36, 78, 79, 80
GONE = 0xFFFF
HEADINGS = ((-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1))


def shark_scratch(height: int, width: int) -> tuple[np.ndarray, ...]:
    """Tables for one shape of board (the next place straight on; a fish's, by shark cell), and room for the search."""
    cells = height * width
    ahead = np.full(cells * 8, GONE, np.uint16)
    for place, (row, col, heading) in enumerate(np.ndindex(height, width, 8)):
        row, col = row + HEADINGS[heading][0], col + HEADINGS[heading][1]
        if 0 <= row < height and 0 <= col < width:
            ahead[place] = (row * width + col) * 8 + heading
    swims = np.empty((cells, cells * 8), np.uint16)
    for shark, place in np.ndindex(swims.shape):
        tries = (ahead[place // 8 * 8 + (place + turns) % 8] for turns in range(8))
        swims[shark, place] = next((to for to in tries if to != GONE and to // 8 != shark), place)
    return ahead, swims, np.zeros((cells + 1, SEA), np.uint16)


@compiled
def shark(pairs: np.ndarray, ahead: np.ndarray, swims: np.ndarray, seas: np.ndarray) -> int:
    cells = 0
    for row in pairs:
        for col in range(0, len(row), 2):
            seas[0, cells] = row[col]
            seas[0, PLACES + row[col]] = cells * 8 + row[col + 1] - 1
            cells += 1
    seas[0, NEXT] = seas[0, SCORE] = 0
    depth = best = 0
    while depth >= 0:
        here, below = index(depth), index(depth + 1)
        place = seas[here, NEXT]
        if place == GONE:
            depth -= 1
            continue
        seas[here, NEXT] = ahead[place] if depth else GONE
        lair = index(place >> 3)
        meal = seas[here, lair]
        if not meal:
            continue
        score = seas[here, SCORE] + meal
        best = max(best, np.int64(score))
        onward = ahead[seas[here, index(PLACES + meal)]]
        if onward == GONE:  # The shark faces the edge, so how the fish move no longer matters.
            continue
        for item in range(index(SEA)):
            seas[below, item] = seas[here, item]
        seas[below, NEXT], seas[below, SCORE] = onward, score
        seas[below, lair], seas[below, index(PLACES + meal)] = 0, GONE
        for fish in range(1, cells + 1):
            old = seas[below, index(PLACES + fish)]
            if old != GONE:
                new = swims[lair, old]
                other = seas[below, index(new >> 3)]
                theirs = index(PLACES + other)
                seas[below, theirs] = (old & ~7) | (seas[below, theirs] & 7)
                seas[below, index(old >> 3)], seas[below, index(new >> 3)] = other, fish
                seas[below, index(PLACES + fish)] = new
        depth += 1
    return best
