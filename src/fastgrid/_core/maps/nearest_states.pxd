# Finds the states of a set whose (row, col) is nearest to some goal in a straight line.

from libc.math cimport sqrt
from libc.stdint cimport int64_t

from ..base.bits cimport bit, bits_below, highest_bit, lowest_bit, test_bit, word_t
from ..base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ..base.layout cimport Layout, State, bit_of, cell_word
from ..base.scratch cimport Scratch, grow_scratch

cdef enum:
    WORK_PER_ROW_PAIR = 8

# The states that are set in `planes` and not in `excluded`. Both are laid out like the poses' planes.
cdef struct StateSet:
    const Layout* layout
    int poses
    const word_t* planes
    const word_t* excluded

# The states at the least distance so far. One may be listed twice.
cdef struct Ties:
    Scratch states
    Py_ssize_t count
    int64_t squared_distance
    word_t* goal_cells  # One plane, which is all zero except during `find_nearest`.


cdef inline Status find_nearest(Ties* ties, const StateSet* candidates, const State* goals, Py_ssize_t goal_count,
                                State member, Call* call) noexcept nogil:
    """List the candidates that are nearest to a goal. `member` must be one of the candidates."""
    cdef State first = goals[0]
    cdef State goal
    cdef size_t cell
    for goal in goals[:goal_count]:
        cell = bit_of(candidates.layout, State(goal.row, goal.col, 0))
        ties.goal_cells[cell >> 6] |= bit(cell)
        if squared_distance(goal, member) < squared_distance(first, member):
            first = goal
    # That goal is likely to be the best, and once it is done, most others are ruled out within a few rows.
    ties.count = 0
    ties.squared_distance = squared_distance(first, member)
    cdef Status status = scan_round(ties, candidates, first, call)
    for goal in goals[:goal_count]:
        if status == OK and squared_distance(goal, first) != 0:
            status = scan_round(ties, candidates, goal, call)
    for goal in goals[:goal_count]:
        ties.goal_cells[bit_of(candidates.layout, State(goal.row, goal.col, 0)) >> 6] = 0
    return status


cdef inline bint is_goal(const Ties* ties, const Layout* layout, int64_t row, int64_t col) noexcept nogil:
    if not (0 <= row < layout.height and 0 <= col < layout.width):
        return False
    return test_bit(ties.goal_cells, bit_of(layout, State(row, col, 0)))


cdef inline int64_t squared_distance(State one, State other) noexcept nogil:
    cdef int64_t down = one.row - other.row
    cdef int64_t across = one.col - other.col
    return down * down + across * across


cdef inline Status scan_round(Ties* ties, const StateSet* candidates, State goal, Call* call) noexcept nogil:
    """Scan the rows above and below a goal in turn, for as long as they could hold a state that is as near."""
    cdef bint has_memory = scan_row(ties, candidates, goal, goal.row, call)
    cdef bint goes_up = True
    cdef bint goes_down = True
    cdef int64_t rows = 1
    while has_memory and (goes_up or goes_down) and rows * rows <= ties.squared_distance:
        goes_up = goes_up and is_own_row(ties, candidates.layout, goal, -1, rows)
        goes_down = goes_down and is_own_row(ties, candidates.layout, goal, 1, rows)
        if goes_up:
            has_memory &= scan_row(ties, candidates, goal, goal.row - rows, call)
        if goes_down:
            has_memory &= scan_row(ties, candidates, goal, goal.row + rows, call)
        if must_stop(call, WORK_PER_ROW_PAIR):
            return STOPPED
        rows += 1
    return OK if has_memory else NO_MEMORY


cdef inline bint is_own_row(const Ties* ties, const Layout* layout, State goal, int sign, int64_t rows) noexcept nogil:
    """Return whether a row is on the map, and no other goal of the column is nearer to it. The row before must be so.

    This way, however many goals there are, a row is scanned at most twice for each column.
    """
    if not 0 <= goal.row + sign * rows < layout.height:
        return False
    if rows > 1 and is_goal(ties, layout, goal.row + sign * (2 * rows - 2), goal.col):
        return False
    return not is_goal(ties, layout, goal.row + sign * (2 * rows - 1), goal.col)


cdef inline bint scan_row(Ties* ties, const StateSet* candidates, State goal, int row, Call* call) noexcept nogil:
    """Offer the nearest candidate of each pose on each side of the goal's column. Returns False with no memory."""
    cdef int64_t down = row - goal.row
    cdef int64_t reach = <int64_t>sqrt(max(ties.squared_distance - down * down, 0)) + 1
    cdef int64_t left_end = max(goal.col - reach, 0)
    cdef int64_t right_end = min(goal.col + reach, candidates.layout.width - 1)
    # A goal beside this one is nearer to all that lies on its side.
    if is_goal(ties, candidates.layout, goal.row, goal.col - 1):
        left_end = goal.col
    if is_goal(ties, candidates.layout, goal.row, goal.col + 1):
        right_end = goal.col
    cdef bint has_memory = True
    cdef size_t first_word
    cdef int64_t col
    cdef int pose
    for pose in range(candidates.poses):
        first_word = pose * candidates.layout.plane + cell_word(candidates.layout, State(row, 0, 0))
        col = first_to_the_right(candidates, first_word, goal.col, right_end)
        if col >= 0:
            has_memory &= offer_tie(ties, State(row, col, pose), goal)
        col = first_to_the_left(candidates, first_word, goal.col, left_end)
        if col >= 0:
            has_memory &= offer_tie(ties, State(row, col, pose), goal)
    call.spent += candidates.poses * (1 + ((right_end - left_end) >> 6))
    return has_memory


cdef inline word_t members_in(const StateSet* candidates, size_t word) noexcept nogil:
    return candidates.planes[word] & ~candidates.excluded[word]


cdef inline int64_t first_to_the_right(const StateSet* candidates, size_t first_word, int64_t col,
                                       int64_t end) noexcept nogil:
    """Return the first column of a row that has a candidate, from `col` to about `end`, or -1."""
    cdef word_t members
    cdef int64_t word
    for word in range(col >> 6, (end >> 6) + 1):
        members = members_in(candidates, first_word + word) & ~bits_below(col - 64 * word)
        if members:
            return 64 * word + lowest_bit(members)
    return -1


cdef inline int64_t first_to_the_left(const StateSet* candidates, size_t first_word, int64_t col,
                                      int64_t end) noexcept nogil:
    """Return the last column of a row that has a candidate, before `col` and back to about `end`, or -1."""
    cdef word_t members
    cdef int64_t word
    for word in range(col >> 6, (end >> 6) - 1, -1):
        members = members_in(candidates, first_word + word) & bits_below(col - 64 * word)
        if members:
            return 64 * word + highest_bit(members)
    return -1


cdef inline bint offer_tie(Ties* ties, State state, State goal) noexcept nogil:
    """Keep a state if none so far is nearer to a goal. Returns False if there is no memory."""
    cdef int64_t distance = squared_distance(state, goal)
    if distance > ties.squared_distance:
        return True
    if distance < ties.squared_distance:
        ties.squared_distance = distance
        ties.count = 0
    if not grow_scratch(&ties.states, (ties.count + 1) * sizeof(State), ties.count * sizeof(State)):
        return False
    (<State*>ties.states.memory)[ties.count] = state
    ties.count += 1
    return True
