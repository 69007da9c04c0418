"""The queries on a map that is prepared for one piece, and its updates.

A route comes back as its start, its steps (as native int32), its cost and the map's version.
A limit is None, or of the costs' kind.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.stdlib cimport free

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport (
    NO_MEMORY, NO_ROUTE, OK, STOPPED, Call, Control, Status, begin, finish, must_stop, raise_for,
)
from ..base.layout cimport Layout, State
from ..base.route cimport Route
from ..base.trail cimport reserve
from ..piece.move_tables cimport POINT
from ..piece.step_costs cimport Cost, set_cost
from ..piece.tables cimport StepCosts
from ..search.plan cimport search
from ..search.query cimport Query, plain_query

include "planes.pxi"
include "lazy_index.pxi"
include "pool.pxi"
include "states.pxi"
include "walking.pxi"
include "patching.pxi"
include "sharing.pxi"
include "fields.pxi"
include "stacks.pxi"

cdef enum:
    TINY_WORDS = 64  # Up to here, letting go of the GIL would cost more than it gives.
    SMALL_FIELD = 16  # A field is kept as a list if it costs this many times less than a whole one,
    SHORT_LIST = 1 << 12  # or no more than this.


@cython.final
cdef class PreparedMap:
    """As a context manager, it keeps from changing. `between` sees to that itself; every other query needs it."""
    cdef Planes planes
    cdef Pool pool
    cdef LazyIndex index  # None unless the piece only slides, at a cost of 1, among still walls.
    cdef StepCosts costs  # None if every move costs 1.
    cdef Py_ssize_t readers
    # Two slots for each change: twice the cell's index, plus 1 if it was a wall; and the bits of its old price.
    cdef Trail log

    def __cinit__(self, Planes planes not None, StepCosts unit_costs, StepCosts costs, Planes searched=None):
        """Moving walls have no `unit_costs`, and may be `searched` on other planes than their states must fit."""
        self.planes, self.pool, self.costs = planes, Pool(searched or planes, unit_costs), costs
        if planes.mover.kind == POINT and unit_costs is not None and costs is None:
            self.index = LazyIndex(planes)

    def __dealloc__(self):
        release(&self.log)

    def index_bytes(self):
        return 0 if self.index is None else self.index.size()

    # ---- Changes

    cdef inline Py_ssize_t hold(self, int more) noexcept:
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

    def patch(self, StateList cells not None, bytes walls, bytes prices):
        """Returns False, with nothing changed, if the map had better be made afresh, or anything is amiss.

        Either is None, or has one value or one for each cell: a byte for a wall, and a Cost for a price.
        """
        cdef Planes planes = self.planes
        cdef Patch patch = Patch(cells.items, cells.count, NULL, NULL, 0, 0)
        cdef Py_ssize_t index
        cdef Layout part
        if walls is not None:
            patch.walls, patch.wall_step = walls, len(walls) > 1
        if prices is not None:
            patch.prices, patch.price_step = <const Cost*><const char*>prices, len(prices) > <Py_ssize_t>sizeof(Cost)
        for index in range(patch.count):
            if patch.cells[index].row >= planes.layout.height or patch.cells[index].col >= planes.layout.width:
                return False
        cdef Py_ssize_t size = lay_out_part(
            &part, planes, 4 * planes.mover.reach_rows + 1, 4 * planes.mover.reach_cols + 129
        )
        cdef Py_ssize_t area = planes.layout.height * planes.layout.width
        cdef int64_t work = 1024 + size + part.plane * planes.mover.recipes[planes.mover.planes]
        if patch.count * work > MOST_PATCHING or (patch.count and patch.cells[0].pose != ANY_POSE):
            return False
        cdef LazyIndex no_rooms = None if self.index is None else LazyIndex(planes)
        cdef word_t* words = zero_words(size)
        try:
            with cython.critical_section(self):
                if self.readers or (self.log.used // 2 + patch.count - 64) * CELLS_PER_LOGGED > area:
                    return False
                if reserve(&self.log, 2 * patch.count, 0, 0) < 0:
                    return False
                if planes.prices and not admit_prices(planes, self.costs, &patch):
                    return False
                for index in range(patch.count):
                    if write_cell(planes, &patch, index, self.costs is None or self.costs.costs.whole, &self.log):
                        replace_round(planes, patch.cells[index], words, self.pool.idle)
                        self.index = no_rooms
                return True
        finally:
            free(words)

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

    cdef inline Lease lease_for(self, Call* call, bint wants_rooms):
        cdef const void* rooms = self.index.rooms_for(call.builds_index, call) if wants_rooms else NULL
        cdef Lease lease = self.pool.borrow()
        lease.space.rooms = rooms
        return lease

    cdef inline Status end_call(self, Lease lease, Status status, const Call* call, Control control,
                                bint wants_rooms) except? STOPPED:
        finish(call, control)
        self.pool.give_back(lease, status)
        if wants_rooms:
            self.index.record(call)
        return status

    cdef Status run(self, const Query* query, Cost* distance, Control control) except? STOPPED:
        cdef bint wants_rooms = self.index is not None and query.field == NULL
        cdef Status status
        cdef Call call
        begin(&call, control)
        cdef Lease lease = self.lease_for(&call, wants_rooms)
        if self.planes.layout.frames * self.planes.layout.frame <= TINY_WORDS:
            status = search(&lease.space, query, distance, UNLIMITED, &call)
        else:
            with nogil:
                status = search(&lease.space, query, distance, UNLIMITED, &call)
        return self.end_call(lease, status, &call, control, wants_rooms)

    def sources(self, given):
        """Each state in each pose that fits, for the three methods below. None if they are declined."""
        return exact_states(self.planes, given, 0, 1)

    def small_field(self, StateList starts not None, StepCosts costs, limit, initial, bint backward, Control control):
        """The records of all that is reached, or None if that is too much.

        `initial` is None, or an array of the costs' kind with an entry for each start.
        """
        cdef Query query = field_query(starts, None, costs, limit, initial, backward)
        cdef Lease lease = self.pool.borrow()
        cdef Workspace* space = &lease.space
        cdef Record* records = NULL
        cdef Py_ssize_t count = 0
        cdef Status status
        cdef Labels labels
        cdef int64_t budget
        cdef Call call
        begin(&call, control)
        with nogil:
            budget = field_cost(space, &query, &call) // SMALL_FIELD + SHORT_LIST
            status = open_labels(&labels, space, &query)
            if status == OK:
                status = label(space, &query, &labels, budget, &call)
            if status == OK:
                status = find_ways(space, &query, &labels, &call)
            if status == OK:
                count = list_records(space, &query, &labels, &records, &call)
                status = <Status>min(count, OK)
            status = close_labels(&labels, space, status, &call)
        try:
            if self.end_call(lease, status, &call, control, False) == OK:
                return (<const char*>records)[:count * sizeof(Record)]
        finally:
            free(records)

    def fill_field(self, StateList starts not None, StepCosts costs, limit, initial, bint backward, Control control,
                   field):
        """Write the distances to an array that holds -1 or infinity. It is int32 without `costs`."""
        cdef Query query = field_query(starts, field, costs, limit, initial, backward)
        cdef Cost unused
        self.run(&query, &unused, control)

    def fill_ways(self, StateList starts not None, StepCosts costs, initial, bint backward, field, ways):
        """From such distances, write the ways to an array of int8 or int32."""
        cdef Query query = field_query(starts, field, costs, None, initial, backward)
        cdef Ways table = ways_in(ways)
        cdef Lease lease = self.pool.borrow()
        cdef Status status
        cdef Call call
        begin(&call, None)
        with nogil:
            status = write_ways(&lease.space, &query, table, &call)
        self.pool.give_back(lease, status)

    def routes(self, StateList starts not None, StateList goal not None, limit, Control control):
        """A route or None for each start. All must fit."""
        cdef StateList goals = exact_states(self.planes, goal, 0, 1), poses = room_for(self.planes.mover.poses)
        cdef Query query = plain_query(goals.items, goals.count, starts.items, starts.count, NULL)
        set_costs(&query, self.costs, limit)
        query.backward = True
        cdef Py_ssize_t version = self.hold(0), index
        cdef Status status
        cdef Call call
        begin(&call, control)
        cdef Lease lease = self.lease_for(&call, self.index is not None)
        cdef Answer* answers = <Answer*>zero_words(starts.count * sizeof(Answer) // sizeof(word_t) + 1)
        try:
            with nogil:
                status = answer_each(&lease.space, &query, True, poses.items, answers, &call)
            self.end_call(lease, status, &call, control, self.index is not None)
            return [
                as_route(&answers[index].route, as_number(answers[index].cost, self.costs), version)
                if answers[index].is_found else None
                for index in range(starts.count)
            ]
        finally:
            for index in range(starts.count):
                free(answers[index].route.steps)
            free(answers)

    def pairwise(self, StateList common not None, StateList others not None, bint backward, order, bounds, out,
                 Control control):
        """Write the distance of each pair that has a route. All must fit.

        Pairs `order[bounds[i]:bounds[i + 1]]` have one `common` end, which is the goal if `backward`. Both are int64.
        """
        cdef const int64_t* pairs = <const int64_t*>address_of(order)
        cdef const int64_t* group = <const int64_t*>address_of(bounds)
        cdef const int64_t* last = group + len(bounds) - 1
        cdef void* distances = address_of(out)
        cdef int poses = self.planes.mover.poses
        cdef StateList ends = room_for(2 * poses + last[0] - group[0])
        cdef Query query = plain_query(ends.items + poses, 0, ends.items + 2 * poses, 0, NULL)
        set_costs(&query, self.costs, None)
        query.backward = backward
        cdef Answer* answers = <Answer*>zero_words((last[0] - group[0]) * sizeof(Answer) // sizeof(word_t) + 1)
        cdef int64_t allowance, index
        cdef Status status = OK
        cdef Lease lease
        cdef Call call
        try:
            while group < last:
                begin(&call, control)
                lease = self.lease_for(&call, self.index is not None)
                allowance = INT64_MAX if self.index is None else self.index.cost_until_next_look()
                with nogil:
                    while group < last and call.spent <= allowance and status == OK:
                        query.goal_count, query.start_count = group[1] - group[0], fitting_poses(
                            lease.space.layout, lease.space.masks, poses, common.items[pairs[group[0]]], 1,
                            ends.items + poses,
                        )
                        for index in range(query.goal_count):
                            ends.items[2 * poses + index] = others.items[pairs[group[0] + index]]
                            answers[index].is_found = False
                        status = answer_each(&lease.space, &query, False, ends.items, answers, &call)
                        for index in range(query.goal_count):
                            if answers[index].is_found and query.costs == NULL:
                                (<int32_t*>distances)[pairs[group[0] + index]] = answers[index].cost.whole
                            elif answers[index].is_found:
                                (<Cost*>distances)[pairs[group[0] + index]] = answers[index].cost
                        group += 1
                self.end_call(lease, status, &call, control, self.index is not None)
        finally:
            free(answers)


cdef inline StateList room_for(Py_ssize_t count):
    cdef StateList states = StateList.__new__(StateList)
    states.make_space(count)
    return states


cdef Query field_query(StateList starts, field, StepCosts costs, limit, initial, bint backward) except *:
    cdef Query query = plain_query(starts.items, starts.count, NULL, 0, NULL)
    set_costs(&query, costs, limit)
    query.field, query.backward = NULL if field is None else address_of(field), backward
    query.initial = NULL if initial is None else <Cost*>address_of(initial)
    return query


cdef inline int set_costs(Query* query, StepCosts costs, limit) except -1:
    query.costs = NULL if costs is None else &costs.costs
    if limit is not None:
        set_cost(&query.limit, limit, costs is None or costs.costs.whole)
    return 0


cdef inline object as_number(Cost cost, StepCosts costs):
    if costs is None or costs.costs.whole:
        return cost.whole
    return cost.real


cdef tuple as_route(const Route* route, cost, Py_ssize_t version):
    steps = (<char*>route.steps)[:route.length * sizeof(int32_t)]
    return (route.start.row, route.start.col, route.start.pose), steps, cost, version
