cimport cython
from libc.stdint cimport int64_t

from ..base.bits cimport word_t
from ..base.call cimport Call, Status
from ..base.layout cimport Layout
from ..base.memory cimport zeroed_table
from ..base.thresholds cimport TINY_WORDS
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport could_overflow
from ..piece.tables cimport MoveTables, StepCosts
from ..search.box cimport Box

cdef enum:
    SCRATCH_PLANES = 2

# A restriction keeps a pose off the cells of a mask, or shuts a gate wherever the mask is set at an offset.
cdef struct Restriction:
    int plane, mask
    int rows, cols
    bint has_swept_cells  # Whether the gate tests those too.


@cython.final
cdef class Planes:
    cdef MoveTables tables
    cdef const Mover* mover
    cdef Layout layout
    cdef list prices  # Each of the map's Prices, once.
    cdef bint closes  # Whether there is just one, and its impassable cells count as walls.
    cdef int mask_count, restriction_count
    cdef Restriction* restrictions

    # These three share one block of memory.
    cdef word_t* free_cells  # A plane for each frame, and then one for each mask, with the cells that it allows.
    cdef word_t* scratch
    cdef word_t* unwalled  # The cells that are no walls. Unless the prices close some, it is `free_cells` itself.

    # These are derived from the free cells.
    cdef word_t* fits  # Each frame's planes: where each pose fits, and where each gate is open.
    cdef int64_t states, corners  # Those of the first frame, as a Workspace has them.

    cdef int restrict(self, list masks, pose_masks, Call* call) except -1
    cdef int survey_prices(self, Call* call) except -1
    cdef int pack_array(self, walls, Py_ssize_t frame, word_t* plane, Call* call) except -1
    cdef Status pack_walls(self, const Py_buffer* view, Py_ssize_t frame, word_t* plane, Call* call) noexcept nogil
    cdef Status derive_all(self, Call* call) noexcept nogil
    cdef Status derive_frame(self, Py_ssize_t frame, Call* call) noexcept nogil
    cdef Box derive_box(self, Py_ssize_t frame, Box changed, word_t* words, Call* call) noexcept nogil
    cdef Status derive(self, const Layout* layout, word_t* free_cells, word_t* scratch, word_t* frame,
                       Call* call) noexcept nogil
    cdef void add_to_counts(self, Box box, int sign) noexcept nogil


cdef inline word_t* zero_words(Py_ssize_t count) except NULL:
    cdef word_t* words = <word_t*>zeroed_table(count, sizeof(word_t))
    if words == NULL:
        raise MemoryError("there is not enough memory for this map")
    return words


cdef inline Box whole_map(const Layout* layout) noexcept nogil:
    return Box(0, 0, layout.height - 1, layout.width - 1)


cdef inline bint overflows(Planes planes, StepCosts costs) noexcept nogil:
    """Return whether a route on this map could cost more than its type can hold."""
    cdef double states = planes.layout.height * planes.layout.width * planes.mover.poses
    return could_overflow(costs.costs.dearest, states, costs.costs.whole)


cdef inline bint is_tiny(const Layout* layout) noexcept nogil:
    """Return whether work on this map is so short that letting go of the GIL would cost more than it gives."""
    return layout.frames * layout.frame <= TINY_WORDS
