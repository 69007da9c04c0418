# What a search is asked, and how it answers.

from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.string cimport memset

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
    Route* route  # Unless it is NULL, the search writes a route here, in the mover's forward steps.
    # Unless this is NULL, the search writes each state's distance here, by (row, col, pose). A distance is an int32,
    # or with `costs` a Cost. The array must be filled with -1 or infinity beforehand.
    void* field
    # These three are for a field, or for a search that leaves its labels to be read.
    const Cost* initial  # With `costs`, this is what each start has cost already. NULL means nothing.
    bint backward  # Whether the search undoes moves, and so measures distances to its starts.
    bint every_goal  # Whether the search goes on until it has reached each goal. A goal may then have ANY_POSE.

# The nearest goal that a search has reached so far.
cdef struct Nearest:
    int64_t most_moves  # Another goal counts only if it is as near as this.
    bint is_found  # The rest is set only once this is.
    int64_t moves
    State goal


cdef inline Query plain_query(const State* starts, Py_ssize_t start_count, const State* goals, Py_ssize_t goal_count,
                              Route* route) noexcept nogil:
    """Return a query in which every move costs 1, and which has no limit."""
    cdef Query query
    memset(&query, 0, sizeof(Query))
    query.starts = starts
    query.start_count = start_count
    query.goals = goals
    query.goal_count = goal_count
    query.route = route
    query.limit.whole = INT64_MAX
    return query


cdef inline bint keeps_labels(const Query* query) noexcept nogil:
    """Return whether the caller will read labels from the workspace, in place of one answer or a field."""
    return query.field == NULL and (query.every_goal or query.goal_count == 0)


cdef inline bint counts_in_frame(const Query* query, Py_ssize_t goal, Py_ssize_t frame) noexcept nogil:
    return query.goal_frames == NULL or frame >= query.goal_frames[goal]


cdef inline Query with_ends_swapped(const Query* query) noexcept nogil:
    cdef Query swapped = query[0]
    swapped.starts = query.goals
    swapped.start_count = query.goal_count
    swapped.goals = query.starts
    swapped.goal_count = query.start_count
    return swapped


cdef inline bint keep_if_nearer(Nearest* nearest, State goal, int64_t moves) noexcept nogil:
    if moves <= nearest.most_moves:
        nearest.most_moves = moves - 1
        nearest.is_found = True
        nearest.moves = moves
        nearest.goal = goal
        return True
    return False
