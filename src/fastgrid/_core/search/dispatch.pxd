from libc.stdint cimport int64_t

from ..base.call cimport Call, Status
from ..piece.step_costs cimport Cost
from .costs.labelling cimport Labels
from .query cimport Query
from .workspace cimport Workspace

# The searches that a test can force, in the order of SEARCHES.
cdef enum Search:
    AUTOMATIC
    BFS
    MONOTONE
    DENSE_BFS
    WORD_ASTAR
    LINEAR_ASTAR
    HOPS
    ROOM_ASTAR
    JUMP_POINTS
    TILE_SWEEPS
    BUCKET_SEARCH


cdef Status search(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil
cdef Status label(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil
cdef int64_t field_cost(const Workspace* space, const Query* query, const Call* call) noexcept nogil
