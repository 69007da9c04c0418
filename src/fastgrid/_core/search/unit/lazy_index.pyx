"""Decides when a map that is queried often is worth cutting into rooms.

The rooms are built once the queries so far have cost as much as building will, so the time and memory that they take
are bounded by work already done; and only if the map has so few corners that rooms cover ground faster than words did.
"""

cimport cython

from ...base.call cimport AUTO, INDEX, STOPPED, raise_for
from .rooms cimport demolish, floor_bytes, survey, take_census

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


cdef class Index:
    def __dealloc__(self):
        demolish(&self.floor)

    cdef const Floor* floor_for(self, Job* job) except? NULL:
        """The rooms, or NULL to search without them. One thread builds them, and the others do not wait for it."""
        cdef int status
        if job.strategy != AUTO and job.strategy != INDEX:
            return NULL
        with cython.critical_section(self):
            if self.claimed or not self.is_due(job.strategy == INDEX):
                return &self.floor if self.built else NULL
            self.claimed = True
        with nogil:
            status = survey(&self.floor, self.layout, self.fits, self.census.runs, job)
            if status < 0:
                demolish(&self.floor)
        with cython.critical_section(self):
            self.built, self.claimed = status == 0, status != STOPPED
        if status == STOPPED:  # A lack of memory is no failure, as the query can do without.
            raise_for(status)
        return &self.floor if status == 0 else NULL

    cdef bint is_due(self, bint forced) noexcept:
        if self.cost < self.layout.plane and not forced:
            return False
        if self.census.states == 0:
            self.census = take_census(self.layout, self.fits)
        return forced or (
            self.cost >= self.layout.plane + TO_BUILD_A_RUN * self.census.runs
            and <double>self.census.states * self.cost > <double>self.covered * self.census.corners * TO_PASS_A_CORNER
        )

    cdef void record(self, const Job* job) noexcept:
        with cython.critical_section(self):
            self.cost += TO_EXPAND_A_STATE * (job.states + job.ripples) + TO_EXPAND_A_WORD * job.words
            self.cost += job.swept // BY_BEELINE + job.waves * self.layout.plane // BY_WAVES
            self.covered += job.states + job.ripples + job.flooded

    cdef int64_t size(self) noexcept:
        with cython.critical_section(self):
            return floor_bytes(&self.floor, self.layout) if self.built else 0
