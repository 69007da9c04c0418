from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace

cdef struct Patience:
    int64_t budget  # In items.
    bint in_corridors  # Whether to go on where breadth first would be quicker.


cdef bint word_astar_applies(const Workspace* space, const Query* query) noexcept nogil
cdef Status word_astar(Workspace* space, const Query* query, Patience patience, Cost* distance,
                       Call* call) noexcept nogil
