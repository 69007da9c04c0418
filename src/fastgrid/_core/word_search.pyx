"""Hadlock's minimum-detour search, 64 states at a time.

This is A* whose estimate is the Manhattan distance from the piece's centre to a target. No move shifts the centre by
more than one cell, so each adds 0, 1 or 2 to the detour: the moves made, plus the estimate, less the first estimate.
A level is all the states of one detour. It is seeded by the costly moves out of the two levels before it, and then
flooded by free moves, so every state is first reached by a shortest route.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from .bits cimport bit, bits_below, count_bits, fill_left, fill_right, test_bit, unlikely, word_t
from .job cimport AUTO, GAVE_UP, GENERIC_WORDS, NO_MEMORY, NO_ROUTE, STOPPED, must_stop
from .layout cimport Layout, State, bit_of, bit_offset
from .plan cimport (
    CUSTOM, LOG, LOG_STEPS, MAX_POSES, NO_GATE, POINT, POINT_STEPS, ROBOT, ROBOT_STEPS, Kind, Mover, Step,
)
from .workspace cimport Path, Trail, begin_path, make_room, marks_size, restore_all, worth_keeping

# An item's place is one word, so that a step is one addition: pose, word column, row and level, which wraps round.
cdef enum:
    COLUMN_SHIFT = 8
    ROW_SHIFT = 32
    LEVEL_SHIFT = 62
    MAX_STARTS = 8
    ITEMS_PER_CHECK = 1 << 12

# Some states in one word of one pose. Until an item is settled they wait in the marks, where later arrivals join them.
cdef struct Item:
    uint64_t place
    word_t states

# The target, as one pose sees it. Rows and columns count the margin, and those named "twice" are in half cells.
cdef struct Aim:
    Py_ssize_t twice_row, twice_col
    Py_ssize_t goal_word
    word_t goal_bits

cdef struct Target:
    Aim aims[MAX_POSES]
    int64_t start_levels[MAX_STARTS]
    int64_t last_start_level
    int64_t least_distance  # That of a goal found on level 0.

cdef struct Flood:
    word_t* open
    word_t* waiting
    const Aim* aims
    const Mover* mover
    Py_ssize_t stride, plane
    Item* tail

# An item, unpacked for its moves.
cdef struct Source:
    uint64_t place
    word_t states
    Py_ssize_t word  # Within the plane.
    Py_ssize_t below  # How far its centres lie below the target, in half cells.
    Py_ssize_t to_target  # How far right of its first centre the target lies, in half cells.

cdef struct Progress:
    Py_ssize_t two_back, one_back, current  # Where those levels begin on the trail, in items.
    Py_ssize_t head, limit
    int64_t level
    int64_t items, states, counted  # Totals for the trail before `counted`, by which the yield is judged.


cdef inline int pose_of(uint64_t place) noexcept nogil:
    return place & 63


cdef inline Py_ssize_t column_of(uint64_t place) noexcept nogil:
    return (place >> COLUMN_SHIFT) & 0xFFFFFF


cdef inline Py_ssize_t row_of(uint64_t place) noexcept nogil:
    return (place >> ROW_SHIFT) & 0xFFFFFF


cdef inline Py_ssize_t word_of(const Layout* layout, uint64_t place) noexcept nogil:
    return pose_of(place) * layout.plane + row_of(place) * layout.stride + column_of(place)


cdef inline uint64_t place_of(int64_t pose, int64_t row, int64_t column, int64_t level) noexcept nogil:
    """Linear in each part, so it also gives the difference between two places."""
    return pose + (<uint64_t>column << COLUMN_SHIFT) + (<uint64_t>row << ROW_SHIFT) + (<uint64_t>level << LEVEL_SHIFT)


# ---- Moves. `kind`, `pose` and `cost` are constants at most calls, and the compiler drops the moves that cannot apply.

cdef inline word_t left_by(const Source* source, int half_cells) noexcept nogil:
    """The columns whose centre is at least that far left of the target."""
    return bits_below(((source.to_target - half_cells) >> 1) + 1)


cdef inline word_t affordable(const Source* source, Step step, int cost) noexcept nogil:
    """The columns from which a step adds no more than `cost` to the detour.

    A step that never costs exactly that much gives none, as it was taken on an earlier level.
    """
    cdef Py_ssize_t rise
    cdef int spare
    if step.down == 0 and step.across == 0:
        return -<word_t>(cost == 1)
    if cost == 2:
        return ~<word_t>0
    # A step costs 1, plus half of what it adds to the estimate; `spare` is what it may add sideways.
    rise = source.below if step.down > 0 else -source.below
    spare = 2 * cost - 2 - max(-abs(step.down), min(abs(step.down), 2 * rise + abs(step.down)))
    if spare >= abs(step.across):
        return ~<word_t>0
    if spare < -abs(step.across):
        return 0
    if step.across > 0:
        return left_by(source, (step.across - spare) >> 1)
    return ~left_by(source, 1 + ((step.across + spare) >> 1))


cdef inline void offer(Flood* flood, Py_ssize_t word, uint64_t place, word_t states) noexcept nogil:
    """Add the open ones among `states` to those waiting in a word, and queue the word unless it is queued already."""
    cdef word_t waiting = flood.waiting[word]
    states &= flood.open[word]
    flood.waiting[word] = waiting | states
    flood.tail.place = place
    flood.tail += (waiting == 0) & (states != 0)


cdef inline void offer_beside(Flood* flood, Py_ssize_t word, uint64_t place, word_t states, int cols) noexcept nogil:
    """Offer the states that a shift by `cols` carries out of their word."""
    cdef int side = 1 if cols > 0 else -1
    states = states >> (64 - cols) if cols > 0 else states << (64 + cols)
    if states:
        offer(flood, word + side, place + place_of(0, 0, side, 0), states)


cdef inline void take(Flood* flood, const Source* source, Step step, int cost) noexcept nogil:
    cdef word_t states = affordable(source, step, cost)
    if states == 0:
        return
    cdef Py_ssize_t word = step.to_pose * flood.plane + source.word + step.rows * flood.stride
    cdef uint64_t place = source.place + place_of(step.to_pose - step.from_pose, step.rows, 0, cost)
    states &= source.states
    if step.gate != NO_GATE:
        states &= flood.open[step.gate * flood.plane + source.word + step.gate_rows * flood.stride]
    offer(flood, word, place, states << step.cols if step.cols >= 0 else states >> -step.cols)
    if step.cols:
        offer_beside(flood, word, place, states, step.cols)


cdef inline void slide(Flood* flood, const Source* source, Step left, Step right, int cost) noexcept nogil:
    """Both slides along the row at once. Free ones within the word were made when the item was settled."""
    cdef Py_ssize_t word = left.from_pose * flood.plane + source.word
    cdef uint64_t place = source.place + place_of(0, 0, 0, cost)
    cdef word_t leftward = source.states & affordable(source, left, cost)
    cdef word_t rightward = source.states & affordable(source, right, cost)
    if cost:
        offer(flood, word, place, (leftward >> 1) | (rightward << 1))
    offer_beside(flood, word, place, leftward, -1)
    offer_beside(flood, word, place, rightward, 1)


cdef inline word_t fill_row(const Source* source, word_t open_states) noexcept nogil:
    """The source's states, and all that they reach by sliding towards the target within their word."""
    cdef word_t states = source.states, left = left_by(source, 0), right = ~left_by(source, 1)
    if states & left:
        states |= fill_right(states & left, open_states & left)
    if source.states & right:
        states |= fill_left(source.states & right, open_states & right)
    return states


cdef inline bint expand_pose(Flood* flood, Item* item, Kind kind, int pose, int cost) noexcept nogil:
    """Offer the moves of one cost from an item. Cost 0 settles it first, and returns whether it holds a goal."""
    cdef const Aim* aim = flood.aims + pose
    cdef Py_ssize_t row = row_of(item.place), column = column_of(item.place), word
    cdef Source source = Source(
        item.place, item.states, row * flood.stride + column, 2 * row - aim.twice_row, aim.twice_col - 128 * column
    )
    cdef const Step* steps
    cdef int count, index
    if cost == 0:
        word = pose * flood.plane + source.word
        source.states = flood.waiting[word]
        flood.waiting[word] = 0
        source.states = item.states = fill_row(&source, flood.open[word])
        flood.open[word] &= ~source.states
        if unlikely(word == aim.goal_word) and source.states & aim.goal_bits:
            return True

    if kind == CUSTOM:
        steps = flood.mover.forward.steps + flood.mover.forward.first[pose]
        count = flood.mover.forward.first[pose + 1] - flood.mover.forward.first[pose]
    else:
        count = 4 if kind == POINT else 5 if kind == LOG else 8
        steps = (&POINT_STEPS[0] if kind == POINT else &LOG_STEPS[0] if kind == LOG else &ROBOT_STEPS[0]) + pose * count
    # Whole-cell pieces aim at a centre of their own, so a slide never passes it and costs 0 or 2.
    if cost != 1 or kind == ROBOT or kind == CUSTOM:
        slide(flood, &source, Step(pose, pose, 0, -1, NO_GATE, 0, 0, 0, -2), Step(pose, pose, 0, 1, NO_GATE, 0, 0, 0, 2), cost)
    if kind == CUSTOM:
        for index in range(2, count):
            take(flood, &source, steps[index], cost)
        return False
    # Written out, as compilers will not unroll a loop with so large a body.
    if cost != 1 or kind == ROBOT:
        take(flood, &source, steps[2], cost)
        take(flood, &source, steps[3], cost)
    if count > 4:
        take(flood, &source, steps[4], cost)
    if count > 5:
        take(flood, &source, steps[5], cost)
        take(flood, &source, steps[6], cost)
        take(flood, &source, steps[7], cost)
    return False


cdef inline bint expand(Flood* flood, Item* item, Kind kind, int cost) noexcept nogil:
    if kind == CUSTOM:
        return expand_pose(flood, item, kind, pose_of(item.place), cost)
    if kind == POINT or pose_of(item.place) == 0:
        return expand_pose(flood, item, kind, 0, cost)
    return expand_pose(flood, item, kind, 1, cost)


# ---- Levels

cdef inline int64_t flood_levels(Workspace* space, const Query* query, const Target* target, Progress* progress,
                                 Job* job, Kind kind) noexcept nogil:
    """Returns the level of the nearest goal, with the head just past its item."""
    cdef Item* items = <Item*>space.trail.slots
    cdef Flood flood = Flood(
        space.open, space.marks, &target.aims[0], space.mover, space.layout.stride, space.layout.plane, items
    )
    cdef Progress at = progress[0]
    cdef Py_ssize_t source = 0, start
    cdef int64_t result = NO_ROUTE
    cdef State state
    while True:
        # Each pass goes on from `source`, so it can be left for a checkpoint at any item.
        while source < at.one_back and flood.tail < items + at.limit:
            expand(&flood, items + source, kind, 2)
            source += 1
        if kind == POINT and source >= at.one_back:
            source = at.current
        while source < at.current and flood.tail < items + at.limit:
            expand(&flood, items + source, kind, 1)
            source += 1
        if unlikely(at.level <= target.last_start_level):
            for start in range(query.start_count):
                state = query.starts[start]
                if target.start_levels[start] == at.level:
                    offer(
                        &flood, bit_of(space.layout, state) >> 6,
                        place_of(state.pose, state.row + space.layout.margin, state.col >> 6, at.level), bit(state.col),
                    )
        while items + at.head < flood.tail and flood.tail < items + at.limit:
            at.head += 1
            if expand(&flood, items + at.head - 1, kind, 0):
                result = at.level
                break
        if result >= 0:
            break

        if unlikely(flood.tail >= items + at.limit):
            space.trail.used = 2 * (flood.tail - items)
            progress[0] = at
            result = checkpoint(space, query, progress, job)
            if result != NO_ROUTE:
                return result
            source -= at.head - progress.head
            at = progress[0]
            items = <Item*>space.trail.slots
            flood.tail = items + space.trail.used // 2
        elif at.one_back < at.head or at.level < target.last_start_level:
            at.two_back, at.one_back, at.current = at.one_back, at.current, at.head
            source = at.two_back
            at.level += 1
        else:
            break
    space.trail.used = 2 * (flood.tail - items)
    progress[0] = at
    return result


cdef int64_t checkpoint(Workspace* space, const Query* query, Progress* at, Job* job) noexcept nogil:
    """Poll, judge the yield and make room. Returns NO_ROUTE to go on."""
    cdef Trail* trail = &space.trail
    cdef const Item* items = <Item*>trail.slots
    cdef Py_ssize_t slack = 2 * space.mover.forward.most + MAX_STARTS + 2, index, dropped
    cdef bint may_give_up = job.strategy == AUTO and trail.complete
    if must_stop(job, (at.head - at.counted) * space.mover.forward.most * 2):
        return STOPPED
    for index in range(at.counted, at.head, 4):
        at.states += 4 * count_bits(items[index].states)
    at.items += at.head - at.counted
    at.counted = at.head
    if may_give_up and at.level > 32 and at.states < 3 * at.items:
        return GAVE_UP

    dropped = make_room(trail, 2 * (slack + 64), 2 * at.two_back, worth_keeping(space, query))
    if dropped < 0:
        return NO_MEMORY
    dropped //= 2
    at.two_back -= dropped
    at.one_back -= dropped
    at.current -= dropped
    at.head -= dropped
    at.counted -= dropped
    at.limit = min(trail.capacity // 2 - slack, trail.used // 2 + min(max(at.items // 2, 128), ITEMS_PER_CHECK))
    return NO_ROUTE


cdef int64_t word_search(Workspace* space, const Query* query, Job* job) noexcept nogil:
    """Needs a floodable piece and still walls. After GAVE_UP the workspace is as it was."""
    cdef Target target
    cdef Progress at = Progress(0, 0, 0, 0, 0, 0, 0, 0, 0)
    cdef Kind kind = CUSTOM if job.strategy == GENERIC_WORDS else space.mover.kind
    cdef int64_t result
    if not find_target(space, query, &target):
        return GAVE_UP
    space.trail.used, space.trail.complete = 0, True
    result = checkpoint(space, query, &at, job)
    if result != NO_ROUTE:
        return result
    if kind == POINT:
        result = flood_levels(space, query, &target, &at, job, POINT)
    elif kind == LOG:
        result = flood_levels(space, query, &target, &at, job, LOG)
    elif kind == ROBOT:
        result = flood_levels(space, query, &target, &at, job, ROBOT)
    else:
        result = flood_levels(space, query, &target, &at, job, CUSTOM)
    job.words += at.items + at.head - at.counted
    if result >= 0:
        result += target.least_distance
        if query.path != NULL:
            result = trace(space, &target, &at, result, query.path, job)
    if space.masks != NULL or result == GAVE_UP:
        restore(space, at.head)
    return result


# ---- Before and after

cdef inline int64_t estimate(const Target* target, State state, Py_ssize_t margin) noexcept nogil:
    """In half cells."""
    cdef const Aim* aim = &target.aims[state.pose]
    return abs(<int>(2 * (state.row + margin) - aim.twice_row)) + abs(<int>(2 * state.col - aim.twice_col))


cdef bint find_target(const Workspace* space, const Query* query, Target* target) noexcept nogil:
    """Aim at the first goal's centre, or half a cell from it, where two poses of a robot are equally near."""
    cdef int side
    if query.start_count > MAX_STARTS:
        return False
    if aim_at(space, query, target, 0, 0):
        return True
    if space.mover.kind == ROBOT or space.mover.kind == CUSTOM:
        for side in range(-1, 2, 2):
            if aim_at(space, query, target, 0, side) or aim_at(space, query, target, side, 0):
                return True
    return False


cdef bint aim_at(const Workspace* space, const Query* query, Target* target, int down, int across) noexcept nogil:
    """The first goal found is the nearest only if all have the same estimate. Returns whether that holds."""
    cdef const Mover* mover = space.mover
    cdef Py_ssize_t margin = space.layout.margin, index, word
    cdef State goal = query.goals[0]
    cdef int row = mover.centre_rows[goal.pose] + down, col = mover.centre_cols[goal.pose] + across, pose
    cdef int64_t at_goal, least = 0
    cdef Aim* aim
    for pose in range(mover.poses):
        target.aims[pose] = Aim(
            2 * (goal.row + margin) + row - mover.centre_rows[pose], 2 * goal.col + col - mover.centre_cols[pose], -1, 0
        )
    at_goal = estimate(target, goal, margin)
    for index in range(query.goal_count):
        goal = query.goals[index]
        aim, word = &target.aims[goal.pose], bit_of(space.layout, goal) >> 6
        if estimate(target, goal, margin) != at_goal or (aim.goal_word != -1 and aim.goal_word != word):
            return False
        aim.goal_word = word
        aim.goal_bits |= bit(goal.col)

    for index in range(query.start_count):
        target.start_levels[index] = estimate(target, query.starts[index], margin)
        if (target.start_levels[index] - at_goal) & 1:
            return False
        least = target.start_levels[index] if index == 0 else min(least, target.start_levels[index])
    target.last_start_level = 0
    for index in range(query.start_count):
        target.start_levels[index] = (target.start_levels[index] - least) // 2
        target.last_start_level = max(target.last_start_level, target.start_levels[index])
    target.least_distance = (least - at_goal) // 2
    return True


cdef int64_t trace(const Workspace* space, const Target* target, const Progress* at, int64_t distance, Path* path,
                   Job* job) noexcept nogil:
    """Walk back along the trail: a state's predecessor is in its own item or an earlier one, so one pass finds all."""
    cdef const Layout* layout = space.layout
    cdef const Mover* mover = space.mover
    cdef const Item* item = <Item*>space.trail.slots + at.head - 1
    cdef int pose = pose_of(item.place), index
    cdef word_t goals = item.states & target.aims[pose].goal_bits
    cdef State state = State(
        row_of(item.place) - layout.margin, 64 * column_of(item.place) + count_bits((goals & -goals) - 1), pose
    )
    cdef State before
    cdef Step step
    cdef int64_t left = distance, level = at.level, earlier_level
    if begin_path(path, distance) < 0:
        return NO_MEMORY
    while left:
        while <size_t>(row_of(item.place) - state.row - layout.margin + mover.reach_rows) > <size_t>2 * mover.reach_rows:
            item -= 1
        pose = pose_of(item.place)
        for index in range(mover.forward.first[pose], mover.forward.first[pose + 1]):
            step = mover.forward.steps[index]
            before = State(state.row - step.rows, state.col - step.cols, pose)
            if step.to_pose != state.pose or before.row + layout.margin != row_of(item.place):
                continue
            if before.col >> 6 != column_of(item.place) or not item.states & bit(before.col):
                continue
            earlier_level = level - 1 - (estimate(target, state, layout.margin) - estimate(target, before, layout.margin)) // 2
            if <uint64_t>(earlier_level & 3) == item.place >> LEVEL_SHIFT and (step.gate == NO_GATE or test_bit(
                space.open, bit_offset(layout, step.gate, before.row + layout.margin + step.gate_rows, before.col)
            )):
                left -= 1
                path.steps[left], state, level = index, before, earlier_level
                break
        else:
            item -= 1
        if must_stop(job, mover.forward.most):
            return STOPPED
    path.start = state
    return distance


cdef void restore(Workspace* space, Py_ssize_t settled) noexcept nogil:
    cdef const Item* items = <Item*>space.trail.slots
    cdef Layout layout = space.layout[0]
    cdef Py_ssize_t index
    if space.masks != NULL and (not space.trail.complete or settled > marks_size(&layout, space.mover) // 4):
        restore_all(space)
        return
    for index in range(settled):
        space.open[word_of(&layout, items[index].place)] |= items[index].states
    for index in range(settled, space.trail.used // 2):
        space.marks[word_of(&layout, items[index].place)] = 0
