"""A* from room to room.

It applies to a piece that only slides, on a map that has its index of rooms.
It spends work on each door, and on each comparison of two entries.
It is exact, as from where a room is entered, the best route through a door is by the door's nearest cell: any other
cell beyond can be reached from there at no loss. So an entry is one cell and a count of moves. A room may be entered
several times, but an entry is dropped if walking over from an earlier one is as quick. The estimate is the Manhattan
distance to the box round the goals.
"""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from ...base.bits cimport bit, highest_bit, unlikely
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, has_failed, must_stop, spend
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...base.scratch cimport Scratch, grow_scratch
from ...piece.move_tables cimport DOWN, LEFT, RIGHT, UP
from ..box cimport Box, Gap, box_around, gap_between
from ..query cimport with_ends_swapped
from ..workspace cimport has_rooms, kept_table
from .rooms cimport NO_ROOM, Door, RoomIndex, room_at

cdef enum:
    NONE = 0  # Entries are numbered from 1, so that zeroed memory holds empty lists.
    GOALS_BEYOND = -1  # This stands for the goals of a room that has none itself, but leads to a dead end that has.
    LOOKS_PER_RUN = 1 << 10  # The search looks at its budget after so many looks at a door or an entry.
    WORK_PER_LOOK = 4
    WORK_PER_GOAL = 8
    STEPS_WRITTEN_PER_WORK = 4

# A cell at which a room is entered. Starts and goals are kept as entries too.
cdef struct Entry:
    int32_t row, col
    int32_t moves
    int32_t room
    int32_t parent  # The entry from which this one was reached.
    int32_t next_in_room
    int32_t next_in_bucket
    int32_t bucket

# The best route so far ends with a walk from an entry to a goal.
cdef struct Arrival:
    int32_t entry, goal
    int64_t most_moves  # Another counts only if it is as short as this.

# Each list is given by the number of its newest entry. All are empty between searches.
cdef struct RoomAStar:
    const RoomIndex* rooms
    Entry* entries  # The goals come first, and wait in no bucket.
    int32_t count
    int32_t goal_count
    int32_t* entries_in  # This has a list for each room,
    int32_t* goals_in  # and so has this.
    int32_t* buckets  # This has a list for each even detour, in a ring that is longer than any one door can add.
    int32_t ring_mask
    Box target
    int32_t least  # No route is shorter. A detour is counted from this.
    int64_t looks  # These are not yet on the meter.
    Arrival best


cdef bint room_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_rooms(space, query)


cdef Status room_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    # The starts in one room are compared in pairs, so the search sets out from whichever ends are fewer.
    cdef bint is_backward = query.start_count > query.goal_count
    cdef Query ends = with_ends_swapped(query) if is_backward else query[0]
    cdef RoomAStar search
    if not open_search(&search, space, &ends):
        return NO_MEMORY
    cdef Status status = add_ends(&search, &ends, budget, call)
    if status == OK:
        status = explore(&search, &space.scratch, budget, call)
    empty_lists(&search)
    if status != OK:
        return status
    if search.best.entry == NONE:
        return NO_ROUTE
    distance.whole = search.best.most_moves + 1
    if query.route != NULL:
        return trace(search.entries, search.best, is_backward, query.route, call)
    return OK


cdef inline int32_t moves_via(const Entry* entry, int32_t row, int32_t col) noexcept nogil:
    """Return the moves to a cell through an entry, were there no walls after it."""
    return entry.moves + abs(row - entry.row) + abs(col - entry.col)


cdef inline Status spend_looks(RoomAStar* search, int64_t budget, Call* call) noexcept nogil:
    cdef int64_t work = WORK_PER_LOOK * search.looks
    search.looks = 0
    return spend(call, budget, work)


# ---- Before and after

cdef inline bint open_search(RoomAStar* search, Workspace* space, const Query* ends) noexcept nogil:
    """Set a search up, with room for its ends. Returns False if there is no memory."""
    cdef const RoomIndex* rooms = <const RoomIndex*>space.rooms
    cdef int32_t ring = <int32_t>bit(highest_bit(space.layout.height + space.layout.width) + 1)
    cdef int32_t* lists = <int32_t*>kept_table(space, "room_lists", ring + 2 * rooms.count, sizeof(int32_t))
    if lists == NULL:
        return False
    if not grow_scratch(&space.scratch, (1 + ends.start_count + ends.goal_count) * sizeof(Entry), 0):
        return False
    search.rooms = rooms
    search.entries = <Entry*>space.scratch.memory
    search.entries[NONE].room = NO_ROOM  # A start has this entry as its parent.
    search.count = 1
    search.goal_count = ends.goal_count
    search.buckets = lists
    search.ring_mask = ring - 1
    search.entries_in = lists + ring
    search.goals_in = lists + ring + rooms.count
    search.target = box_around(ends.goals, ends.goal_count)
    cdef Gap gap = gap_between(box_around(ends.starts, ends.start_count), search.target)
    search.least = gap.longer + gap.shorter
    search.looks = 0
    search.best = Arrival(NONE, NONE, ends.limit.whole)
    return True


cdef inline Status add_ends(RoomAStar* search, const Query* ends, int64_t budget, Call* call) noexcept nogil:
    cdef State end
    cdef Status status
    for end in ends.goals[:ends.goal_count]:
        add_goal(search, end)
    for end in ends.starts[:ends.start_count]:
        enter(search, room_at(search.rooms, end.row, end.col), end.row, end.col, 0, NONE)
        status = spend_looks(search, budget, call)
        if status != OK:
            return status
    return STOPPED if must_stop(call, WORK_PER_GOAL * ends.goal_count) else OK


cdef inline void add_goal(RoomAStar* search, State goal) noexcept nogil:
    """List a goal in its room, and mark the dead ends that lead to it."""
    cdef int32_t room = room_at(search.rooms, goal.row, goal.col)
    search.entries[search.count] = Entry(
        row=goal.row, col=goal.col, moves=0, room=room, parent=NONE, next_in_room=max(search.goals_in[room], NONE),
        next_in_bucket=NONE, bucket=0,
    )
    search.goals_in[room] = search.count
    search.count += 1
    room = search.rooms.outer_room[room]
    while room != NO_ROOM and search.goals_in[room] == NONE:
        search.goals_in[room] = GOALS_BEYOND
        room = search.rooms.outer_room[room]


cdef inline void empty_lists(RoomAStar* search) noexcept nogil:
    cdef int32_t index, room
    for index in range(1, 1 + search.goal_count):
        room = search.entries[index].room
        while room != NO_ROOM and search.goals_in[room] != NONE:
            search.goals_in[room] = NONE
            room = search.rooms.outer_room[room]
    for index in range(1 + search.goal_count, search.count):
        search.entries_in[search.entries[index].room] = NONE
        search.buckets[search.entries[index].bucket] = NONE


# ---- The search

cdef Status explore(RoomAStar* shared, Scratch* scratch, int64_t budget, Call* call) noexcept nogil:
    """Take the entries in order of detour, until the best arrival is certain or none is left."""
    cdef RoomAStar search = shared[0]  # A local copy stays in registers.
    cdef int32_t taken = 1 + search.goal_count
    cdef int32_t half_detour = 0
    cdef int32_t current
    cdef Status status = OK
    while taken < search.count and status == OK:
        while search.buckets[half_detour & search.ring_mask] == NONE:
            half_detour += 1
        current = search.buckets[half_detour & search.ring_mask]
        search.buckets[half_detour & search.ring_mask] = search.entries[current].next_in_bucket
        taken += 1
        if search.goals_in[search.entries[current].room] > NONE:
            walk_to_goals(&search, current)
        if search.least + 2 * half_detour > search.best.most_moves:
            break
        if not is_overtaken(&search, current):
            status = pass_doors(&search, current, scratch, budget, call)
    shared[0] = search
    if not has_failed(status) and must_stop(call, WORK_PER_LOOK * search.looks):
        return STOPPED
    return status


cdef inline bint is_overtaken(const RoomAStar* search, int32_t number) noexcept nogil:
    """Return whether an entry's cell is reached as quickly through a newer entry, the newest of its room."""
    cdef const Entry* entry = search.entries + number
    cdef int32_t newest = search.entries_in[entry.room]
    return newest != number and moves_via(search.entries + newest, entry.row, entry.col) <= entry.moves


cdef inline Status pass_doors(RoomAStar* search, int32_t number, Scratch* scratch, int64_t budget,
                              Call* call) noexcept nogil:
    """Go on from an entry through each door of its room, but for those back and those to dead ends with no goal."""
    cdef const RoomIndex* rooms = search.rooms
    cdef Entry entry = search.entries[number]
    cdef int32_t came_from = search.entries[entry.parent].room
    cdef const Door* door = rooms.doors + rooms.first_door[entry.room]
    cdef const Door* dead_ends = rooms.doors + rooms.first_dead_end[entry.room]
    cdef const Door* end = dead_ends
    cdef int32_t col
    cdef Status status
    if search.goals_in[entry.room] != NONE:
        end = rooms.doors + rooms.first_door[entry.room + 1]
    if not grow_scratch(scratch, (search.count + (end - door)) * sizeof(Entry), search.count * sizeof(Entry)):
        return NO_MEMORY
    search.entries = <Entry*>scratch.memory
    search.looks += end - door
    while door < end:
        if door.room != came_from and (door < dead_ends or search.goals_in[door.room] != NONE):
            col = max(door.left, min(entry.col, door.right))
            enter(search, door.room, door.row, col, moves_via(&entry, door.row, col), number)
        door += 1
        if unlikely(search.looks > LOOKS_PER_RUN):
            status = spend_looks(search, budget, call)
            if status != OK:
                return status
    return OK


cdef inline void enter(RoomAStar* search, int32_t room, int32_t row, int32_t col, int32_t moves,
                       int32_t parent) noexcept nogil:
    """Add an entry to its room and its bucket, unless an earlier entry of the room leads to its cell as quickly."""
    cdef int32_t newest = search.entries_in[room]
    cdef int32_t rival = newest
    while rival != NONE:
        search.looks += 1
        if moves_via(search.entries + rival, row, col) <= moves:
            return
        rival = search.entries[rival].next_in_room
    cdef int32_t target_row = max(search.target.top, min(row, search.target.bottom))
    cdef int32_t target_col = max(search.target.left, min(col, search.target.right))
    cdef int32_t detour = moves + abs(target_row - row) + abs(target_col - col) - search.least
    cdef int32_t bucket = (detour >> 1) & search.ring_mask
    search.entries[search.count] = Entry(
        row=row, col=col, moves=moves, room=room, parent=parent, next_in_room=newest,
        next_in_bucket=search.buckets[bucket], bucket=bucket,
    )
    search.entries_in[room] = search.count
    search.buckets[bucket] = search.count
    search.count += 1


cdef inline void walk_to_goals(RoomAStar* search, int32_t number) noexcept nogil:
    """Walk from an entry to each goal in its room, and keep the best arrival."""
    cdef const Entry* entry = search.entries + number
    cdef int32_t goal = search.goals_in[entry.room]
    cdef int32_t moves
    while goal != NONE:
        moves = moves_via(entry, search.entries[goal].row, search.entries[goal].col)
        if moves <= search.best.most_moves:
            search.best = Arrival(number, goal, moves - 1)
        search.looks += 1
        goal = search.entries[goal].next_in_room


# ---- Routes

cdef Status trace(const Entry* entries, Arrival last, bint is_backward, Route* route, Call* call) noexcept nogil:
    """Write a leg for each entry. A leg goes along the row first, which keeps it in its room until the last step."""
    cdef const Entry* entry = entries + last.entry
    cdef State goal = State(entries[last.goal].row, entries[last.goal].col, 0)
    cdef State leg_end = goal
    cdef int32_t cols, rows
    if begin_route(route, moves_via(entry, goal.row, goal.col)) < 0:
        return NO_MEMORY
    while entry != entries + NONE:
        cols = abs(leg_end.col - entry.col)
        rows = abs(leg_end.row - entry.row)
        repeat_step(route, entry.moves, cols, LEFT if leg_end.col < entry.col else RIGHT, is_backward)
        repeat_step(route, entry.moves + cols, rows, UP if leg_end.row < entry.row else DOWN, is_backward)
        leg_end = State(entry.row, entry.col, 0)
        entry = entries + entry.parent
        if must_stop(call, 1 + (cols + rows) // STEPS_WRITTEN_PER_WORK):
            return STOPPED
    route.start = goal if is_backward else leg_end
    return OK


cdef inline void repeat_step(Route* route, int32_t first, int32_t count, int step, bint is_backward) noexcept nogil:
    """Write one step `count` times, from move `first` of the search on. A backward search's moves are turned round."""
    cdef int32_t* steps = route.steps + first
    cdef int32_t index
    if is_backward:
        steps = route.steps + (route.length - first - count)
        step ^= 1
    for index in range(count):
        steps[index] = step
