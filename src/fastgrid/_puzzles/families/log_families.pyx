"""The log's families of boards. They are compiled, as a request for long routes draws many for each that it keeps."""

from .layouts cimport CorridorTree, Sketch, fenced, labyrinth, serpentine, sketch_of, spaced_lines
from .seeded_random cimport SeededRandom

ctypedef (Py_ssize_t, Py_ssize_t, Py_ssize_t, Py_ssize_t) Place  # It is the top, left, bottom and right of a log.

cdef tuple CORRIDOR_GAPS = ((4, 4), (4, 4), (3, 4), (4, 3), (4, 5), (5, 4))
# Ends that are placed freely are seldom far apart, so half of the boards have them near opposite corners.
cdef tuple SIDES_OF_THE_START = ((-1, -1), (-1, 1), (1, -1), (1, 1), (0, 0), (0, 0), (0, 0), (0, 0))


def open_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Draw few trees or none."""
    return with_ends_anywhere(rng, sketch_of(rng, height, width, rng.between(0, 7)), False)


def cluttered_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Scatter trees, up to where routes give out."""
    return with_ends_anywhere(rng, sketch_of(rng, height, width, rng.between(8, 24)), False)


def turning_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Lay the ends at right angles, among trees that leave few places to turn."""
    return with_ends_anywhere(rng, sketch_of(rng, height, width, rng.between(8, 20)), True)


def fenced_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Draw lines of trees, each with one gap. The log passes a narrow gap only lengthwise, and some gaps are shut."""
    return with_ends_anywhere(rng, fenced(rng, height, width), False)


def labyrinth_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Dig a labyrinth of narrow corridors, with room to turn only where they meet."""
    rows, cols = corridor_lines(rng, height, width)
    tree = labyrinth(rng, rows, cols, (rng.below(len(rows)), rng.below(len(cols))))
    return dug(rng, sketch_of(rng, height, width, rng.between(40, 100)), tree)


def serpentine_log(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Dig one corridor that winds over the whole board."""
    rows, cols = [lines[::-1] if rng.below(2) else lines for lines in corridor_lines(rng, height, width)]
    sketch = sketch_of(rng, height, width, rng.between(70, 100))
    return dug(rng, sketch, serpentine(rng, rows, cols))


cdef list corridor_lines(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Pick rows and columns for corridors. Rooms 3 apart merge into a hall, so only one axis may have those."""
    row_gap, col_gap = rng.pick(CORRIDOR_GAPS)
    rows = spaced_lines(rng, 1, height - 2, row_gap) if height >= 3 else [0]
    cols = spaced_lines(rng, 1, width - 2, col_gap) if width >= 3 else [0]
    return [rows, cols]


cdef list dug(SeededRandom rng, Sketch sketch, CorridorTree tree):
    """Dig the corridors and a room of 3x3 at each junction, and lay the ends in two rooms that are far apart."""
    cdef Py_ssize_t row, col
    tree.dig(sketch)
    for row, col in [tree.start] + [junction for _, junction in tree.corridors]:
        sketch.clear(row - 1, col - 1, row + 1, col + 1)
    if tree.start == tree.farthest or min(sketch.height, sketch.width) < 3:
        return with_ends_anywhere(rng, sketch, False)
    lay_in_room(rng, sketch, tree.start[0], tree.start[1], b"B")
    lay_in_room(rng, sketch, tree.farthest[0], tree.farthest[1], b"E")
    return sketch.rows()


cdef lay_in_room(SeededRandom rng, Sketch sketch, Py_ssize_t row, Py_ssize_t col, bytes mark):
    cdef Py_ssize_t aside = rng.between(-1, 1)
    if rng.below(2):
        sketch.paint(row - 1, col + aside, row + 1, col + aside, mark)
    else:
        sketch.paint(row + aside, col - 1, row + aside, col + 1, mark)


# ---- Where the log starts, and where it must lie

cdef list with_ends_anywhere(SeededRandom rng, Sketch sketch, bint crossed):
    """Paint both ends, at right angles if `crossed`, and return the rows."""
    cdef Py_ssize_t height = sketch.height
    cdef Py_ssize_t width = sketch.width
    cdef bint start_upright, goal_upright
    cdef int down, right
    cdef Place start, goal
    while True:
        if min(height, width) < 3:
            start_upright = goal_upright = width < 3
        elif crossed and height * width > 9:  # On 3x3 cells, logs at right angles always overlap.
            start_upright = rng.below(2)
            goal_upright = not start_upright
        else:
            start_upright = rng.below(2)
            goal_upright = rng.below(2)
        down, right = SIDES_OF_THE_START[rng.below(len(SIDES_OF_THE_START))]
        start = any_place(rng, height, width, start_upright, down, right)
        goal = any_place(rng, height, width, goal_upright, -down, -right)
        if is_above_or_left(start, goal) or is_above_or_left(goal, start):
            sketch.paint(start[0], start[1], start[2], start[3], b"B")
            sketch.paint(goal[0], goal[1], goal[2], goal[3], b"E")
            return sketch.rows()


cdef inline bint is_above_or_left(Place one, Place other) noexcept:
    return one[2] < other[0] or one[3] < other[1]


cpdef Place any_place(SeededRandom rng, Py_ssize_t height, Py_ssize_t width, bint upright, int down=0, int right=0):
    """Pick a place for a log. `down` and `right` are each -1 or 1 to keep it near that side, or else 0."""
    cdef Py_ssize_t extra_rows = 2 if upright else 0
    cdef Py_ssize_t extra_cols = 2 - extra_rows
    cdef Py_ssize_t top = any_offset(rng, height - extra_rows, down)
    cdef Py_ssize_t left = any_offset(rng, width - extra_cols, right)
    return top, left, top + extra_rows, left + extra_cols


cdef Py_ssize_t any_offset(SeededRandom rng, Py_ssize_t limit, int side) except -1:
    """Return a number below `limit`: from its first quarter if `side` is -1, its last if 1, and any if 0."""
    if side == 0:
        return rng.below(limit)
    cdef Py_ssize_t offset = rng.below((limit + 3) // 4)
    return offset if side < 0 else limit - 1 - offset
