from libc.stdint cimport int32_t

from ...base.call cimport Job
from .position cimport Chart, Sea


cdef int school_search(const Chart* chart, const Sea* seas, int count, int32_t* best, Job* job) noexcept nogil
