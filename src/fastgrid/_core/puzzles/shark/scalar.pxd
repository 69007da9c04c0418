from libc.stdint cimport int32_t

from ...base.call cimport Job
from .position cimport Chart, Sea

cdef enum:
    ABREAST = 8  # Branches, or boards, that are searched in step.


cdef int sea_search(const Chart* chart, const Sea* starts, int count, int32_t* best, Job* job) noexcept nogil
cdef void move_fish_of(const Chart* chart, Sea* sea) noexcept nogil
