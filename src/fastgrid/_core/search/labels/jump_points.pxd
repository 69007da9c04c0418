from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace


cdef bint jump_points_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef Status jump_points(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil
cdef Status prepare_stops(Workspace* space, Call* call) noexcept nogil
