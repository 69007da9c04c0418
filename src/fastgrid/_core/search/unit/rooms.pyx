"""Cuts a plane into rooms and finds the doors between them, in time linear in its words and runs."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ...base.bits cimport count_bits, lowest_bit
from ...base.call cimport NO_MEMORY, STOPPED, must_stop
from ...base.layout cimport top_word


cdef inline word_t edges(const word_t* word) noexcept nogil:
    """Where a run begins, and just after it ends."""
    return word[0] ^ ((word[0] << 1) | ((word - 1)[0] >> 63))


cdef Census take_census(const Layout* layout, const word_t* fits) noexcept nogil:
    cdef Census census = Census(0, 0, 0)
    cdef Py_ssize_t index
    for index in range(top_word(layout), layout.plane):
        census.states += count_bits(fits[index])
        census.runs += count_bits(edges(fits + index) & fits[index])
        census.corners += count_bits(edges(fits + index) ^ edges(fits + index - layout.stride))
    return census


cdef int survey(Floor* floor, const Layout* layout, const word_t* fits, Py_ssize_t run_count, Job* job) noexcept nogil:
    """`floor` must be zeroed, and demolished afterwards even if this fails."""
    cdef Py_ssize_t row, room
    floor.run_count = run_count
    floor.runs = <Run*>malloc((run_count + 1) * sizeof(Run))
    floor.first_run = <int32_t*>calloc(layout.height + 1, sizeof(int32_t))
    floor.first_door = <int32_t*>calloc(run_count + 1, sizeof(int32_t))
    if floor.runs == NULL or floor.first_run == NULL or floor.first_door == NULL:
        return NO_MEMORY
    for row in range(layout.height):
        floor.first_run[row + 1] = floor.first_run[row] + find_runs(
            fits + top_word(layout) + row * layout.stride, layout.stride, floor.runs + floor.first_run[row]
        )
        number_rooms(floor, row)
        join_rows(floor, row, False)
        if must_stop(job, layout.stride + 8 * (floor.first_run[row + 1] - floor.first_run[row])):
            return STOPPED

    # Each room's count becomes the end of its doors; filling them in from there leaves their beginning.
    for room in range(floor.rooms):
        floor.first_door[room + 1] += floor.first_door[room]
    floor.door_count = floor.first_door[floor.rooms]
    floor.doors = <Door*>malloc((floor.door_count + 1) * sizeof(Door))
    if floor.doors == NULL:
        return NO_MEMORY
    for row in range(layout.height):
        join_rows(floor, row, True)
        if must_stop(job, 8 * (floor.first_run[row + 1] - floor.first_run[row])):
            return STOPPED
    return 0


cdef int32_t find_runs(const word_t* words, Py_ssize_t count, Run* runs) noexcept nogil:
    """The spare column after a row ends its last run."""
    cdef int32_t begun = 0, ended = 0
    cdef word_t after_open, firsts, ends, carry = 0
    cdef Py_ssize_t index
    for index in range(count):
        after_open, carry = (words[index] << 1) | carry, words[index] >> 63
        firsts, ends = words[index] & ~after_open, ~words[index] & after_open
        while firsts:
            runs[begun].left = 64 * index + lowest_bit(firsts)
            firsts &= firsts - 1
            begun += 1
        while ends:
            runs[ended].right = 64 * index + lowest_bit(ends) - 1
            ends &= ends - 1
            ended += 1
    return begun


cdef void number_rooms(Floor* floor, Py_ssize_t row) noexcept nogil:
    cdef const Run* above = floor.runs + floor.first_run[max(row - 1, 0)]
    cdef const Run* end_above = floor.runs + floor.first_run[row]
    cdef Run* run
    cdef int32_t index
    for index in range(floor.first_run[row], floor.first_run[row + 1]):
        run = floor.runs + index
        while above < end_above and above.left < run.left:
            above += 1
        if above < end_above and above.left == run.left and above.right == run.right:
            run.room = above.room
        else:
            run.room = floor.rooms
            floor.rooms += 1


cdef inline void join_rows(Floor* floor, Py_ssize_t row, bint writing) noexcept nogil:
    """Count, or else write, the doors between a row and the one above."""
    cdef const Run* above = floor.runs + floor.first_run[max(row - 1, 0)]
    cdef const Run* end_above = floor.runs + floor.first_run[row]
    cdef const Run* below = end_above
    cdef const Run* end_below = floor.runs + floor.first_run[row + 1]
    cdef int32_t left, right
    while above < end_above and below < end_below:
        left, right = max(above.left, below.left), min(above.right, below.right)
        if left <= right and above.room != below.room:
            floor.first_door[above.room] += -1 if writing else 1
            floor.first_door[below.room] += -1 if writing else 1
            if writing:
                floor.doors[floor.first_door[above.room]] = Door(below.room, row, left, right)
                floor.doors[floor.first_door[below.room]] = Door(above.room, row - 1, left, right)
        above += above.right == right
        below += below.right == right


cdef void demolish(Floor* floor) noexcept nogil:
    free(floor.runs)
    free(floor.first_run)
    free(floor.doors)
    free(floor.first_door)
    memset(floor, 0, sizeof(Floor))


cdef int64_t floor_bytes(const Floor* floor, const Layout* layout) noexcept nogil:
    cdef int64_t indices = layout.height + floor.run_count + 2
    return floor.run_count * sizeof(Run) + floor.door_count * sizeof(Door) + indices * sizeof(int32_t)


cdef int32_t room_at(const Floor* floor, int32_t row, int32_t col) noexcept nogil:
    """The cell must lie in a room."""
    cdef const Run* run = floor.runs + floor.first_run[row]
    cdef int32_t count = floor.first_run[row + 1] - floor.first_run[row]
    while count > 1:
        run += count // 2 if run[count // 2].left <= col else 0
        count -= count // 2
    return run.room
