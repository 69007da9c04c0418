"""A* from room to room.

Applies to a piece that only slides, on a map that has its index of rooms.
Spends work on each door, and each comparison of two entries.
Exact, as from where a room is entered, the best way through a door is by the door's nearest cell: any other cell beyond
can be reached from there at no loss. So an entry is one cell and a count of moves. A room may be entered several times,
but an entry is dropped if walking over from an earlier one is as quick. The estimate is the way to the goals' box.
"""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from ...base.bits cimport bit, highest_bit, unlikely
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, spend, has_failed, must_stop
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...base.trail cimport reserve
from ...piece.move_tables cimport DOWN, LEFT, RIGHT, UP
from ..box cimport Box, Gap, box_around, gap_between
from ..query cimport report_moves, with_ends_swapped
from ..workspace cimport has_rooms, kept_table
from .rooms cimport NO_ROOM, Door, RoomIndex, room_at

cdef enum:
    NONE = 0  # Entries are numbered from 1, so that zeroed memory holds empty lists.
    ON_THE_WAY = -1  # In place of a room's goals, if it has none, but a dead end beyond it has.
    SLOTS = 4  # Of the trail, in an entry.
    ENTRIES_PER_RUN = 1 << 10

cdef struct Entry:
    int32_t row, col, moves, room
    int32_t parent, next_in_room, next_in_bucket, bucket

cdef struct Frontier:
    Entry* entries  # The goals come first, and wait in no bucket.
    int32_t count
    int32_t* newest  # For each room, its entries
    int32_t* goals  # and its goals.
    int32_t* buckets  # Entries by half their detour, in a ring longer than any one door can add.
    int32_t ring_mask
    Box target
    int32_t least
    int64_t work

# The best route so far ends with a walk from an entry to a goal.
cdef struct Arrival:
    int32_t entry, goal
    int64_t most_moves  # Another counts only if it is as short as this.


cdef inline int32_t walk(const Entry* entry, int32_t row, int32_t col) noexcept nogil:
    """The moves to a cell by way of an entry, were there no walls after it."""
    return entry.moves + abs(row - entry.row) + abs(col - entry.col)


cdef inline void enter(Frontier* frontier, Entry entry) noexcept nogil:
    cdef int32_t rival = frontier.newest[entry.room]
    entry.next_in_room = rival
    while rival != NONE:
        frontier.work += 1
        if walk(frontier.entries + rival, entry.row, entry.col) <= entry.moves:
            return
        rival = frontier.entries[rival].next_in_room
    cdef int32_t row = max(frontier.target.top, min(entry.row, frontier.target.bottom))
    cdef int32_t col = max(frontier.target.left, min(entry.col, frontier.target.right))
    entry.bucket = ((walk(&entry, row, col) - frontier.least) >> 1) & frontier.ring_mask
    entry.next_in_bucket = frontier.buckets[entry.bucket]
    frontier.newest[entry.room] = frontier.buckets[entry.bucket] = frontier.count
    frontier.entries[frontier.count] = entry
    frontier.count += 1


cdef bint room_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_rooms(space, query)


cdef Status room_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    cdef const RoomIndex* rooms = <const RoomIndex*>space.rooms
    cdef bint backwards = query.start_count > query.goal_count  # The starts in a room are compared in pairs.
    cdef Query ends = with_ends_swapped(query) if backwards else query[0]
    cdef Arrival best = Arrival(NONE, NONE, query.limit.whole)
    cdef Frontier frontier
    cdef Status status = open_frontier(&frontier, rooms, space, &ends, budget, call)
    if has_failed(status):
        return status
    status = status or explore(rooms, space, &ends, &frontier, &best, budget, call)
    close_frontier(&frontier, rooms, ends.goal_count)
    if status == OK and best.entry != NONE and query.route != NULL:
        status = trace(frontier.entries, best, backwards, query.route, call)
    return status or report_moves(NO_ROUTE if best.entry == NONE else best.most_moves + 1, query, distance)


cdef inline Status spend_work(Frontier* frontier, int64_t budget, Call* call) noexcept nogil:
    cdef int64_t work = frontier.work
    call.work.doors, frontier.work = call.work.doors + work, 0
    return spend(call, budget, 4 * work)


cdef inline Status open_frontier(Frontier* frontier, const RoomIndex* rooms, Workspace* space, const Query* ends,
                                 int64_t budget, Call* call) noexcept nogil:
    cdef int32_t ring = <int32_t>bit(highest_bit(space.layout.height + space.layout.width) + 1)
    cdef Status status = OK
    cdef State end
    cdef int32_t* lists = <int32_t*>kept_table(space, "room_lists", ring + 2 * rooms.count, sizeof(int32_t))
    space.trail.used = 0
    if lists == NULL or reserve(&space.trail, SLOTS * (1 + ends.start_count + ends.goal_count), 0, 0) < 0:
        return NO_MEMORY
    frontier.entries, frontier.count, frontier.work = <Entry*>space.trail.slots, 1, 0
    frontier.entries[NONE].room = NO_ROOM
    frontier.buckets, frontier.ring_mask = lists, ring - 1
    frontier.newest, frontier.goals = lists + ring, lists + ring + rooms.count
    frontier.target = box_around(ends.goals, ends.goal_count)
    cdef Gap gap = gap_between(box_around(ends.starts, ends.start_count), frontier.target)
    frontier.least = gap.longer + gap.shorter
    for end in ends.goals[:ends.goal_count]:
        add_goal(frontier, rooms, end)
    for end in ends.starts[:ends.start_count]:
        enter(frontier, Entry(end.row, end.col, 0, room_at(rooms, end.row, end.col), NONE, NONE, NONE, 0))
        status = spend_work(frontier, budget, call)
        if status != OK:
            break
    return STOPPED if status != STOPPED and must_stop(call, 8 * ends.goal_count) else status


cdef inline void add_goal(Frontier* frontier, const RoomIndex* rooms, State goal) noexcept nogil:
    cdef int32_t room = room_at(rooms, goal.row, goal.col)
    frontier.entries[frontier.count] = Entry(
        goal.row, goal.col, 0, room, NONE, max(frontier.goals[room], NONE), NONE, 0
    )
    frontier.goals[room] = frontier.count
    frontier.count += 1
    room = rooms.way_out[room]
    while room != NO_ROOM and frontier.goals[room] == NONE:
        frontier.goals[room], room = ON_THE_WAY, rooms.way_out[room]


cdef inline void close_frontier(Frontier* frontier, const RoomIndex* rooms, int32_t goal_count) noexcept nogil:
    """Empty every list."""
    cdef int32_t index, room
    for index in range(1, 1 + goal_count):
        room = frontier.entries[index].room
        while room != NO_ROOM and frontier.goals[room] != NONE:
            frontier.goals[room], room = NONE, rooms.way_out[room]
    for index in range(1 + goal_count, frontier.count):
        frontier.newest[frontier.entries[index].room] = frontier.buckets[frontier.entries[index].bucket] = NONE


cdef Status explore(const RoomIndex* rooms, Workspace* space, const Query* ends, Frontier* shared, Arrival* best,
                    int64_t budget, Call* call) noexcept nogil:
    cdef Frontier frontier = shared[0]
    cdef int32_t level = 0, taken = 1 + ends.goal_count, current, came_from, col
    cdef Py_ssize_t capacity = space.trail.capacity // SLOTS
    cdef Status status = OK
    cdef const Door* door
    cdef const Door* dead_ends
    cdef const Door* end
    cdef Entry entry
    while taken < frontier.count and status == OK:
        while frontier.buckets[level & frontier.ring_mask] == NONE:
            level += 1
        current = frontier.buckets[level & frontier.ring_mask]
        entry = frontier.entries[current]
        frontier.buckets[entry.bucket] = entry.next_in_bucket
        taken += 1
        if frontier.goals[entry.room] > NONE:
            arrive(&frontier, current, best)
        if frontier.least + 2 * level > best.most_moves:
            break
        door, dead_ends = rooms.doors + rooms.first_door[entry.room], rooms.doors + rooms.first_dead_end[entry.room]
        end = dead_ends if frontier.goals[entry.room] == NONE else rooms.doors + rooms.first_door[entry.room + 1]
        if frontier.count + (end - door) > capacity:
            space.trail.used = SLOTS * frontier.count
            if reserve(&space.trail, SLOTS * (end - door), 0, 0) < 0:
                status = NO_MEMORY
                break
            frontier.entries, capacity = <Entry*>space.trail.slots, space.trail.capacity // SLOTS
        if frontier.newest[entry.room] != current:
            if walk(frontier.entries + frontier.newest[entry.room], entry.row, entry.col) <= entry.moves:
                continue
        frontier.work += end - door
        came_from = frontier.entries[entry.parent].room
        while door < end and status == OK:
            if door.room != came_from and (door < dead_ends or frontier.goals[door.room] != NONE):
                col = max(door.left, min(entry.col, door.right))
                enter(&frontier, Entry(door.row, col, walk(&entry, door.row, col), door.room, current, NONE, NONE, 0))
            door += 1
            if unlikely(frontier.work > ENTRIES_PER_RUN):
                status = spend_work(&frontier, budget, call)
    shared[0] = frontier
    return STOPPED if not has_failed(status) and spend_work(&frontier, budget, call) == STOPPED else status


cdef inline void arrive(Frontier* frontier, int32_t entry, Arrival* best) noexcept nogil:
    """Walk from an entry to each goal in its room."""
    cdef int32_t goal = frontier.goals[frontier.entries[entry].room], moves
    while goal != NONE:
        moves = walk(frontier.entries + entry, frontier.entries[goal].row, frontier.entries[goal].col)
        if moves <= best.most_moves:
            best.entry, best.goal, best.most_moves = entry, goal, moves - 1
        frontier.work += 1
        goal = frontier.entries[goal].next_in_room


cdef Status trace(const Entry* entries, Arrival last, bint backwards, Route* route, Call* call) noexcept nogil:
    """Each leg goes along the row first, which keeps it inside its room until the last step."""
    cdef const Entry* entry = entries + last.entry
    cdef State end = State(entries[last.goal].row, entries[last.goal].col, 0), cell = end
    cdef int32_t along, down
    if begin_route(route, walk(entry, cell.row, cell.col)) < 0:
        return NO_MEMORY
    while entry != entries + NONE:
        along, down = abs(cell.col - entry.col), abs(cell.row - entry.row)
        repeat_step(route, entry.moves, along, LEFT if cell.col < entry.col else RIGHT, backwards)
        repeat_step(route, entry.moves + along, down, UP if cell.row < entry.row else DOWN, backwards)
        cell.row, cell.col = entry.row, entry.col
        entry = entries + entry.parent
        if must_stop(call, 1 + (along + down) // 4):
            return STOPPED
    route.start = end if backwards else cell
    return OK


cdef inline void repeat_step(Route* route, int32_t first, int32_t count, int step, bint backwards) noexcept nogil:
    cdef int32_t* steps = route.steps + (route.length - first - count if backwards else first)
    cdef int32_t index
    for index in range(count):
        steps[index] = step ^ backwards
