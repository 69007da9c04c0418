from libc.stdint cimport int64_t

from ..base.call cimport Call
from ..base.workspace cimport Query, Workspace


cdef int64_t bfs(Workspace* space, const Query* query, Call* call) noexcept nogil
cdef bint goals_are_walled_in(const Workspace* space, const Query* query, Py_ssize_t budget, Call* call) noexcept nogil
