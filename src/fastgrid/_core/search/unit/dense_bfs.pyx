# vector widths: 128 256 512
"""Breadth-first search of a small board with no queue: each wave makes every move from every state, all at once.

It applies to a point, a log or the robot on a board of up to 64 columns, with one or two goal states. A log's starts
must all have one colour. It also fills a point's field, but may give up if that is over 240 moves deep.
It spends work on each vector of each wave, and leaves the workspace as it is.
It is exact, as after n waves the bits that are set are the states within n moves of a start. For a log they are only
those whose distance has the parity of n; but every move can be undone, so the others are back after the next wave.

For a route or a field, each state counts the waves that pass without it. The count is kept in bit planes, in a Gray
code, so that a wave changes only one plane. A route needs just two. They give the depth modulo 4, which tells the
neighbours that are one move nearer the start from the others.
"""

from libc.stdint cimport int32_t, uint8_t

from ...base.bits cimport bit, lowest_bit, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop
from ...base.layout cimport State, bit_of
from ...base.route cimport Route, begin_route
from ...base.thresholds cimport ROBOT_VECTORS_IN_REGISTERS, VECTORS_IN_REGISTERS, WAVES_PER_CHECK
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind, Step
from ...piece.stepping cimport gate_is_open, state_after
from ...simd.copies cimport WIDTHS, load_copies, width_index
from ...simd.vector cimport (
    BYTE_LANES, WORD_LANES, Bytes, Words, any_words, equal_bytes, load_bytes, pick_bytes, repeat_byte, repeat_word,
    store_bytes,
)
from ..workspace cimport has_compiled_waves
from .chequers cimport colour, starts_have_one_colour
from .dense_waves cimport (
    MOST_BOARD_ROWS, MOST_VECTORS, DenseBoard, Stripes, clear_stripes, cut_into_stripes, make_wave, planes_for, row_in,
)
from .steps_back cimport StepsBack, offer_next, offered_step, steps_back_of, undone_by

cdef enum:
    MOST_GOALS = 2
    ROUTE_COUNT_BITS = 2
    FIELD_COUNT_BITS = 8
    UNREACHED = (1 << FIELD_COUNT_BITS) - 1

cdef struct Waves:
    DenseBoard board
    Stripes reached[2]  # Only the robot uses both, one for each pose.
    Stripes checked[2]  # This is what was reached at the last check.
    Stripes counts[FIELD_COUNT_BITS]  # They go by bit, and for the robot then by pose.
    int count_bits
    int64_t depth

# This says where to look for the goals in what a wave has reached.
cdef struct GoalTest:
    const word_t* words[MOST_GOALS]
    word_t bits[2][MOST_GOALS]  # They go by the parity of the depth.

cdef uint8_t[64] BYTE_OF_COLUMN = [col // 8 for col in range(64)]
cdef uint8_t[64] BIT_OF_COLUMN = [1 << col % 8 for col in range(64)]

ctypedef Status (*Searching)(const Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil

cdef Searching SEARCHES[WIDTHS]
SEARCHES[0] = search_any_kind
load_copies(SEARCHES, sizeof(Searching), globals())


cdef bint dense_bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    cdef Kind kind = space.mover.kind
    cdef int lanes = max(call.vector_bits // 64, 1)
    cdef int most_rows = min(lanes * MOST_VECTORS, <int>MOST_BOARD_ROWS)
    if space.layout.width > 64 or space.layout.height * planes_for(kind) > most_rows:
        return False
    if query.field != NULL:
        return kind == POINT and query.costs == NULL
    if not has_compiled_waves(space, query) or query.goal_count > MOST_GOALS:
        return False
    return kind != LOG or starts_have_one_colour(query)


cdef Status dense_bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    return SEARCHES[width_index(call.vector_bits)](space, query, distance, call)


cdef Status search_any_kind(const Workspace* space, const Query* query, Cost* distance, Call* call) noexcept nogil:
    cdef Waves waves
    cdef GoalTest test
    cdef Status status
    if space.mover.kind == POINT:
        status = search(&waves, &test, space, query, POINT)
    elif space.mover.kind == LOG:
        status = search(&waves, &test, space, query, LOG)
    else:
        status = search(&waves, &test, space, query, ROBOT)
    if must_stop(call, waves.depth * waves.board.rows):
        return STOPPED

    if query.field != NULL:
        if waves.depth == UNREACHED:
            return GAVE_UP
        write_field(&waves, space.layout.height, space.layout.width, <int32_t*>query.field)
    if status != OK:
        return status
    distance.whole = waves.depth
    if query.route == NULL:
        return OK
    cdef int goal = 0 if goal_bit(&test, 0, waves.depth) else 1
    return trace(&waves, space, query.goals[goal], query.route)


cdef inline Status search(Waves* waves, GoalTest* test, const Workspace* space, const Query* query,
                          Kind kind) noexcept nogil:
    """Make waves until one reaches a goal, which is OK, or until there is NO_ROUTE. `waves.depth` counts them."""
    cdef int64_t limit = query.limit.whole
    if query.field != NULL:
        limit = min(limit, UNREACHED)
    # A constant number of rows lets the compiler keep them in registers, so a small number is rounded up to 4, 7, 10
    # or 13. The judge's 50 rows take 7 vectors of 512 bits, or 13 of 256.
    cdef int rows = (space.layout.height + WORD_LANES - 1) // WORD_LANES
    cdef int most_in_registers = ROBOT_VECTORS_IN_REGISTERS if kind == ROBOT else VECTORS_IN_REGISTERS
    if rows <= most_in_registers:
        rows = max(4, (rows + 1) // 3 * 3 + 1)
    prepare(waves, space, query, kind, rows)
    prepare_goal_test(test, waves, query, kind)
    if rows > most_in_registers:
        return make_waves(waves, test[0], limit, kind, rows, False)
    if rows == 4:
        return make_waves(waves, test[0], limit, kind, 4, True)
    if rows == 7 or most_in_registers == 7:  # The second test spares the compiler the cases that cannot arise.
        return make_waves(waves, test[0], limit, kind, 7, True)
    if rows == 10:
        return make_waves(waves, test[0], limit, kind, 10, True)
    return make_waves(waves, test[0], limit, kind, 13, True)


cdef inline void prepare(Waves* waves, const Workspace* space, const Query* query, Kind kind, int rows) noexcept nogil:
    cdef int start_colour = colour(query.starts[0]) if kind == LOG else 0
    cut_into_stripes(&waves.board, space.layout, space.open, kind, rows, start_colour)
    waves.count_bits = 0
    if query.route != NULL:
        waves.count_bits = ROUTE_COUNT_BITS
    if query.field != NULL:
        waves.count_bits = FIELD_COUNT_BITS
    cdef Py_ssize_t plane, index
    for plane in range(planes_for(kind)):
        clear_stripes(&waves.reached[plane], rows)
    for plane in range(waves.count_bits * planes_for(kind)):
        clear_stripes(&waves.counts[plane], rows)
    for index in range(query.start_count):
        word_with(waves, query.starts[index], kind)[0] |= bit(query.starts[index].col)
    copy_planes(waves.checked, waves.reached, kind, rows)


cdef inline word_t* word_with(const Waves* waves, State state, Kind kind) noexcept nogil:
    """Return the word that says whether a state is reached."""
    return row_in(&waves.reached[state.pose if kind == ROBOT else 0], &waves.board, state.row)


cdef inline void prepare_goal_test(GoalTest* test, const Waves* waves, const Query* query, Kind kind) noexcept nogil:
    cdef State goal
    cdef int index, parity
    for index in range(MOST_GOALS):
        test.words[index] = <const word_t*>waves.reached
        test.bits[0][index] = test.bits[1][index] = 0
        if query.field != NULL or index >= query.goal_count:
            continue
        goal = query.goals[index]
        test.words[index] = word_with(waves, goal, kind)
        for parity in range(2):
            if kind != LOG or parity == colour(goal) ^ colour(query.starts[0]):
                test.bits[parity][index] = bit(goal.col)


cdef inline word_t goal_bit(const GoalTest* test, int goal, int64_t depth) noexcept nogil:
    """Return a word that is not zero if the wave of this depth, which must be the latest, has reached a goal."""
    return test.words[goal][0] & test.bits[depth & 1][goal]


cdef inline bint has_arrived(const GoalTest* test, int64_t depth) noexcept nogil:
    return (goal_bit(test, 0, depth) | goal_bit(test, 1, depth)) != 0


cdef inline Status make_waves(Waves* waves, GoalTest test, int64_t limit, Kind kind, int rows,
                              bint in_registers) noexcept nogil:
    """With `in_registers`, the waves work on a copy. They still store it for the tests, but need not wait for that."""
    cdef Stripes copy[2]
    cdef Stripes* reached = &copy[0] if in_registers else &waves.reached[0]
    cdef int count_bits = waves.count_bits
    cdef int64_t depth = 0
    cdef int64_t next_check
    while True:
        if in_registers:
            copy_planes(copy, waves.reached, kind, rows)
        next_check = min(depth + WAVES_PER_CHECK, limit)
        while depth < next_check and not has_arrived(&test, depth):
            depth += 1
            if count_bits > 0:
                count_wave(waves.counts + gray_code_change(depth, count_bits) * planes_for(kind), reached, kind, rows)
            make_wave(reached, &waves.board, depth, kind, rows)
            if in_registers:
                copy_planes(waves.reached, copy, kind, rows)
        waves.depth = depth
        if has_arrived(&test, depth):
            return OK
        if depth >= limit or has_settled(waves.reached, waves.checked, kind, rows):
            return NO_ROUTE


cdef inline void copy_planes(Stripes* target, const Stripes* source, Kind kind, int rows) noexcept nogil:
    cdef int plane, row
    for plane in range(planes_for(kind)):
        for row in range(rows):
            target[plane].rows[row] = source[plane].rows[row]


cdef inline bint has_settled(const Stripes* reached, Stripes* checked, Kind kind, int rows) noexcept nogil:
    """Return whether nothing new has been reached since the last check."""
    cdef Words changes = repeat_word(0)
    cdef int plane, row
    for plane in range(planes_for(kind)):
        for row in range(rows):
            changes |= reached[plane].rows[row] ^ checked[plane].rows[row]
            checked[plane].rows[row] = reached[plane].rows[row]
    return not any_words(changes)


# ---- Counting the waves

cdef inline int gray_code_change(int64_t count, int bits) noexcept nogil:
    """Return the one bit in which the Gray code of a count differs from that of the count before."""
    return min(lowest_bit(count), bits - 1)


cdef inline void count_wave(Stripes* count_bit, const Stripes* reached, Kind kind, int rows) noexcept nogil:
    """Flip one bit of the count of each state that is not reached yet."""
    cdef int plane, row
    for plane in range(planes_for(kind)):
        for row in range(rows):
            count_bit[plane].rows[row] ^= ~reached[plane].rows[row]


cdef void write_field(const Waves* waves, int height, int width, int32_t* field) noexcept nogil:
    cdef word_t digits[FIELD_COUNT_BITS]  # These are the binary digits of one row's counts, the highest first.
    cdef uint8_t depths[64]
    cdef word_t digit, unreached
    cdef Bytes counts
    cdef int row, col, place
    for row in range(height):
        unreached = ~row_in(&waves.reached[0], &waves.board, row)[0]
        digit = 0
        for place in range(FIELD_COUNT_BITS):  # A binary digit is the sum of the Gray code's bits down to it.
            digit ^= row_in(&waves.counts[FIELD_COUNT_BITS - 1 - place], &waves.board, row)[0]
            digits[place] = digit | unreached
        col = 0
        while col < width:
            counts = repeat_byte(0)
            for place in range(FIELD_COUNT_BITS):
                counts = counts + counts - bits_as_mask(digits[place] >> col)  # A lane of the mask is -1 or 0.
            store_bytes(depths + col, counts)
            col += BYTE_LANES
        for col in range(width):
            field[row * width + col] = -1 if depths[col] == UNREACHED else depths[col]


cdef inline Bytes bits_as_mask(word_t bits) noexcept nogil:
    """Return a mask whose lane i is set if bit i is."""
    cdef Bytes own_bit = load_bytes(BIT_OF_COLUMN)
    return equal_bytes(pick_bytes(<Bytes>repeat_word(bits), load_bytes(BYTE_OF_COLUMN)) & own_bit, own_bit)


cdef Status trace(const Waves* waves, const Workspace* space, State goal, Route* route) noexcept nogil:
    """Walk back from the goal, each time to a neighbour that is one move nearer the start."""
    if begin_route(route, waves.depth) != OK:
        return NO_MEMORY
    cdef StepsBack back = steps_back_of(space.mover)
    cdef State state = goal
    cdef State before
    cdef const Step* step
    cdef int64_t depth = waves.depth
    while depth > 0:
        step = offered_step(&back, state.pose)
        before = state_after(state, step)
        if has_depth(waves, space, before, depth - 1) and gate_is_open(space.layout, space.open, state, step):
            depth -= 1
            route.steps[depth] = undone_by(&back, step)
            state = before
        else:
            offer_next(&back)
    route.start = state
    return OK


cdef inline bint has_depth(const Waves* waves, const Workspace* space, State state, int64_t depth) noexcept nogil:
    """Return whether a state fits and has this depth. It must be a step away from a state that is one move deeper."""
    if not test_bit(space.open, bit_of(space.layout, state)):
        return False
    cdef Kind kind = space.mover.kind
    cdef int plane = state.pose if kind == ROBOT else 0
    cdef word_t low = row_in(&waves.counts[plane], &waves.board, state.row)[0] >> state.col
    cdef word_t high = row_in(&waves.counts[planes_for(kind) + plane], &waves.board, state.row)[0] >> state.col
    cdef word_t gray_code = (depth & 3) ^ ((depth & 3) >> 1)
    cdef word_t wrong_bits = ((low & 1) | (high << 1)) ^ gray_code
    if kind == LOG:  # One bit counts the waves of this parity. The other belongs to the cell's other pose.
        return not test_bit(&wrong_bits, depth & 1)
    return (wrong_bits & 3) == 0
