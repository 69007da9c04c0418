# Reads a route out of the bucket search's labels.

from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint32_t, uint64_t

from ...base.bits cimport test_bit
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport state_at
from ...base.path cimport Path, begin_path
from ...base.trail cimport Trail, release, reserve
from ...piece.move_tables cimport Mover, StepTable
from ...piece.step_costs cimport Cost, Costs
from ..workspace cimport Workspace
from .edges cimport Edge, bit_in, extended, label_in, toggled

cdef enum:
    NO_PARENT = -1

cdef struct Labelling:
    const Costs* costs
    bint backward  # Which way the search ran.
    Edge* edges  # Those that it followed.
    Edge* opposite_edges
    Cost* labels
    int32_t* parents  # The edge by which each state got its label; NULL if every step raises the label.


cdef inline Status trace(const Workspace* space, const Labelling* labelling, uint64_t entry, Path* path, Cost* total,
                         Call* call) noexcept nogil:
    """Go from a labelled state to where the search began. After a backward search, `total` is summed on the way."""
    cdef const Mover* mover = space.mover
    cdef const StepTable* table = &mover.backward if labelling.backward else &mover.forward
    cdef const StepTable* opposite = &mover.forward if labelling.backward else &mover.backward
    cdef bint whole = labelling.costs.whole, byte_prices = labelling.costs.byte_prices
    cdef Trail steps = Trail(NULL, 0, 0, False, True)
    cdef uint64_t first = entry, before
    cdef Status status = OK
    cdef Py_ssize_t index, cell
    cdef int edge, step
    cdef Cost summed
    summed.whole = INT64_MIN
    while status == OK:
        edge, before = cheaper_neighbour(space, labelling, opposite, entry), entry
        if edge >= 0:
            step, entry = opposite.forward_index[edge], entry + labelling.opposite_edges[edge].to_entry
        elif labelling.parents != NULL and labelling.parents[label_in(entry)] != NO_PARENT:
            edge = labelling.parents[label_in(entry)]
            step, entry = table.forward_index[edge], entry - labelling.edges[edge].to_entry
        else:
            break
        if labelling.backward:
            cell = label_in(before) // mover.poses
            summed = extended(summed, labelling.opposite_edges + step, cell, whole, byte_prices)
        if reserve(&steps, 1, 0, 0) < 0:
            status = NO_MEMORY
            break
        steps.slots[steps.used] = step
        steps.used += 1
        status = STOPPED if must_stop(call, 4 * opposite.most) else OK
    if status == OK:
        status = <Status>begin_path(path, steps.used)
    for index in range(steps.used if status == OK else 0):
        path.steps[index if labelling.backward else steps.used - 1 - index] = steps.slots[index]
    path.start = state_at(space.layout, bit_in(first if labelling.backward else entry))
    total[0] = toggled(summed if labelling.backward else labelling.labels[label_in(first)])
    release(&steps)
    return status


cdef inline int cheaper_neighbour(const Workspace* space, const Labelling* labelling, const StepTable* opposite,
                                  uint64_t entry) noexcept nogil:
    """The first opposite edge to a state whose label is lower by just the cost of that step, or -1."""
    cdef uint32_t index = label_in(entry), poses = space.mover.poses, pose = index % poses
    cdef const Costs* costs = labelling.costs
    cdef int64_t label = labelling.labels[index].whole
    cdef const Edge* edge
    cdef Cost other
    cdef int step
    for step in range(opposite.first[pose], opposite.first[pose + 1]):
        edge = labelling.opposite_edges + step
        if not test_bit(space.masks, bit_in(entry + edge.to_entry)):
            continue
        if step >= opposite.gated[pose] and not test_bit(space.masks, bit_in(entry + edge.to_gate)):
            continue
        other = labelling.labels[label_in(entry + edge.to_entry)]
        if other.whole < label == extended(other, edge, index // poses, costs.whole, costs.byte_prices).whole:
            return step
    return -1
