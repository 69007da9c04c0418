# The point that the word search heads for. Rows count the margin, and what is named "twice" is in half cells.

from libc.stdint cimport int64_t

from ...base.bits cimport word_t
from ...base.layout cimport State
from ..query cimport Query
from ..workspace cimport Workspace

cdef enum:
    FLOOD_POSES = 4
    MAX_STARTS = 8

# left_by[1 + n] has the columns of a word where a pose's centre is at least n half cells left of the target.
cdef struct Sides:
    word_t left_by[4]

cdef struct Target:
    # For each pose, the (row, col) at which its centre would be on the target.
    Py_ssize_t twice_rows[FLOOD_POSES]
    Py_ssize_t twice_cols[FLOOD_POSES]
    # A log that must end in one pose has a turn still to make from the other, which the estimate then counts.
    bint counts_turn
    word_t must_turn[FLOOD_POSES]  # All ones for that other pose.
    size_t first_near_word, end_near_word  # The rows in which some centre is within half a cell of the target's.
    Py_ssize_t last_left_column  # The last column of words that lies wholly to the left.
    Sides sides[4][FLOOD_POSES]  # For that column and the next three.
    size_t goal_words[FLOOD_POSES]
    word_t goal_bits[FLOOD_POSES]
    size_t first_goal_word, goal_span
    int64_t start_levels[MAX_STARTS]
    int64_t last_start_level
    int64_t least_distance  # That of a goal found on level 0.


cdef bint find_target(const Workspace* space, const Query* query, Target* target) noexcept nogil


cdef inline const Sides* sides_of(const Target* target, Py_ssize_t column) noexcept nogil:
    return target.sides[max(0, min(3, column - target.last_left_column))]


cdef inline int64_t estimate(const Target* target, State state, Py_ssize_t margin) noexcept nogil:
    """The Manhattan distance from a state's centre to the target, and any turn still to make, in half cells."""
    cdef int64_t down = 2 * (state.row + margin) - target.twice_rows[state.pose]
    cdef int64_t across = 2 * state.col - target.twice_cols[state.pose]
    return max(down, -down) + max(across, -across) + <int64_t>(target.must_turn[state.pose] & 2)
