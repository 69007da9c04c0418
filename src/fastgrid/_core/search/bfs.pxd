from libc.stdint cimport int64_t

from ..base.call cimport Job
from ..base.workspace cimport Query, Workspace


cdef int64_t queue_search(Workspace* space, const Query* query, Job* job) noexcept nogil
cdef bint goals_are_walled_in(const Workspace* space, const Query* query, Py_ssize_t budget, Job* job) noexcept nogil
