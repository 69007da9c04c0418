# A small field is a list with a record for each state that it has reached, so the rest of the map costs nothing.

from libc.stdint cimport int32_t
from libc.stdlib cimport malloc

from ..base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ..base.layout cimport ANY_POSE, State
from ..piece.step_costs cimport Cost
from ..search.labels.entries cimport index_in, state_of
from ..search.labels.label_table cimport Labels, Run, count_runs, label_at, run_at, set_label
from ..search.labels.link_table cimport SOURCE
from ..search.workspace cimport Workspace

cdef enum:
    WORK_PER_RECORD = 4

# Python reads these too, as the `RECORD` of field_storage.py.
cdef struct Record:
    State state
    int32_t link
    int32_t linked  # The number of the record to which the link leads. A source has its own.
    int32_t index  # The state's index in a whole field.
    Cost distance

cdef struct Records:
    Record* items
    Py_ssize_t count


cdef inline Status move_to_records(Labels* labels, const Workspace* space, Records* records, Call* call) noexcept nogil:
    """Move the workspace's labels and links to a list. The caller frees its items, whatever this returns."""
    cdef size_t most = 1
    cdef Py_ssize_t number
    for number in range(count_runs(labels, space)):
        most += run_at(labels, space, number).length
    records.items = <Record*>malloc(most * sizeof(Record))
    if records.items == NULL:
        return NO_MEMORY

    cdef Run run
    for number in range(count_runs(labels, space)):
        run = run_at(labels, space, number)
        move_run(labels, space, run, records)
        if must_stop(call, WORK_PER_RECORD * run.length):
            return STOPPED
    labels.lists_runs = True  # No label is set now, so an empty list covers them.
    labels.run_count = 0

    cdef const int32_t* record_numbers = <const int32_t*>labels.links.table
    cdef Record* record
    for number in range(records.count):
        record = &records.items[number]
        record.linked = number
        if record.link != SOURCE:
            record.linked = record_numbers[record.index + labels.back.edges[record.link].to_index]
    return OK


cdef inline void move_run(Labels* labels, const Workspace* space, Run run, Records* records) noexcept nogil:
    """Add a record for each state of a run that has a label, and put the record's number in place of its link."""
    cdef int32_t* links = <int32_t*>labels.links.table
    cdef size_t first = index_in(run.first)
    cdef Record* record
    cdef size_t index
    for index in range(first, first + run.length):
        if label_at(labels, index) == labels.unreached:
            continue
        record = &records.items[records.count]
        record.state = state_of(space, index)
        record.link = links[index]
        record.index = index
        record.distance.whole = label_at(labels, index)
        set_label(labels, index, labels.unreached)  # Another run may cover the state too.
        links[index] = records.count
        records.count += 1


cdef inline const Record* find_record(const Record* records, Py_ssize_t count, State wanted) noexcept nogil:
    """Return the record of a state, or NULL. For ANY_POSE, it is that of the first pose with the least distance."""
    cdef const Record* best = NULL
    cdef const Record* record
    cdef Py_ssize_t number
    for number in range(count):
        record = &records[number]
        if record.state.row != wanted.row or record.state.col != wanted.col:
            continue
        if record.state.pose == wanted.pose:
            return record
        if wanted.pose == ANY_POSE and (best == NULL or comes_before(record, best)):
            best = record
    return best


cdef inline bint comes_before(const Record* one, const Record* other) noexcept nogil:
    if one.distance.whole == other.distance.whole:
        return one.state.pose < other.state.pose
    return one.distance.whole < other.distance.whole
