# The point that the word A* heads for, and how the starts, the goals and each pose see it. Rows count the margin.
# Estimates, and whatever is named "twice", are in half cells.

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ...base.bits cimport bit, bits_below, word_t
from ...base.call cimport NO_MEMORY, OK, Status
from ...base.layout cimport Layout, State, cell_word
from ...piece.move_tables cimport LOG, Mover
from ..box cimport Box
from ..query cimport Query
from ..workspace cimport Workspace
from .centres cimport centres_of

cdef enum:
    FLOOD_POSES = 2
    LOCAL_WORDS = 128  # Enough for the tables of a few goals and starts, so that most queries never call malloc.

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

    size_t first_goal_word, goal_words  # The part of a plane that holds the goals.
    word_t* goals  # That part, with the poses of each word side by side.
    int64_t start_estimate, goal_estimate  # The least of any start, and the greatest of any goal.
    int64_t last_start_level
    int32_t* first_start  # The starts of each level, as linked lists. They are numbered from 1, and 0 ends a list.
    int32_t* next_start
    word_t local[LOCAL_WORDS]


cdef inline const Sides* sides_of(const Target* target, Py_ssize_t column) noexcept nogil:
    return target.sides[max(0, min(3, column - target.last_left_column))]


cdef inline int64_t estimate(const Target* target, State state, Py_ssize_t margin) noexcept nogil:
    """The Manhattan distance from a state's centre to the target, and any turn still to make."""
    cdef int64_t down = 2 * (state.row + margin) - target.twice_rows[state.pose]
    cdef int64_t across = 2 * state.col - target.twice_cols[state.pose]
    return max(down, -down) + max(across, -across) + <int64_t>(target.must_turn[state.pose] & 2)


cdef inline int64_t least_distance(const Target* target) noexcept nogil:
    """No goal on level 0 is nearer, and each level adds one."""
    return (target.start_estimate - target.goal_estimate) >> 1


cdef inline Status open_target(Target* target, const Workspace* space, const Query* query) noexcept nogil:
    """After OK, the target must be closed."""
    aim(target, space, query)
    measure_ends(target, space.layout, query)
    divide_board(target, space.mover.poses, space.layout.stride)
    return list_ends(target, space, query)


cdef inline void close_target(Target* target) noexcept nogil:
    if target.goals != &target.local[0]:
        free(target.goals)


cdef inline void aim(Target* target, const Workspace* space, const Query* query) noexcept nogil:
    cdef const Mover* mover = space.mover
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef Py_ssize_t row = far_side(starts.top, starts.bottom, goals.top, goals.bottom), index
    cdef Py_ssize_t col = far_side(starts.left, starts.right, goals.left, goals.right)
    cdef int pose
    target.counts_turn = mover.kind == LOG
    for index in range(1, query.goal_count):
        target.counts_turn &= query.goals[index].pose == query.goals[0].pose
    for pose in range(mover.poses):
        target.twice_rows[pose] = row + 2 * space.layout.margin - mover.centre_rows[pose]
        target.twice_cols[pose] = col - mover.centre_cols[pose]
        target.must_turn[pose] = -<word_t>(target.counts_turn and pose != query.goals[0].pose)


cdef inline int far_side(int first_start, int last_start, int first_goal, int last_goal) noexcept nogil:
    """Where to aim along one axis. From the far side, the nearer a goal is to the starts, the greater its estimate.

    If no side is far from every start, it is the middle, by whole cells.
    """
    if last_start <= first_goal:
        return last_goal
    return first_goal if first_start >= last_goal else first_goal + (last_goal - first_goal) // 4 * 2


cdef inline void measure_ends(Target* target, const Layout* layout, const Query* query) noexcept nogil:
    cdef int64_t first = estimate(target, query.starts[0], layout.margin), furthest = first, halves
    cdef size_t word, last_word = 0
    cdef Py_ssize_t index
    target.start_estimate, target.goal_estimate, target.first_goal_word = first, 0, layout.plane
    for index in range(1, query.start_count):
        halves = estimate(target, query.starts[index], layout.margin)
        target.start_estimate, furthest = min(target.start_estimate, halves), max(furthest, halves)
    for index in range(query.goal_count):
        halves, word = estimate(target, query.goals[index], layout.margin), cell_word(layout, query.goals[index])
        target.goal_estimate = max(target.goal_estimate, halves)
        target.first_goal_word, last_word = min(target.first_goal_word, word), max(last_word, word)
    target.last_start_level = (furthest - target.start_estimate) >> 1
    target.goal_words = last_word + 1 - target.first_goal_word


cdef inline Status list_ends(Target* target, const Workspace* space, const Query* query) noexcept nogil:
    cdef Py_ssize_t poses = space.mover.poses, goal_size = poses * target.goal_words, index, level
    cdef Py_ssize_t size = goal_size + (target.last_start_level + query.start_count + 3) // 2
    cdef State goal
    if size <= LOCAL_WORDS:
        target.goals = <word_t*>memset(target.local, 0, size * sizeof(word_t))
    else:
        target.goals = <word_t*>calloc(size, sizeof(word_t))
        if target.goals == NULL:
            return NO_MEMORY
    target.first_start = <int32_t*>(target.goals + goal_size)
    target.next_start = target.first_start + target.last_start_level + 1
    for index in range(query.goal_count):
        goal = query.goals[index]
        target.goals[poses * (cell_word(space.layout, goal) - target.first_goal_word) + goal.pose] |= bit(goal.col)
    for index in range(query.start_count, 0, -1):
        level = (estimate(target, query.starts[index - 1], space.layout.margin) - target.start_estimate) >> 1
        target.next_start[index], target.first_start[level] = target.first_start[level], index
    return OK


cdef inline void divide_board(Target* target, int poses, Py_ssize_t stride) noexcept nogil:
    cdef Py_ssize_t top = target.twice_rows[0], bottom = top, left = target.twice_cols[0], count
    cdef int pose, column, gap
    for pose in range(1, poses):
        top, bottom = min(top, target.twice_rows[pose]), max(bottom, target.twice_rows[pose])
        left = min(left, target.twice_cols[pose])
    target.first_near_word = max(0, top >> 1) * stride
    target.end_near_word = max(0, (bottom + 3) >> 1) * stride
    # The poses' centres lie within half a word of each other, so the masks change within two words.
    target.last_left_column = ((left >> 1) >> 6) - 1
    for pose in range(poses):
        for gap in range(4):
            count = ((target.twice_cols[pose] - gap + 1) >> 1) + 1 - 64 * target.last_left_column
            target.sides[0][pose].left_by[gap] = ~<word_t>0
            for column in range(1, 3):
                target.sides[column][pose].left_by[gap] = bits_below(count - 64 * column)
            target.sides[3][pose].left_by[gap] = 0
