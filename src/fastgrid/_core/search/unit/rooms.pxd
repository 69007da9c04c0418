# The index of rooms: the places where a sliding piece fits, cut into rectangles.
#
# A run is an unbroken stretch of such places in one row, and a room is a stack of runs that line up exactly. Rooms then
# touch only above and below, and within one the distance is the Manhattan distance.
#
# A room is a dead end if it has one door, or if all its doors but one lead to dead ends. No shortest route enters one,
# unless to end there or further in.

from libc.stdint cimport int32_t

cdef enum:
    NO_ROOM = -1

# The cells of a neighbouring room that one step out of this room can reach.
cdef struct Door:
    int32_t room, row, left, right

cdef struct Run:
    int32_t left, right, room

# The arrays lie in two blocks of memory, which begin with the runs and with the doors.
cdef struct RoomIndex:
    Py_ssize_t count  # The number of rooms.
    Py_ssize_t size  # The number of bytes in both blocks.
    Run* runs  # Row r has runs[first_run[r]:first_run[r + 1]], from left to right.
    int32_t* first_run
    Door* doors  # Room i has doors[first_door[i]:first_door[i + 1]].
    int32_t* first_door
    int32_t* first_dead_end  # Of a room's doors, those from this one on lead into dead ends.
    int32_t* outer_room  # For a dead end, this is the room through which it is entered. For any other, it is NO_ROOM.


cdef inline int32_t room_at(const RoomIndex* rooms, int32_t row, int32_t col) noexcept nogil:
    """Return the room of a cell, which must lie in one, by a binary search of its row's runs."""
    cdef const Run* run = rooms.runs + rooms.first_run[row]
    cdef int32_t count = rooms.first_run[row + 1] - rooms.first_run[row]
    cdef int32_t half
    while count > 1:
        half = count // 2
        run += half if run[half].left <= col else 0
        count -= half
    return run.room
