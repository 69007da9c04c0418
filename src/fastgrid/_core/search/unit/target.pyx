"""Chooses the point that the word search heads for, and works out how each pose sees it."""

from ...base.bits cimport bit, bits_below
from ...base.layout cimport cell_word
from ...piece.move_tables cimport CUSTOM, LOG, ROBOT, Mover


cdef bint find_target(const Workspace* space, const Query* query, Target* target) noexcept nogil:
    """Aim at the first goal's centre, or half a cell from it, where two poses of a robot can be equally near.

    Returns False if no such point serves the query.
    """
    cdef bint found = query.start_count <= MAX_STARTS and aim(space, query, target, 0, 0)
    cdef int side
    if query.start_count <= MAX_STARTS and (space.mover.kind == ROBOT or space.mover.kind == CUSTOM):
        for side in range(1, -2, -2):
            found = found or aim(space, query, target, 0, side) or aim(space, query, target, side, 0)
    if found:
        divide_board(target, space.mover.poses, space.layout.stride)
    return found


cdef bint aim(const Workspace* space, const Query* query, Target* target, int down, int across) noexcept nogil:
    """The first goal found is the nearest only if all have the same estimate. Returns whether that holds."""
    cdef const Mover* mover = space.mover
    cdef Py_ssize_t margin = space.layout.margin, index
    cdef State goal = query.goals[0]
    cdef int64_t at_goal, least = 0
    cdef size_t word, last_word = 0
    cdef int pose
    target.counts_turn = mover.kind == LOG and query.goal_count == 1
    down += mover.centre_rows[goal.pose]
    across += mover.centre_cols[goal.pose]
    for pose in range(mover.poses):
        target.twice_rows[pose] = 2 * (goal.row + margin) + down - mover.centre_rows[pose]
        target.twice_cols[pose] = 2 * goal.col + across - mover.centre_cols[pose]
        target.must_turn[pose] = -<word_t>(target.counts_turn and pose != goal.pose)
        target.goal_words[pose] = target.goal_bits[pose] = 0
    at_goal, target.first_goal_word = estimate(target, goal, margin), space.layout.plane
    for index in range(query.goal_count):
        goal = query.goals[index]
        word = cell_word(space.layout, goal)
        if estimate(target, goal, margin) != at_goal or target.goal_words[goal.pose] not in (0, word):
            return False
        target.goal_words[goal.pose] = word
        target.goal_bits[goal.pose] |= bit(goal.col)
        target.first_goal_word, last_word = min(target.first_goal_word, word), max(last_word, word)
    target.goal_span = last_word - target.first_goal_word

    for index in range(query.start_count):
        target.start_levels[index] = estimate(target, query.starts[index], margin)
        if (target.start_levels[index] - at_goal) & 1:
            return False
        least = target.start_levels[index] if index == 0 else min(least, target.start_levels[index])
    target.last_start_level = 0
    for index in range(query.start_count):
        target.start_levels[index] = (target.start_levels[index] - least) // 2
        target.last_start_level = max(target.last_start_level, target.start_levels[index])
    target.least_distance = (least - at_goal) // 2
    return True


cdef void divide_board(Target* target, int poses, Py_ssize_t stride) noexcept nogil:
    cdef Py_ssize_t top = target.twice_rows[0], bottom = top, left = target.twice_cols[0], count
    cdef int pose, column, gap
    for pose in range(1, poses):
        top, bottom = min(top, target.twice_rows[pose]), max(bottom, target.twice_rows[pose])
        left = min(left, target.twice_cols[pose])
    target.first_near_word = max(0, top >> 1) * stride
    target.end_near_word = max(0, (bottom + 3) >> 1) * stride
    # A floodable piece's centres lie within half a word of each other, so the masks change within two words.
    target.last_left_column = ((left >> 1) >> 6) - 1
    for pose in range(poses):
        for gap in range(4):
            count = ((target.twice_cols[pose] - gap + 1) >> 1) + 1 - 64 * target.last_left_column
            target.sides[0][pose].left_by[gap] = ~<word_t>0
            for column in range(1, 3):
                target.sides[column][pose].left_by[gap] = bits_below(count - 64 * column)
            target.sides[3][pose].left_by[gap] = 0
