"""Looks for a route on which every move brings the piece nearer to the goal.

Applies to a piece that moves like a point, a log or the robot, and gives up if there is no such route.
Spends work on each word between the ends.
Exact, as no route can be shorter than that.

Such a route never returns to a row, so one pass over the rows between its ends finds it, with no queue and no record of
visits. It is sought from its left end, as rows fill faster rightwards, and first within a band round the straight line.

A log's states are kept apart by the turns made so far. All its routes between two states have lengths of one parity, so
if none is straight, one that wastes two turns and nothing else is still the shortest.
"""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memset

from ...base.bits cimport bit, fill_right, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, STOPPED, must_stop
from ...base.layout cimport State, cell_word
from ...base.route cimport Route, begin_route
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport DOWN, LOG, POINT, RIGHT, ROBOT, UP, Kind, Mover, Step, StepTable
from ..query cimport report_moves
from ..workspace cimport has_compiled_moves
from .centres cimport centre_of, moves_between

cdef enum:
    MAX_LAYERS = 4
    BAND = 48  # Tuned: in columns to each side of the line, enough to get round scattered walls.
    STATES_IN_A_WORD = 16  # A guess, as counting them would cost as much as the sweep.

# The states reached in one word of the current row. A layer is a robot's pose, or a log's number of turns.
cdef struct Reached:
    word_t layers[MAX_LAYERS]

cdef struct Course:
    State start, goal  # From left to right.
    bint reversed  # Whether that is from the query's goal to its start.
    Py_ssize_t rows, words, plane
    Py_ssize_t down  # From a row's word to the next row's, which is negative if the goal lies above.
    int layers
    int straight_layer  # The one in which a route arrives if it wastes nothing.

# For a route, the trail takes each row: the layers of its words from `first` up to `end`, then a slot for those two.
cdef struct RecordedRow:
    const word_t* states
    Py_ssize_t first, end


cdef bint monotone_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_moves(space, query) and space.mover.reversible


cdef Status monotone(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Gives up unless there is such a route between the nearest start and goal. Writes only to the trail."""
    # Every start is compared with every goal, which must cost little beside a pass over the map or the ends.
    if query.start_count * query.goal_count > space.layout.plane + 8 * (query.start_count + query.goal_count):
        return GAVE_UP
    cdef Course course
    cdef int64_t moves = find_nearest_pair(space.mover, query, &course, call)
    cdef int arrived = 0
    if moves < 0 or moves > query.limit.whole:
        return report_moves(moves, query, distance)
    plan_course(&course, space)
    cdef int layer = course.straight_layer
    if 64 * course.words > 10 * BAND:  # A narrower course is swept whole at once.
        arrived = sweep_course(&course, space, BAND, query.route != NULL, call)
    if arrived >= 0 and not arrived & bit(layer):
        arrived = sweep_course(&course, space, 64 * course.words, query.route != NULL, call)
    if arrived < 0:
        return <Status>arrived
    if not arrived & bit(layer):
        layer, moves = layer + 2, moves + 2
        # With two turns wasted, another pair might be nearer.
        if not arrived & bit(layer) or query.start_count > 1 or query.goal_count > 1:
            return GAVE_UP
    if query.route != NULL and moves <= query.limit.whole:
        moves = trace(course, space, layer, moves, query.route, call)
    return report_moves(moves, query, distance)


cdef inline int64_t find_nearest_pair(const Mover* mover, const Query* query, Course* course,
                                      Call* call) noexcept nogil:
    """Returns the fewest moves that there can be between them."""
    cdef int64_t least = INT64_MAX, moves
    cdef State start, goal
    for start in query.starts[:query.start_count]:
        for goal in query.goals[:query.goal_count]:
            moves = moves_between(mover, centre_of(mover, start), centre_of(mover, goal))
            moves += mover.kind == LOG and start.pose != goal.pose
            if moves < least:
                least, course.start, course.goal = moves, start, goal
        if must_stop(call, query.goal_count):
            return STOPPED
    return least


cdef inline void plan_course(Course* course, const Workspace* space) noexcept nogil:
    cdef const Mover* mover = space.mover
    course.reversed = centre_of(mover, course.goal).left < centre_of(mover, course.start).left
    if course.reversed:
        course.start, course.goal = course.goal, course.start
    cdef State start = course.start, goal = course.goal
    course.rows, course.words = abs(goal.row - start.row) + 1, (goal.col >> 6) - (start.col >> 6) + 1
    course.plane, course.down = space.layout.plane, space.layout.stride
    if centre_of(mover, goal).top < centre_of(mover, start).top:
        course.down = -course.down
    course.straight_layer = goal.pose if mover.kind == ROBOT else goal.pose ^ start.pose
    course.layers = course.straight_layer + 3 if mover.kind == LOG else mover.poses


# ---- The sweep

cdef int sweep_course(const Course* course, Workspace* space, int64_t band, bint recorded, Call* call) noexcept nogil:
    """A bit for each layer that reaches the goal's cell, or a failure."""
    cdef Trail* record = &space.trail if recorded else NULL
    cdef const word_t* row = space.open + cell_word(space.layout, course.start)
    space.trail.used = 0
    if course.layers == 1:
        return sweep_any_width(course, row, POINT, 1, band, record, call)
    if course.layers == 2:
        return sweep_any_width(course, row, ROBOT, 2, band, record, call)
    if course.layers == 3:
        return sweep_any_width(course, row, LOG, 3, band, record, call)
    return sweep_any_width(course, row, LOG, 4, band, record, call)


cdef inline int sweep_any_width(const Course* course, const word_t* row, Kind kind, int layers, int64_t band,
                                Trail* record, Call* call) noexcept nogil:
    cdef Reached few[2]
    memset(few, 0, sizeof(few))
    if course.words == 1:
        return sweep(course[0], row, kind, layers, 1, band, few, record, call)
    if course.words == 2:
        return sweep(course[0], row, kind, layers, 2, band, few, record, call)
    cdef Reached* many = <Reached*>calloc(course.words, sizeof(Reached))
    cdef int arrived = NO_MEMORY if many == NULL else sweep(course[0], row, kind, layers, 0, band, many, record, call)
    free(many)
    return arrived


cdef inline int sweep(Course course, const word_t* row, Kind kind, int layers, int few_words, int64_t band,
                      Reached* reached, Trail* record, Call* call) noexcept nogil:
    """Only the words from `first` up to `end` hold states. If they are a constant few, they stay in registers."""
    cdef Py_ssize_t words = few_words or course.words, first = 0, end = few_words or 1, rows = 0, swept = 0, index
    # Where the straight line enters the row, and how far it runs in each, in 2**32nds of a column.
    cdef int64_t line = <int64_t>(course.start.col & 63) << 32, band_end = words
    cdef int64_t slope = 0 if few_words else (<int64_t>(course.goal.col - course.start.col) << 32) // course.rows
    cdef int arrived = 0, layer
    cdef Reached carries
    reached[0].layers[0] = bit(course.start.col) if kind != ROBOT or course.start.pose == 0 else 0
    reached[0].layers[1] = bit(course.start.col) ^ reached[0].layers[0]
    while rows < course.rows:
        if not few_words:
            first, line = max(first, ((line >> 32) - band) >> 6), line + slope
            band_end = min((((line >> 32) + band) >> 6) + 1, words)
            while first < end and not holds_any(reached + first, layers):
                first += 1
        if first >= end or (few_words and not holds_any(reached, layers) | holds_any(reached + words - 1, layers)):
            break
        memset(&carries, 0, sizeof(Reached))
        index = first
        while index < end or (index < band_end and holds_any(&carries, layers)):
            if kind == ROBOT:
                slide_and_pivot(&course, row + index, -<word_t>(rows > 0), reached + index, &carries)
            else:
                slide_and_turn(&course, row + index, layers, reached + index, &carries)
            index += 1
        row, rows, end, swept = row + course.down, rows + 1, few_words or index, swept + index - first
        if record != NULL and not record_row(record, reached, first, end, layers):
            return NO_MEMORY
        if not few_words and must_stop(call, (end - first) * layers):
            return STOPPED
    call.work.scanned += swept
    call.work.flooded += STATES_IN_A_WORD * swept
    for layer in range(layers if rows == course.rows else 0):
        arrived |= (reached[words - 1].layers[layer] >> (course.goal.col & 63) & 1) << layer
    return STOPPED if must_stop(call, rows * few_words * layers) else arrived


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


# ---- Routes

cdef inline bint record_row(Trail* record, const Reached* reached, Py_ssize_t first, Py_ssize_t end,
                            int layers) noexcept nogil:
    """Returns False if there is no memory."""
    cdef Py_ssize_t size = layers * (end - first) + 1, index
    cdef int layer
    if record.used + size > record.capacity and reserve(record, size, 0, 0) < 0:
        return False
    cdef uint64_t* slot = record.slots + record.used
    for index in range(first, end):
        for layer in range(layers):
            slot[layer] = reached[index].layers[layer]
        slot += layers
    slot[0] = first | (<uint64_t>end << 32)
    record.used += size
    return True


cdef inline RecordedRow row_before(const Trail* record, const uint64_t* slot, int layers) noexcept nogil:
    """The row that ends where `slot` begins. Before the first, there is an empty one."""
    cdef uint64_t span = 0 if slot == record.slots else (slot - 1)[0]
    cdef Py_ssize_t first = <uint32_t>span, end = span >> 32
    return RecordedRow(slot - layers * (end - first) - (span != 0), first, end)


cdef inline bint was_reached(RecordedRow row, Py_ssize_t col, int layer, int layers) noexcept nogil:
    return row.first <= col >> 6 < row.end and row.states[layers * ((col >> 6) - row.first) + layer] & bit(col) != 0


cdef int64_t trace(Course course, const Workspace* space, int layer, int64_t length, Route* route,
                   Call* call) noexcept nogil:
    """From the goal, go back to the row before wherever that was reached, else to the left, and else undo a turn."""
    if begin_route(route, length) < 0:
        return NO_MEMORY
    route.start = course.goal if course.reversed else course.start
    cdef const StepTable* table = &space.mover.forward
    cdef RecordedRow row = row_before(&space.trail, space.trail.slots + space.trail.used, course.layers)
    cdef RecordedRow previous = row_before(&space.trail, row.states, course.layers)
    cdef Py_ssize_t col = course.goal.col - (course.start.col & -64), onwards = 1 if course.reversed else -1
    cdef int32_t* step = route.steps + (0 if course.reversed else route.length - 1)
    cdef int down = 1 if course.down > 0 else -1, pose = course.goal.pose
    cdef int vertical = (DOWN if down > 0 else UP) ^ course.reversed, sideways = RIGHT ^ course.reversed
    cdef const Step* turn
    cdef bint changes_row
    cdef int64_t _undone
    for _undone in range(route.length):
        changes_row = was_reached(previous, col, layer, course.layers)
        if changes_row:
            step[0] = table.most * pose + vertical
        elif course.layers == 1 or was_reached(row, col - 1, layer, course.layers):
            step[0], col = table.most * pose + sideways, col - 1
        else:
            turn = find_turn(table, 1 - pose, down, 1)
            step[0] = (find_turn(table, pose, -down, -1) if course.reversed else turn) - table.steps
            pose, col, changes_row = 1 - pose, col - turn.cols, turn.rows != 0
            layer = pose if space.mover.kind == ROBOT else layer - 1
        step += onwards
        if changes_row:
            row, previous = previous, row_before(&space.trail, previous.states, course.layers)
    return STOPPED if must_stop(call, route.length) else route.length


cdef inline const Step* find_turn(const StepTable* table, int from_pose, int down, int across) noexcept nogil:
    """The one turn or pivot out of a pose that does not shift the centre against either of these signs."""
    cdef const Step* step = table.steps + table.gated[from_pose]
    while step.down * down < 0 or step.across * across < 0:
        step += 1
    return step
