from ...base.call cimport Call, Status
from ...base.route cimport Route
from ...piece.step_costs cimport Cost
from ..query cimport Query
from ..workspace cimport Workspace
from .entries cimport Entry
from .label_table cimport Labels


cdef Status trace(Workspace* space, const Query* query, Labels* labels, Entry end, Route* route, Cost* total,
                  Call* call) noexcept nogil
