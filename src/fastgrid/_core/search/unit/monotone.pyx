"""Looks for a route on which every move brings the piece nearer to the goal. No route can be shorter than that.

Such a route never returns to a row, so one pass over the rows between its ends finds it, with no queue and no record of
visits. It is sought from its left end, as rows fill faster rightwards.

A log's states are kept apart by the turns made so far. All its routes between two states have lengths of one parity, so
if none is straight, one that wastes two turns and nothing else is still the shortest.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from ...base.bits cimport bit, fill_right, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, STOPPED, must_stop
from ...base.layout cimport State, cell_word
from ...base.path cimport Path, begin_path
from ...base.trail cimport reserve
from ...piece.move_tables cimport CUSTOM, DOWN, LOG, POINT, RIGHT, ROBOT, UP, Kind, Mover
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves

cdef enum:
    MAX_WORDS = 256  # Between the columns of the two ends.
    MAX_GOALS = 8
    MAX_LAYERS = 4
    MAX_RECORD = 1 << 15  # Words. A route keeps the whole box between its ends, however little of it is reached.
    STATES_IN_A_WORD = 16  # A guess, as counting them would cost as much as the sweep.

# The states reached in one word of the current row. A layer is a robot's pose, or a log's number of turns.
cdef struct Reached:
    word_t layers[MAX_LAYERS]

cdef struct Course:
    State start, goal
    Py_ssize_t words, plane
    Py_ssize_t down  # From a row's word to the next row's, which is negative if the goal lies above.


cdef bint monotone_applies(const Workspace* space, const Query* query) noexcept nogil:
    if not asks_fewest_moves(space, query) or space.mover.kind == CUSTOM or not space.mover.reversible:
        return False
    if query.path != NULL and space.mover.kind != POINT:
        return False
    return query.start_count == 1 and query.goal_count <= MAX_GOALS


cdef Status monotone(Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    """Gives up unless there is such a route. Writes only to the trail."""
    return report_moves(count_moves(space, query, call), query, distance)


cdef inline int64_t count_moves(Workspace* space, const Query* query, Call* call) noexcept nogil:
    cdef const Mover* mover = space.mover
    cdef State start = query.starts[0], goal = nearest_goal(mover, query)
    cdef bint swapped = across(mover, start, goal) < 0
    if swapped:
        start, goal = goal, start
    cdef Course course
    course.start, course.goal = start, goal
    course.words, course.plane = (goal.col >> 6) - (start.col >> 6) + 1, space.layout.plane
    course.down = space.layout.stride if down(mover, start, goal) >= 0 else -space.layout.stride
    cdef const word_t* row = space.open + cell_word(space.layout, start)
    cdef int arrived
    if course.words > MAX_WORDS:
        return GAVE_UP
    if query.path != NULL:
        return find_route(space, &course, row, swapped, query.path, call)
    if mover.kind == POINT:
        arrived = sweep(&course, row, POINT, 1, NULL, call)
    elif mover.kind == ROBOT:
        arrived = sweep(&course, row, ROBOT, 2, NULL, call)
    elif start.pose == goal.pose:
        arrived = sweep(&course, row, LOG, 3, NULL, call)
    else:
        arrived = sweep(&course, row, LOG, 4, NULL, call)
    if arrived < 0:
        return STOPPED
    cdef int64_t least = least_moves(mover, start, goal)
    cdef int straight_layer = goal.pose if mover.kind == ROBOT else goal.pose ^ start.pose
    if arrived & bit(straight_layer):
        return least
    # With two turns wasted, another goal might be nearer.
    return least + 2 if arrived & bit(straight_layer + 2) and query.goal_count == 1 else GAVE_UP


cdef inline int down(const Mover* mover, State start, State goal) noexcept nogil:
    """From centre to centre, in half cells."""
    return 2 * (goal.row - start.row) + mover.centre_rows[goal.pose] - mover.centre_rows[start.pose]


cdef inline int across(const Mover* mover, State start, State goal) noexcept nogil:
    return 2 * (goal.col - start.col) + mover.centre_cols[goal.pose] - mover.centre_cols[start.pose]


cdef inline int64_t least_moves(const Mover* mover, State start, State goal) noexcept nogil:
    cdef bint must_turn = mover.kind == LOG and start.pose != goal.pose
    return (abs(down(mover, start, goal)) + abs(across(mover, start, goal))) // 2 + must_turn


cdef inline State nearest_goal(const Mover* mover, const Query* query) noexcept nogil:
    cdef State nearest = query.goals[0]
    cdef Py_ssize_t index
    for index in range(1, query.goal_count):
        if least_moves(mover, query.starts[0], query.goals[index]) < least_moves(mover, query.starts[0], nearest):
            nearest = query.goals[index]
    return nearest


cdef int64_t find_route(Workspace* space, const Course* course, const word_t* row, bint swapped, Path* path,
                        Call* call) noexcept nogil:
    """For a point. From the goal, go back to the row before wherever that was reached, and else to the left."""
    cdef Py_ssize_t rows = abs(course.goal.row - course.start.row), col = course.goal.col - (course.start.col & -64)
    cdef int64_t length = least_moves(space.mover, course.start, course.goal), undone
    cdef int vertical = DOWN if course.down > 0 else UP, arrived, step
    if (rows + 1) * course.words > MAX_RECORD:
        return GAVE_UP
    space.trail.used = 0
    if reserve(&space.trail, (rows + 1) * course.words, 0, 0) < 0:
        return NO_MEMORY
    arrived = sweep(course, row, POINT, 1, space.trail.slots, call)
    if arrived <= 0:
        return STOPPED if arrived else GAVE_UP
    if begin_path(path, length) < 0:
        return NO_MEMORY
    path.start = course.goal if swapped else course.start
    for undone in range(length):
        if rows and test_bit(space.trail.slots + (rows - 1) * course.words, col):
            step, rows = vertical, rows - 1
        else:
            step, col = RIGHT, col - 1
        path.steps[undone if swapped else length - 1 - undone] = step ^ swapped
    return length


cdef inline int sweep(const Course* course, const word_t* row, Kind kind, int layers, word_t* record,
                      Call* call) noexcept nogil:
    """A bit for each layer that reaches the goal's cell, or STOPPED. `record`, unless NULL, takes each row's states.

    Words outside `first` to `last` hold no state.
    """
    cdef Reached reached[MAX_WORDS]
    cdef Reached carries
    cdef Py_ssize_t rows_left = abs(course.goal.row - course.start.row), first = 0, last = 0, index
    cdef Course fixed = course[0]
    cdef word_t has_moved = 0
    cdef int layer, found = 0
    memset(reached, 0, fixed.words * sizeof(Reached))
    reached[0].layers[fixed.start.pose if kind == ROBOT else 0] = bit(fixed.start.col)
    while True:
        memset(&carries, 0, sizeof(Reached))
        index = first
        while index <= last or (index < fixed.words and holds_any(&carries, layers)):
            if kind == ROBOT:
                slide_and_pivot(&fixed, row + index, has_moved, reached + index, &carries)
            else:
                slide_and_turn(&fixed, row + index, layers, reached + index, &carries)
            index += 1
        last = index - 1
        call.work.swept += index - first
        call.work.flooded += STATES_IN_A_WORD * (index - first)
        if record != NULL:
            for index in range(fixed.words):
                record[index] = reached[index].layers[0]
            record += fixed.words
        if rows_left == 0:
            break
        if must_stop(call, last + 1 - first):
            return STOPPED
        while not holds_any(reached + first, layers):
            if first == last:
                return 0
            first += 1
        row, rows_left, has_moved = row + fixed.down, rows_left - 1, ~<word_t>0
    for layer in range(layers):
        found |= (reached[fixed.words - 1].layers[layer] & bit(fixed.goal.col) != 0) << layer
    return found


cdef inline bint holds_any(const Reached* reached, int layers) noexcept nogil:
    cdef word_t states = 0
    cdef int layer
    for layer in range(layers):
        states |= reached.layers[layer]
    return states != 0


cdef inline word_t slide(Reached* reached, Reached* carries, int layer, word_t arrivals, word_t fits) noexcept nogil:
    """Bring a layer's states into this row, add the arrivals, and slide all rightwards."""
    cdef word_t states = fill_right((reached.layers[layer] | carries.layers[layer] | arrivals) & fits, fits)
    reached.layers[layer], carries.layers[layer] = states, states >> 63
    return states


cdef inline void slide_and_turn(const Course* course, const word_t* word, int layers, Reached* reached,
                                Reached* carries) noexcept nogil:
    cdef word_t states = slide(reached, carries, 0, 0, word[course.start.pose * course.plane])
    cdef int turns
    for turns in range(1, layers):
        states &= word[2 * course.plane]
        states = slide(reached, carries, turns, states, word[(course.start.pose ^ (turns & 1)) * course.plane])


cdef inline void slide_and_pivot(const Course* course, const word_t* word, word_t has_moved, Reached* reached,
                                 Reached* carries) noexcept nogil:
    """Of the two pivots that head the right way, one enters this row and the other stays within it."""
    cdef const word_t* squares = word + 2 * course.plane
    cdef word_t rising
    if course.down > 0:
        rising = squares[0] & slide(reached, carries, 0, reached.layers[1] & squares[-course.down] & has_moved, word[0])
        slide(reached, carries, 1, rising << 1, word[course.plane])
    else:
        rising = squares[0] & reached.layers[0] & has_moved
        slide(reached, carries, 0, squares[0] & slide(reached, carries, 1, rising << 1, word[course.plane]), word[0])
    carries.layers[1] |= rising >> 63
