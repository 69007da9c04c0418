from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace


cdef bint jump_points_applies(const Workspace* space, const Query* query) noexcept nogil
cdef Status jump_points(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil
