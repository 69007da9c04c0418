cimport cython

from ..base.call cimport STOPPED, Call, Control, Status
from ..base.route cimport Route, start_as_tuple, steps_as_bytes
from ..piece.step_costs cimport Cost, set_cost
from ..piece.tables cimport StepCosts
from ..search.query cimport Query
from ..search.workspace cimport Workspace
from .journal cimport Journal, Version
from .lazy_index cimport LazyIndex
from .planes cimport Planes


@cython.final
cdef class Lease:
    cdef Workspace space
    cdef bint asked_for_rooms  # Whether the index is to hear what the query has cost.


@cython.final
cdef class PreparedMap:
    cdef Planes planes  # States must fit on these.
    cdef Planes searched  # Searches run on these, which are the same unless walls move.
    cdef StepCosts unit_costs  # None if walls move.
    cdef StepCosts costs  # None if every move costs 1.
    cdef LazyIndex index  # None unless the piece only slides, at a cost of 1, among still walls.
    cdef list idle  # The Leases that no query has. A list's pop and append are atomic, so it needs no lock.
    cdef Journal journal  # It is also the lock for `readers`, and for an update.
    cdef Py_ssize_t readers  # While there are any, the map does not change.

    cdef Version hold(self)
    cdef void let_go(self) noexcept
    cdef bint update(self, cells, walls, list prices) except -1
    cdef Lease borrow(self)
    cdef Lease borrow_with_rooms(self, Call* call)
    cdef Status give_back(self, Lease lease, Status status, const Call* call, Control control) except? STOPPED
    cdef Status run(self, const Query* query, Cost* distance, Control control) except? STOPPED


cdef inline int set_costs(Query* query, StepCosts costs, limit) except -1:
    query.costs = NULL if costs is None else &costs.costs
    if limit is not None:
        set_cost(&query.limit, limit, costs is None or costs.costs.whole)
    return 0


cdef inline object as_number(Cost cost, StepCosts costs):
    if costs is None or costs.costs.whole:
        return cost.whole
    return cost.real


cdef inline tuple as_route(const Route* route, cost, version):
    return start_as_tuple(route), steps_as_bytes(route), cost, version
