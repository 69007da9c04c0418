from libc.stdint cimport int64_t

from ...base.call cimport Job
from ...base.workspace cimport Query, Workspace


cdef int64_t word_search(Workspace* space, const Query* query, int64_t budget, Job* job) noexcept nogil
