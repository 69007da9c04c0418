"""Works out the link of every state that has a label, whichever search wrote the labels.

Most states link to a lower label that accounts for their own. The rest lie on plateaus: states of one label, joined by
steps that cost nothing or are lost in rounding. Those are linked breadth first from the plateau's exits, so that no
links go round in a circle.
"""

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ...base.bits cimport bit, count_bit, test_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport State, bit_of
from ...piece.move_tables cimport StepTable
from ..query cimport Query
from ..workspace cimport Workspace, count_states, kept_table
from .edges cimport Edge, Label, can_step, extended, pricing_of
from .entries cimport (
    Entry, EntryList, add_entry, bit_in, entry_at, entry_from, entry_of, index_in, no_entries, release_entries,
    state_of,
)
from .label_table cimport (
    Labels, Run, close_labels, count_runs, initial_label, label_at, label_of, mark_starts, open_labels, run_at,
)
from .link_table cimport ON_PLATEAU, SOURCE, UNREACHED, Links, link_at, set_link
from .tile_sweeps cimport link_by_tiles

cdef enum:
    WORK_PER_TRIED_LINK = 2
    WORK_PER_SOURCE = 4

# The search across all plateaus. A state is marked in the workspace while it still lacks a link.
cdef struct Spread:
    Workspace* space
    Labels* labels
    Entry* queue  # The states of plateaus that have a link, in the order in which they got it.
    Py_ssize_t marked, queued  # So many states have been marked, and so many of those have got a link.
    int* steps  # The steps from one of those states to marked ones.


cdef Status find_links(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil:
    """Fill `labels.links` for every state that the runs cover. If it has no table, it gets the workspace's."""
    if labels.links.table == NULL:
        labels.links = Links(kept_table(space, "links", count_states(space), sizeof(int32_t)), narrow=False)
        if labels.links.table == NULL:
            return NO_MEMORY
    mark_starts(labels, space, False)  # The marks are needed for the plateaus.
    cdef EntryList on_plateaus = no_entries()
    cdef Status status = GAVE_UP
    if not labels.lists_runs:
        status = link_by_tiles(space, query, labels, &on_plateaus, call)
    if status == GAVE_UP:
        status = link_by_runs(space, labels, &on_plateaus, call)
    if status == OK:
        status = link_sources(space, query, labels, call)
    if status == OK:
        status = link_plateaus(space, labels, &on_plateaus, call)
    release_entries(&on_plateaus)
    return status


cdef Status find_links_of_field(Workspace* space, const Query* query, Links links, Call* call) noexcept nogil:
    """Fill a table with the links for a query's field, which a search has filled."""
    cdef Labels labels
    cdef Status status = open_labels(&labels, space, query)
    labels.links = links
    if status == OK:
        status = find_links(space, query, &labels, call)
    return close_labels(&labels, space, status, call)


# ---- Links to lower labels

cdef Status link_by_runs(const Workspace* space, const Labels* labels, EntryList* on_plateaus,
                         Call* call) noexcept nogil:
    """Link each state of each run to a lower label, and list those that have no such link."""
    cdef Labels own_copy = labels[0]  # The compiler then knows that writing a link changes none of it.
    cdef Py_ssize_t number
    cdef Status status
    for number in range(count_runs(labels, space)):
        status = link_run(space, &own_copy, run_at(labels, space, number), on_plateaus, call)
        if status != OK:
            return status
    return OK


cdef inline Status link_run(const Workspace* space, const Labels* labels, Run run, EntryList* on_plateaus,
                            Call* call) noexcept nogil:
    cdef size_t first = index_in(run.first)
    cdef State state = state_of(space, first)
    cdef size_t row_start = state.row * space.layout.width
    cdef int poses = space.mover.poses
    cdef size_t index
    cdef Entry entry
    cdef int link
    for index in range(first, first + run.length):
        link = UNREACHED
        if label_at(labels, index) != labels.unreached:
            entry = entry_from(bit_of(space.layout, state), index)
            link = link_down(space, labels, entry, state.pose, row_start + state.col, pricing_of(labels.costs))
            if unlikely(link == ON_PLATEAU) and not add_entry(on_plateaus, entry):
                return NO_MEMORY
            if must_stop(call, WORK_PER_TRIED_LINK * labels.back.table.most):
                return STOPPED
        set_link(labels.links, index, link)
        state.pose += 1
        if state.pose == poses:
            state.pose = 0
            state.col += 1
    return STOPPED if must_stop(call, run.length) else OK


cdef Status link_sources(const Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil:
    """Write SOURCE for each start, unless a route from another start has given it a lower label."""
    cdef Py_ssize_t start
    cdef Entry entry
    for start in range(query.start_count):
        entry = entry_of(space, query.starts[start])
        if label_of(labels, entry) == initial_label(query, start):
            set_link(labels.links, index_in(entry), SOURCE)
        if must_stop(call, WORK_PER_SOURCE):
            return STOPPED
    return OK


# ---- Links across plateaus

cdef Status link_plateaus(Workspace* space, Labels* labels, const EntryList* listed, Call* call) noexcept nogil:
    """Link each listed state that is no source to a neighbour with the same label, breadth first."""
    cdef Spread spread = Spread(space, labels, queue=NULL, marked=0, queued=0, steps=NULL)
    spread.queue = <Entry*>malloc((listed.count + 1) * sizeof(Entry))
    spread.steps = <int*>malloc((labels.onward.table.most + 1) * sizeof(int))
    cdef Status status = NO_MEMORY
    if spread.queue != NULL and spread.steps != NULL:
        status = mark_unlinked(&spread, listed, call)
    if status == OK:
        status = link_to_exits(&spread, listed, call)
    if status == OK:
        status = spread_links(&spread, call)
    # A search that stopped early leaves labels that nothing accounts for, and so some states are still marked.
    if status == OK and spread.queued < spread.marked:
        status = unmark_all(space, listed, call)
    free(spread.queue)
    free(spread.steps)
    return status


cdef inline Status mark_unlinked(Spread* spread, const EntryList* listed, Call* call) noexcept nogil:
    cdef Py_ssize_t place
    cdef Entry entry
    for place in range(listed.count):
        entry = entry_at(listed, place)
        if link_at(spread.labels.links, index_in(entry)) == ON_PLATEAU:
            spread.space.marks[bit_in(entry) >> 6] |= bit(bit_in(entry))
            spread.marked += 1
        if must_stop(call, 1):
            return STOPPED
    return OK


cdef inline Status unmark_all(Workspace* space, const EntryList* listed, Call* call) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(listed.count):
        unmark(space, entry_at(listed, place))
        if must_stop(call, 1):
            return STOPPED
    return OK


cdef inline void unmark(Workspace* space, Entry entry) noexcept nogil:
    space.marks[bit_in(entry) >> 6] &= ~bit(bit_in(entry))


cdef Status link_to_exits(Spread* spread, const EntryList* listed, Call* call) noexcept nogil:
    """Link and queue the listed states that lie next to an exit: a state with the same label that is not marked."""
    cdef const StepTable* table = spread.labels.back.table
    cdef const Edge* edges = spread.labels.back.edges
    cdef Py_ssize_t place
    cdef Entry entry
    cdef int pose, link
    for place in range(listed.count):
        entry = entry_at(listed, place)
        pose = pose_in(spread.space, entry)
        for link in range(table.first[pose], table.first[pose + 1]):
            if unlikely(is_exit_for(spread, entry + edges[link].to_entry, entry)):
                try_link(spread, entry, link)
        if must_stop(call, table.most):
            return STOPPED
    # The marks stay until now, so that no state above is taken for an exit.
    for place in range(spread.queued):
        unmark(spread.space, spread.queue[place])
    return OK


cdef inline bint is_exit_for(const Spread* spread, Entry neighbour, Entry entry) noexcept nogil:
    cdef const Workspace* space = spread.space
    cdef word_t is_unmarked = test_bit(space.fits, bit_in(neighbour)) & ~test_bit(space.marks, bit_in(neighbour))
    # A neighbour that does not fit may lie outside the table. Reading the first label instead needs no branch.
    cdef Label label = label_at(spread.labels, index_in(neighbour) * is_unmarked)
    return is_unmarked & (label == label_of(spread.labels, entry))


cdef Status spread_links(Spread* spread, Call* call) noexcept nogil:
    """Link the marked neighbours of each queued state to it, and queue those in turn."""
    cdef const Edge* edges = spread.labels.onward.edges
    cdef const Edge* edge
    cdef Py_ssize_t head = 0
    cdef Entry entry
    cdef int place
    while head < spread.queued:
        entry = spread.queue[head]
        head += 1
        for place in range(list_steps_to_marked(spread, entry)):
            edge = &edges[spread.steps[place]]
            if try_link(spread, entry + edge.to_entry, edge.opposite):
                unmark(spread.space, entry + edge.to_entry)
        if must_stop(call, WORK_PER_TRIED_LINK * spread.labels.onward.table.most):
            return STOPPED
    return OK


cdef inline int list_steps_to_marked(Spread* spread, Entry entry) noexcept nogil:
    """List the steps from a state to marked states, with no branch, and return how many there are."""
    cdef const int* first_step = spread.labels.onward.table.first
    cdef const Edge* edges = spread.labels.onward.edges
    cdef int pose = pose_in(spread.space, entry)
    cdef uint64_t count = 0
    cdef Entry target
    cdef int step
    for step in range(first_step[pose], first_step[pose + 1]):
        target = entry + edges[step].to_entry
        spread.steps[count] = step
        count_bit(spread.space.marks[bit_in(target) >> 6], target, &count)
    return count


cdef inline bint try_link(Spread* spread, Entry entry, int link) noexcept nogil:
    """Give a state a link and queue it, if it has none yet and this one accounts for its label."""
    cdef const Labels* labels = spread.labels
    cdef const Edge* edge = &labels.back.edges[link]
    cdef uint32_t index = index_in(entry)
    if link_at(labels.links, index) != ON_PLATEAU or not can_step(spread.space, entry, edge):
        return False
    cdef uint32_t cell = index // <uint32_t>spread.space.mover.poses
    cdef Label through_link = extended(label_of(labels, entry + edge.to_entry), edge, cell, pricing_of(labels.costs))
    if through_link > label_at(labels, index):
        return False
    set_link(labels.links, index, link)
    spread.queue[spread.queued] = entry
    spread.queued += 1
    return True


cdef inline int pose_in(const Workspace* space, Entry entry) noexcept nogil:
    return <uint32_t>index_in(entry) % <uint32_t>space.mover.poses
