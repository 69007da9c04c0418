"""A* from room to room, for a piece that only slides.

From where a room is entered, the best way through a door is by the door's nearest cell: any other cell beyond can be
reached from there at no loss. So an entry is one cell and a count of moves. A room may be entered several times, but an
entry is dropped if walking over from an earlier one is as quick.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport abs, calloc

from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, STOPPED, must_stop
from ...base.layout cimport State
from ...piece.move_tables cimport DOWN, LEFT, RIGHT, UP
from .rooms cimport Door, room_at
from ...base.workspace cimport Path, begin_path, make_room

cdef enum:
    NONE = 0  # Entries are numbered from 1, so that zeroed memory holds empty lists.
    SLOTS = 4  # Of the trail, in an entry.
    ENTRIES_PER_RUN = 1 << 10

cdef struct Entry:
    int32_t row, col, moves, room
    int32_t parent, next_in_room, next_in_bucket, bucket

cdef struct Tour:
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


cdef inline void enter(Tour* tour, Entry entry) noexcept nogil:
    cdef int32_t rival = tour.newest[entry.room]
    entry.next_in_room = rival
    while rival != NONE:
        tour.work += 1
        if walk(tour.entries + rival, entry.row, entry.col) <= entry.moves:
            return
        rival = tour.entries[rival].next_in_room
    entry.bucket = ((walk(&entry, tour.goal.row, tour.goal.col) - tour.least) >> 1) & tour.ring_mask
    entry.next_in_bucket = tour.buckets[entry.bucket]
    tour.newest[entry.room] = tour.buckets[entry.bucket] = tour.count
    tour.entries[tour.count] = entry
    tour.count += 1


cdef int64_t room_search(const Floor* floor, Workspace* space, const Query* query, Job* job) noexcept nogil:
    """For one start and one goal. Gives up rather than do more than a few times the work of trying every door."""
    cdef State start = query.starts[0]
    cdef Tour tour
    cdef int32_t index, ring = 1
    cdef int64_t result
    while ring <= space.layout.height + space.layout.width:
        ring *= 2
    if space.lists == NULL:
        space.lists = <int32_t*>calloc(ring + floor.rooms, sizeof(int32_t))
    space.trail.used = 0
    if space.lists == NULL or make_room(&space.trail, 2 * SLOTS, 0, 0) < 0:
        return NO_MEMORY
    tour.entries, tour.count, tour.goal, tour.work = <Entry*>space.trail.slots, 1, query.goals[0], 0
    tour.buckets, tour.ring_mask, tour.newest = space.lists, ring - 1, space.lists + ring
    tour.least = abs(start.row - tour.goal.row) + abs(start.col - tour.goal.col)
    enter(&tour, Entry(start.row, start.col, 0, room_at(floor, start.row, start.col), NONE, NONE, NONE, 0))

    result = explore(floor, space, &tour, job)
    job.doors += tour.work
    for index in range(1, tour.count):
        tour.newest[tour.entries[index].room] = tour.buckets[tour.entries[index].bucket] = NONE
    if result < 0:
        return result
    if query.path != NULL and trace(tour.entries, result, tour.goal, query.path) < 0:
        return NO_MEMORY
    return walk(tour.entries + result, tour.goal.row, tour.goal.col)


cdef int64_t explore(const Floor* floor, Workspace* space, Tour* shared, Job* job) noexcept nogil:
    """Returns the entry into the goal's room from which the goal is nearest."""
    cdef Tour tour = shared[0]
    cdef int32_t goal_room = room_at(floor, tour.goal.row, tour.goal.col), bucket = 0, taken = 1, current, col
    cdef int64_t result = NO_ROUTE, checked = 0, patience = 8 * (floor.door_count + 16)
    cdef Py_ssize_t capacity = space.trail.capacity // SLOTS
    cdef const Door* door
    cdef const Door* end
    cdef Entry entry
    while taken < tour.count:
        while tour.buckets[bucket] == NONE:
            bucket = (bucket + 1) & tour.ring_mask
        current = tour.buckets[bucket]
        entry = tour.entries[current]
        tour.buckets[bucket] = entry.next_in_bucket
        taken += 1
        if entry.room == goal_room:
            result = current
            break
        if tour.newest[entry.room] != current:
            if walk(tour.entries + tour.newest[entry.room], entry.row, entry.col) <= entry.moves:
                continue
        door, end = floor.doors + floor.first_door[entry.room], floor.doors + floor.first_door[entry.room + 1]
        if tour.count + (end - door) > capacity or tour.work > checked + ENTRIES_PER_RUN:
            space.trail.used = SLOTS * tour.count
            if tour.work > patience or must_stop(job, tour.work - checked):
                result = GAVE_UP if tour.work > patience else STOPPED
                break
            if make_room(&space.trail, SLOTS * (end - door), 0, 0) < 0:
                result = NO_MEMORY
                break
            tour.entries, capacity, checked = <Entry*>space.trail.slots, space.trail.capacity // SLOTS, tour.work
        tour.work += end - door
        while door < end and tour.work <= patience + ENTRIES_PER_RUN:
            col = max(door.left, min(entry.col, door.right))
            enter(&tour, Entry(door.row, col, walk(&entry, door.row, col), door.room, current, NONE, NONE, 0))
            door += 1
        if door < end:
            result = GAVE_UP
            break
    shared[0] = tour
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
