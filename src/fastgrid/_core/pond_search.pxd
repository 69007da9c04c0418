from libc.stdint cimport int32_t

from .job cimport Job
from .sea cimport Chart, Sea


cdef void pond_search(const Chart* chart, const Sea* sea, int32_t* best, Job* job) noexcept nogil
