cimport cython

from ..base.call cimport Status
from ..piece.step_costs cimport StepCosts
from ..search.workspace cimport Workspace
from .planes cimport Planes


@cython.final
cdef class Lease:
    cdef Workspace space


@cython.final
cdef class Pool:
    cdef Planes planes
    cdef StepCosts unit_costs
    cdef list idle  # A list's pop and append are atomic, so there is no lock for a fork to strand.

    cdef Lease borrow(self)
    cdef int give_back(self, Lease lease, Status status) except -1
