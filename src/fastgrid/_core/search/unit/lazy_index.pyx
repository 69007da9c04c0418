"""Decides when a map that is queried often is worth cutting into rooms.

The rooms are built once the queries so far have cost as much as building will, so the time and memory that they take
are bounded by work already done; and only if the map has so few corners that rooms cover ground faster than words did.
"""

cimport cython

from ...base.call cimport AUTO, INDEX, STOPPED, raise_for
from .rooms cimport free_index, index_bytes, build_index, count_map

# Rough relative costs, from profiles.
cdef enum:
    TO_EXPAND_A_STATE = 2
    TO_EXPAND_A_WORD = 4
    TO_PASS_A_CORNER = 5
    TO_BUILD_A_RUN = 8

# How many words the quicker searches get through at a cost of 1.
cdef enum:
    BY_BEELINE = 2
    BY_WAVES = 16


cdef class LazyIndex:
    def __dealloc__(self):
        free_index(&self.rooms)

    cdef const RoomIndex* rooms_for(self, Call* call) except? NULL:
        """The rooms, or NULL to search without them. One thread builds them, and the others do not wait for it."""
        cdef int status
        if call.strategy != AUTO and call.strategy != INDEX:
            return NULL
        with cython.critical_section(self):
            if self.claimed or not self.is_due(call.strategy == INDEX):
                return &self.rooms if self.built else NULL
            self.claimed = True
        with nogil:
            status = build_index(&self.rooms, self.layout, self.fits, self.counts.runs, call)
            if status < 0:
                free_index(&self.rooms)
        with cython.critical_section(self):
            self.built, self.claimed = status == 0, status != STOPPED
        if status == STOPPED:  # A lack of memory is no failure, as the query can do without.
            raise_for(status)
        return &self.rooms if status == 0 else NULL

    cdef bint is_due(self, bint forced) noexcept:
        if self.cost < self.layout.plane and not forced:
            return False
        if self.counts.states == 0:
            self.counts = count_map(self.layout, self.fits)
        return forced or (
            self.cost >= self.layout.plane + TO_BUILD_A_RUN * self.counts.runs
            and <double>self.counts.states * self.cost > <double>self.covered * self.counts.corners * TO_PASS_A_CORNER
        )

    cdef void record(self, const Call* call) noexcept:
        with cython.critical_section(self):
            self.cost += TO_EXPAND_A_STATE * (call.states + call.bfs_words) + TO_EXPAND_A_WORD * call.words
            self.cost += call.swept // BY_BEELINE + call.waves * self.layout.plane // BY_WAVES
            self.covered += call.states + call.bfs_words + call.flooded

    cdef int64_t size(self) noexcept:
        with cython.critical_section(self):
            return index_bytes(&self.rooms, self.layout) if self.built else 0
