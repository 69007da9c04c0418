# Cuts a plane into rooms and builds their index, in time linear in its words and runs. rooms.pxd explains the index.

from libc.stdint cimport int32_t
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memset

from ...base.bits cimport edges, lowest_bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, top_word
from .rooms cimport (
    NO_ROOM, NO_SHORTCUTS, Door, RoomIndex, Run, Shortcut, nearest_between, onward_door, through_doors,
)

cdef enum:
    WORK_PER_RUN = 8  # Each of the two passes over the runs spends this.
    WORK_PER_ROOM = 4


cdef inline Status build_index(RoomIndex* rooms, const Layout* layout, const word_t* fits, Py_ssize_t run_count,
                               Call* call) noexcept nogil:
    """Build the index of a plane that has so many runs. It must be zeroed before, and freed even if this fails."""
    cdef Status status = cut_rooms(rooms, layout, fits, run_count, call)
    if status == OK:
        status = list_doors(rooms, layout.height, call)
    if status == OK:
        status = find_dead_ends(rooms, call)
    if status == OK:
        status = list_shortcuts(rooms, call)
    return status


cdef inline void free_index(RoomIndex* rooms) noexcept nogil:
    free(rooms.runs)
    free(rooms.doors)
    free(rooms.shortcuts)
    memset(rooms, 0, sizeof(RoomIndex))


cdef inline int32_t runs_in_row(const RoomIndex* rooms, Py_ssize_t row) noexcept nogil:
    return rooms.first_run[row + 1] - rooms.first_run[row]


# ---- Rooms

cdef inline Status cut_rooms(RoomIndex* rooms, const Layout* layout, const word_t* fits, Py_ssize_t run_count,
                             Call* call) noexcept nogil:
    """List the runs, give each its room, and leave each room's count of doors in `first_door`."""
    cdef const word_t* words = fits + top_word(layout)
    cdef Py_ssize_t row
    # The block holds `runs`, `first_run` and `first_door`. There are no more rooms than runs.
    rooms.size = run_count * sizeof(Run) + (layout.height + 1) * sizeof(int32_t) + (run_count + 1) * sizeof(int32_t)
    rooms.runs = <Run*>calloc(1, rooms.size)
    if rooms.runs == NULL:
        return NO_MEMORY
    rooms.first_run = <int32_t*>(rooms.runs + run_count)
    rooms.first_door = rooms.first_run + layout.height + 1
    for row in range(layout.height):
        rooms.first_run[row + 1] = rooms.first_run[row] + find_runs(
            words + row * layout.stride, layout.stride, rooms.runs + rooms.first_run[row]
        )
        number_rooms(rooms, row)
        join_rows(rooms, row, False)
        if must_stop(call, layout.stride + WORK_PER_RUN * runs_in_row(rooms, row)):
            return STOPPED
    return OK


cdef inline int32_t find_runs(const word_t* words, Py_ssize_t count, Run* runs) noexcept nogil:
    """Write the runs of one row, and return how many there are. The spare column after the row ends its last run."""
    cdef Py_ssize_t edges_found = 0
    cdef Py_ssize_t index, col
    cdef word_t changes
    for index in range(count):
        changes = edges(words + index)
        while changes:  # They alternate between a run's first cell and the cell after its last.
            col = 64 * index + lowest_bit(changes)
            if edges_found & 1:
                runs[edges_found >> 1].right = col - 1
            else:
                runs[edges_found >> 1].left = col
            edges_found += 1
            changes &= changes - 1
    return edges_found >> 1


cdef inline void number_rooms(RoomIndex* rooms, Py_ssize_t row) noexcept nogil:
    """Give each run of a row the room of the run above, if the two line up exactly, and else a new room."""
    cdef const Run* above = rooms.runs + rooms.first_run[max(row - 1, 0)]
    cdef const Run* end_above = rooms.runs + rooms.first_run[row]
    cdef Run* run
    cdef int32_t index
    for index in range(rooms.first_run[row], rooms.first_run[row + 1]):
        run = rooms.runs + index
        while above < end_above and above.left < run.left:
            above += 1
        if above < end_above and above.left == run.left and above.right == run.right:
            run.room = above.room
        else:
            run.room = rooms.count
            rooms.count += 1


# ---- Doors

cdef inline Status list_doors(RoomIndex* rooms, Py_ssize_t height, Call* call) noexcept nogil:
    cdef Py_ssize_t room, row
    # Each room's count becomes the end of its doors. Filling them in backwards from there leaves their beginning.
    for room in range(rooms.count):
        rooms.first_door[room + 1] += rooms.first_door[room]
    cdef Py_ssize_t door_count = rooms.first_door[rooms.count]
    # The block holds `doors`, `first_dead_end`, `gateway`, and `first_shortcut`, which has a spare item.
    cdef size_t size = door_count * sizeof(Door) + (3 * rooms.count + 1) * sizeof(int32_t)
    rooms.doors = <Door*>malloc(size)
    if rooms.doors == NULL:
        return NO_MEMORY
    rooms.size += size
    rooms.first_dead_end = <int32_t*>(rooms.doors + door_count)
    rooms.gateway = rooms.first_dead_end + rooms.count
    rooms.first_shortcut = rooms.gateway + rooms.count
    for row in range(height):
        join_rows(rooms, row, True)
        if must_stop(call, WORK_PER_RUN * runs_in_row(rooms, row)):
            return STOPPED
    return OK


cdef inline void join_rows(RoomIndex* rooms, Py_ssize_t row, bint writes) noexcept nogil:
    """Count the doors between a row and the one above, or with `writes`, write them."""
    cdef const Run* above = rooms.runs + rooms.first_run[max(row - 1, 0)]
    cdef const Run* end_above = rooms.runs + rooms.first_run[row]
    cdef const Run* below = end_above
    cdef const Run* end_below = rooms.runs + rooms.first_run[row + 1]
    cdef int32_t left, right
    while above < end_above and below < end_below:
        left = max(above.left, below.left)
        right = min(above.right, below.right)
        if left <= right and above.room != below.room:
            if writes:
                write_door(rooms, above.room, Door(below.room, row, left, right))
                write_door(rooms, below.room, Door(above.room, row - 1, left, right))
            else:
                rooms.first_door[above.room] += 1
                rooms.first_door[below.room] += 1
        # Whichever run ends first is done with.
        above += above.right == right
        below += below.right == right


cdef inline void write_door(RoomIndex* rooms, int32_t room, Door door) noexcept nogil:
    rooms.first_door[room] -= 1
    rooms.doors[rooms.first_door[room]] = door


# ---- Dead ends

cdef inline Status find_dead_ends(RoomIndex* rooms, Call* call) noexcept nogil:
    """Take away each room that has one door left, until none has. Those rooms are the dead ends."""
    cdef int32_t* queue = rooms.first_shortcut  # This is not in use yet.
    cdef int32_t* doors_left = rooms.first_dead_end  # Each count is turned into a door's number at the end.
    cdef Py_ssize_t head = 0
    cdef Py_ssize_t tail = 0
    cdef int32_t room, outer
    # A room is written to the queue either way, and kept only if it belongs there, which needs no branch.
    for room in range(rooms.count):
        doors_left[room] = rooms.first_door[room + 1] - rooms.first_door[room]
        rooms.gateway[room] = NO_ROOM
        queue[tail] = room
        tail += doors_left[room] == 1
    while head < tail:
        room = queue[head]
        head += 1
        if doors_left[room]:  # The last of a tree of rooms has none.
            outer = last_neighbour(rooms, room)
            rooms.gateway[room] = outer
            doors_left[outer] -= 1
            queue[tail] = outer
            tail += doors_left[outer] == 1
        if must_stop(call, 2 * WORK_PER_ROOM):
            return STOPPED
    for room in range(rooms.count):
        rooms.first_dead_end[room] = rooms.first_door[room] + doors_left[room]
        if rooms.first_dead_end[room] < rooms.first_door[room + 1]:
            put_dead_ends_last(rooms, room)
        if must_stop(call, WORK_PER_ROOM):
            return STOPPED
    return OK


cdef inline int32_t last_neighbour(const RoomIndex* rooms, int32_t room) noexcept nogil:
    """Return the one neighbour of a room that has not been taken away as a dead end of it."""
    cdef const Door* door = rooms.doors + rooms.first_door[room]
    while rooms.gateway[door.room] == room:
        door += 1
    return door.room


cdef inline void put_dead_ends_last(RoomIndex* rooms, int32_t room) noexcept nogil:
    """Order a room's doors so that those into its dead ends follow the others."""
    cdef int32_t end_of_others = rooms.first_door[room]
    cdef int32_t index
    cdef Door door
    for index in range(rooms.first_door[room], rooms.first_door[room + 1]):
        door = rooms.doors[index]
        rooms.doors[index] = rooms.doors[end_of_others]
        rooms.doors[end_of_others] = door
        end_of_others += rooms.gateway[door.room] != room


# ---- Shortcuts

cdef inline Status list_shortcuts(RoomIndex* rooms, Call* call) noexcept nogil:
    cdef int32_t count = 0
    cdef int32_t room, door
    cdef Shortcut* shortcut
    for room in range(rooms.count):
        rooms.first_shortcut[room] = NO_SHORTCUTS
        if through_doors(rooms, room) > 2:
            rooms.first_shortcut[room] = count
            count += through_doors(rooms, room)
    if count == 0:
        return OK
    rooms.shortcuts = <Shortcut*>malloc(count * sizeof(Shortcut))
    if rooms.shortcuts == NULL:
        return NO_MEMORY
    rooms.size += count * sizeof(Shortcut)
    shortcut = rooms.shortcuts
    for room in range(rooms.count):
        if rooms.first_shortcut[room] == NO_SHORTCUTS:
            continue
        for door in range(rooms.first_door[room], rooms.first_dead_end[room]):
            if follow_passage(rooms, room, rooms.doors + door, shortcut, call) != OK:
                return STOPPED
            rooms.longest_shortcut = max(rooms.longest_shortcut, shortcut.moves)
            shortcut += 1
    return OK


cdef inline Status follow_passage(RoomIndex* rooms, int32_t junction, const Door* door, Shortcut* result,
                                  Call* call) noexcept nogil:
    """Work out the shortcut through one door of a junction, and give the rooms of its passage their gateway."""
    cdef int32_t gateway = rooms.gateway[door.room]  # It is set if the passage was followed from its other end.
    if gateway == NO_ROOM:
        gateway = door.room
    cdef Shortcut shortcut = Shortcut(
        left=door.left, right=door.right, moves=0, row=door.row, shift=0, room=door.room, last_room=junction,
        gateway=gateway,
    )
    while through_doors(rooms, shortcut.room) == 2:
        if shortcut.room != gateway:
            rooms.gateway[shortcut.room] = gateway
        extend(&shortcut, onward_door(rooms, shortcut.room, shortcut.last_room))
        if must_stop(call, WORK_PER_ROOM):
            return STOPPED
    result[0] = shortcut
    return OK


cdef inline void extend(Shortcut* shortcut, const Door* door) noexcept nogil:
    """Take a shortcut through one more door."""
    # Keep the columns that lead straight through this door too, or if none does, the one that comes nearest.
    cdef int32_t left = nearest_between(door.left - shortcut.shift, shortcut.left, shortcut.right)
    cdef int32_t right = nearest_between(door.right - shortcut.shift, shortcut.left, shortcut.right)
    cdef int32_t col = left + shortcut.shift
    cdef int32_t sidestep = nearest_between(col, door.left, door.right) - col
    shortcut.left = left
    shortcut.right = right
    shortcut.shift += sidestep
    shortcut.moves += abs(sidestep) + abs(door.row - shortcut.row)
    shortcut.row = door.row
    shortcut.last_room = shortcut.room
    shortcut.room = door.room
