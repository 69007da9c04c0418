# The places where a sliding piece fits, cut into rectangles: runs along a row, stacked where they line up exactly.
# Rooms then touch only above and below, and within one the distance is the Manhattan distance.

from libc.stdint cimport int32_t, int64_t

from ...base.bits cimport word_t
from ...base.call cimport Call
from ...base.layout cimport Layout

# The cells of a neighbouring room that one step out of this room can reach.
cdef struct Door:
    int32_t room, row, left, right

cdef struct Run:
    int32_t left, right, room

cdef struct MapCounts:
    int64_t states, runs, corners

cdef struct RoomIndex:
    Py_ssize_t count, run_count, door_count
    Run* runs  # Row r has runs[first_run[r]:first_run[r + 1]], from left to right.
    int32_t* first_run
    Door* doors  # Room i has doors[first_door[i]:first_door[i + 1]].
    int32_t* first_door


cdef MapCounts count_map(const Layout* layout, const word_t* fits) noexcept nogil
cdef int build_index(RoomIndex* rooms, const Layout* layout, const word_t* fits, Py_ssize_t run_count,
                     Call* call) noexcept nogil
cdef void free_index(RoomIndex* rooms) noexcept nogil
cdef int64_t index_bytes(const RoomIndex* rooms, const Layout* layout) noexcept nogil
cdef int32_t room_at(const RoomIndex* rooms, int32_t row, int32_t col) noexcept nogil
