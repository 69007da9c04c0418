# What a search is asked, and how it answers.

from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.string cimport memset

from ..base.call cimport NO_ROUTE, OK, Status
from ..base.layout cimport State
from ..base.route cimport Route
from ..piece.step_costs cimport Cost, Costs

# Every start and goal is on the board, and fits.
cdef struct Query:
    const State* starts
    const State* goals
    Py_ssize_t start_count, goal_count
    Py_ssize_t start_frame
    const int32_t* goal_frames  # With moving walls, the first frame in which each goal counts; NULL for any frame.
    const Costs* costs  # NULL if every move costs 1.
    Cost limit  # A greater distance is no route. INT64_MAX, as `whole`, for none.
    Route* route  # If not NULL, takes a route, in the mover's forward steps.
    # If not NULL, takes each state's distance, by (row, col, pose): an int32, or with `costs` a Cost. It must hold -1
    # or infinity.
    void* field
    # These three are for a field, or for a search that leaves its labels to be read.
    const Cost* initial  # With `costs`, what each start has cost already; NULL for nothing.
    bint backward
    bint every_goal  # Whether to go on until each is reached. A goal may then have ANY_POSE.

# The nearest goal that a search has reached so far.
cdef struct Nearest:
    int64_t most_moves  # Another counts only if it is as near as this.
    int64_t moves  # NO_ROUTE until there is one.
    State goal


cdef inline Query plain_query(const State* starts, Py_ssize_t start_count, const State* goals, Py_ssize_t goal_count,
                              Route* route) noexcept nogil:
    """Every move costs 1, and there is no limit."""
    cdef Query query
    memset(&query, 0, sizeof(Query))
    query.starts, query.start_count, query.goals, query.goal_count = starts, start_count, goals, goal_count
    query.route, query.limit.whole = route, INT64_MAX
    return query


cdef inline bint keeps_labels(const Query* query) noexcept nogil:
    """Return whether the caller will read labels from the workspace, in place of one answer or a field."""
    return query.field == NULL and (query.every_goal or query.goal_count == 0)


cdef inline bint counts_in_frame(const Query* query, Py_ssize_t goal, Py_ssize_t frame) noexcept nogil:
    return query.goal_frames == NULL or frame >= query.goal_frames[goal]


cdef inline Query with_ends_swapped(const Query* query) noexcept nogil:
    cdef Query swapped = query[0]
    swapped.starts, swapped.start_count = query.goals, query.goal_count
    swapped.goals, swapped.goal_count = query.starts, query.start_count
    return swapped


cdef inline bint keep_if_nearer(Nearest* nearest, State goal, int64_t moves) noexcept nogil:
    if moves <= nearest.most_moves:
        nearest.most_moves, nearest.moves, nearest.goal = moves - 1, moves, goal
        return True
    return False


cdef inline Status report_moves(int64_t moves, const Query* query, Cost* distance) noexcept nogil:
    """Split a count of moves, or a failure in its place, into a status and a distance."""
    distance.whole = moves
    return <Status>moves if moves < 0 else NO_ROUTE if moves > query.limit.whole else OK
