from libc.stdint cimport int32_t

from ...base.call cimport Job
from .position cimport Chart, Sea


cdef void pond_search(const Chart* chart, const Sea* sea, int32_t* best, Job* job) noexcept nogil
