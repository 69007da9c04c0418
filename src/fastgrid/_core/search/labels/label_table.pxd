# The labels of one search: for each state, the least cost found so far from a start. The walls must stand still.
#
# The labels are written to the query's field if it has one. Otherwise they go to a table that the workspace keeps,
# which is cleared afterwards. A short search lists the labels that it sets, so that it need not clear the whole table.

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, has_failed, must_stop
from ...base.layout cimport State
from ...base.scratch cimport Scratch, grow_scratch, release_scratch
from ...base.thresholds cimport STATES_PER_LISTED_RUN
from ...piece.move_tables cimport StepTable, count_steps
from ...piece.step_costs cimport Cost, Costs
from ..box cimport Box, box_around
from ..query cimport Query, with_ends_swapped
from ..workspace cimport Workspace, count_states, kept_table, mark_goals
from .edges cimport Edge, Label, list_edges
from .entries cimport NO_ENTRY, Entry, entry_of, index_in
from .link_table cimport Links

cdef enum:
    LABELS_CLEARED_PER_WORK = 2

# Some states that follow one another in the table, within one row of the map.
cdef struct Run:
    Entry first
    uint32_t length

# The piece's steps in one direction of time, and an edge for each under the same number.
cdef struct Direction:
    const StepTable* table
    Edge* edges

cdef struct Labels:
    const Query* query
    const Costs* costs
    Direction onward  # The steps that the search follows. They are the piece's backward steps in a backward query.
    Direction back  # The steps that undo those. A link is the number of one of these.
    Box starts  # The box round the starts.

    void* table
    bint is_field  # Whether the table is the query's field, and not the workspace's.
    bint narrow  # Whether the table holds an int32 for each state, and not a Label.
    Label flip  # A Label is stored XOR this, so that the zeros of the workspace's fresh memory read as unreached.
    Label unreached
    Label last  # No greater label is written, as it would be past the query's limit.

    bint lists_runs  # Whether `runs` covers every label that is set. They may overlap, and cover others too.
    Scratch runs
    Py_ssize_t run_count, most_runs

    Entry goal  # The nearest goal that has a label, or NO_ENTRY.
    Py_ssize_t goals_done  # In a query for every goal, the first so many have their final labels.

    Links links  # The table is NULL until `find_links` has run, unless the caller supplies one to be filled.
    int64_t plateau_states  # How many states the routes have looked at while they crossed plateaus one by one.
    bint has_marked_starts  # Those routes need the marks, which then stay for the next route.


# ---- Opening and closing

cdef inline Status open_labels(Labels* labels, Workspace* space, const Query* query) noexcept nogil:
    """Get ready to label states for a query. `close_labels` must follow, whatever this returns."""
    memset(labels, 0, sizeof(Labels))
    labels.query = query
    labels.costs = costs_for(space, query)
    labels.starts = box_around(query.starts, query.start_count)
    labels.unreached = no_route_label(labels.costs)
    labels.last = min(<Label>query.limit.whole, labels.unreached - 1)
    labels.is_field = query.field != NULL
    if labels.is_field:
        labels.table = query.field
        labels.narrow = query.costs == NULL
    else:
        labels.table = kept_table(space, "labels", count_states(space), sizeof(Label))
        labels.flip = labels.unreached
        labels.lists_runs = True
    labels.most_runs = count_states(space) // STATES_PER_LISTED_RUN

    cdef size_t edges_size = (count_steps(space.mover) + 1) * sizeof(Edge)  # A piece may have no steps.
    cdef Direction forward = Direction(&space.mover.forward, <Edge*>malloc(edges_size))
    cdef Direction backward = Direction(&space.mover.backward, <Edge*>malloc(edges_size))
    labels.onward = backward if query.backward else forward
    labels.back = forward if query.backward else backward
    if labels.table == NULL or forward.edges == NULL or backward.edges == NULL:
        return NO_MEMORY
    list_edges(space, labels.costs, forward.edges, backward.edges)
    return OK


cdef inline Status clear_labels(Labels* labels, Workspace* space, Call* call) noexcept nogil:
    """Make every state unreached, so that another search can begin."""
    cdef Py_ssize_t number
    cdef Run run
    for number in range(count_runs(labels, space)):
        run = run_at(labels, space, number)
        clear_run(labels, run)
        if must_stop(call, 1 + run.length // LABELS_CLEARED_PER_WORK):
            return STOPPED
    labels.lists_runs = not labels.is_field
    labels.run_count = 0
    labels.goal = NO_ENTRY
    labels.goals_done = 0
    return OK


cdef inline Status close_labels(Labels* labels, Workspace* space, Status status, Call* call) noexcept nogil:
    """Leave the workspace's table and marks clear, and free the rest. Returns `status`, or STOPPED."""
    mark_starts(labels, space, False)
    if not labels.is_field and not has_failed(status):
        if clear_labels(labels, space, call) != OK:
            status = STOPPED
    free(labels.onward.edges)
    free(labels.back.edges)
    release_scratch(&labels.runs)
    return status


cdef inline void mark_starts(Labels* labels, Workspace* space, bint marked) noexcept nogil:
    """Set the starts' marks or clear them, unless that is done already."""
    if labels.has_marked_starts == marked:
        return
    cdef Query starts_as_goals = with_ends_swapped(labels.query)
    mark_goals(space, &starts_as_goals, marked)
    labels.has_marked_starts = marked


cdef inline const Costs* costs_for(const Workspace* space, const Query* query) noexcept nogil:
    """Return the query's costs, or else a cost of 1 for each step. It is NULL if the workspace has no such table."""
    return space.unit_costs if query.costs == NULL else query.costs


cdef inline Label no_route_label(const Costs* costs) noexcept nogil:
    if costs.whole:
        return UINT64_MAX
    cdef Cost no_route
    no_route.real = INFINITY
    return no_route.whole


# ---- Single labels

cdef inline Label label_at(const Labels* labels, size_t index) noexcept nogil:
    if labels.narrow:
        return <int64_t>(<const int32_t*>labels.table)[index]
    return (<const Label*>labels.table)[index] ^ labels.flip


cdef inline Label label_of(const Labels* labels, Entry entry) noexcept nogil:
    return label_at(labels, index_in(entry))


cdef inline void set_label(Labels* labels, size_t index, Label label) noexcept nogil:
    if labels.narrow:
        (<int32_t*>labels.table)[index] = label
    else:
        (<Label*>labels.table)[index] = label ^ labels.flip


cdef inline Label initial_label(const Query* query, Py_ssize_t start) noexcept nogil:
    """Return what a start has cost already."""
    return 0 if query.initial == NULL else query.initial[start].whole


cdef inline Label dearest_initial_label(const Query* query) noexcept nogil:
    cdef Label dearest = 0
    cdef Py_ssize_t start
    for start in range(query.start_count):
        dearest = max(dearest, initial_label(query, start))
    return dearest


cdef inline bint label_start(Labels* labels, Entry entry, Label label) noexcept nogil:
    """Give a start a label, if that is within the limit and lower than the one it has. Returns whether it was."""
    if label > labels.last or label >= label_of(labels, entry):
        return False
    set_label(labels, index_in(entry), label)
    cdef Run* runs = reserve_runs(labels, 1)
    if runs != NULL:
        runs[0] = Run(entry, 1)
        labels.run_count += 1
    return True


# ---- Which labels are set

cdef inline Run* reserve_runs(Labels* labels, Py_ssize_t count) noexcept nogil:
    """Return where to list up to `count` more runs, or NULL if no list is kept. The caller adds to `run_count`."""
    if not labels.lists_runs:
        return NULL
    cdef size_t used = labels.run_count * sizeof(Run)
    if labels.run_count > labels.most_runs or not grow_scratch(&labels.runs, used + count * sizeof(Run), used):
        labels.lists_runs = False
        return NULL
    return <Run*>labels.runs.memory + labels.run_count


cdef inline Py_ssize_t count_runs(const Labels* labels, const Workspace* space) noexcept nogil:
    """Return how many runs it takes to cover every label that is set. With no list, each row of the map is one."""
    return labels.run_count if labels.lists_runs else space.layout.height


cdef inline Run run_at(const Labels* labels, const Workspace* space, Py_ssize_t number) noexcept nogil:
    if labels.lists_runs:
        return (<const Run*>labels.runs.memory)[number]
    return Run(entry_of(space, State(number, 0, 0)), space.layout.width * space.mover.poses)


cdef inline void clear_run(Labels* labels, Run run) noexcept nogil:
    cdef size_t first = index_in(run.first)
    cdef Label stored = labels.unreached ^ labels.flip
    cdef Label* table = <Label*>labels.table
    cdef size_t index
    if labels.narrow:
        memset(<int32_t*>labels.table + first, -1, run.length * sizeof(int32_t))
        return
    for index in range(first, first + run.length):
        table[index] = stored
