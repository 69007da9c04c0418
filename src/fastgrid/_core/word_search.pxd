from libc.stdint cimport int64_t

from .job cimport Job
from .workspace cimport Query, Workspace


cdef int64_t word_search(Workspace* space, const Query* query, int64_t budget, Job* job) noexcept nogil
