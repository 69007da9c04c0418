# Cuts a plane into rooms and finds the doors between them, in time linear in its words and runs.

from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..base.bits cimport count_bits, edges, lowest_bit, word_t
from ..base.call cimport NO_MEMORY, STOPPED, Call, must_stop
from ..base.layout cimport Layout, top_word
from ..search.unit.rooms cimport NO_ROOM, Door, MapCounts, RoomIndex, Run


cdef inline MapCounts count_map(const Layout* layout, const word_t* fits) noexcept nogil:
    cdef MapCounts counts = MapCounts(0, 0)
    cdef word_t linked, carry = 0
    cdef Py_ssize_t index
    for index in range(top_word(layout), layout.plane):
        counts.runs += count_bits(edges(fits + index) & fits[index])
        linked = fits[index] & fits[index - layout.stride]
        counts.links += count_bits(linked & ~((linked << 1) | carry))
        carry = linked >> 63
    return counts


cdef inline int build_index(RoomIndex* rooms, const Layout* layout, const word_t* fits, Py_ssize_t run_count,
                            Call* call) noexcept nogil:
    """`rooms` must be zeroed, and freed afterwards even if this fails."""
    cdef Py_ssize_t row, room
    cdef size_t run_bytes = run_count * sizeof(Run) + (layout.height + 2 + run_count) * sizeof(int32_t)
    rooms.runs = <Run*>calloc(1, run_bytes)
    if rooms.runs == NULL:
        return NO_MEMORY
    rooms.first_run = <int32_t*>(rooms.runs + run_count)
    rooms.first_door = rooms.first_run + layout.height + 1
    for row in range(layout.height):
        rooms.first_run[row + 1] = rooms.first_run[row] + find_runs(
            fits + top_word(layout) + row * layout.stride, layout.stride, rooms.runs + rooms.first_run[row]
        )
        number_rooms(rooms, row)
        join_rows(rooms, row, False)
        if must_stop(call, layout.stride + 8 * (rooms.first_run[row + 1] - rooms.first_run[row])):
            return STOPPED

    # Each room's count becomes the end of its doors; filling them in from there leaves their beginning.
    for room in range(rooms.count):
        rooms.first_door[room + 1] += rooms.first_door[room]
    cdef size_t door_bytes = rooms.first_door[rooms.count] * sizeof(Door) + (3 * rooms.count + 1) * sizeof(int32_t)
    rooms.doors, rooms.size = <Door*>malloc(door_bytes), run_bytes + door_bytes
    if rooms.doors == NULL:
        return NO_MEMORY
    rooms.first_dead_end = <int32_t*>(rooms.doors + rooms.first_door[rooms.count])
    rooms.way_out = rooms.first_dead_end + rooms.count
    for row in range(layout.height):
        join_rows(rooms, row, True)
        if must_stop(call, 8 * (rooms.first_run[row + 1] - rooms.first_run[row])):
            return STOPPED
    return find_dead_ends(rooms, call)


cdef inline int32_t find_runs(const word_t* words, Py_ssize_t count, Run* runs) noexcept nogil:
    """The spare column after a row ends its last run."""
    cdef Py_ssize_t found = 0, index
    cdef word_t changes
    for index in range(count):
        changes = edges(words + index)
        while changes:  # They alternate: a run's first cell, and the one after its last.
            if found & 1:
                runs[found >> 1].right = 64 * index + lowest_bit(changes) - 1
            else:
                runs[found >> 1].left = 64 * index + lowest_bit(changes)
            found, changes = found + 1, changes & (changes - 1)
    return found >> 1


cdef inline void number_rooms(RoomIndex* rooms, Py_ssize_t row) noexcept nogil:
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


cdef inline void join_rows(RoomIndex* rooms, Py_ssize_t row, bint writing) noexcept nogil:
    """Count, or else write, the doors between a row and the one above."""
    cdef const Run* above = rooms.runs + rooms.first_run[max(row - 1, 0)]
    cdef const Run* end_above = rooms.runs + rooms.first_run[row]
    cdef const Run* below = end_above
    cdef const Run* end_below = rooms.runs + rooms.first_run[row + 1]
    cdef int32_t left, right
    while above < end_above and below < end_below:
        left, right = max(above.left, below.left), min(above.right, below.right)
        if left <= right and above.room != below.room:
            rooms.first_door[above.room] += -1 if writing else 1
            rooms.first_door[below.room] += -1 if writing else 1
            if writing:
                rooms.doors[rooms.first_door[above.room]] = Door(below.room, row, left, right)
                rooms.doors[rooms.first_door[below.room]] = Door(above.room, row - 1, left, right)
        above += above.right == right
        below += below.right == right


cdef inline int find_dead_ends(RoomIndex* rooms, Call* call) noexcept nogil:
    """Peel off the rooms that have one door left, from the outside in."""
    cdef int32_t* peeled = rooms.way_out + rooms.count
    cdef int32_t* doors_left = rooms.first_dead_end  # Each count is turned into a door's number at the end.
    cdef Py_ssize_t head = 0, tail = 0, room
    cdef const Door* door
    for room in range(rooms.count):
        doors_left[room], rooms.way_out[room] = rooms.first_door[room + 1] - rooms.first_door[room], NO_ROOM
        peeled[tail] = room
        tail += doors_left[room] == 1
    while head < tail and not must_stop(call, 8):
        room, head = peeled[head], head + 1
        if doors_left[room]:  # Else it is the last of a tree of rooms.
            door = rooms.doors + rooms.first_door[room]
            while rooms.way_out[door.room] == room:
                door += 1
            rooms.way_out[room] = peeled[tail] = door.room
            doors_left[door.room] -= 1
            tail += doors_left[door.room] == 1
    for room in range(rooms.count):
        if head < tail or must_stop(call, 4):
            return STOPPED
        rooms.first_dead_end[room] = rooms.first_door[room] + doors_left[room]
        if rooms.first_dead_end[room] < rooms.first_door[room + 1]:
            put_dead_ends_last(rooms, room)
    return 0


cdef inline void put_dead_ends_last(RoomIndex* rooms, int32_t room) noexcept nogil:
    cdef int32_t others = rooms.first_door[room], index
    cdef Door door
    for index in range(rooms.first_door[room], rooms.first_door[room + 1]):
        door = rooms.doors[index]
        rooms.doors[index] = rooms.doors[others]
        rooms.doors[others] = door
        others += rooms.way_out[door.room] != room


cdef inline void free_index(RoomIndex* rooms) noexcept nogil:
    free(rooms.runs)
    free(rooms.doors)
    memset(rooms, 0, sizeof(RoomIndex))
