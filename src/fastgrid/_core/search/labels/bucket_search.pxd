from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ..query cimport Query
from ..workspace cimport Workspace
from .label_table cimport Labels


cdef bint bucket_search_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef int64_t bucket_search_work(const Workspace* space, const Query* query) noexcept nogil
cdef Status bucket_search(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                          Call* call) noexcept nogil
