"""Decides when a map that is queried often is worth cutting into rooms.

The rooms are built once the queries so far have cost as much as building will, so the time and memory that they take
are bounded by work already done; and only if the map has so few corners that rooms beat the searches so far.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport llabs
from libc.string cimport memset

from ..base.call cimport STOPPED, Call, raise_for
from ..search.unit.rooms cimport MapCounts, RoomIndex
from .planes cimport Planes
from .room_cutting cimport build_index, count_map, free_index

cdef enum:
    TO_PASS_A_CORNER = 10  # Both on the meter.
    TO_BUILD_A_RUN = 16
    RUNS_PER_LOOP = 64
    CORNERS_PER_PASSED = 8


cdef inline int64_t corners_to_pass(const MapCounts* counts, int64_t corners) noexcept nogil:
    """On a map with next to no loops, such as a labyrinth, most of them lie in dead ends."""
    cdef bint is_nearly_a_tree = llabs(counts.links - counts.runs) <= counts.runs // RUNS_PER_LOOP
    return corners // (CORNERS_PER_PASSED if is_nearly_a_tree else 1)


@cython.final
cdef class LazyIndex:
    def __cinit__(self, Planes planes not None):
        self.planes = planes

    def __dealloc__(self):
        free_index(&self.rooms)

    cdef const RoomIndex* rooms_for(self, Call* call) except? NULL:
        """The rooms, or NULL to search without them. One thread builds them, and the others do not wait for it."""
        cdef int status
        with cython.critical_section(self):
            if self.claimed or not self.is_due(call.builds_index):
                return &self.rooms if self.built else NULL
            self.claimed = True
        with nogil:
            status = build_index(&self.rooms, &self.planes.layout, self.planes.masks, self.counts.runs, call)
            if status < 0:
                free_index(&self.rooms)
        with cython.critical_section(self):
            self.built, self.claimed = status == 0, status != STOPPED
        if status == STOPPED:  # A lack of memory is no failure, as the query can do without.
            raise_for(status)
        return &self.rooms if status == 0 else NULL

    cdef bint is_due(self, bint at_once) noexcept:
        if self.cost < self.planes.layout.plane and not at_once:
            return False
        if self.counts.runs == 0:
            self.counts = count_map(&self.planes.layout, self.planes.masks)
        cdef int64_t to_pass_corners = TO_PASS_A_CORNER * corners_to_pass(&self.counts, self.planes.corners)
        return at_once or (
            self.cost >= self.planes.layout.plane + TO_BUILD_A_RUN * self.counts.runs
            and <double>self.planes.states * self.cost > <double>self.covered * to_pass_corners
        )

    cdef void record(self, const Call* call) noexcept:
        with cython.critical_section(self):
            self.cost += call.spent
            self.covered += call.work.states + call.work.flooded

    cdef void forget(self) noexcept:
        """Start afresh, as the map has changed. No query may be running."""
        free_index(&self.rooms)
        memset(&self.rooms, 0, sizeof(RoomIndex))
        memset(&self.counts, 0, sizeof(MapCounts))
        self.cost = self.covered = 0
        self.claimed = self.built = False

    cdef int64_t cost_until_next_look(self) noexcept:
        """How much a run of queries may cost before it asks for the rooms again."""
        with cython.critical_section(self):
            return INT64_MAX if self.built else (self.planes.layout.plane + self.cost) // 4 + 1024

    cdef int64_t size(self) noexcept:
        with cython.critical_section(self):
            return self.rooms.size if self.built else 0
