from libc.stdint cimport int64_t

from ...base.call cimport Job
from .rooms cimport Floor
from ...base.workspace cimport Query, Workspace


cdef int64_t room_search(const Floor* floor, Workspace* space, const Query* query, Job* job) noexcept nogil
