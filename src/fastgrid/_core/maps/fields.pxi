# What is read from a field: the list of a small one, and what comes of following the ways of a whole one.

from libc.stdint cimport uint32_t

from ..search.labels.labelling cimport SOURCE, UNREACHED, Ways, count_runs, find_ways, run_at, way_at
from ..piece.move_tables cimport StepTable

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
    cdef uint64_t span
    cdef int32_t* ways = <int32_t*>labels.ways.table
    for run in range(count_runs(space)):
        most += <uint32_t>run_at(space, run)
    listed[0] = <Record*>malloc(most * sizeof(Record))
    if listed[0] == NULL:
        return NO_MEMORY
    for run in range(count_runs(space)):
        span = run_at(space, run)
        for index in range(index_in(span), index_in(span) + <uint32_t>span):
            if label_at(labels, index) != labels.unreached:
                record = listed[0] + count
                record.state = State(index // poses // width, index // poses % width, index % poses)
                record.way, record.index, record.distance.whole = ways[index], index, label_at(labels, index)
                (<uint64_t*>labels.table)[index], ways[index] = 0, count  # Runs may overlap.
                count += 1
        if must_stop(call, 4 * <uint32_t>span):
            return STOPPED
    space.trail.used = 0
    for run in range(count):
        record = listed[0] + run
        record.before = run if record.way == SOURCE else ways[followed(&follower, record.index, record.way)]
    return count


cdef Status write_ways(Workspace* space, const Query* query, Ways ways, Call* call) noexcept nogil:
    """Of a field that has been filled."""
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    labels.ways = ways
    return close_labels(&labels, space, find_ways(space, query, &labels, call) if status == OK else status, call)


cdef inline size_t followed(const Follower* follower, size_t index, int way) noexcept nogil:
    cdef const Step* step = follower.table.steps + way
    return index + (step.rows * follower.width + step.cols) * follower.poses + step.to_pose - step.from_pose


cdef inline Ways ways_in(array) except *:
    return Ways(address_of(array), array.itemsize == 1)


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
        cdef Ways table = ways_in(ways)
        cdef Py_ssize_t length = 0, step
        cdef size_t index = first, source
        cdef Call call
        begin(&call, None)
        while way_at(table, index) != SOURCE:
            index, length = followed(&self.follower, index, way_at(table, index)), length + 1
            if must_stop(&call, 8):
                raise_for(STOPPED)
        steps, source, index = bytearray(length * sizeof(int32_t)), index, first
        for step in range(length):
            self.put_step(steps, step, length, way_at(table, index))
            index = followed(&self.follower, index, way_at(table, index))
            if must_stop(&call, 8):
                raise_for(STOPPED)
        return first if self.follower.backward else source, bytes(steps)

    cdef inline void put_step(self, bytearray steps, Py_ssize_t step, Py_ssize_t length, int way) noexcept:
        way = self.follower.table.forward_index[way]
        (<int32_t*><char*>steps)[step if self.follower.backward else length - 1 - step] = way

    def mark_routes(self, ways, indices, masks):
        """Set the cells of the route of each of some states (int64) that is reached, in an array of bools."""
        cdef Ways table = ways_in(ways)
        cdef const int64_t* firsts = <const int64_t*>address_of(indices)
        cdef char* cells = <char*>address_of(masks)
        cdef Py_ssize_t route
        cdef size_t index
        cdef Call call
        begin(&call, None)
        for route in range(len(indices)):
            index = firsts[route]
            while way_at(table, index) != UNREACHED:
                cells[index // self.follower.poses] = True
                if must_stop(&call, 8):
                    raise_for(STOPPED)
                if way_at(table, index) == SOURCE:
                    break
                index = followed(&self.follower, index, way_at(table, index))

    def spread_nearest(self, ways, nearest):
        """Give each state the number that its source has in an int32 array, which is otherwise -1."""
        cdef Ways table = ways_in(ways)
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
                while numbers[known] < 0 <= way_at(table, known):
                    known += shifts[way_at(table, known)]
                    if must_stop(&call, 8):
                        status = STOPPED
                        break
                if status != OK or (first & 0xFFFF == 0 and must_stop(&call, 0x10000)):
                    status = STOPPED
                    break
                while index != known:
                    numbers[index], index = numbers[known], index + shifts[way_at(table, index)]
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
