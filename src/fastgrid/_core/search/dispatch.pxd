from ..base.call cimport Call, Status, Work
from ..base.layout cimport Layout
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport Cost, Costs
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
    WORD_BFS
    ROOM_ASTAR
    BUCKET_SEARCH
    JUMP_POINTS


cdef Status search(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil
cdef bint should_route_singly(const Layout* layout, const Mover* mover, const Costs* costs, Py_ssize_t count,
                              Py_ssize_t done, double furthest, const Work* work) noexcept nogil


cdef inline bint needs_rooms(const Call* call) noexcept nogil:
    """Whether the map must build its index now, due or not."""
    return call.forced == ROOM_ASTAR
