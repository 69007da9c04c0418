"""Finds the fields of a map, and reads routes and sources from their links.

A field is a list of records, one for each state reached, if finding it takes little work. Otherwise it is an array of
distances and one of links, in which a state's index is (row * width + col) * poses + pose. The search starts from the
field's sources. In a `backward` field it undoes moves, so a route then ends at a source.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport calloc, free

from ..base.buffers cimport address_of
from ..base.call cimport NO_MEMORY, OK, STOPPED, Call, Control, Status, begin, must_stop, raise_for
from ..base.thresholds cimport SMALL_FIELD_SHARE, SMALL_FIELD_WORK
from ..piece.move_tables cimport StepTable, count_steps, index_shift
from ..piece.step_costs cimport Cost
from ..piece.tables cimport MoveTables, StepCosts
from ..search.labels.label_table cimport Labels, close_labels, open_labels
from ..search.labels.link_table cimport NON_LINK_VALUES, SOURCE, Links, link_at
from ..search.labels.links cimport find_links, find_links_of_field
from ..search.plan cimport label
from ..search.query cimport Query
from ..search.registry cimport field_work
from ..search.workspace cimport Workspace
from .field_arguments cimport field_query, links_in
from .link_following cimport WORK_PER_LINK, count_links, mark_route, spread_numbers, steps_of_links
from .prepared_map cimport Lease, PreparedMap
from .records cimport Record, Records, find_record, move_to_records
from .states cimport StateList


# ---- Finding a field. `initial` is None, or an array of what each start has cost already, whole or real as `costs` is.

def small_field(PreparedMap prepared not None, StateList starts not None, StepCosts costs, limit, initial,
                bint backward, Control control):
    """Return the records of all that is reached, as bytes, or None if finding them takes too much work."""
    cdef Query query = field_query(starts, costs, limit, initial, backward)
    cdef Lease lease = prepared.borrow()
    cdef Records records = Records(NULL, 0)
    cdef Status status
    cdef Call call
    begin(&call, control)
    with nogil:
        status = search_small_field(&lease.space, &query, &records, &call)
    try:
        if prepared.give_back(lease, status, &call, control) != OK:
            return None
        return PyBytes_FromStringAndSize(<const char*>records.items, records.count * sizeof(Record))
    finally:
        free(records.items)


cdef Status search_small_field(Workspace* space, const Query* query, Records* records, Call* call) noexcept nogil:
    cdef int64_t budget = field_work(space, query, call) // SMALL_FIELD_SHARE + SMALL_FIELD_WORK
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    if status == OK:
        status = label(space, query, &labels, budget, call)
    if status == OK:
        status = find_links(space, query, &labels, call)
    if status == OK:
        status = move_to_records(&labels, space, records, call)
    return close_labels(&labels, space, status, call)


def fill_field(PreparedMap prepared not None, StateList starts not None, StepCosts costs, limit, initial,
               bint backward, Control control, distances):
    """Write the distances to an array that is filled with -1, or infinity for real costs. With no costs it is int32."""
    cdef Query query = field_query(starts, costs, limit, initial, backward)
    cdef Cost unused
    query.field = address_of(distances)
    prepared.run(&query, &unused, control)


def fill_links(PreparedMap prepared not None, StateList starts not None, StepCosts costs, initial, bint backward,
               distances, links):
    """Write the links for distances that `fill_field` has found, to an array of int8, or int32 for many steps."""
    cdef Query query = field_query(starts, costs, None, initial, backward)
    query.field = address_of(distances)
    cdef Links table = links_in(links)
    cdef Lease lease = prepared.borrow()
    cdef Status status
    cdef Call call
    begin(&call, None)
    with nogil:
        status = find_links_of_field(&lease.space, &query, table, &call)
    prepared.give_back(lease, status, &call, None)  # It raises if the search has failed.


# ---- Reading a field

def write_reached(bytes records not None, out):
    """Fill an int32 array with a row for each record: its row and column, and in a third column its pose."""
    cdef const Record* record = <const Record*>PyBytes_AS_STRING(records)
    cdef const Record* end = record + len(records) // sizeof(Record)
    cdef int32_t* numbers = <int32_t*>address_of(out)
    cdef Py_ssize_t columns = out.shape[1]
    while record < end:
        numbers[0] = record.state.row
        numbers[1] = record.state.col
        if columns == 3:
            numbers[2] = record.state.pose
        numbers += columns
        record += 1


@cython.final
cdef class LinkFollower:
    """Follows the links in the fields of one piece, in one direction, on maps of one width.

    A route's steps come back as bytes that hold an int32 for each, in the order in which the piece makes them.
    """
    cdef MoveTables tables
    cdef const StepTable* steps
    cdef bint backward
    cdef Py_ssize_t link_count, row_size
    cdef int64_t* memory
    cdef int64_t* shifts  # What each link adds to an index. Before them stands a 0 for each value that is no link.

    def __cinit__(self, MoveTables tables not None, Py_ssize_t width, bint backward):
        self.tables = tables
        self.steps = steps_of_links(&tables.mover, backward)
        self.backward = backward
        self.link_count = count_steps(&tables.mover)
        self.row_size = width * tables.mover.poses
        self.memory = <int64_t*>calloc(NON_LINK_VALUES + self.link_count, sizeof(int64_t))
        if self.memory == NULL:
            raise_for(NO_MEMORY)
        self.shifts = self.memory + NON_LINK_VALUES
        cdef Py_ssize_t link
        for link in range(self.link_count):
            self.shifts[link] = index_shift(&self.steps.steps[link], width, tables.mover.poses)

    def __dealloc__(self):
        free(self.memory)

    def move_indices(self):
        """Return, for each link, the index of its move in the piece."""
        return [self.tables.move_indices[self.steps.forward_index[link]] for link in range(self.link_count)]

    def route_in_records(self, bytes records not None, StateList wanted not None):
        """Return the start, the steps and the number of the record for one state, or None if it is not reached."""
        cdef const Record* listed = <const Record*>PyBytes_AS_STRING(records)
        cdef const Record* end = find_record(listed, len(records) // sizeof(Record), wanted.items[0])
        if end == NULL:
            return None
        cdef const Record* record = end
        cdef Py_ssize_t length = 0
        while record.link != SOURCE:
            record = &listed[record.linked]
            length += 1

        cdef bytes steps = PyBytes_FromStringAndSize(NULL, length * sizeof(int32_t))
        cdef Py_ssize_t place
        record = end
        for place in range(length):
            self.put_step(steps, place, record.link)
            record = &listed[record.linked]
        cdef const Record* start = end if self.backward else record
        return (start.state.row, start.state.col, start.state.pose), steps, end - listed

    def mark_in_records(self, bytes records not None, StateList wanted not None, out):
        """Set the cells on the route of one state, if it is reached, in an array of bools."""
        cdef const Record* listed = <const Record*>PyBytes_AS_STRING(records)
        cdef const Record* record = find_record(listed, len(records) // sizeof(Record), wanted.items[0])
        cdef char* cells = <char*>address_of(out)
        while record != NULL:
            cells[record.index // self.tables.mover.poses] = True
            if record.link == SOURCE:
                break
            record = &listed[record.linked]

    def route_in_links(self, links, size_t end):
        """Return the index of the start, and the steps, for the index of a state that is reached."""
        cdef Links table = links_in(links)
        cdef Call call
        begin(&call, None)
        cdef int64_t length = 0
        raise_for(count_links(table, self.shifts, end, &length, &call))

        cdef bytes steps = PyBytes_FromStringAndSize(NULL, length * sizeof(int32_t))
        cdef size_t index = end
        cdef Py_ssize_t place
        for place in range(length):
            self.put_step(steps, place, link_at(table, index))
            index += self.shifts[link_at(table, index)]
            if must_stop(&call, WORK_PER_LINK):
                raise_for(STOPPED)
        return (end if self.backward else index), steps

    cdef inline void put_step(self, bytes steps, Py_ssize_t place, int link) noexcept:
        """Write the step for a link. `place` counts the links that were followed before it, towards the source."""
        if not self.backward:
            place = len(steps) // sizeof(int32_t) - 1 - place
        (<int32_t*>PyBytes_AS_STRING(steps))[place] = self.steps.forward_index[link]

    def mark_routes(self, links, indices, out):
        """Set the cells on the routes of some states, whose indices are int64, in an array of bools."""
        cdef Links table = links_in(links)
        cdef const int64_t* ends = <const int64_t*>address_of(indices)
        cdef char* cells = <char*>address_of(out)
        cdef Py_ssize_t route
        cdef Call call
        begin(&call, None)
        for route in range(len(indices)):
            if mark_route(table, self.shifts, self.tables.mover.poses, ends[route], cells, &call) != OK:
                raise_for(STOPPED)

    def spread_nearest(self, links, nearest):
        """Give each state the number of its source. The int32 array comes with those numbers, and elsewhere -1."""
        cdef Links table = links_in(links)
        cdef int32_t* numbers = <int32_t*>address_of(nearest)
        cdef size_t count = nearest.size
        cdef Status status
        cdef Call call
        begin(&call, None)
        with nogil:
            status = spread_numbers(table, self.shifts, numbers, count, self.row_size, &call)
        raise_for(status)
