# Where the fish swim and the shark jumps, for one shape of board.
#
# A heading is a direction less one: from 0 to 7, anticlockwise from up.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from .board cimport MAX_FISH

cdef enum:
    HEADINGS = 8
    NOWHERE = MAX_FISH  # This is the cell of every eaten fish, which its moves never leave.
    SWIMS_PER_HEADING = MAX_FISH + 1
    SWIMS_PER_SHARK = HEADINGS * SWIMS_PER_HEADING
    RAY_SIZE = 8  # It is more than the longest jump, and a power of two.

# Where a fish is, and which way it faces.
cdef struct Swim:
    uint8_t cell, heading

cdef struct SharkTables:
    int height, width, cells, longest_jump
    # What a fish's move makes of it. They go by the shark's cell, then the fish's heading, and then its cell.
    const Swim* swims
    uint8_t rays[MAX_FISH + 1][HEADINGS][RAY_SIZE]  # A ray is the cells ahead of a cell, and then NOWHERE.


cdef inline bint can_go_on(const SharkTables* tables, size_t cell, size_t heading) noexcept nogil:
    """A shark that faces the edge has had its last meal, however the fish move."""
    return tables.rays[cell][heading][0] != NOWHERE


cdef inline void fill_tables(SharkTables* tables, Swim* swims, int height, int width) noexcept:
    """Fill the tables for a shape. `swims` must be able to hold SWIMS_PER_SHARK for each cell."""
    tables.height = height
    tables.width = width
    tables.cells = height * width
    tables.longest_jump = max(height, width) - 1
    tables.swims = swims
    memset(tables.rays, NOWHERE, sizeof(tables.rays))
    cdef int shark, cell, heading
    for cell in range(tables.cells):
        for heading in range(HEADINGS):
            fill_ray(tables, cell, heading)
    for shark in range(tables.cells):
        for heading in range(HEADINGS):
            for cell in range(tables.cells):
                swims[cell] = swim_from(tables, cell, heading, shark)
            swims[<int>NOWHERE] = Swim(NOWHERE, heading)
            swims += <int>SWIMS_PER_HEADING


cdef inline void fill_ray(SharkTables* tables, int cell, int heading) noexcept:
    cdef int[HEADINGS] down = [-1, -1, 0, 1, 1, 1, 0, -1]
    cdef int[HEADINGS] right = [0, -1, -1, -1, 0, 1, 1, 1]
    cdef int jump, row, col
    for jump in range(tables.longest_jump):
        row = cell // tables.width + (jump + 1) * down[heading]
        col = cell % tables.width + (jump + 1) * right[heading]
        if 0 <= row < tables.height and 0 <= col < tables.width:
            tables.rays[cell][heading][jump] = row * tables.width + col


cdef inline Swim swim_from(const SharkTables* tables, int cell, int heading, int shark) noexcept:
    """Turn a fish until it faces a cell that is not the shark's, and move it there. With none, it stays as it is."""
    cdef int turns, turned, target
    for turns in range(HEADINGS):
        turned = (heading + turns) % HEADINGS
        target = tables.rays[cell][turned][0]
        if target != NOWHERE and target != shark:
            return Swim(target, turned)
    return Swim(cell, heading)
