# The places where a sliding piece fits, cut into rectangles: runs along a row, stacked where they line up exactly.
# Rooms then touch only above and below, and within one the distance is the Manhattan distance.
#
# A room is a dead end if it has one door, or if all its doors but one lead to dead ends. No shortest route enters one,
# unless to end there or further in.

from libc.stdint cimport int32_t, int64_t

cdef enum:
    NO_ROOM = -1

# The cells of a neighbouring room that one step out of this room can reach.
cdef struct Door:
    int32_t room, row, left, right

cdef struct Run:
    int32_t left, right, room

cdef struct MapCounts:
    int64_t runs
    int64_t links  # Between a run and one in the row above. There is a loop for each link beyond those of a tree.

cdef struct RoomIndex:
    Py_ssize_t count, size  # Of rooms, and in bytes of the two blocks, which begin with the runs and the doors.
    Run* runs  # Row r has runs[first_run[r]:first_run[r + 1]], from left to right.
    int32_t* first_run
    Door* doors  # Room i has doors[first_door[i]:first_door[i + 1]].
    int32_t* first_door
    int32_t* first_dead_end  # Of a room's doors, those from this one on lead into dead ends.
    int32_t* way_out  # The room to which a dead end's other door leads; NO_ROOM for any other room.


cdef inline int32_t room_at(const RoomIndex* rooms, int32_t row, int32_t col) noexcept nogil:
    """The cell must lie in a room."""
    cdef const Run* run = rooms.runs + rooms.first_run[row]
    cdef int32_t count = rooms.first_run[row + 1] - rooms.first_run[row]
    while count > 1:
        run += count // 2 if run[count // 2].left <= col else 0
        count -= count // 2
    return run.room
