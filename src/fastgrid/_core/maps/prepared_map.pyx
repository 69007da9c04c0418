"""A map that is prepared for one piece: its planes, its pool of workspaces, and the query for one route.

A route comes back as its start, its steps (as native int32), its cost and the map's version.
A limit is None, or of the costs' kind.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memmove

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport NO_ROUTE, STOPPED, UNLIMITED, Call, Control, Status, begin, finish, has_failed, raise_for
from ..base.layout cimport ANY_POSE, Layout, State, top_word
from ..base.route cimport Route
from ..piece.move_tables cimport POINT, StepTable
from ..piece.step_costs cimport Cost, Costs
from ..piece.stepping cimport state_after
from ..piece.tables cimport MoveTables, Prices, StepCosts
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from ..search.unit.rooms cimport RoomIndex
from .journal cimport Journal, Layer, Version
from .lazy_index cimport LazyIndex
from .legal_steps cimport is_legal
from .patching cimport price_layer, wall_layer
from .planes cimport Planes, is_tiny
from .pool cimport copy_counts, free_workspace, open_workspace, trim_workspace
from .states cimport StateList, exact_states, parse_states
from .updating cimport update_in_place


@cython.final
cdef class Lease:
    """Owns one workspace. Each query borrows a Lease, so threads never share a workspace."""

    def __dealloc__(self):
        free_workspace(&self.space)


@cython.final
cdef class PreparedMap:
    """A `with` block holds the map still, and gives its Version. Every query needs one, but for `between`."""

    def __cinit__(self, Planes planes not None, StepCosts unit_costs, StepCosts costs, Planes searched=None):
        """Moving walls have no `unit_costs`, and may be `searched` on other planes than their states must fit."""
        self.planes = planes
        self.searched = planes if searched is None else searched
        self.unit_costs = unit_costs
        self.costs = costs
        self.idle = []
        self.journal = Journal.__new__(Journal)
        if planes.mover.kind == POINT and unit_costs is not None and costs is None:
            self.index = LazyIndex(planes)

    def index_bytes(self):
        return 0 if self.index is None else self.index.size()

    # ---- Changes

    @property
    def updates(self):
        """How many updates it has had."""
        return self.journal.updates

    cdef Version hold(self):
        """Keep the map from changing until `let_go`, and return its version."""
        with cython.critical_section(self.journal):
            version = self.journal.version()
            self.readers += 1
            return version

    cdef void let_go(self) noexcept:
        with cython.critical_section(self.journal):
            self.readers -= 1

    def __enter__(self):
        return self.hold()

    def __exit__(self, kind, error, traceback):
        self.let_go()

    def patch(self, cells, walls, list prices):
        """Change some cells in place. Returns False, with nothing changed, if the map must be made afresh instead.

        That is so if a query is running, if the change would take long, or if a cell or a price is amiss.

        `cells` is a StateList, with a frame in place of any pose. Or it is a window's first and last (frame, row, col),
        with a mask that is None or a stream (see segments.pxd). `walls` is None, a bool or a stream. `prices` is None,
        or has for each of the map's Prices None or a buffer of its kind, with one price for all or one for each cell.
        """
        return self.update(cells, walls, prices)

    def patch_as_given(self, cells, wall, cost):
        """Take the arguments of `Grid.update`, if they give listed cells one bool, one plain number, or both.

        Returns False, with nothing changed, for any others, and wherever `patch` would.
        """
        cdef list prices = None
        if type(wall) is not bool and (wall is not None or cost is None):
            return False
        if cost is not None:
            price = (<Prices>self.planes.prices[0]).packed(cost) if self.planes.closes else None
            if price is None:
                return False
            prices = [price]
        cdef StateList listed = parse_states(cells)
        if listed is None or (listed.count and listed.items[0].pose != ANY_POSE):
            return False
        return self.update(listed, wall, prices)

    cdef bint update(self, cells, walls, list prices) except -1:
        with cython.critical_section(self.journal):
            return update_in_place(self, cells, walls, prices)

    def walls_at(self, Version version not None):
        """Return the cells that were no walls, as `Planes.words_of` would, for every frame. Hold the map meanwhile."""
        cdef const Layout* layout = &self.planes.layout
        cdef Layer layer = wall_layer(self.planes)
        cdef bytearray planes = bytearray(layer.memory[:layer.size])
        cdef word_t* words = <word_t*><char*>planes
        cdef size_t frame_words = layout.height * layout.stride
        cdef const word_t* rows
        cdef Py_ssize_t frame
        self.journal.rewind(version, layer, planes)
        for frame in range(layout.frames):  # This leaves the margins out.
            rows = words + frame * layout.plane + top_word(layout)
            memmove(words + frame * frame_words, rows, frame_words * sizeof(word_t))
        return memoryview(planes)[:layout.frames * frame_words * sizeof(word_t)]

    def prices_at(self, Version version not None):
        """Return a copy of each array of prices as it was. Hold the map meanwhile."""
        cdef Prices prices
        copies = []
        for prices in self.planes.prices:
            copy = prices.cells.copy()
            self.journal.rewind(version, price_layer(prices), <char*>address_of(copy))
            copies.append(copy)
        return copies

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
        cdef const RoomIndex* rooms = self.index.rooms_for(call)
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
        """Return the distance or the route, None if there is none, or NotImplemented if the states are declined."""
        cdef Version version = self.hold()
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
            self.let_go()
            free(route.steps)

    cdef Status run(self, const Query* query, Cost* distance, Control control) except? STOPPED:
        """Answer one query on a borrowed workspace."""
        cdef Status status
        cdef Call call
        begin(&call, control)
        cdef Lease lease = self.borrow_with_rooms(&call) if query.field == NULL else self.borrow()
        if is_tiny(&self.planes.layout):
            status = search(&lease.space, query, distance, UNLIMITED, &call)
        else:
            with nogil:
                status = search(&lease.space, query, distance, UNLIMITED, &call)
        return self.give_back(lease, status, &call, control)

    def steps_from(self, StateList states not None):
        """List the legal steps from a state that fits. Each has its move's index and name, and the next state."""
        cdef MoveTables tables = self.planes.tables
        cdef const StepTable* table = &tables.mover.forward
        cdef const Costs* costs = NULL if self.costs is None else &self.costs.costs
        cdef State state = states.items[0]
        cdef State after
        cdef int index
        steps = []
        for index in range(table.first[state.pose], table.first[state.pose + 1]):
            if is_legal(self.planes, costs, state, index):
                after = state_after(state, table.steps + index)
                steps.append((tables.move_indices[index], tables.names[index], (after.row, after.col, after.pose)))
        return steps

    def sources(self, given):
        """Return each state in each pose that fits, or None if the states are declined."""
        return exact_states(self.planes, given, 0, 1)
