from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace


cdef Status monotone(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil
