"""The fields of a map or of a stack of maps, and what is read from them."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..base.buffers cimport address_of
from ..base.call cimport (
    DECLINED, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop, raise_for,
)
from ..base.layout cimport ANY_POSE, State
from ..piece.move_tables cimport Mover, Step, StepTable
from ..piece.step_costs cimport Cost
from ..piece.tables cimport MoveTables, Prices, StepCosts
from ..search.labels.entries cimport index_in
from ..search.labels.label_table cimport Labels, Run, close_labels, count_runs, label_at, open_labels, run_at
from ..search.labels.link_table cimport SOURCE, UNREACHED, Links, link_at
from ..search.labels.links cimport find_links
from ..search.plan cimport label, search
from ..search.query cimport Query, plain_query
from ..search.registry cimport field_cost
from ..search.workspace cimport Workspace, count_states
from .planes cimport Planes, overflows
from .pool cimport copy_planes
from .prepared_map cimport Lease, PreparedMap, set_costs
from .states cimport StateList, fitting_poses, room_for

cdef enum:
    SMALL_FIELD = 16  # A field is kept as a list if it costs this many times less than a whole one,
    SHORT_LIST = 1 << 12  # or no more than this.

# A state that a small field has reached. Python reads these too, as the `RECORD` of field_query.py.
cdef struct Record:
    State state
    int32_t way
    int32_t before  # The record to which its way leads.
    int32_t index  # In a whole field.
    Cost distance

# How to follow the ways of a map.
cdef struct Follower:
    const StepTable* table
    bint backward
    Py_ssize_t width, poses


def small_field(PreparedMap prepared not None, StateList starts not None, StepCosts costs, limit, initial,
                bint backward, Control control):
    """The records of all that is reached, or None if that is too much.

    `initial` is None, or an array of the costs' kind with an entry for each start.
    """
    cdef Query query = field_query(starts, None, costs, limit, initial, backward)
    cdef Lease lease = prepared.borrow()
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
            status = find_links(space, &query, &labels, &call)
        if status == OK:
            count = list_records(space, &query, &labels, &records, &call)
            status = <Status>min(count, OK)
        status = close_labels(&labels, space, status, &call)
    try:
        if prepared.give_back(lease, status, &call, control) == OK:
            return (<const char*>records)[:count * sizeof(Record)]
    finally:
        free(records)


def fill_field(PreparedMap prepared not None, StateList starts not None, StepCosts costs, limit, initial,
               bint backward, Control control, field):
    """Write the distances to an array that holds -1 or infinity. It is int32 without `costs`."""
    cdef Query query = field_query(starts, field, costs, limit, initial, backward)
    cdef Cost unused
    prepared.run(&query, &unused, control)


def fill_ways(PreparedMap prepared not None, StateList starts not None, StepCosts costs, initial, bint backward,
              field, ways):
    """From such distances, write the ways to an array of int8 or int32."""
    cdef Query query = field_query(starts, field, costs, None, initial, backward)
    cdef Links table = ways_in(ways)
    cdef Lease lease = prepared.borrow()
    cdef Status status
    cdef Call call
    begin(&call, None)
    with nogil:
        status = write_ways(&lease.space, &query, table, &call)
    prepared.give_back(lease, status, &call, None)


cdef Query field_query(StateList starts, field, StepCosts costs, limit, initial, bint backward) except *:
    cdef Query query = plain_query(starts.items, starts.count, NULL, 0, NULL)
    set_costs(&query, costs, limit)
    query.field, query.backward = NULL if field is None else address_of(field), backward
    query.initial = NULL if initial is None else <Cost*>address_of(initial)
    return query


cdef inline Follower follower_for(const Mover* mover, Py_ssize_t width, bint backward) noexcept nogil:
    cdef const StepTable* table = &mover.forward if backward else &mover.backward
    return Follower(table, backward, width, mover.poses)


cdef Py_ssize_t list_records(Workspace* space, const Query* query, Labels* labels, Record** listed,
                             Call* call) noexcept nogil:
    """Move the workspace's labels to a list, which the caller frees. Returns its length, or a failure."""
    cdef Follower follower = follower_for(space.mover, space.layout.width, query.backward)
    cdef uint32_t poses = space.mover.poses, width = space.layout.width, index
    cdef Py_ssize_t count = 0, most = 1, run
    cdef Record* record
    cdef Run span
    cdef int32_t* ways = <int32_t*>labels.links.table
    for run in range(count_runs(labels, space)):
        most += run_at(labels, space, run).length
    listed[0] = <Record*>malloc(most * sizeof(Record))
    if listed[0] == NULL:
        return NO_MEMORY
    for run in range(count_runs(labels, space)):
        span = run_at(labels, space, run)
        for index in range(index_in(span.first), index_in(span.first) + span.length):
            if label_at(labels, index) != labels.unreached:
                record = listed[0] + count
                record.state = State(index // poses // width, index // poses % width, index % poses)
                record.way, record.index, record.distance.whole = ways[index], index, label_at(labels, index)
                (<uint64_t*>labels.table)[index], ways[index] = 0, count  # Runs may overlap.
                count += 1
        if must_stop(call, 4 * span.length):
            return STOPPED
    labels.run_count = 0
    for run in range(count):
        record = listed[0] + run
        record.before = run if record.way == SOURCE else ways[followed(&follower, record.index, record.way)]
    return count


cdef Status write_ways(Workspace* space, const Query* query, Links ways, Call* call) noexcept nogil:
    """Of a field that has been filled."""
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    labels.links = ways
    return close_labels(&labels, space, find_links(space, query, &labels, call) if status == OK else status, call)


cdef inline size_t followed(const Follower* follower, size_t index, int way) noexcept nogil:
    cdef const Step* step = follower.table.steps + way
    return index + (step.rows * follower.width + step.cols) * follower.poses + step.to_pose - step.from_pose


cdef inline Links ways_in(array) except *:
    return Links(address_of(array), array.itemsize == 1)


@cython.final
cdef class WayFollower:
    """For the fields of one piece, in one direction, on maps of one width. An index counts through a whole array."""
    cdef MoveTables tables
    cdef Follower follower

    def __cinit__(self, MoveTables tables not None, Py_ssize_t width, bint backward):
        self.tables, self.follower = tables, follower_for(&tables.mover, width, backward)

    def move_indices(self):
        """For each way, the index of its move in the piece."""
        cdef const StepTable* table = self.follower.table
        return [self.tables.move_indices[table.forward_index[way]] for way in range(table.first[self.follower.poses])]

    def route_in_records(self, bytes records not None, StateList wanted not None):
        """The start, the steps and the record's number for the nearest pose of one state, or None."""
        cdef const Record* listed = <const Record*><char*>records
        cdef Py_ssize_t index, best = -1, length = 0, step
        cdef State state = wanted.items[0]
        for index in range(len(records) // <Py_ssize_t>sizeof(Record)):
            if listed[index].state.row == state.row and listed[index].state.col == state.col:
                if state.pose not in (ANY_POSE, listed[index].state.pose):
                    continue
                if best < 0 or is_nearer(listed + index, listed + best):
                    best = index
        if best < 0:
            return None
        index = best
        while listed[index].way != SOURCE:
            index, length = listed[index].before, length + 1
        steps, state = bytearray(length * sizeof(int32_t)), listed[best if self.follower.backward else index].state
        index = best
        for step in range(length):
            self.put_step(steps, step, length, listed[index].way)
            index = listed[index].before
        return (state.row, state.col, state.pose), bytes(steps), best

    def route_in_ways(self, ways, size_t first):
        """The index of the start, and the steps, for a state that is reached."""
        cdef Links table = ways_in(ways)
        cdef Py_ssize_t length = 0, step
        cdef size_t index = first, source
        cdef Call call
        begin(&call, None)
        while link_at(table, index) != SOURCE:
            index, length = followed(&self.follower, index, link_at(table, index)), length + 1
            if must_stop(&call, 8):
                raise_for(STOPPED)
        steps, source, index = bytearray(length * sizeof(int32_t)), index, first
        for step in range(length):
            self.put_step(steps, step, length, link_at(table, index))
            index = followed(&self.follower, index, link_at(table, index))
            if must_stop(&call, 8):
                raise_for(STOPPED)
        return first if self.follower.backward else source, bytes(steps)

    cdef inline void put_step(self, bytearray steps, Py_ssize_t step, Py_ssize_t length, int way) noexcept:
        way = self.follower.table.forward_index[way]
        (<int32_t*><char*>steps)[step if self.follower.backward else length - 1 - step] = way

    def mark_routes(self, ways, indices, masks):
        """Set the cells of the route of each of some states (int64) that is reached, in an array of bools."""
        cdef Links table = ways_in(ways)
        cdef const int64_t* firsts = <const int64_t*>address_of(indices)
        cdef char* cells = <char*>address_of(masks)
        cdef Py_ssize_t route
        cdef size_t index
        cdef Call call
        begin(&call, None)
        for route in range(len(indices)):
            index = firsts[route]
            while link_at(table, index) != UNREACHED:
                cells[index // self.follower.poses] = True
                if must_stop(&call, 8):
                    raise_for(STOPPED)
                if link_at(table, index) == SOURCE:
                    break
                index = followed(&self.follower, index, link_at(table, index))

    def spread_nearest(self, ways, nearest):
        """Give each state the number that its source has in an int32 array, which is otherwise -1."""
        cdef Links table = ways_in(ways)
        cdef int32_t* numbers = <int32_t*>address_of(nearest)
        cdef size_t count = nearest.size, first, index, known
        cdef int way_count = self.follower.table.first[self.follower.poses], way
        cdef bytearray buffer = bytearray(way_count * sizeof(size_t))
        cdef size_t* shifts = <size_t*><char*>buffer  # Each step waits for the last, so it is cut to one addition.
        cdef Status status = OK
        cdef Call call
        for way in range(way_count):
            shifts[way] = followed(&self.follower, 0, way)
        begin(&call, None)
        with nogil:
            for first in range(count):
                index = known = first
                while numbers[known] < 0 <= link_at(table, known):
                    known += shifts[link_at(table, known)]
                    if must_stop(&call, 8):
                        status = STOPPED
                        break
                if status != OK or (first & 0xFFFF == 0 and must_stop(&call, 0x10000)):
                    status = STOPPED
                    break
                while index != known:
                    numbers[index], index = numbers[known], index + shifts[link_at(table, index)]
        raise_for(status)


def write_reached(bytes records not None, out):
    """Fill an int32 array that has a row for each record, with a column for the pose only if it has three."""
    cdef const Record* listed = <const Record*><char*>records
    cdef int32_t* numbers = <int32_t*>address_of(out)
    cdef Py_ssize_t length = out.shape[1], index
    for index in range(len(out)):
        numbers[length * index + length - 1] = listed[index].state.pose
        numbers[length * index], numbers[length * index + 1] = listed[index].state.row, listed[index].state.col


cdef inline bint is_nearer(const Record* one, const Record* other) noexcept:
    if one.distance.whole == other.distance.whole:
        return one.state.pose < other.state.pose
    return one.distance.whole < other.distance.whole


# ---- Stacks. Each map in turn is loaded into one prepared map that nobody else holds.

cdef struct Stack:
    const Py_buffer* walls  # NULL for none.
    const char* prices
    char* distances  # The next map's, and so are the ways.
    Links ways
    size_t states, price_bytes, distance_bytes
    bint is_filled


def label_stack(PreparedMap prepared not None, walls, prices, StateList sources not None, Py_ssize_t first,
                bint backward, distances, bint is_filled, ways, Control control):
    """Write the distances, unless they are filled already, and the ways, unless they are None.

    `walls` is None or bytes, and `prices` None or like the map's own. There is one source, or the maps have those from
    `first` on. Returns how many were done: it stops at a map that a Grid would refuse.
    """
    cdef Planes planes = prepared.planes
    cdef Prices table = planes.prices[0] if planes.prices else None
    cdef Py_ssize_t count = len(distances), done = 0
    cdef StateList starts = room_for(planes.mover.poses)
    cdef Query query = field_query(starts, None, prepared.costs, None, None, backward)
    cdef Lease lease = prepared.borrow()
    cdef Stack stack = Stack(
        NULL, NULL, <char*>address_of(distances), Links(NULL, False), count_states(&lease.space), 0, 0, is_filled
    )
    cdef Status status = OK
    cdef Py_buffer view
    cdef Call call
    stack.distance_bytes = stack.states * distances.itemsize
    if ways is not None:
        stack.ways = ways_in(ways)
    if table is not None:
        stack.prices, stack.price_bytes = <const char*>address_of(prices), table.cells.nbytes
    if walls is not None:
        PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
        stack.walls = &view
    begin(&call, control)
    with nogil:
        while done < count and status == OK:
            status = load_map(planes, table, prepared.costs, &stack, done, &call)
            if status == OK:
                query.start_count = fitting_poses(
                    &planes.layout, planes.masks, planes.mover.poses,
                    sources.items[first + done if sources.count > 1 else 0], 1, starts.items,
                )
                copy_planes(&lease.space, planes)
                status = label_map(&lease.space, &query, &stack, &call) if query.start_count else DECLINED
            done += status == OK
    if walls is not None:
        PyBuffer_Release(&view)
    prepared.give_back(lease, status, &call, control)
    return done


cdef inline Status load_map(Planes planes, Prices table, StepCosts costs, Stack* stack, Py_ssize_t index,
                            Call* call) noexcept nogil:
    cdef int status = planes.pack_walls(stack.walls, index, planes.free_cells, call)
    if status == OK and stack.prices != NULL:
        memcpy(table.table.cells, stack.prices + index * stack.price_bytes, stack.price_bytes)
        status = table.survey(&planes.layout, planes.free_cells, planes.tables.lands_on_walls, True, call)
        if status == OK:
            costs.find_bounds()
            status = DECLINED if overflows(planes, costs) else OK
    return <Status>(planes.derive_all(call) if status == OK else status)


cdef inline Status label_map(Workspace* space, Query* query, Stack* stack, Call* call) noexcept nogil:
    cdef Status status = OK
    cdef Cost unused
    cdef size_t index
    query.field = stack.distances
    if not stack.is_filled:
        if query.costs == NULL or query.costs.whole:
            memset(query.field, -1, stack.distance_bytes)
        else:
            for index in range(stack.states):
                (<double*>query.field)[index] = INFINITY
        status = search(space, query, &unused, UNLIMITED, call)
    if status >= NO_ROUTE and stack.ways.table != NULL:
        status = write_ways(space, query, stack.ways, call)
        stack.ways.table = <char*>stack.ways.table + stack.states * (1 if stack.ways.narrow else sizeof(int32_t))
    stack.distances += stack.distance_bytes
    if status < NO_ROUTE:
        return status
    return STOPPED if must_stop(call, 64 + stack.states // 4) else OK
