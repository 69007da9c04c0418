# The index of rooms: the places where a sliding piece fits, cut into rectangles.
#
# A run is an unbroken stretch of such places in one row, and a room is a stack of runs that line up exactly. Rooms then
# touch only above and below, and within one the distance is the Manhattan distance.
#
# A room is a dead end if it has one door, or if all its doors but one lead to dead ends. No shortest route enters one,
# unless to end there or further in.
#
# The other rooms are junctions if three or more of their doors lead to no dead end. A passage is a chain of rooms with
# two such doors, between two junctions. A shortcut crosses a whole passage at once.

from libc.stdint cimport int32_t

cdef enum:
    NO_ROOM = -1
    NO_SHORTCUTS = -1

# The cells of a neighbouring room that one step out of this room can reach.
cdef struct Door:
    int32_t room, row, left, right

# The shortest route from a junction's door to the next junction. It takes the door by its nearest column from `left`
# to `right`. If that leaves a choice, the route keeps to that column all along.
cdef struct Shortcut:
    int32_t left, right
    int32_t moves  # These are counted from the door.
    int32_t row, shift  # It ends in this row, and so many columns to the right of where it took the door.
    int32_t room, last_room  # It enters this junction, from this room.
    int32_t gateway  # This room stands for the whole passage.

cdef struct Run:
    int32_t left, right, room

# The arrays lie in three blocks of memory, which begin with the runs, the doors and the shortcuts.
cdef struct RoomIndex:
    Py_ssize_t count  # The number of rooms.
    Py_ssize_t size  # The number of bytes in the blocks.
    Run* runs  # Row r has runs[first_run[r]:first_run[r + 1]], from left to right.
    int32_t* first_run
    Door* doors  # Room i has doors[first_door[i]:first_door[i + 1]].
    int32_t* first_door
    int32_t* first_dead_end  # Of a room's doors, those from this one on lead into dead ends.
    # A room's gateway is where a search learns that it must come here for a goal. For a dead end, that is the room
    # through which it is entered, and for a room of a passage, the one that stands for it. Else it is NO_ROOM.
    int32_t* gateway
    Shortcut* shortcuts  # A junction has one for each of its doors that leads to no dead end, in the same order.
    int32_t* first_shortcut  # This is NO_SHORTCUTS for a room that is no junction.
    int32_t longest_shortcut  # In moves.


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


cdef inline int32_t through_doors(const RoomIndex* rooms, int32_t room) noexcept nogil:
    """Return how many of a room's doors do not lead into its dead ends."""
    return rooms.first_dead_end[room] - rooms.first_door[room]


cdef inline const Door* onward_door(const RoomIndex* rooms, int32_t room, int32_t came_from) noexcept nogil:
    """Return the door by which to leave a room of a passage."""
    cdef const Door* door = rooms.doors + rooms.first_door[room]
    return door + (door.room == came_from)


cdef inline int32_t nearest_between(int32_t place, int32_t first, int32_t last) noexcept nogil:
    return max(first, min(place, last))
