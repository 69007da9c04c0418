"""Decides whether a map is worth cutting into rooms, and when.

Whether it is depends on the shape of its walls alone. The rooms are then built once the queries so far have cost as
much as building will, so the time and memory that they take are bounded by work already done.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport llabs

from ..base.bits cimport count_bits, edges, word_t
from ..base.call cimport OK, STOPPED, Call, Status, raise_for
from ..base.layout cimport Layout, top_word
from ..base.thresholds cimport (
    CELLS_PER_CORNER_FOR_ROOMS, INDEX_REQUEST_SHARE, INDEX_WORK_PER_RUN, OUTLINE_PER_LOOP_FOR_ROOMS,
    OUTLINE_PER_LOOP_OF_LABYRINTH, WORK_BETWEEN_INDEX_REQUESTS,
)
from ..search.unit.room_cutting cimport build_index, free_index
from ..search.unit.rooms cimport RoomIndex
from .planes cimport Planes


cdef MapShape measure_shape(const Layout* layout, const word_t* fits) noexcept nogil:
    cdef int64_t runs = 0
    cdef int64_t contacts = 0  # A contact is a stretch along which a run touches one in the row above.
    cdef int64_t top_sides = 0
    cdef word_t touching, above
    cdef word_t carry = 0
    cdef Py_ssize_t index
    for index in range(top_word(layout), layout.plane):
        above = fits[index - layout.stride]
        touching = fits[index] & above
        runs += count_bits(edges(fits + index) & fits[index])
        contacts += count_bits(touching & ~((touching << 1) | carry))
        top_sides += count_bits(fits[index] & ~above)
        carry = touching >> 63
    # A tree of runs has one contact fewer than it has runs, and each further contact closes a loop.
    return MapShape(runs=runs, outline=2 * (runs + top_sides), loops=contacts - (runs - 1))


cdef bint suits_rooms(MapShape shape, int64_t free_cells, int64_t corners) noexcept nogil:
    """Return whether the walls are long enough to force detours, and leave few rooms for a search to cross."""
    if shape.outline >= OUTLINE_PER_LOOP_OF_LABYRINTH * llabs(shape.loops):
        return True
    cdef bint has_long_walls = shape.outline >= OUTLINE_PER_LOOP_FOR_ROOMS * shape.loops
    return has_long_walls and free_cells >= CELLS_PER_CORNER_FOR_ROOMS * corners


@cython.final
cdef class LazyIndex:
    def __cinit__(self, Planes planes not None):
        self.planes = planes

    def __dealloc__(self):
        free_index(&self.rooms)

    cdef const RoomIndex* rooms_for(self, Call* call) except? NULL:
        """Return the rooms, or NULL to search without them. One thread builds them, and the others do not wait."""
        cdef Status status
        with cython.critical_section(self):
            if self.progress == BUILT:
                return &self.rooms
            if not self.is_due(call):
                return NULL
            self.progress = BUILDING
        with nogil:
            status = build_index(&self.rooms, &self.planes.layout, self.planes.fits, self.shape.runs, call)
        if status == OK:
            with cython.critical_section(self):
                self.progress = BUILT
            return &self.rooms
        free_index(&self.rooms)
        if status == STOPPED:  # A lack of memory is no failure, as the query can do without.
            with cython.critical_section(self):
                self.progress = WAITING
            raise_for(status)
        return NULL

    cdef bint is_due(self, Call* call) noexcept:
        """Return whether to build the rooms now. A test may ask for them at once, on any map."""
        cdef bint at_once = call.builds_index
        cdef int64_t work_of_a_pass = self.planes.layout.plane
        if self.progress == UNMEASURED and (at_once or self.spent >= work_of_a_pass):
            self.shape = measure_shape(&self.planes.layout, self.planes.fits)
            call.spent += work_of_a_pass
            self.progress = WAITING if suits_rooms(self.shape, self.planes.states, self.planes.corners) else UNSUITED
        if at_once:
            return self.progress != BUILDING
        return self.progress == WAITING and self.spent >= work_of_a_pass + INDEX_WORK_PER_RUN * self.shape.runs

    cdef void record(self, const Call* call) noexcept:
        """Count the work of a call towards the index."""
        with cython.critical_section(self):
            self.spent += call.spent

    cdef void forget(self) noexcept:
        """Start afresh, as the map has changed. No query may be running."""
        free_index(&self.rooms)
        self.progress = UNMEASURED
        self.spent = 0

    cdef int64_t cost_until_next_request(self) noexcept:
        """Return how much a series of queries may cost before it asks for the rooms again."""
        with cython.critical_section(self):
            if self.progress == BUILT or self.progress == UNSUITED:
                return INT64_MAX
            return WORK_BETWEEN_INDEX_REQUESTS + (self.planes.layout.plane + self.spent) // INDEX_REQUEST_SHARE

    cdef int64_t size(self) noexcept:
        """Return the bytes that the index takes."""
        with cython.critical_section(self):
            return self.rooms.size if self.progress == BUILT else 0
