from libc.stdint cimport int64_t

from ...base.call cimport Call
from .rooms cimport RoomIndex
from ...base.workspace cimport Query, Workspace


cdef int64_t room_astar(const RoomIndex* rooms, Workspace* space, const Query* query, Call* call) noexcept nogil
