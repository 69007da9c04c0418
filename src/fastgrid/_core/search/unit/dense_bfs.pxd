from libc.stdint cimport int64_t

from ...base.call cimport Job
from ...base.workspace cimport Query, Workspace


cdef int wave_cost(const Workspace* space, const Query* query, const Job* job) noexcept nogil
cdef int64_t wave_search(const Workspace* space, const Query* query, int64_t most_waves, Job* job) noexcept nogil
