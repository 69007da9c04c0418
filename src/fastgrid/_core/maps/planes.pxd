cimport cython
from libc.stdint cimport int64_t

from ..base.bits cimport word_t
from ..base.call cimport Call
from ..base.layout cimport Layout
from ..base.memory cimport zeroed_table
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport could_overflow
from ..piece.tables cimport MoveTables, StepCosts

# A mask that a pose may not cover, or that shuts a gate wherever it is set at this offset.
cdef struct Restriction:
    int plane, mask, rows, cols
    bint has_sweep


@cython.final
cdef class Planes:
    cdef MoveTables tables
    cdef const Mover* mover
    cdef Layout layout
    cdef int64_t states, corners  # See Workspace.
    # One block: the free cells of each frame; the cells that each mask allows; the cells that are no walls, though
    # their price may be impassable; and two planes of scratch.
    cdef word_t* free_cells
    cdef word_t* unwalled
    cdef word_t* masks  # Each frame's planes: where each pose fits, and where each gate is open.
    cdef int mask_count, restriction_count
    cdef Restriction* restrictions
    cdef list prices
    cdef bint closes  # Whether impassable prices make walls.

    cdef int restrict(self, list masks, dict pose_masks, Call* call) except -1
    cdef int pack_array(self, walls, Py_ssize_t frame, word_t* plane, Call* call) except -1
    cdef int pack_walls(self, const Py_buffer* view, Py_ssize_t frame, word_t* plane, Call* call) noexcept nogil
    cdef int derive_all(self, Call* call) noexcept nogil
    cdef int derive(self, const Layout* layout, word_t* free_cells, word_t* scratch, word_t* frame,
                    Call* call) noexcept nogil


cdef inline word_t* zero_words(Py_ssize_t count) except NULL:
    cdef word_t* words = <word_t*>zeroed_table(count, sizeof(word_t))
    if words == NULL:
        raise MemoryError("there is not enough memory for this map")
    return words


cdef inline bint counts_corners(const Mover* mover) noexcept nogil:
    """Only such a piece can be swept. Counting reads beyond the row above, so it needs the margin of a row's reach."""
    return mover.poses == 1 and mover.reach_rows > 0


cdef inline bint overflows(Planes planes, StepCosts costs) noexcept nogil:
    cdef double states = planes.layout.height * planes.layout.width * planes.mover.poses
    return could_overflow(costs.costs.dearest, states, costs.costs.whole)
