"""A map that is prepared for one piece: its planes, its pool of workspaces, and the query for one route.

A route comes back as its start, its steps (as native int32), its cost and the map's version.
A limit is None, or of the costs' kind.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from ..base.call cimport NO_ROUTE, STOPPED, UNLIMITED, Call, Control, Status, begin, finish, has_failed, raise_for
from ..base.route cimport Route
from ..base.trail cimport release
from ..piece.move_tables cimport POINT
from ..piece.step_costs cimport Cost
from ..piece.tables cimport StepCosts
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from .lazy_index cimport LazyIndex
from .planes cimport Planes
from .pool cimport copy_counts, free_workspace, open_workspace, trim_workspace
from .states cimport StateList, exact_states

cdef enum:
    TINY_WORDS = 64  # Up to here, letting go of the GIL would cost more than it gives.


@cython.final
cdef class Lease:
    """Owns one workspace. Each query borrows a Lease, so threads never share a workspace."""

    def __dealloc__(self):
        free_workspace(&self.space)


@cython.final
cdef class PreparedMap:
    """As a context manager, it keeps from changing. `between` sees to that itself; every other query needs it."""

    def __cinit__(self, Planes planes not None, StepCosts unit_costs, StepCosts costs, Planes searched=None):
        """Moving walls have no `unit_costs`, and may be `searched` on other planes than their states must fit."""
        self.planes = planes
        self.searched = planes if searched is None else searched
        self.unit_costs = unit_costs
        self.costs = costs
        self.idle = []
        if planes.mover.kind == POINT and unit_costs is not None and costs is None:
            self.index = LazyIndex(planes)

    def __dealloc__(self):
        release(&self.log)

    def index_bytes(self):
        return 0 if self.index is None else self.index.size()

    # ---- Changes

    cdef Py_ssize_t hold(self, int more) noexcept:
        with cython.critical_section(self):
            self.readers += more
            return self.log.used // 2

    def __enter__(self):
        """Returns the version: the number of changes so far."""
        return self.hold(1)

    def __exit__(self, kind, error, traceback):
        self.hold(-1)

    def changes_since(self, Py_ssize_t version):
        return (<const char*>(self.log.slots + 2 * version))[:(self.log.used - 2 * version) * sizeof(uint64_t)]

    # ---- The pool

    cdef Lease borrow(self):
        """Return an idle workspace, or a new one."""
        cdef Lease lease
        try:
            lease = self.idle.pop()
            copy_counts(&lease.space, self.searched)
        except IndexError:
            lease = Lease.__new__(Lease)
            open_workspace(&lease.space, self.searched, NULL if self.unit_costs is None else &self.unit_costs.costs)
        lease.space.rooms = NULL
        lease.asked_for_rooms = False
        return lease

    cdef Lease borrow_with_rooms(self, Call* call):
        """Return a workspace that has the map's index of rooms, if that is built or is due to be."""
        if self.index is None:
            return self.borrow()
        cdef const void* rooms = self.index.rooms_for(call)
        cdef Lease lease = self.borrow()
        lease.space.rooms = rooms
        lease.asked_for_rooms = True
        return lease

    cdef Status give_back(self, Lease lease, Status status, const Call* call, Control control) except? STOPPED:
        """End a call. If its search has failed, raise, and drop the workspace that it left in disorder."""
        finish(call, control)
        if not has_failed(status):
            if lease.asked_for_rooms:
                self.index.record(call)
            trim_workspace(&lease.space)
            self.idle.append(lease)
        raise_for(status)
        return status

    # ---- Queries

    def between(self, start, goal, limit, bint routed, Control control, Py_ssize_t start_frame=0):
        """The distance, or the route and the version; None if there is none; NotImplemented for states declined."""
        cdef Py_ssize_t version = self.hold(1)
        cdef StateList starts, goals
        cdef Query query
        cdef Cost distance
        cdef Route route
        route.steps = NULL
        try:
            starts = exact_states(self.planes, start, start_frame, start_frame + 1)
            goals = exact_states(self.planes, goal, 0, self.planes.layout.frames)
            if starts is None or goals is None:
                return NotImplemented
            query = plain_query(starts.items, starts.count, goals.items, goals.count, &route if routed else NULL)
            query.start_frame = start_frame
            set_costs(&query, self.costs, limit)
            if self.run(&query, &distance, control) == NO_ROUTE:
                return None
            if routed:
                return as_route(&route, as_number(distance, self.costs), version)
            return as_number(distance, self.costs)
        finally:
            self.hold(-1)
            free(route.steps)

    cdef Status run(self, const Query* query, Cost* distance, Control control) except? STOPPED:
        """Answer one query on a borrowed workspace."""
        cdef Status status
        cdef Call call
        begin(&call, control)
        cdef Lease lease = self.borrow_with_rooms(&call) if query.field == NULL else self.borrow()
        if self.planes.layout.frames * self.planes.layout.frame <= TINY_WORDS:
            status = search(&lease.space, query, distance, UNLIMITED, &call)
        else:
            with nogil:
                status = search(&lease.space, query, distance, UNLIMITED, &call)
        return self.give_back(lease, status, &call, control)

    def sources(self, given):
        """Return each state in each pose that fits, or None if the states are declined."""
        return exact_states(self.planes, given, 0, 1)
