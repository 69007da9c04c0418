# Labels: for each state, the cost of the best way found to it. They are written to a field or to the workspace.

from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t

from ...base.call cimport Call, Status
from ...base.layout cimport ANY_POSE, State
from ...base.route cimport Route
from ...piece.step_costs cimport Cost, Costs
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport Edge, Label, entry_of, index_in

cdef enum:  # What a table of ways holds, besides the index of an edge.
    SOURCE = -1
    UNREACHED = -2
    LEVEL = -3  # No way in comes from a lower label. This is mended before anybody reads the table.

# For each state, the edge that leads back towards the source.
cdef struct Ways:
    void* table
    bint narrow  # Whether it holds int8, and not int32.

# While they are open, the workspace's trail covers all that are set, unless it is not `complete`. A slot is a run
# within one row: an index in the high half, and a length in the low.
cdef struct Labels:
    const Costs* costs
    void* table
    bint narrow  # Whether it holds int32, and not a Label.
    Label flip  # They are stored XOR this, so that the workspace's fresh memory reads as unreached.
    Label unreached, last  # Nothing past the last is written.
    Edge* edges  # Those that the search follows.
    Edge* ways_in  # The opposite ones.
    Ways ways  # NULL until they are worked out.
    uint64_t goal  # The entry of the nearest one, or 0.
    Py_ssize_t goals_done  # Of a query for every goal.
    int64_t crossed  # How many states of level ground the routes have looked at, and a share for the starts.


cdef Status open_labels(Labels* labels, Workspace* space, const Query* query) noexcept nogil
cdef Status clear_labels(Labels* labels, Workspace* space, Call* call) noexcept nogil
cdef Status close_labels(Labels* labels, Workspace* space, Status status, Call* call) noexcept nogil

cdef Status bucket_search(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                          Call* call) noexcept nogil
cdef bint tile_sweeps_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil
cdef Status tile_sweeps(Workspace* space, const Query* query, Labels* labels, int64_t budget, Call* call) noexcept nogil

cdef Status find_ways(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil
cdef Status trace(Workspace* space, const Query* query, Labels* labels, uint64_t entry, Route* route, Cost* total,
                  Call* call) noexcept nogil


cdef inline int64_t bucket_cost(const Workspace* space, int64_t states) noexcept nogil:
    return states * (6 + 3 * space.mover.forward.most)


cdef inline int64_t sweeping_cost(const Workspace* space) noexcept nogil:
    """Of a whole map. Walls are swept too, and the more there are, the more often a tile is visited."""
    cdef int64_t cells = space.layout.height * space.layout.width
    return min(cells * cells // max(space.states, 1), 4 * space.states) * space.mover.forward.most


cdef inline Label label_at(const Labels* labels, size_t index) noexcept nogil:
    if labels.narrow:
        return <int64_t>(<const int32_t*>labels.table)[index]
    return (<const Label*>labels.table)[index] ^ labels.flip


cdef inline uint64_t nearest_pose(const Workspace* space, const Labels* labels, State state) noexcept nogil:
    """The entry of a state, or with ANY_POSE of the pose that has the least label."""
    cdef uint64_t best = entry_of(space, State(state.row, state.col, max(state.pose, 0))), entry
    cdef int pose
    for pose in range(1, space.mover.poses if state.pose == ANY_POSE else 0):
        entry = entry_of(space, State(state.row, state.col, pose))
        best = entry if label_at(labels, index_in(entry)) < label_at(labels, index_in(best)) else best
    return best


cdef inline int way_at(Ways ways, size_t index) noexcept nogil:
    return (<const int8_t*>ways.table)[index] if ways.narrow else (<const int32_t*>ways.table)[index]


cdef inline void set_way(Ways ways, size_t index, int way) noexcept nogil:
    if ways.narrow:
        (<int8_t*>ways.table)[index] = way
    else:
        (<int32_t*>ways.table)[index] = way


cdef inline Py_ssize_t count_runs(const Workspace* space) noexcept nogil:
    return space.trail.used if space.trail.complete else space.layout.height


cdef inline uint64_t run_at(const Workspace* space, Py_ssize_t run) noexcept nogil:
    """From the trail, or else a whole row."""
    cdef uint64_t row_size = space.layout.width * space.mover.poses
    return space.trail.slots[run] if space.trail.complete else run * row_size << 32 | row_size
