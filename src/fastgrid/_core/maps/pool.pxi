# The workspaces of one map. Each query borrows one, so threads never share any.

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..base.bits cimport word_t
from ..base.call cimport has_failed, raise_for
from ..base.memory cimport raw_table
from ..base.scratch cimport release_scratch
from ..base.trail cimport release
from ..search.workspace cimport Workspace, close_workspace, drop_kept_table, find_kept_table, marks_size


@cython.final
cdef class Lease:
    """Owns one workspace."""
    cdef Workspace space

    def __dealloc__(self):
        free(self.space.open)
        free(self.space.marks)
        close_workspace(&self.space)


@cython.final
cdef class Pool:
    cdef Planes planes
    cdef StepCosts unit_costs
    cdef list idle  # A list's pop and append are atomic, so there is no lock for a fork to strand.

    def __cinit__(self, Planes planes not None, StepCosts unit_costs):
        self.planes, self.unit_costs, self.idle = planes, unit_costs, []

    cdef Lease borrow(self):
        cdef Planes planes = self.planes
        cdef size_t size = planes.layout.frames * planes.layout.frame * sizeof(word_t)
        cdef Lease lease
        try:
            lease = self.idle.pop()
            lease.space.states, lease.space.corners = planes.states, planes.corners
            return lease
        except IndexError:
            lease = Lease()
        cdef Workspace* space = &lease.space
        space.layout, space.mover, space.masks = &planes.layout, planes.mover, planes.masks
        space.states, space.corners = planes.states, planes.corners
        space.unit_costs = NULL if self.unit_costs is None else &self.unit_costs.costs
        space.open = <word_t*>raw_table(size, 1)
        if space.open == NULL:
            raise MemoryError("there is not enough memory to search this map")
        space.marks = zero_words(marks_size(space.layout, space.mover))
        memcpy(space.open, planes.masks, size)
        return lease

    cdef int give_back(self, Lease lease, Status status) except -1:
        """Raises if the search has failed, and drops the workspace that it left in disorder."""
        if not has_failed(status):
            # A long route's trail can outweigh the map many times over.
            if lease.space.trail.capacity > max(1 << 20, 2 * self.planes.layout.frames * self.planes.layout.frame):
                release(&lease.space.trail)
            if lease.space.scratch.size > <size_t>max(8 << 20, 16 * marks_size(lease.space.layout, lease.space.mover)):
                release_scratch(&lease.space.scratch)
            self.idle.append(lease)
        return raise_for(status)
