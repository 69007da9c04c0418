"""The monotone search looks for a route on which every move brings the piece nearer to the goal.

It applies to a piece that moves like a point, a log or the robot, and gives up if there is no such route.
It spends work on each word between the ends.
It is exact, as no route can be shorter than that.

Such a route never returns to a row, so one pass over the rows between its ends finds it, with no queue and no record of
visits. It is sought from its left end, as rows fill faster rightwards, and first within a band round the straight line.

A log's states are kept apart by the turns made so far. All its routes between two states have lengths of one parity, so
if none is straight, one that wastes two turns and nothing else is still the shortest.
"""

from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memset

from ...base.bits cimport bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop
from ...base.layout cimport State, cell_word
from ...base.route cimport Route, begin_route
from ...base.thresholds cimport BAND_COLUMNS, MOST_COLUMNS_WITHOUT_BAND, PAIRS_PER_END
from ...piece.move_tables cimport DOWN, LOG, POINT, RIGHT, ROBOT, UP, Kind, Mover, Step, StepTable
from ..workspace cimport has_compiled_moves
from .centres cimport centre_of, moves_between
from .monotone_pass cimport ANY_WIDTH, Course, Pass, Reached, Record, Span, begin_record, end_of, make_pass, spans_of

cdef enum:
    WASTED_TURNS = 2

cdef struct Pair:
    State start, goal
    int64_t moves  # No route between the two has fewer.

cdef struct RecordedRow:
    Py_ssize_t number
    Py_ssize_t first, end  # These are its span.
    const word_t* states


cdef bint monotone_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_moves(space, query) and space.mover.reversible


cdef Status monotone(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Try the nearest pair of a start and a goal. This leaves the planes as they are."""
    # Every start is compared with every goal, which must cost little beside a pass over the map or the ends.
    cdef int64_t pairs = <int64_t>query.start_count * query.goal_count
    if pairs > space.layout.plane + PAIRS_PER_END * (query.start_count + query.goal_count):
        return GAVE_UP
    cdef Pair pair
    if find_nearest_pair(space.mover, query, &pair, call) != OK:
        return STOPPED
    if pair.moves > query.limit.whole:
        return NO_ROUTE

    cdef Course course = course_between(space, pair.start, pair.goal)
    cdef Record record = Record(&space.scratch, 0)
    cdef Pass last_pass
    last_pass.record = NULL if query.route == NULL else &record
    cdef Status status = cross_course(&last_pass, &course, call)
    if status != OK:
        return status
    cdef int layer = course.straight_layer
    distance.whole = pair.moves
    if not last_pass.arrived & bit(layer):
        layer += WASTED_TURNS
        distance.whole += WASTED_TURNS
        # With turns wasted, another pair might be nearer.
        if not last_pass.arrived & bit(layer) or pairs > 1:
            return GAVE_UP
        if distance.whole > query.limit.whole:
            return NO_ROUTE
    if query.route != NULL:
        return trace(course, &record, space.mover, layer, distance.whole, query.route, call)
    return OK


cdef inline Status find_nearest_pair(const Mover* mover, const Query* query, Pair* nearest, Call* call) noexcept nogil:
    cdef State start, goal
    cdef int64_t moves
    nearest.start = query.starts[0]
    nearest.goal = query.goals[0]
    nearest.moves = INT64_MAX
    for start in query.starts[:query.start_count]:
        for goal in query.goals[:query.goal_count]:
            moves = moves_between(mover, centre_of(mover, start), centre_of(mover, goal))
            if mover.kind == LOG and start.pose != goal.pose:
                moves += 1
            if moves < nearest.moves:
                nearest.start = start
                nearest.goal = goal
                nearest.moves = moves
        if must_stop(call, query.goal_count):
            return STOPPED
    return OK


cdef inline Course course_between(const Workspace* space, State start, State goal) noexcept nogil:
    cdef const Mover* mover = space.mover
    cdef Course course
    course.is_reversed = centre_of(mover, goal).left < centre_of(mover, start).left
    if course.is_reversed:
        start, goal = goal, start
    course.start = start
    course.goal = goal
    course.first_word = space.open + cell_word(space.layout, start)
    course.plane = space.layout.plane
    course.rows = abs(goal.row - start.row) + 1
    course.words = (goal.col >> 6) - (start.col >> 6) + 1
    course.to_next_row = space.layout.stride
    if centre_of(mover, goal).top < centre_of(mover, start).top:
        course.to_next_row = -space.layout.stride
    if mover.kind == LOG:
        course.straight_layer = start.pose != goal.pose
        course.layers = course.straight_layer + WASTED_TURNS + 1
    else:
        course.straight_layer = goal.pose
        course.layers = mover.poses
    return course


# ---- The passes

cdef inline Status cross_course(Pass* this_pass, const Course* course, Call* call) noexcept nogil:
    """Make a pass along the band if the course is wide, and one over all of it unless that finds a straight route."""
    cdef Status status
    if 64 * course.words > MOST_COLUMNS_WITHOUT_BAND:
        this_pass.band = BAND_COLUMNS
        status = pass_for_any_piece(this_pass, course, call)
        if status != OK or this_pass.arrived & bit(course.straight_layer):
            return status
    this_pass.band = 64 * course.words
    return pass_for_any_piece(this_pass, course, call)


cdef Status pass_for_any_piece(Pass* this_pass, const Course* course, Call* call) noexcept nogil:
    """Make a pass by the code that was compiled for the course's count of layers, which also tells the piece."""
    if this_pass.record != NULL and not begin_record(this_pass.record, course):
        return NO_MEMORY
    if course.layers == 1:
        return pass_of_any_width(this_pass, course, POINT, 1, call)
    if course.layers == 2:
        return pass_of_any_width(this_pass, course, ROBOT, 2, call)
    if course.layers == 3:
        return pass_of_any_width(this_pass, course, LOG, 3, call)
    return pass_of_any_width(this_pass, course, LOG, 4, call)


cdef inline Status pass_of_any_width(Pass* this_pass, const Course* course, Kind kind, int layers,
                                     Call* call) noexcept nogil:
    """Make a pass by the code that was compiled for one word, for two, or for any number."""
    cdef Reached few[2]
    memset(few, 0, sizeof(few))
    if course.words == 1:
        return make_pass(this_pass, course[0], kind, layers, 1, few, call)
    if course.words == 2:
        return make_pass(this_pass, course[0], kind, layers, 2, few, call)
    cdef Reached* many = <Reached*>calloc(course.words, sizeof(Reached))
    if many == NULL:
        return NO_MEMORY
    cdef Status status = make_pass(this_pass, course[0], kind, layers, ANY_WIDTH, many, call)
    free(many)
    return status


# ---- Routes

cdef Status trace(Course course, const Record* record, const Mover* mover, int layer, int64_t length, Route* route,
                  Call* call) noexcept nogil:
    """Walk back from the course's goal: to the row before if that was reached, else to the left, else by a turn."""
    if begin_route(route, length) != OK:
        return NO_MEMORY
    cdef int down = 1 if course.to_next_row > 0 else -1
    cdef int vertical = DOWN if down > 0 else UP
    cdef int sideways = RIGHT
    cdef int32_t* step = route.steps + length - 1
    cdef Py_ssize_t to_next_step = -1
    route.start = course.start
    if course.is_reversed:  # The walk is then the route itself, and takes the opposite of each step of the pass.
        vertical ^= 1
        sideways ^= 1
        step = route.steps
        to_next_step = 1
        route.start = course.goal

    cdef const StepTable* table = &mover.forward
    cdef RecordedRow row = row_before(record, RecordedRow(course.rows, 0, 0, end_of(record)), course.layers)
    cdef RecordedRow previous = row_before(record, row, course.layers)
    cdef Py_ssize_t col = course.goal.col - 64 * (course.start.col >> 6)
    cdef int pose = course.goal.pose
    cdef const Step* turn
    cdef bint changes_row
    cdef int64_t _undone
    for _undone in range(length):
        changes_row = was_reached(previous, col, layer, course.layers)
        if changes_row:
            step[0] = table.most * pose + vertical
        elif course.layers == 1 or was_reached(row, col - 1, layer, course.layers):
            step[0] = table.most * pose + sideways
            col -= 1
        else:
            turn = find_turn(table, 1 - pose, down, 1)
            step[0] = (find_turn(table, pose, -down, -1) if course.is_reversed else turn) - table.steps
            pose = 1 - pose
            col -= turn.cols
            changes_row = turn.rows != 0
            layer = pose if mover.kind == ROBOT else layer - 1
        step += to_next_step
        if changes_row:
            row = previous
            previous = row_before(record, row, course.layers)
    return STOPPED if must_stop(call, length) else OK


cdef inline RecordedRow row_before(const Record* record, RecordedRow row, int layers) noexcept nogil:
    """Return the row that was recorded before another. Before the first, there is an empty one."""
    cdef Span span = Span(0, 0)
    if row.number > 0:
        span = spans_of(record)[row.number - 1]
    return RecordedRow(row.number - 1, span.first, span.end, row.states - layers * (span.end - span.first))


cdef inline bint was_reached(RecordedRow row, Py_ssize_t col, int layer, int layers) noexcept nogil:
    cdef Py_ssize_t word = col >> 6
    if not row.first <= word < row.end:
        return False
    return row.states[layers * (word - row.first) + layer] & bit(col) != 0


cdef inline const Step* find_turn(const StepTable* table, int from_pose, int down, int across) noexcept nogil:
    """Return the one turn or pivot out of a pose that does not shift the centre against either of these signs."""
    cdef const Step* step = table.steps + table.gated[from_pose]
    while step.down * down < 0 or step.across * across < 0:
        step += 1
    return step
