from libc.stdint cimport int64_t

from .job cimport Job
from .workspace cimport Query, Workspace


cdef int64_t beeline(Workspace* space, const Query* query, Job* job) noexcept nogil
