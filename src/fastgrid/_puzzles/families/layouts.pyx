"""Lays out the walls of random boards: scattered, as fences, or round corridors.

It is compiled, as to draw a small board in Python costs twenty times as much as to solve it.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_FromObject
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_New
from libc.string cimport memcpy, memset

from itertools import pairwise

cdef tuple GAP_WIDTHS = (0, 1, 1, 2, 3, 3, 4)
cdef int[4] DOWN = [-1, 1, 0, 0]
cdef int[4] RIGHT = [0, 0, -1, 1]
cdef int NO_HEADING = 4


@cython.final
cdef class Sketch:
    """A board that starts as random walls, for a family to carve or build on. `symbols` are free and then wall."""

    def __init__(self, SeededRandom rng, Py_ssize_t height, Py_ssize_t width, int wall_percent, bytes symbols=b"01"):
        self.scatter(rng, height, width, wall_percent, symbols)

    cdef scatter(self, SeededRandom rng, Py_ssize_t height, Py_ssize_t width, int wall_percent, bytes symbols):
        self.height = height
        self.width = width
        self._symbols = symbols
        self._cells = PyByteArray_FromObject(rng.octets(height * width))
        cdef unsigned char* cells = self._cells
        cdef unsigned char free = symbols[0]
        cdef unsigned char wall = symbols[1]
        cdef int walls_below = 256 * wall_percent // 100
        cdef Py_ssize_t cell
        for cell in range(height * width):
            cells[cell] = wall if cells[cell] < walls_below else free

    cpdef paint(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right, bytes symbol):
        """Fill a rectangle, given by two corners that are part of it. What lies off the board is left out."""
        cdef char* cells = self._cells
        cdef Py_ssize_t row
        left = max(left, 0)
        right = min(right, self.width - 1)
        if left <= right:
            for row in range(max(top, 0), min(bottom + 1, self.height)):
                memset(cells + row * self.width + left, symbol[0], right - left + 1)

    cpdef clear(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right):
        self.paint(top, left, bottom, right, self._symbols)  # It paints with the first.

    cpdef list rows(self):
        cdef char* cells = self._cells
        cdef Py_ssize_t row
        cdef list rows = [None] * self.height
        for row in range(self.height):
            line = PyUnicode_New(self.width, 127)
            memcpy(PyUnicode_DATA(line), cells + row * self.width, self.width)
            rows[row] = line
        return rows


cdef Sketch sketch_of(SeededRandom rng, Py_ssize_t height, Py_ssize_t width, int wall_percent):
    """Make a Sketch without a call through Python."""
    cdef Sketch sketch = Sketch.__new__(Sketch)
    sketch.scatter(rng, height, width, wall_percent, b"01")
    return sketch


cpdef Sketch fenced(SeededRandom rng, Py_ssize_t height, Py_ssize_t width):
    """Sketch a few scattered walls, and parallel lines of wall that each have one gap or none."""
    cdef Sketch sketch = sketch_of(rng, height, width, rng.between(0, 5))
    cdef bint along_rows = rng.below(2)
    cdef Py_ssize_t lines = height if along_rows else width
    cdef Py_ssize_t length = width if along_rows else height
    cdef Py_ssize_t line = rng.between(1, 5)
    cdef Py_ssize_t gap_first, gap_end
    while line < lines - 1:
        gap_first = rng.below(length)
        gap_end = gap_first + rng.pick(GAP_WIDTHS)
        if along_rows:
            sketch.paint(line, 0, line, gap_first - 1, b"1")
            sketch.paint(line, gap_end, line, length - 1, b"1")
        else:
            sketch.paint(0, line, gap_first - 1, line, b"1")
            sketch.paint(gap_end, line, length - 1, line, b"1")
        line += rng.between(4, 5 + lines // 4)
    return sketch


# ---- Corridors. They run along some of the rows and columns, and meet at junctions where those cross.

@cython.final
cdef class CorridorTree:
    """A tree of straight corridors."""

    def __init__(self, tuple start, tuple farthest, list corridors):
        self.start = start
        self.farthest = farthest
        self.corridors = corridors

    cpdef dig(self, Sketch sketch):
        cdef Py_ssize_t row, col, far_row, far_col
        for (row, col), (far_row, far_col) in self.corridors:
            sketch.clear(min(row, far_row), min(col, far_col), max(row, far_row), max(col, far_col))


cpdef list spaced_lines(SeededRandom rng, Py_ssize_t first, Py_ssize_t last, Py_ssize_t gap):
    """List as many rows or columns as fit from `first` to `last`, at least `gap` apart, with random slack."""
    cdef Py_ssize_t count = (last - first) // gap + 1
    cdef Py_ssize_t slack = (last - first) % gap
    cdef Py_ssize_t index
    offsets = [rng.below(slack + 1) for _index in range(count)]
    offsets.sort()
    return [first + index * gap + offsets[index] for index in range(count)]


cpdef CorridorTree labyrinth(SeededRandom rng, list rows, list cols, tuple start):
    """Join all the junctions by a random depth-first walk. `start` is an index into `rows`, and one into `cols`."""
    cdef Py_ssize_t height = len(rows)
    cdef Py_ssize_t width = len(cols)
    cdef Py_ssize_t row, col
    cdef Py_ssize_t longest = 1
    cdef int heading
    cdef bytearray seen = bytearray(height * width)
    row, col = start
    seen[row * width + col] = True
    root = farthest = (rows[row], cols[col])
    walk = [start]
    corridors = []
    while len(corridors) < height * width - 1:
        PyErr_CheckSignals()
        row, col = walk[len(walk) - 1]
        heading = unseen_heading(rng, seen, height, width, row, col)
        if heading == NO_HEADING:
            walk.pop()
            continue
        junction = (rows[row], cols[col])
        row += DOWN[heading]
        col += RIGHT[heading]
        onward = (rows[row], cols[col])
        seen[row * width + col] = True
        walk.append((row, col))
        corridors.append((junction, onward))
        if len(walk) > longest:
            longest = len(walk)
            farthest = onward
    return CorridorTree(root, farthest, corridors)


cdef int unseen_heading(SeededRandom rng, const char* seen, Py_ssize_t height, Py_ssize_t width, Py_ssize_t row,
                        Py_ssize_t col) except -1:
    """Pick a heading that leads to a junction that has not been seen, or return NO_HEADING."""
    cdef int choices[4]
    cdef int count = 0
    cdef int heading
    cdef Py_ssize_t next_row, next_col
    for heading in range(4):
        next_row = row + DOWN[heading]
        next_col = col + RIGHT[heading]
        if 0 <= next_row < height and 0 <= next_col < width and not seen[next_row * width + next_col]:
            choices[count] = heading
            count += 1
    if count == 0:
        return NO_HEADING
    return choices[rng.below(count)]


cpdef CorridorTree serpentine(SeededRandom rng, list rows, list cols):
    """Plan one corridor from the first junction, to and fro along every row or along every column."""
    along_rows = rng.below(2)
    lines, across = (rows, cols) if along_rows else (cols, rows)
    near = across[0]
    far = across[len(across) - 1]
    bends = []
    for line in lines:
        bends += [(line, near), (line, far)] if along_rows else [(near, line), (far, line)]
        near, far = far, near
    return CorridorTree(bends[0], bends[len(bends) - 1], list(pairwise(bends)))
