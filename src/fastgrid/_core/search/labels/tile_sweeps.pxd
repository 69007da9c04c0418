from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ..query cimport Query
from ..workspace cimport Workspace
from .entries cimport EntryList
from .label_table cimport Labels


cdef bint tile_sweeps_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef int64_t tile_sweeps_work(const Workspace* space, const Query* query) noexcept nogil
cdef Status tile_sweeps(Workspace* space, const Query* query, Labels* labels, int64_t budget, Call* call) noexcept nogil

cdef Status link_by_tiles(const Workspace* space, const Query* query, const Labels* labels, EntryList* on_plateaus,
                          Call* call) noexcept nogil
