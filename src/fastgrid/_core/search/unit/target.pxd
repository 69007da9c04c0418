# The point that the word A* heads for, and how each pose sees it. Rows count the margin. Estimates, and whatever is
# named "twice", are in half cells.

from libc.stdint cimport INT64_MAX, int64_t

from ...base.bits cimport bits_below, word_t
from ...base.layout cimport State, bit_of, cell_word
from ...piece.move_tables cimport LOG, Mover
from ..box cimport Box
from ..query cimport Query
from ..workspace cimport Workspace
from .centres cimport centres_of

cdef enum:
    FLOOD_POSES = 2

# before[1 + n] has the states of a word whose centre is at least n half cells before the target: left of it, or above.
cdef struct Sides:
    word_t before[4]

cdef struct Target:
    # For each pose, the (row, col) at which its centre would be on the target.
    Py_ssize_t twice_rows[FLOOD_POSES]
    Py_ssize_t twice_cols[FLOOD_POSES]
    # A log that must end in one pose has a turn still to make from the other, which the estimate then counts.
    bint counts_turn
    word_t must_turn[FLOOD_POSES]  # All ones for that other pose.
    Py_ssize_t margin, last_left_column  # The last column of words that lies wholly to the left.
    Sides columns[4][FLOOD_POSES]  # For that column and the next three.
    Py_ssize_t words_above[FLOOD_POSES][4]  # How many of a plane's words are as far above as `Sides` counts.
    Py_ssize_t first_near_word, end_near_word  # The rows in which some centre is within half a cell of the target's.
    int64_t start_estimate, goal_estimate  # The least of any start, and the greatest of any goal.
    Py_ssize_t best_word, best_bit  # Where that goal is. Once it is reached, no other can be nearer.


cdef inline int64_t estimate(const Target* target, State state) noexcept nogil:
    """The Manhattan distance from a state's centre to the target, and any turn still to make."""
    cdef int64_t down = 2 * (state.row + target.margin) - target.twice_rows[state.pose]
    cdef int64_t across = 2 * state.col - target.twice_cols[state.pose]
    return max(down, -down) + max(across, -across) + <int64_t>(target.must_turn[state.pose] & 2)


cdef inline int64_t least_distance(const Target* target) noexcept nogil:
    """No goal on level 0 is nearer, and each level adds one."""
    return (target.start_estimate - target.goal_estimate) >> 1


cdef inline void aim(Target* target, const Workspace* space, const Query* query) noexcept nogil:
    cdef const Mover* mover = space.mover
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef Py_ssize_t row = far_side(starts.top, starts.bottom, goals.top, goals.bottom), index
    cdef Py_ssize_t col = far_side(starts.left, starts.right, goals.left, goals.right)
    cdef State best = query.goals[0]
    cdef int pose
    target.counts_turn, target.margin = mover.kind == LOG, space.layout.margin
    for index in range(1, query.goal_count):
        target.counts_turn &= query.goals[index].pose == query.goals[0].pose
    target.last_left_column = ((col - max(mover.centre_cols[0], mover.centre_cols[mover.poses - 1])) >> 7) - 1
    for pose in range(mover.poses):
        target.twice_rows[pose] = row + 2 * target.margin - mover.centre_rows[pose]
        target.twice_cols[pose] = col - mover.centre_cols[pose]
        target.must_turn[pose] = -<word_t>(target.counts_turn and pose != query.goals[0].pose)
        divide_board(target, pose, space.layout.stride)
    target.first_near_word = min(target.words_above[0][3], target.words_above[mover.poses - 1][3])
    target.end_near_word = max(target.words_above[0][0], target.words_above[mover.poses - 1][0])
    target.start_estimate, target.goal_estimate = INT64_MAX, 0
    for index in range(query.start_count):
        target.start_estimate = min(target.start_estimate, estimate(target, query.starts[index]))
    for index in range(query.goal_count):
        if estimate(target, query.goals[index]) >= target.goal_estimate:
            target.goal_estimate, best = estimate(target, query.goals[index]), query.goals[index]
    target.best_word, target.best_bit = cell_word(space.layout, best), bit_of(space.layout, best)


cdef inline int far_side(int first_start, int last_start, int first_goal, int last_goal) noexcept nogil:
    """Where to aim along one axis. From the far side, the nearer a goal is to the starts, the greater its estimate.

    If no side is far from every start, it is the middle, by whole cells.
    """
    if last_start <= first_goal:
        return last_goal
    return first_goal if first_start >= last_goal else first_goal + (last_goal - first_goal) // 4 * 2


cdef inline void divide_board(Target* target, int pose, Py_ssize_t stride) noexcept nogil:
    """The poses' centres lie within half a word of each other, so the masks change within two words."""
    cdef Py_ssize_t count, column, gap
    for gap in range(4):
        target.words_above[pose][gap] = (((target.twice_rows[pose] - gap + 1) >> 1) + 1) * stride
        count = ((target.twice_cols[pose] - gap + 1) >> 1) + 1 - 64 * target.last_left_column
        target.columns[0][pose].before[gap], target.columns[3][pose].before[gap] = ~<word_t>0, 0
        for column in range(1, 3):
            target.columns[column][pose].before[gap] = bits_below(count - 64 * column)
