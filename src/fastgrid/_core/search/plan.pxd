from libc.stdint cimport int64_t

from ..base.call cimport Call, Status
from ..piece.step_costs cimport Cost
from .labels.label_table cimport Labels
from .query cimport Query
from .workspace cimport Workspace


cdef Status search(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil
cdef Status label(Workspace* space, const Query* query, Labels* labels, int64_t budget, Call* call) noexcept nogil
