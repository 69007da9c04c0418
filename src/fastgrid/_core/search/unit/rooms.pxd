# The places where a sliding piece fits, cut into rectangles: runs along a row, stacked where they line up exactly.
# Rooms then touch only above and below, and within one the distance is the Manhattan distance.

from libc.stdint cimport int32_t, int64_t

from ...base.bits cimport word_t
from ...base.call cimport Job
from ...base.layout cimport Layout

# The cells of a neighbouring room that one step out of this room can reach.
cdef struct Door:
    int32_t room, row, left, right

cdef struct Run:
    int32_t left, right, room

cdef struct Census:
    int64_t states, runs, corners

cdef struct Floor:
    Py_ssize_t rooms, run_count, door_count
    Run* runs  # Row r has runs[first_run[r]:first_run[r + 1]], from left to right.
    int32_t* first_run
    Door* doors  # Room i has doors[first_door[i]:first_door[i + 1]].
    int32_t* first_door


cdef Census take_census(const Layout* layout, const word_t* fits) noexcept nogil
cdef int survey(Floor* floor, const Layout* layout, const word_t* fits, Py_ssize_t run_count, Job* job) noexcept nogil
cdef void demolish(Floor* floor) noexcept nogil
cdef int64_t floor_bytes(const Floor* floor, const Layout* layout) noexcept nogil
cdef int32_t room_at(const Floor* floor, int32_t row, int32_t col) noexcept nogil
