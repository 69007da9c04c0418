"""A* from room to room, for a piece that only slides.

From where a room is entered, the best way through a door is by the door's nearest cell: any other cell beyond can be
reached from there at no loss. So an entry is one cell and a count of moves. A room may be entered several times, but an
entry is dropped if walking over from an earlier one is as quick.
"""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs, calloc

from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, STOPPED, must_stop
from ...base.layout cimport State
from ...base.path cimport Path, begin_path
from ...base.trail cimport reserve
from ...piece.move_tables cimport DOWN, LEFT, RIGHT, UP
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .rooms cimport Door, RoomIndex, room_at

cdef enum:
    NONE = 0  # Entries are numbered from 1, so that zeroed memory holds empty lists.
    SLOTS = 4  # Of the trail, in an entry.
    ENTRIES_PER_RUN = 1 << 10

cdef struct Entry:
    int32_t row, col, moves, room
    int32_t parent, next_in_room, next_in_bucket, bucket

cdef struct Frontier:
    Entry* entries
    int32_t count
    int32_t* newest  # For each room.
    int32_t* buckets  # Entries by half their detour, in a ring longer than any one door can add.
    int32_t ring_mask
    State goal
    int32_t least
    int64_t work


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
    entry.bucket = ((walk(&entry, frontier.goal.row, frontier.goal.col) - frontier.least) >> 1) & frontier.ring_mask
    entry.next_in_bucket = frontier.buckets[entry.bucket]
    frontier.newest[entry.room] = frontier.buckets[entry.bucket] = frontier.count
    frontier.entries[frontier.count] = entry
    frontier.count += 1


cdef bint room_astar_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and space.rooms != NULL and query.start_count == query.goal_count == 1


cdef Status room_astar(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    """Gives up rather than do more than a few times the work of trying every door."""
    cdef const RoomIndex* rooms = <const RoomIndex*>space.rooms
    cdef State start = query.starts[0]
    cdef Frontier frontier
    cdef int32_t index, ring = 1
    cdef int64_t result
    while ring <= space.layout.height + space.layout.width:
        ring *= 2
    if space.room_lists == NULL:
        space.room_lists = <int32_t*>calloc(ring + rooms.count, sizeof(int32_t))
    space.trail.used = 0
    if space.room_lists == NULL or reserve(&space.trail, 2 * SLOTS, 0, 0) < 0:
        return NO_MEMORY
    frontier.entries, frontier.count, frontier.goal, frontier.work = <Entry*>space.trail.slots, 1, query.goals[0], 0
    frontier.buckets, frontier.ring_mask, frontier.newest = space.room_lists, ring - 1, space.room_lists + ring
    frontier.least = abs(start.row - frontier.goal.row) + abs(start.col - frontier.goal.col)
    enter(&frontier, Entry(start.row, start.col, 0, room_at(rooms, start.row, start.col), NONE, NONE, NONE, 0))

    result = explore(rooms, space, &frontier, call)
    call.work.doors += frontier.work
    for index in range(1, frontier.count):
        frontier.newest[frontier.entries[index].room] = frontier.buckets[frontier.entries[index].bucket] = NONE
    if result < 0:
        return <Status>result
    if query.path != NULL and trace(frontier.entries, result, frontier.goal, query.path) < 0:
        return NO_MEMORY
    return report_moves(walk(frontier.entries + result, frontier.goal.row, frontier.goal.col), query, distance)


cdef int64_t explore(const RoomIndex* rooms, Workspace* space, Frontier* shared, Call* call) noexcept nogil:
    """Returns the entry into the goal's room from which the goal is nearest."""
    cdef Frontier frontier = shared[0]
    cdef int32_t goal_room = room_at(rooms, frontier.goal.row, frontier.goal.col), bucket = 0, taken = 1, current, col
    cdef int64_t result = NO_ROUTE, checked = 0, patience = 8 * (rooms.door_count + 16)
    cdef Py_ssize_t capacity = space.trail.capacity // SLOTS
    cdef const Door* door
    cdef const Door* end
    cdef Entry entry
    while taken < frontier.count:
        while frontier.buckets[bucket] == NONE:
            bucket = (bucket + 1) & frontier.ring_mask
        current = frontier.buckets[bucket]
        entry = frontier.entries[current]
        frontier.buckets[bucket] = entry.next_in_bucket
        taken += 1
        if entry.room == goal_room:
            result = current
            break
        if frontier.newest[entry.room] != current:
            if walk(frontier.entries + frontier.newest[entry.room], entry.row, entry.col) <= entry.moves:
                continue
        door, end = rooms.doors + rooms.first_door[entry.room], rooms.doors + rooms.first_door[entry.room + 1]
        if frontier.count + (end - door) > capacity or frontier.work > checked + ENTRIES_PER_RUN:
            space.trail.used = SLOTS * frontier.count
            if frontier.work > patience or must_stop(call, frontier.work - checked):
                result = GAVE_UP if frontier.work > patience else STOPPED
                break
            if reserve(&space.trail, SLOTS * (end - door), 0, 0) < 0:
                result = NO_MEMORY
                break
            frontier.entries = <Entry*>space.trail.slots
            capacity, checked = space.trail.capacity // SLOTS, frontier.work
        frontier.work += end - door
        while door < end and frontier.work <= patience + ENTRIES_PER_RUN:
            col = max(door.left, min(entry.col, door.right))
            enter(&frontier, Entry(door.row, col, walk(&entry, door.row, col), door.room, current, NONE, NONE, 0))
            door += 1
        if door < end:
            result = GAVE_UP
            break
    shared[0] = frontier
    return result


cdef int trace(const Entry* entries, int32_t last, State cell, Path* path) noexcept nogil:
    """Each leg goes along the row first, which keeps it inside its room until the last step."""
    cdef const Entry* entry = entries + last
    cdef int32_t index, turn
    if begin_path(path, walk(entry, cell.row, cell.col)) < 0:
        return NO_MEMORY
    while entry != entries + NONE:
        turn = entry.moves + abs(cell.col - entry.col)
        for index in range(entry.moves, turn):
            path.steps[index] = LEFT if cell.col < entry.col else RIGHT
        for index in range(turn, turn + abs(cell.row - entry.row)):
            path.steps[index] = UP if cell.row < entry.row else DOWN
        cell.row, cell.col = entry.row, entry.col
        entry = entries + entry.parent
    path.start = cell
    return 0
