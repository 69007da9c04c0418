"""A* from room to room.

It applies to a piece that only slides, on a map that has its index of rooms.
It spends work on each door, and on each comparison of two arrivals.
It is exact, as from where a room is entered, the best route through a door is by the door's nearest cell: any other
cell beyond can be reached from there at no loss. So an arrival is one cell and a count of moves. A room may be entered
several times, but an arrival is dropped if walking over from an earlier one is as quick. The estimate is the Manhattan
distance to the box round the goals. A passage that has no goal is crossed at once, by its shortcut.
"""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from ...base.bits cimport bit, highest_bit, unlikely
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, has_failed, must_stop, spend
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...base.scratch cimport Scratch, grow_scratch
from ...base.thresholds cimport TRIES_PER_BURST
from ...piece.move_tables cimport DOWN, LEFT, RIGHT, UP
from ..box cimport Box, Gap, box_around, gap_between
from ..query cimport with_ends_swapped
from ..workspace cimport derived_table, has_rooms
from .rooms cimport NO_ROOM, NO_SHORTCUTS, Door, RoomIndex, Shortcut, nearest_between, onward_door, room_at

cdef enum:
    NONE = 0  # Arrivals are numbered from 1, so that zeroed memory holds empty lists.
    GOALS_BEYOND = -1  # This stands for the goals of a room that has none itself, but is a gateway to some.
    WORK_PER_TRY = 4
    WORK_PER_END = 8
    STEPS_WRITTEN_PER_WORK = 4

# A cell at which a room is entered. Starts and goals are kept as arrivals too.
cdef struct Arrival:
    int32_t row, col
    int32_t moves
    int32_t room
    int32_t came_from  # The room that was left to enter this one.
    int32_t parent  # The arrival from which this one was reached.
    int32_t next_in_room
    int32_t next_in_bucket

# The best route so far ends with a walk from an arrival to a goal.
cdef struct Finish:
    int32_t arrival, goal
    int64_t most_moves  # Another counts only if it is as short as this.

# Each list is given by the number of its newest arrival. All are empty between searches.
cdef struct RoomAStar:
    const RoomIndex* rooms
    Arrival* arrivals  # The goals come first, and wait in no bucket.
    int32_t count
    int32_t goal_count
    int32_t* arrivals_in  # This has a list of the settled arrivals of each room,
    int32_t* goals_in  # and this a list of its goals.
    int32_t* buckets  # This has a list for each even detour, in a ring that is longer than any one door can add.
    int32_t ring_mask
    Box target
    int32_t least  # No route is shorter. A detour is counted from this.
    int64_t tries  # These are not yet on the meter.
    Finish best


cdef bint room_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_rooms(space, query)


cdef Status room_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    # The starts in one room are compared in pairs, so the search sets out from whichever ends are fewer.
    cdef bint is_backward = query.start_count > query.goal_count
    cdef Query ends = with_ends_swapped(query) if is_backward else query[0]
    cdef RoomAStar search
    if not open_search(&search, space, &ends):
        return NO_MEMORY
    cdef Status status = add_ends(&search, &ends, call)
    if status == OK:
        status = explore(&search, &space.scratch, budget, call)
    empty_lists(&search)
    if status != OK:
        return status
    if search.best.arrival == NONE:
        return NO_ROUTE
    distance.whole = search.best.most_moves + 1
    if query.route != NULL:
        return trace(search.rooms, search.arrivals, search.best, is_backward, query.route, call)
    return OK


cdef inline Arrival new_arrival(int32_t row, int32_t col, int32_t moves, int32_t room, int32_t came_from,
                                int32_t parent) noexcept nogil:
    """Return an arrival that is in no list."""
    return Arrival(row, col, moves, room, came_from, parent, NONE, NONE)


cdef inline Arrival arrival_by_door(const Arrival* arrival, int32_t number, const Door* door) noexcept nogil:
    """Return where the arrival that has this number comes to by a door of its room."""
    cdef int32_t col = nearest_between(arrival.col, door.left, door.right)
    return new_arrival(door.row, col, moves_via(arrival, door.row, col), door.room, arrival.room, number)


cdef inline Arrival arrival_by_shortcut(const Arrival* arrival, int32_t number, const Door* door,
                                        const Shortcut* shortcut) noexcept nogil:
    """Return where the arrival that has this number comes to by a door of its room and the passage beyond."""
    cdef int32_t col = nearest_between(arrival.col, shortcut.left, shortcut.right)
    cdef int32_t moves = moves_via(arrival, door.row, col) + shortcut.moves
    return new_arrival(shortcut.row, col + shortcut.shift, moves, shortcut.room, shortcut.last_room, number)


cdef inline int32_t moves_via(const Arrival* arrival, int32_t row, int32_t col) noexcept nogil:
    """Return the moves to a cell through an arrival, were there no walls after it."""
    return arrival.moves + abs(row - arrival.row) + abs(col - arrival.col)


cdef inline Status spend_tries(RoomAStar* search, int64_t budget, Call* call) noexcept nogil:
    cdef int64_t work = WORK_PER_TRY * search.tries
    search.tries = 0
    return spend(call, budget, work)


# ---- Before and after

cdef inline bint open_search(RoomAStar* search, Workspace* space, const Query* ends) noexcept nogil:
    """Set a search up, with memory for its ends. Returns False if there is no memory."""
    cdef const RoomIndex* rooms = space.rooms
    cdef Py_ssize_t longest_leg = space.layout.height + space.layout.width + rooms.longest_shortcut
    cdef Py_ssize_t ring = bit(highest_bit(longest_leg) + 1)
    cdef int32_t* lists = <int32_t*>derived_table(space, "room_lists", ring + 2 * rooms.count, sizeof(int32_t))
    if lists == NULL:
        return False
    if not grow_scratch(&space.scratch, (1 + ends.start_count + ends.goal_count) * sizeof(Arrival), 0):
        return False
    search.rooms = rooms
    search.arrivals = <Arrival*>space.scratch.memory
    search.count = 1
    search.goal_count = ends.goal_count
    search.buckets = lists
    search.ring_mask = ring - 1
    search.arrivals_in = lists + ring
    search.goals_in = lists + ring + rooms.count
    search.target = box_around(ends.goals, ends.goal_count)
    cdef Gap gap = gap_between(box_around(ends.starts, ends.start_count), search.target)
    search.least = gap.longer + gap.shorter
    search.tries = 0
    search.best = Finish(NONE, NONE, ends.limit.whole)
    return True


cdef inline Status add_ends(RoomAStar* search, const Query* ends, Call* call) noexcept nogil:
    cdef State end
    for end in ends.goals[:ends.goal_count]:
        add_goal(search, end)
    for end in ends.starts[:ends.start_count]:
        enter(search, new_arrival(end.row, end.col, 0, room_at(search.rooms, end.row, end.col), NO_ROOM, NONE))
    return STOPPED if must_stop(call, WORK_PER_END * (ends.start_count + ends.goal_count)) else OK


cdef inline void add_goal(RoomAStar* search, State goal) noexcept nogil:
    """List a goal in its room, and mark the gateways that lead to it."""
    cdef int32_t room = room_at(search.rooms, goal.row, goal.col)
    search.arrivals[search.count] = new_arrival(goal.row, goal.col, 0, room, NO_ROOM, NONE)
    search.arrivals[search.count].next_in_room = max(search.goals_in[room], NONE)
    search.goals_in[room] = search.count
    search.count += 1
    room = search.rooms.gateway[room]
    while room != NO_ROOM and search.goals_in[room] == NONE:
        search.goals_in[room] = GOALS_BEYOND
        room = search.rooms.gateway[room]


cdef inline void empty_lists(RoomAStar* search) noexcept nogil:
    cdef int32_t index, room
    for index in range(1, 1 + search.goal_count):
        room = search.arrivals[index].room
        while room != NO_ROOM and search.goals_in[room] != NONE:
            search.goals_in[room] = NONE
            room = search.rooms.gateway[room]
    for index in range(1 + search.goal_count, search.count):
        search.arrivals_in[search.arrivals[index].room] = NONE
        search.buckets[bucket_of(search, search.arrivals + index)] = NONE


# ---- The search

cdef Status explore(RoomAStar* shared, Scratch* scratch, int64_t budget, Call* call) noexcept nogil:
    """Take the arrivals in order of detour, until the best finish is certain or none is left."""
    cdef RoomAStar search = shared[0]  # A local copy stays in registers.
    cdef int32_t taken = 1 + search.goal_count
    cdef int32_t half_detour = 0
    cdef int32_t current
    cdef bint is_settled
    cdef Status status = OK
    while taken < search.count and status == OK:
        while search.buckets[half_detour & search.ring_mask] == NONE:
            half_detour += 1
        current = search.buckets[half_detour & search.ring_mask]
        search.buckets[half_detour & search.ring_mask] = search.arrivals[current].next_in_bucket
        taken += 1
        is_settled = settle(&search, current)
        if is_settled and search.goals_in[search.arrivals[current].room] > NONE:
            walk_to_goals(&search, current)
        if search.least + 2 * half_detour > search.best.most_moves:
            break
        if is_settled and not pass_doors(&search, current, scratch):
            status = NO_MEMORY
        elif unlikely(search.tries > TRIES_PER_BURST):
            status = spend_tries(&search, budget, call)
    shared[0] = search
    if not has_failed(status) and must_stop(call, WORK_PER_TRY * search.tries):
        return STOPPED
    return status


cdef inline bint settle(RoomAStar* search, int32_t number) noexcept nogil:
    """List an arrival in its room, unless an earlier one there leads to its cell as quickly. Returns whether it did."""
    cdef Arrival* arrival = search.arrivals + number
    cdef int32_t rival = search.arrivals_in[arrival.room]
    arrival.next_in_room = rival
    while rival != NONE:
        search.tries += 1
        if moves_via(search.arrivals + rival, arrival.row, arrival.col) <= arrival.moves:
            return False
        rival = search.arrivals[rival].next_in_room
    search.arrivals_in[arrival.room] = number
    return True


cdef inline bint pass_doors(RoomAStar* search, int32_t number, Scratch* scratch) noexcept nogil:
    """Go on from an arrival through each door of its room, but for the one back and those to dead ends with no goal.

    Returns False if there is no memory.
    """
    cdef const RoomIndex* rooms = search.rooms
    cdef Arrival arrival = search.arrivals[number]
    cdef const Door* first = rooms.doors + rooms.first_door[arrival.room]
    cdef const Door* dead_ends = rooms.doors + rooms.first_dead_end[arrival.room]
    cdef const Door* end = dead_ends
    cdef const Door* door = first
    if search.goals_in[arrival.room] != NONE:
        end = rooms.doors + rooms.first_door[arrival.room + 1]
    if not grow_scratch(scratch, (search.count + (end - door)) * sizeof(Arrival), search.count * sizeof(Arrival)):
        return False
    search.arrivals = <Arrival*>scratch.memory
    search.tries += end - door
    while door < end:
        if door.room != arrival.came_from:
            if door < dead_ends:
                enter(search, arrival_beyond(search, &arrival, number, door, door - first))
            elif search.goals_in[door.room] != NONE:
                enter(search, arrival_by_door(&arrival, number, door))
        door += 1
    return True


cdef inline Arrival arrival_beyond(const RoomAStar* search, const Arrival* arrival, int32_t number, const Door* door,
                                   int32_t place) noexcept nogil:
    """Return where an arrival comes to by the door in this place among its room's, and by its shortcut if it may."""
    cdef int32_t first_shortcut = search.rooms.first_shortcut[arrival.room]
    cdef const Shortcut* shortcut
    if first_shortcut != NO_SHORTCUTS:
        shortcut = search.rooms.shortcuts + first_shortcut + place
        if search.goals_in[shortcut.gateway] == NONE:
            return arrival_by_shortcut(arrival, number, door, shortcut)
    return arrival_by_door(arrival, number, door)


cdef inline void enter(RoomAStar* search, Arrival arrival) noexcept nogil:
    """Add an arrival to the bucket of its detour."""
    cdef int32_t bucket = bucket_of(search, &arrival)
    arrival.next_in_bucket = search.buckets[bucket]
    search.arrivals[search.count] = arrival
    search.buckets[bucket] = search.count
    search.count += 1


cdef inline int32_t bucket_of(const RoomAStar* search, const Arrival* arrival) noexcept nogil:
    cdef int32_t row = nearest_between(arrival.row, search.target.top, search.target.bottom)
    cdef int32_t col = nearest_between(arrival.col, search.target.left, search.target.right)
    cdef int32_t detour = moves_via(arrival, row, col) - search.least
    return (detour >> 1) & search.ring_mask


cdef inline void walk_to_goals(RoomAStar* search, int32_t number) noexcept nogil:
    """Walk from an arrival to each goal in its room, and keep the best finish."""
    cdef const Arrival* arrival = search.arrivals + number
    cdef int32_t goal = search.goals_in[arrival.room]
    cdef int32_t moves
    while goal != NONE:
        moves = moves_via(arrival, search.arrivals[goal].row, search.arrivals[goal].col)
        if moves <= search.best.most_moves:
            search.best = Finish(number, goal, moves - 1)
        search.tries += 1
        goal = search.arrivals[goal].next_in_room


# ---- Routes

cdef Status trace(const RoomIndex* rooms, const Arrival* arrivals, Finish last, bint is_backward, Route* route,
                  Call* call) noexcept nogil:
    """Write the route from the goal back to the start, an arrival at a time."""
    cdef const Arrival* goal = arrivals + last.goal
    cdef const Arrival* arrival = arrivals + last.arrival
    cdef const Arrival* parent
    if begin_route(route, moves_via(arrival, goal.row, goal.col)) != OK:
        return NO_MEMORY
    write_leg(route, arrival, goal, is_backward)
    while arrival.parent != NONE:
        parent = arrivals + arrival.parent
        if arrival.came_from == parent.room:
            write_leg(route, parent, arrival, is_backward)
        else:
            write_passage(route, rooms, parent[0], arrival, is_backward)
        if must_stop(call, 1 + (arrival.moves - parent.moves) // STEPS_WRITTEN_PER_WORK):
            return STOPPED
        arrival = parent
    cdef const Arrival* start = goal if is_backward else arrival
    route.start = State(start.row, start.col, 0)
    return OK


cdef inline void write_passage(Route* route, const RoomIndex* rooms, Arrival here, const Arrival* end,
                               bint is_backward) noexcept nogil:
    """Write a leg for each room of the passage by whose shortcut one arrival led to another."""
    cdef const Door* door = rooms.doors + rooms.first_door[here.room]
    cdef const Shortcut* shortcut = rooms.shortcuts + rooms.first_shortcut[here.room]
    cdef Arrival beyond
    while shortcut.last_room != end.came_from or shortcut.room != end.room:
        shortcut += 1
        door += 1
    while True:
        beyond = arrival_by_door(&here, NONE, door)
        write_leg(route, &here, &beyond, is_backward)
        here = beyond
        if here.room == end.room:
            return
        door = onward_door(rooms, here.room, here.came_from)


cdef inline void write_leg(Route* route, const Arrival* arrival, const Arrival* end, bint is_backward) noexcept nogil:
    """Write the steps from an arrival to a cell. Going along the row first keeps them in its room until the last."""
    cdef int32_t cols = abs(end.col - arrival.col)
    cdef int32_t rows = abs(end.row - arrival.row)
    repeat_step(route, arrival.moves, cols, LEFT if end.col < arrival.col else RIGHT, is_backward)
    repeat_step(route, arrival.moves + cols, rows, UP if end.row < arrival.row else DOWN, is_backward)


cdef inline void repeat_step(Route* route, int32_t first, int32_t count, int step, bint is_backward) noexcept nogil:
    """Write one step `count` times, from move `first` of the search on. A backward search's moves are turned round."""
    cdef int32_t* steps = route.steps + first
    cdef int32_t index
    if is_backward:
        steps = route.steps + (route.length - first - count)
        step ^= 1
    for index in range(count):
        steps[index] = step
