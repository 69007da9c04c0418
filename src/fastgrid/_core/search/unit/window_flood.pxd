# The linear A* within one window.
#
# A state's level is all that was wasted on the way to it. Each level is seeded by the wasteful steps out of earlier
# ones and flooded by the free ones, so every state is first reached by a shortest route. The flood takes the words in
# the order of the heading, most just once.

from libc.stdint cimport INT32_MAX, INT64_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, llabs

from ...base.bits cimport bit, fill_left, fill_right, lowest_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, STOPPED, Call, Status, spend, must_stop
from ...base.heap cimport pop_word, push_word
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...base.trail cimport Trail, release, reserve
from ...piece.move_tables cimport Mover
from ..box cimport Box
from ..query cimport Nearest, Query, keep_if_nearer
from ..workspace cimport Workspace
from .centres cimport centre_of
from .window cimport Spot, Window, Word, fill_window, plane_of, spot_of, state_in
from .word_steps cimport FREE_STEPS, MOST_GROUPS, SLIDES, WASTE_SHIFT, WordStep, WordSteps, along, list_steps, make_step

cdef enum:
    ITEMS_PER_RUN = 256

# A word's states that were visited together. The trail lists them, level after level.
cdef struct Visit:
    uint64_t place
    word_t states

cdef struct Scan:
    Window window
    WordSteps table
    const Mover* mover
    Trail* trail
    Trail starts  # A heap of those still to come. A word holds a level, above a start's index.
    int64_t start_progress, goal_progress  # How far along the heading the foremost start lies, and the hindmost goal.
    Nearest nearest
    int64_t goal_level, goal_level_end


cdef inline int64_t search_window(Scan* scan, Workspace* space, const Query* query, int64_t budget,
                                  Call* call) noexcept nogil:
    """The window, the heading and `nearest` must be set. Returns the distance or a failure."""
    cdef int64_t result = spend(call, budget, scan.window.size + space.mover.forward.first[space.mover.poses])
    if result != OK or scan.window.size > INT32_MAX:
        return result or GAVE_UP
    call.work.scanned += scan.window.size
    scan.mover, scan.trail, scan.starts = space.mover, &space.trail, Trail(NULL, 0, 0, False, True)
    scan.window.words, scan.trail.used = NULL, 0
    result = list_steps(&scan.table, scan.mover, &scan.window) or fill_window(&scan.window, space, call)
    result = result or list_ends(scan, query, budget, call) or explore(scan, query, budget, call) or scan.nearest.moves
    if result >= 0 and query.route != NULL:
        result = trace(scan, query.route, call)
    release(&scan.starts)
    free(scan.table.steps)
    free(scan.window.words)
    return result


cdef inline int64_t progress_of(const Scan* scan, State state) noexcept nogil:
    cdef Box centre = centre_of(scan.mover, state)
    return along(scan.table.heading, centre.top, centre.left)


cdef inline Status list_ends(Scan* scan, const Query* query, int64_t budget, Call* call) noexcept nogil:
    cdef Py_ssize_t index
    scan.start_progress, scan.goal_progress = -INT64_MAX, INT64_MAX
    for index in range(query.goal_count):
        scan.goal_progress = min(scan.goal_progress, progress_of(scan, query.goals[index]))
    for index in range(query.start_count):
        scan.start_progress = max(scan.start_progress, progress_of(scan, query.starts[index]))
    for index in range(query.start_count):
        if not push_word(&scan.starts, (scan.start_progress - progress_of(scan, query.starts[index])) << 32 | index):
            return NO_MEMORY
    return spend(call, budget, 16 * query.start_count)


cdef inline int64_t moves_to(const Scan* scan, int64_t level, int64_t progress) noexcept nogil:
    """A move's gain and waste add up to `max_gain`. Rounded up, for a level on which no state has that progress."""
    return (level + progress - scan.start_progress + scan.table.max_gain - 1) // scan.table.max_gain


cdef inline Status explore(Scan* scan, const Query* query, int64_t budget, Call* call) noexcept nogil:
    cdef Py_ssize_t seeded[MOST_GROUPS]  # How many items have made the steps of each group.
    cdef int64_t level = 0
    cdef Status status = OK
    cdef Spot spot
    cdef int group
    for group in range(scan.table.groups):
        seeded[group] = 0
    while level != INT64_MAX and max(moves_to(scan, level, scan.goal_progress), 0) <= scan.nearest.most_moves:
        while scan.starts.used and <int64_t>(scan.starts.slots[0] >> 32) == level:
            spot = spot_of(&scan.window, query.starts[<uint32_t>pop_word(&scan.starts)])
            offer(&scan.window, spot.index, bit(spot.bit))
        for group in range(FREE_STEPS + 1, scan.table.groups):
            status = status or seed_level(scan, level, group, seeded + group, call)
        status = GAVE_UP if level > INT32_MAX else status or flood_level(scan, level, budget, call)
        if status != OK:
            return status
        look_at_goals(scan, query, level, call)
        level = <int64_t>(scan.starts.slots[0] >> 32) if scan.starts.used else INT64_MAX
        for group in range(FREE_STEPS + 1, scan.table.groups):
            if seeded[group] < count_items(scan):
                level = min(level, level_of(items_of(scan)[seeded[group]]) + scan.table.wastes[group])
    return OK


cdef inline void look_at_goals(Scan* scan, const Query* query, int64_t level, Call* call) noexcept nogil:
    """One that an earlier level visited seems further now, and so does not count again."""
    cdef State goal
    cdef Spot spot
    for goal in query.goals[:query.goal_count]:
        spot = spot_of(&scan.window, goal)
        if not scan.window.words[spot.index].open & bit(spot.bit):
            if keep_if_nearer(&scan.nearest, goal, moves_to(scan, level, progress_of(scan, goal))):
                scan.goal_level, scan.goal_level_end = level, count_items(scan)
    call.spent += 2 * query.goal_count


cdef inline Visit* items_of(const Scan* scan) noexcept nogil:
    return <Visit*>scan.trail.slots


cdef inline int64_t level_of(Visit item) noexcept nogil:
    return item.place >> WASTE_SHIFT


cdef inline Py_ssize_t count_items(const Scan* scan) noexcept nogil:
    return scan.trail.used // 2


cdef inline void offer(const Window* window, size_t index, word_t states) noexcept nogil:
    states &= window.words[index].open
    window.words[index].waiting |= states
    window.pending[index >> 6] |= <word_t>(states != 0) << (index & 63)


cdef inline void make_steps(const Window* window, const WordSteps* table, Visit item, int group) noexcept nogil:
    cdef const int* first = table.first + group * table.poses + plane_of(window, item.place)
    cdef const WordStep* step = table.steps + first[0]
    cdef const WordStep* end = table.steps + first[1]
    cdef uint32_t index = item.place
    while step < end:
        offer(window, <uint32_t>(index + step.to_place), make_step(step, window, index, item.states))
        step += 1


cdef inline Status seed_level(const Scan* scan, int64_t level, int group, Py_ssize_t* seeded,
                              Call* call) noexcept nogil:
    cdef Window window = scan.window
    cdef const Visit* item = items_of(scan) + seeded[0]
    cdef const Visit* end = items_of(scan) + count_items(scan)
    level -= scan.table.wastes[group]
    while item < end and level_of(item[0]) == level:
        make_steps(&window, &scan.table, item[0], group)
        item += 1
        if must_stop(call, scan.mover.forward.most):
            return STOPPED
    seeded[0] = item - items_of(scan)
    return OK


cdef inline Status flood_level(Scan* scan, int64_t level, int64_t budget, Call* call) noexcept nogil:
    """Visit the words that have states waiting, lowest first, until there are none."""
    cdef Window window = scan.window
    cdef int64_t cursor = 0, end = (window.size + 63) >> 6, index, visited
    cdef Visit* items
    cdef Visit item
    cdef Status status = spend(call, budget, end // 2)
    while cursor < end and status == OK:
        if reserve(scan.trail, 2 * ITEMS_PER_RUN, 0, 0) < 0:
            return NO_MEMORY
        items, visited = items_of(scan) + count_items(scan), 0
        while visited < ITEMS_PER_RUN:
            while cursor < end and not window.pending[cursor]:
                cursor += 1
            if cursor == end:
                break
            index = 64 * cursor + lowest_bit(window.pending[cursor])
            window.pending[cursor] &= window.pending[cursor] - 1
            items[visited] = item = Visit(index + (<uint64_t>level << WASTE_SHIFT), visit(&window, &scan.table, index))
            make_steps(&window, &scan.table, item, FREE_STEPS)
            cursor, visited = (index - scan.table.reach_back) >> 6, visited + 1
        scan.trail.used += 2 * visited
        call.work.words += visited
        status = spend(call, budget, visited * (8 + scan.mover.forward.most))
    return status


cdef inline word_t visit(const Window* window, const WordSteps* table, int64_t index) noexcept nogil:
    """Close a word's waiting states, and all that they reach by sliding, and return them."""
    cdef Word* word = window.words + index
    cdef const int* first = table.first + SLIDES * table.poses + plane_of(window, index)
    cdef word_t states = word.waiting, enterable
    cdef const WordStep* slide
    if first[0] < first[1]:
        slide = table.steps + first[0]
        enterable = make_step(slide, window, index, ~<word_t>0) & word.open
        if slide.rotation == 1:
            states |= fill_right(states << 1 & enterable, enterable)
        else:
            states |= fill_left(states >> 1 & enterable, enterable)
    word[0] = Word(word.open ^ states, 0)
    return states


cdef inline int64_t trace(const Scan* scan, Route* route, Call* call) noexcept nogil:
    """A state was offered by its own item or an earlier one, so one pass back along the trail finds the route."""
    cdef const Visit* item = items_of(scan) + scan.goal_level_end - 1
    cdef Spot spot = spot_of(&scan.window, scan.nearest.goal)
    cdef int64_t left = scan.nearest.moves, level = scan.goal_level
    cdef const WordStep* step
    if begin_route(route, left) < 0:
        return NO_MEMORY
    while left:
        step = step_into(scan, item[0], spot, level)
        if step == NULL:
            item -= 1
        else:
            left, spot, level = left - 1, Spot(<uint32_t>item.place, (spot.bit - step.rotation) & 63), level_of(item[0])
            route.steps[left] = step.step
        if must_stop(call, scan.mover.forward.most):
            return STOPPED
    route.start = state_in(&scan.window, spot)
    return route.length


cdef inline const WordStep* step_into(const Scan* scan, Visit item, Spot spot, int64_t level) noexcept nogil:
    """The first step that takes a state of an item to this spot on this level, or NULL."""
    cdef int64_t index = <uint32_t>item.place, reach = scan.window.margin * llabs(scan.window.per_line)
    cdef const int* first
    cdef const WordStep* step
    cdef int group, number
    for group in range(scan.table.groups if llabs(spot.index - index) <= reach else 0):
        first = scan.table.first + group * scan.table.poses + plane_of(&scan.window, index)
        for number in range(first[0], first[1] if level_of(item) + scan.table.wastes[group] == level else 0):
            step = scan.table.steps + number
            if <uint32_t>(index + step.to_place) == spot.index:
                if make_step(step, &scan.window, index, item.states) & bit(spot.bit):
                    return step
    return NULL
