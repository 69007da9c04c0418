# The point that the word A* heads for, and on which side of it each state lies.
#
# Distances from the target are in half cells, as the robot's centre lies between two cells. Rows count the margin.

from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

from ...base.bits cimport bits_below, word_t
from ...base.layout cimport Layout, State
from ...piece.move_tables cimport LOG, Mover
from ..box cimport Box
from ..query cimport Query
from .centres cimport centres_of

cdef enum:
    MOST_POSES = 2
    GAPS = 4  # The search asks whether a centre is at least -1, 0, 1 or 2 half cells before the target.
    NEAR_COLUMNS = 4  # The columns of words that differ: all to the left, two near the target, and all to the right.

# before[1 + n] has the states of a word whose centre is at least n half cells before the target: left of it, or above.
cdef struct Sides:
    word_t before[GAPS]

cdef struct Target:
    const Layout* layout
    # These are twice the row and the column at which each pose would have its centre on the target.
    Py_ssize_t twice_rows[MOST_POSES]
    Py_ssize_t twice_cols[MOST_POSES]

    # A log that must end in one pose has a turn still to make from the other, which the estimate then counts.
    bint counts_turn
    word_t must_turn[MOST_POSES]  # This is all ones for that other pose, and otherwise zero.

    Py_ssize_t last_left_column  # The last column of words that lies wholly to the left of the target.
    Sides columns[NEAR_COLUMNS][MOST_POSES]  # These begin with that column.
    Py_ssize_t words_above[MOST_POSES][GAPS]  # So many words of a plane lie as far above as `Sides` counts.
    Py_ssize_t first_near_word, end_near_word  # In these rows, some centre is within half a cell of the target's row.


cdef inline int64_t estimate(const Target* target, State state) noexcept nogil:
    """Return the Manhattan distance in cells from a state's centre to the target, plus any turn still to make."""
    cdef int64_t down = 2 * (state.row + target.layout.margin) - target.twice_rows[state.pose]
    cdef int64_t across = 2 * state.col - target.twice_cols[state.pose]
    # The sum is odd for every state or for none, so the halving treats all alike.
    return ((llabs(down) + llabs(across)) >> 1) + (target.must_turn[state.pose] != 0)


cdef inline const Sides* sides_in_column(const Target* target, Py_ssize_t column) noexcept nogil:
    """Return which states lie to the left of the target in a column of words, for each pose."""
    return target.columns[max(0, min(NEAR_COLUMNS - 1, column - target.last_left_column))]


cdef inline void aim(Target* target, const Layout* layout, const Mover* mover, const Query* query) noexcept nogil:
    """Place the target for a query."""
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef Py_ssize_t twice_row = far_side(starts.top, starts.bottom, goals.top, goals.bottom) + 2 * layout.margin
    cdef Py_ssize_t twice_col = far_side(starts.left, starts.right, goals.left, goals.right)
    cdef int last_pose = mover.poses - 1
    cdef int pose
    target.layout = layout
    target.counts_turn = mover.kind == LOG and goals_share_a_pose(query)
    for pose in range(mover.poses):
        target.twice_rows[pose] = twice_row - mover.centre_rows[pose]
        target.twice_cols[pose] = twice_col - mover.centre_cols[pose]
        target.must_turn[pose] = -<word_t>(target.counts_turn and pose != query.goals[0].pose)
    cdef Py_ssize_t leftmost_col = (twice_col - max(mover.centre_cols[0], mover.centre_cols[last_pose])) >> 1
    target.last_left_column = (leftmost_col >> 6) - 1
    for pose in range(mover.poses):
        divide_map(target, pose)
    target.first_near_word = min(target.words_above[0][GAPS - 1], target.words_above[last_pose][GAPS - 1])
    target.end_near_word = max(target.words_above[0][0], target.words_above[last_pose][0])


cdef inline bint goals_share_a_pose(const Query* query) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(1, query.goal_count):
        if query.goals[index].pose != query.goals[0].pose:
            return False
    return True


cdef inline int far_side(int first_start, int last_start, int first_goal, int last_goal) noexcept nogil:
    """Return where to aim along one axis: at the side of the goals that is far from the starts.

    The nearest goal then has the greatest estimate, so the first to be reached is usually proved best at once.
    """
    if last_start <= first_goal:
        return last_goal
    if first_start >= last_goal:
        return first_goal
    cdef int cells_to_middle = (last_goal - first_goal) // 4
    return first_goal + 2 * cells_to_middle


cdef inline void divide_map(Target* target, int pose) noexcept nogil:
    """Work out which states of a pose lie before the target. The poses' centres are under half a word apart."""
    cdef Py_ssize_t cols_before, column, gap
    for gap in range(GAPS):
        target.words_above[pose][gap] = count_before(target.twice_rows[pose], gap - 1) * target.layout.stride
        cols_before = count_before(target.twice_cols[pose], gap - 1) - 64 * target.last_left_column
        target.columns[0][pose].before[gap] = ~<word_t>0
        for column in range(1, NEAR_COLUMNS - 1):
            target.columns[column][pose].before[gap] = bits_below(cols_before - 64 * column)
        target.columns[NEAR_COLUMNS - 1][pose].before[gap] = 0


cdef inline Py_ssize_t count_before(Py_ssize_t twice_place, int half_cells) noexcept nogil:
    """Return how many rows, or columns, lie at least so many half cells before a place."""
    return ((twice_place - half_cells) >> 1) + 1
