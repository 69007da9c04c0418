"""The searches that give each state a label, and how routes are read from those. They need walls that stand still."""

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ...base.call cimport NO_MEMORY, OK, STOPPED, has_failed, must_stop
from ...base.trail cimport Trail, append, release, reserve
from ..workspace cimport count_states, kept_table
from .edges cimport list_edges

cdef enum:
    FEW_SLOTS = 64  # So many fit on the stack.
    SPARSE = 16  # Labels are cleared a run at a time if there is at most one for every so many states.

include "bucket_search.pxi"
include "tile_sweeps.pxi"
include "tracing.pxi"
include "level_ground.pxi"


cdef Status open_labels(Labels* labels, Workspace* space, const Query* query) noexcept nogil:
    """`close_labels` must follow, whatever this returns."""
    cdef size_t steps = space.mover.forward.first[space.mover.poses], step, forward, backward
    cdef Cost no_route
    no_route.real = INFINITY
    labels.costs = space.unit_costs if query.costs == NULL else query.costs
    labels.unreached = UINT64_MAX if labels.costs.whole else <Label>no_route.whole
    labels.last = min(<Label>query.limit.whole, labels.unreached - 1)
    labels.narrow, labels.flip = query.field != NULL and query.costs == NULL, 0 if query.field else labels.unreached
    labels.ways, labels.goal, labels.goals_done, labels.crossed = Ways(NULL, False), 0, 0, 0
    space.trail.used, space.trail.complete = 0, query.field == NULL
    labels.table = query.field
    if query.field == NULL:
        labels.table = kept_table(space, "labels", count_states(space), sizeof(Label))
    labels.edges = <Edge*>malloc((2 * steps + 1) * sizeof(Edge))
    if labels.table == NULL or labels.edges == NULL:
        return NO_MEMORY
    labels.ways_in = labels.edges + steps
    list_edges(space, labels.costs, query.backward, labels.edges)
    list_edges(space, labels.costs, not query.backward, labels.ways_in)
    for step in range(steps):
        backward, forward = step + (not query.backward) * steps, space.mover.backward.forward_index[step]
        labels.edges[backward].opposite, labels.edges[forward + query.backward * steps].opposite = forward, step
    return OK


cdef inline void remember(Workspace* space, const uint64_t* entries, size_t count) noexcept nogil:
    """Keep what must be restored, until restoring everything is as cheap."""
    cdef Trail* trail = &space.trail
    if trail.complete:
        trail.complete = SPARSE * <size_t>trail.used < count_states(space) and reserve(trail, count + 1, 0, 0) == 0
    if trail.complete:
        memcpy(trail.slots + trail.used, entries, count * sizeof(uint64_t))
        trail.used += count


cdef Status clear_labels(Labels* labels, Workspace* space, Call* call) noexcept nogil:
    cdef Py_ssize_t run
    cdef size_t index, first, length
    cdef Label* table = <Label*>labels.table
    cdef Label empty = labels.unreached ^ labels.flip
    for run in range(count_runs(space)):
        first, length = index_in(run_at(space, run)), <uint32_t>run_at(space, run)
        if labels.narrow:
            memset(<int32_t*>table + first, -1, length * sizeof(int32_t))
        else:
            for index in range(first, first + length):
                table[index] = empty
        if must_stop(call, 1 + length // 2):
            return STOPPED
    space.trail.used, space.trail.complete, labels.goal, labels.goals_done = 0, labels.flip != 0, 0, 0
    return OK


cdef Status close_labels(Labels* labels, Workspace* space, Status status, Call* call) noexcept nogil:
    """Returns `status`, or a failure."""
    free(labels.edges)
    if labels.flip == 0 or has_failed(status):
        return status
    return status if clear_labels(labels, space, call) == OK else STOPPED


cdef inline Label goal_label(const Workspace* space, const Query* query, const Labels* labels) noexcept nogil:
    """Of the nearest goal so far, or of the first that is not done."""
    if query.every_goal:
        return label_at(labels, index_in(nearest_pose(space, labels, query.goals[labels.goals_done])))
    return label_at(labels, index_in(labels.goal)) if labels.goal else labels.unreached


cdef inline bint goals_are_final(Workspace* space, const Query* query, Labels* labels, Label bound) noexcept nogil:
    """Given that no way which is still to be found costs less than `bound`."""
    while query.every_goal and labels.goals_done < query.goal_count and goal_label(space, query, labels) <= bound:
        labels.goals_done += 1
    return labels.goals_done == query.goal_count if query.every_goal else goal_label(space, query, labels) <= bound


cdef inline void offer_goal(Labels* labels, uint64_t entry) noexcept nogil:
    cdef Label best = label_at(labels, index_in(labels.goal)) if labels.goal else labels.unreached
    if label_at(labels, index_in(entry)) < best:
        labels.goal = entry


cdef inline bint lower_start(const Query* query, Labels* labels, Py_ssize_t start, size_t index) noexcept nogil:
    """Give a start its label. Returns whether that is lower than the one that it had."""
    cdef Label head = query.initial[start].whole if query.initial else 0
    if head > labels.last or head >= label_at(labels, index):
        return False
    if labels.narrow:
        (<int32_t*>labels.table)[index] = head
    else:
        (<Label*>labels.table)[index] = head ^ labels.flip
    return True
