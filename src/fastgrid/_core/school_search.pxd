from libc.stdint cimport int32_t

from .job cimport Job
from .sea cimport Chart, Sea


cdef int school_search(const Chart* chart, const Sea* seas, int count, int32_t* best, Job* job) noexcept nogil
