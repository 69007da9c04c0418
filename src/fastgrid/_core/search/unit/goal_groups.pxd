from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace

# If it stops at the query's limit, it must give NO_ROUTE with a distance past that limit.
ctypedef Status (*AimedSearch)(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil


cdef bint goals_are_scattered(const Workspace* space, const Query* query) noexcept nogil
cdef Status group_by_group(AimedSearch search, Workspace* space, const Query* query, Cost* distance,
                           Call* call) noexcept nogil
