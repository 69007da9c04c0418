from libc.stdint cimport int64_t

from .job cimport Job
from .rooms cimport Floor
from .workspace cimport Query, Workspace


cdef int64_t room_search(const Floor* floor, Workspace* space, const Query* query, Job* job) noexcept nogil
