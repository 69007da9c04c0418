"""A* for any piece whose moves all cost 1, 64 states at a time. Its estimate is linear: the way left along one heading.

A step then wastes the same wherever it is made, so whole words can make it. A state's level is all that was wasted on
the way to it. Each level is seeded by the wasteful steps out of earlier ones and flooded by the free ones, so every
state is first reached by a shortest route. The flood takes the words in the order of the heading, most just once.

Such an estimate does not hold the search back beyond the goal. A window does, which has room for every route of up to
some length. If there is none so short, the search begins again in a larger one.
"""

from libc.stdint cimport INT32_MAX, INT64_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport abs, calloc, free, qsort

from ...base.bits cimport bit, count_bits, fill_left, fill_right, lowest_bit, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop
from ...base.layout cimport State
from ...base.path cimport Path, begin_path
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport Mover, Pace
from ..box cimport Box, Offset, offset_between
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .centres cimport centre_of, centres_of, moves_between
from .window cimport Spot, Window, Word, fill_window, frame_window, free_window, plane_of, spot_of, state_in
from .word_steps cimport (
    FREE_STEPS, LEVEL_SHIFT, MOST_GROUPS, SLIDES, WordStep, WordSteps, along, fit_steps, free_steps, group_steps,
    make_step,
)

cdef enum:
    MOST_ENDS = 1 << 16
    FIRST_SLACK = 4  # In moves, plus one for every so many of the fewest that there can be.
    SLACK_GROWTH = 4
    ITEMS_PER_RUN = 256

# Costs, in states of the BFS, from profiles.
cdef enum:
    ITEM_COST = 6
    COPIED_PER_STATE = 2
    SCANNED_PER_STATE = 512
    STAKE = 8  # The search may fall behind the BFS by one state for every so many within its bound.

# A word's states that were visited together. The trail lists them, level after level.
cdef struct Item:
    uint64_t place
    word_t states

cdef struct Start:
    int64_t level
    Spot spot

cdef struct Flood:
    Window window
    WordSteps table
    const Mover* mover
    Trail* trail
    Start* starts  # By level.
    word_t* goals  # For the words from `first_goal` on.
    uint64_t first_goal, goal_words
    # How far along the heading the foremost start lies, and the hindmost goal.
    int64_t start_progress, goal_progress
    int64_t most_moves  # A goal counts only if it is as near as this.
    int64_t credit  # What it may still spend before it has fallen too far behind the BFS.
    bint reached_goal  # Even one that does not count.
    # The best goal so far, if any has been reached.
    int64_t moves
    Spot goal
    Py_ssize_t goal_item


cdef bint linear_astar_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and max(query.start_count, query.goal_count) <= MOST_ENDS


cdef Status linear_astar(Workspace* space, const Query* query, bint persists, Cost* distance,
                         Call* call) noexcept nogil:
    """Unless it `persists`, it gives up where the BFS would be quicker. Writes only to the trail."""
    cdef const Mover* mover = space.mover
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef int64_t least = moves_between(mover, starts, goals), slack = FIRST_SLACK + least // FIRST_SLACK
    cdef int64_t bound, result, stake = 0
    cdef Flood flood
    cdef Box cells
    if least > query.limit.whole:
        return report_moves(least, query, distance)
    cdef Status status = group_steps(&flood.table, mover, heading_for(mover.pace, offset_between(starts, goals)))
    if status != OK:
        return status
    flood.mover, flood.trail, flood.credit = mover, &space.trail, INT64_MAX // 2 if persists else 0
    while True:
        bound = min(least + slack, query.limit.whole)
        cells = cells_within(space, starts, goals, bound)
        flood.credit -= stake
        stake = states_within(space, bound) // STAKE
        flood.credit += stake
        flood.most_moves = query.limit.whole if is_whole_map(space, cells) else bound
        frame_window(&flood.window, mover, cells, flood.table.heading)
        result = search_window(&flood, space, query, call)
        if result == NO_ROUTE and not is_whole_map(space, cells):
            result = bound + 1
        if result <= bound or result > query.limit.whole or is_whole_map(space, cells):
            break
        slack *= SLACK_GROWTH
    free_steps(&flood.table)
    return report_moves(result, query, distance)


cdef inline Offset heading_for(Pace pace, Offset way) noexcept nogil:
    """Of the eight, the one along which the way takes the most moves."""
    cdef double down = max(abs(way.down), 0.5), across = max(abs(way.across), 0.5)
    cdef Offset heading = Offset(-1 if way.down < 0 else 1, -1 if way.across < 0 else 1)
    if (down + across) / pace.both > max(down / pace.down, across / pace.across):
        return heading
    return Offset(heading.down, 0) if down / pace.down >= across / pace.across else Offset(0, heading.across)


cdef inline Box cells_within(const Workspace* space, Box starts, Box goals, int64_t moves) noexcept nogil:
    """Where the states of a route of so many moves can lie, and the gates that they test."""
    cdef const Mover* mover = space.mover
    cdef Offset way = offset_between(starts, goals)
    cdef int64_t spare = moves * mover.pace.both - abs(way.down) - abs(way.across)
    # Whatever a route strays beyond its ends, it must come back, and these are half cells.
    cdef int64_t rows = min(spare, moves * mover.pace.down - abs(way.down)) // 4 + mover.reach_rows + 2
    cdef int64_t cols = min(spare, moves * mover.pace.across - abs(way.across)) // 4 + mover.reach_cols + 2
    rows += mover.reach_rows
    return Box(
        max(0, (min(starts.top, goals.top) >> 1) - rows),
        max(0, (min(starts.left, goals.left) >> 1) - cols),
        min(space.layout.height - 1, (max(starts.bottom, goals.bottom) >> 1) + rows),
        min(space.layout.width - 1, (max(starts.right, goals.right) >> 1) + cols),
    )


cdef inline bint is_whole_map(const Workspace* space, Box cells) noexcept nogil:
    return cells.bottom - cells.top + 1 == space.layout.height and cells.right - cells.left + 1 == space.layout.width


cdef inline int64_t states_within(const Workspace* space, int64_t moves) noexcept nogil:
    """Roughly."""
    cdef int64_t rows = min(space.layout.height, moves * space.mover.pace.down)
    return rows * min(space.layout.width, moves * space.mover.pace.across) * space.mover.poses


# ---- One window

cdef int64_t search_window(Flood* flood, const Workspace* space, const Query* query, Call* call) noexcept nogil:
    """Returns the distance, a number past `most_moves`, or a failure."""
    flood.credit -= flood.window.size // COPIED_PER_STATE + flood.mover.forward.first[flood.mover.poses]
    if flood.credit < 0:
        return GAVE_UP
    fit_steps(&flood.table, flood.mover, &flood.window)
    flood.starts, flood.reached_goal, flood.moves, flood.trail.used = NULL, False, NO_ROUTE, 0
    cdef int64_t result = fill_window(&flood.window, space, call)
    if result == OK:
        result = list_ends(flood, query)
    if result == OK:
        result = explore(flood, query.start_count, call)
    if result >= 0 and result == flood.moves and query.path != NULL:
        result = trace(flood, query.path, call)
    free(flood.starts)
    free_window(&flood.window)
    return result


cdef inline int64_t progress_of(const Flood* flood, State state) noexcept nogil:
    cdef Box centre = centre_of(flood.mover, state)
    return along(flood.table.heading, centre.top, centre.left)


cdef inline Status list_ends(Flood* flood, const Query* query) noexcept nogil:
    cdef uint64_t last_goal = 0
    cdef Py_ssize_t index
    cdef Spot spot
    flood.first_goal, flood.start_progress, flood.goal_progress = flood.window.size, -INT64_MAX, INT64_MAX
    for index in range(query.start_count):
        flood.start_progress = max(flood.start_progress, progress_of(flood, query.starts[index]))
    for index in range(query.goal_count):
        flood.goal_progress = min(flood.goal_progress, progress_of(flood, query.goals[index]))
        spot = spot_of(&flood.window, query.goals[index])
        flood.first_goal, last_goal = min(flood.first_goal, <uint64_t>spot.index), max(last_goal, <uint64_t>spot.index)
    flood.goal_words = last_goal + 1 - flood.first_goal
    flood.starts = <Start*>calloc(1, query.start_count * sizeof(Start) + flood.goal_words * sizeof(word_t))
    if flood.starts == NULL:
        return NO_MEMORY
    flood.goals = <word_t*>(flood.starts + query.start_count)
    for index in range(query.goal_count):
        spot = spot_of(&flood.window, query.goals[index])
        flood.goals[spot.index - flood.first_goal] |= bit(spot.bit)
    for index in range(query.start_count):
        flood.starts[index].level = flood.start_progress - progress_of(flood, query.starts[index])
        flood.starts[index].spot = spot_of(&flood.window, query.starts[index])
    qsort(flood.starts, query.start_count, sizeof(Start), compare_levels)
    return OK


cdef int compare_levels(const void* one, const void* other) noexcept nogil:
    return (<const Start*>one).level - (<const Start*>other).level


cdef inline int64_t moves_to(const Flood* flood, int64_t level, int64_t progress) noexcept nogil:
    """Each move has gained or wasted the pace. Rounded up, for a level on which no state has that progress."""
    return (level + progress - flood.start_progress + flood.table.pace - 1) // flood.table.pace


cdef inline bint is_too_far(const Flood* flood, int64_t level) noexcept nogil:
    """Whether no goal on a level can count."""
    return flood.most_moves < 0 or moves_to(flood, level, flood.goal_progress) > flood.most_moves


cdef inline int64_t explore(Flood* flood, Py_ssize_t start_count, Call* call) noexcept nogil:
    cdef Py_ssize_t seeded[MOST_GROUPS]  # How many items have made the steps of each group.
    cdef const Start* start = flood.starts
    cdef const Start* starts_end = start + start_count
    cdef int64_t level = 0, most_moves = flood.most_moves
    cdef Status status
    cdef int group
    for group in range(flood.table.groups):
        seeded[group] = 0
    while level != INT64_MAX and not is_too_far(flood, level):
        if level > INT32_MAX:
            return GAVE_UP
        while start < starts_end and start.level == level:
            offer(&flood.window, start.spot.index, bit(start.spot.bit))
            start += 1
        for group in range(FREE_STEPS + 1, flood.table.groups):
            if seed_level(flood, level, group, seeded + group, call) != OK:
                return STOPPED
        status = flood_level(flood, level, call)
        if status != OK:
            return status
        if is_too_far(flood, level):
            break
        level = start.level if start < starts_end else INT64_MAX
        for group in range(FREE_STEPS + 1, flood.table.groups):
            if seeded[group] < count_items(flood):
                level = min(level, level_of(items_of(flood)[seeded[group]]) + flood.table.wastes[group])
    if flood.moves >= 0 or (level == INT64_MAX and not flood.reached_goal):
        return flood.moves
    return most_moves + 1


cdef inline Item* items_of(const Flood* flood) noexcept nogil:
    return <Item*>flood.trail.slots


cdef inline int64_t level_of(Item item) noexcept nogil:
    return item.place >> LEVEL_SHIFT


cdef inline Py_ssize_t count_items(const Flood* flood) noexcept nogil:
    return flood.trail.used // 2


cdef inline void offer(const Window* window, size_t index, word_t states) noexcept nogil:
    states &= window.words[index].open
    window.words[index].waiting |= states
    window.pending[index >> 6] |= <word_t>(states != 0) << (index & 63)


cdef inline void make_steps(const Window* window, const WordSteps* table, Item item, int group) noexcept nogil:
    cdef const int* first = table.first + plane_of(window, item.place) * table.groups + group
    cdef const WordStep* step = table.steps + first[0]
    cdef const WordStep* end = table.steps + first[1]
    cdef uint32_t index = item.place
    while step < end:
        offer(window, <uint32_t>(index + step.to_place), make_step(step, window, index, item.states))
        step += 1


cdef inline Status seed_level(const Flood* flood, int64_t level, int group, Py_ssize_t* seeded,
                              Call* call) noexcept nogil:
    cdef Window window = flood.window
    cdef const Item* item = items_of(flood) + seeded[0]
    cdef const Item* end = items_of(flood) + count_items(flood)
    level -= flood.table.wastes[group]
    while item < end and level_of(item[0]) == level:
        make_steps(&window, &flood.table, item[0], group)
        item += 1
        if must_stop(call, flood.mover.forward.most):
            return STOPPED
    seeded[0] = item - items_of(flood)
    return OK


cdef inline Status flood_level(Flood* flood, int64_t level, Call* call) noexcept nogil:
    """Visit the words that have states waiting, lowest first, until there are none or the best goal is certain."""
    cdef Window window = flood.window
    cdef int64_t cursor = 0, end = (window.size + 63) >> 6, index, states, visited
    cdef Item* items
    cdef Item item
    flood.credit -= window.size // SCANNED_PER_STATE
    while cursor < end:
        if flood.credit < 0:
            return GAVE_UP
        if reserve(flood.trail, 2 * ITEMS_PER_RUN, 0, 0) < 0:
            return NO_MEMORY
        items, states, visited = items_of(flood) + count_items(flood), 0, 0
        while visited < ITEMS_PER_RUN:
            while cursor < end and not window.pending[cursor]:
                cursor += 1
            if cursor == end:
                break
            index = 64 * cursor + lowest_bit(window.pending[cursor])
            window.pending[cursor] &= window.pending[cursor] - 1
            items[visited] = item = Item(index + (<uint64_t>level << LEVEL_SHIFT), visit(&window, &flood.table, index))
            make_steps(&window, &flood.table, item, FREE_STEPS)
            states += count_bits(item.states)
            cursor, visited = (index - flood.table.reach_back) >> 6, visited + 1
            if unlikely(index - flood.first_goal < flood.goal_words):
                arrive(flood, item, count_items(flood) + visited - 1)
                if is_too_far(flood, level):
                    cursor = end
        flood.trail.used += 2 * visited
        flood.credit += states - ITEM_COST * visited
        call.work.words += visited
        call.work.flooded += states
        if must_stop(call, visited * (4 + flood.mover.forward.most) + end // 8):
            return STOPPED
    return OK


cdef inline word_t visit(const Window* window, const WordSteps* table, int64_t index) noexcept nogil:
    """Close a word's waiting states, and all that they reach by sliding, and return them."""
    cdef Word* word = window.words + index
    cdef const int* first = table.first + plane_of(window, index) * table.groups + SLIDES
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


cdef void arrive(Flood* flood, Item item, Py_ssize_t number) noexcept nogil:
    """Keep the nearest of an item's goals, if it is the best so far."""
    cdef Spot spot = Spot(<uint32_t>item.place, 0)
    cdef word_t goals = item.states & flood.goals[spot.index - flood.first_goal]
    cdef int64_t moves
    while goals:
        spot.bit, goals, flood.reached_goal = lowest_bit(goals), goals & (goals - 1), True
        moves = moves_to(flood, level_of(item), progress_of(flood, state_in(&flood.window, spot)))
        if moves <= flood.most_moves:
            flood.moves, flood.goal, flood.goal_item, flood.most_moves = moves, spot, number, moves - 1


cdef int64_t trace(const Flood* flood, Path* path, Call* call) noexcept nogil:
    """A state was offered by its own item or an earlier one, so one pass back along the trail finds the route."""
    cdef const Item* item = items_of(flood) + flood.goal_item
    cdef uint64_t place = item.place
    cdef int64_t left = flood.moves
    cdef int here = flood.goal.bit
    cdef const WordStep* step
    if begin_path(path, left) < 0:
        return NO_MEMORY
    while left:
        step = step_into(flood, item[0], place, here)
        if step == NULL:
            item -= 1
        else:
            left, place, here = left - 1, item.place, (here - step.rotation) & 63
            path.steps[left] = step.step
        if must_stop(call, flood.mover.forward.most):
            return STOPPED
    path.start = state_in(&flood.window, Spot(<uint32_t>place, here))
    return flood.moves


cdef inline const WordStep* step_into(const Flood* flood, Item item, uint64_t place, int landing) noexcept nogil:
    """The first step that takes a state of an item to this place and bit, or NULL."""
    cdef const WordSteps* table = &flood.table
    cdef const int* first = table.first + plane_of(&flood.window, item.place) * table.groups
    cdef int index
    if <uint32_t>(place - item.place + table.reach) <= 2 * table.reach:
        for index in range(first[0], first[table.groups]):
            if item.place + table.steps[index].to_place == place:
                if make_step(table.steps + index, &flood.window, <uint32_t>item.place, item.states) & bit(landing):
                    return table.steps + index
    return NULL
