from libc.stdint cimport int64_t

from ...base.call cimport Call, Status
from ...base.layout cimport State
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace

# A list of states, which its receiver frees.
cdef struct Survivors:
    State* states
    Py_ssize_t count


cdef bint frame_waves_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef Status frame_waves(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil
cdef Status waves_with_survivors(Workspace* space, const Query* query, Cost* distance, Survivors* survivors,
                                 int64_t budget, Call* call) noexcept nogil
