"""Breadth-first search of a small board with no queue: each wave makes every move from every state, all at once.

After n waves the bits that are set are the states where some walk of n moves ends. Every move can be undone, so there
is no need to remember what was visited, and no branch depends on the board.

Two layouts keep neighbours apart, so that few bits need to cross between words. The board is cut into as many stripes
of rows as a vector has lanes, and a vector holds the same row of each stripe: the row below is then the next vector.
A row wider than a word is dealt into two halves, its even columns and its odd ones: a cell's neighbours in the row are
then both in the other half.

For a route, each state keeps two bits: whether an odd number of the even waves found it reached, and of the odd ones.
That is its depth modulo 4, which tells a neighbour one move nearer the start from the others.
"""

from ...base.bits cimport bit, second_blocks, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, must_stop
from ...base.cpu cimport AVX2, AVX512, ForAvx2, ForAvx512
from ...base.layout cimport Layout, State, bit_of, top_word
from ...base.path cimport Path, begin_path, replace_path
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind, Step, StepTable
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .weaving cimport PLAIN, colour, weave
from .word_trail cimport is_clear


cdef extern from "simd/lanes.h" nogil:
    ctypedef word_t lanes_t "fg_lanes"
    enum: LANES "FG_LANES"
    const lanes_t NOTHING "fg_no_lanes"
    lanes_t from_previous_lane "fg_from_previous_lane"(lanes_t lanes) noexcept
    lanes_t from_next_lane "fg_from_next_lane"(lanes_t lanes) noexcept
    lanes_t load_lanes "fg_load_lanes"(const word_t* words, Py_ssize_t step) noexcept
    bint any_lane "fg_any_lane"(lanes_t lanes) noexcept


cdef enum:
    MAX_SIDE = 128
    MAX_VECTORS = 2 * (MAX_SIDE // LANES + 1)  # A spare row follows the last.
    MAX_GOALS = 2
    WAVES_PER_CHECK = 16  # Even, as the states may end up alternating between two sets.

cdef struct Waves:
    lanes_t reached[2][MAX_VECTORS]  # By pose. The log's poses are woven into the first, as in weaving.pxd.
    lanes_t checked[2][MAX_VECTORS]  # What was reached at the last check.
    lanes_t fits[2][MAX_VECTORS]  # By pose, or for the log by the parity of the depth.
    lanes_t gate[MAX_VECTORS]
    lanes_t seen[2][MAX_VECTORS]  # For a route: all that was ever reached,
    lanes_t tallies[2][2][MAX_VECTORS]  # and its sum modulo 2 over the even waves, and over the odd.
    int row_words[MAX_SIDE]  # Where each row of the board lies in any of these.
    int rows  # In a stripe.
    int padding  # Rows of the margin at the top of the first stripe. The last has up to two, which every margin holds.
    int start_colour  # A log starts only from the states of this colour.
    int64_t depth, most, limit, result
    State goal


cdef int wave_cost(const Workspace* space, const Call* call) noexcept nogil:
    """The vectors that one wave updates."""
    # Without AVX2, four lanes take as long as four single words.
    cdef int lanes = 1 if LANES == 4 and call.vector_path < AVX2 else LANES
    cdef int halves = 1 + (space.layout.width > 64)
    return (space.layout.height + lanes - 1) // lanes * halves * (1 + (space.mover.kind == ROBOT))


cdef bint dense_bfs_applies(const Workspace* space, const Query* query) noexcept nogil:
    cdef Kind kind = space.mover.kind
    if not asks_fewest_moves(space, query) or not (kind == POINT or kind == LOG or space.mover.pivots_in_squares):
        return False
    if max(space.layout.height, space.layout.width) > MAX_SIDE:
        return False
    return query.goal_count <= MAX_GOALS


cdef Status dense_bfs(Workspace* space, const Query* query, int64_t most_waves, Cost* distance,
                      Call* call) noexcept nogil:
    """Gives up after about `most_waves`. Leaves the workspace as it is."""
    cdef Waves waves
    cdef int64_t best = NO_ROUTE
    cdef int colours = 0 if space.mover.kind == LOG else 1
    cdef Py_ssize_t index
    for index in range(0 if colours else query.start_count):
        colours |= 1 << colour(query.starts[index])
    waves.most, waves.limit = most_waves, query.limit.whole
    for index in range(2):
        if not (colours >> index) & 1 or waves.limit < 0:
            continue
        waves.start_colour = index
        if spread_waves(&waves, space, query, call) != OK:
            return STOPPED
        if waves.result == GAVE_UP:
            replace_path(query.path, NULL)
            return GAVE_UP
        if 0 <= waves.result <= waves.limit:
            best, waves.limit = waves.result, waves.result - 1
            replace_path(query.path, NULL)
            if query.path != NULL and trace(&waves, space, query.path) < 0:
                return NO_MEMORY
    return report_moves(best, query, distance)


cdef inline Status spread_waves(Waves* waves, Workspace* space, const Query* query, Call* call) noexcept nogil:
    cdef bint woven = space.mover.kind == LOG
    if woven and weave(space.layout, space.open, waves.start_colour, call) != OK:
        return STOPPED
    if call.vector_path == AVX512:
        search_with_avx512(waves, space, query)
    elif call.vector_path == AVX2:
        search_with_avx2(waves, space, query)
    else:
        search_any_kind(waves, space, query)
    call.work.waves += waves.depth
    call.work.flooded += space.layout.height * space.layout.width // 2
    if must_stop(call, waves.depth * waves.rows):
        return STOPPED
    return weave(space.layout, space.open, waves.start_colour, call) if woven else OK


cdef ForAvx512 search_with_avx512(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    """The vectors are no wider, but one instruction combines three."""
    search_any_kind(waves, space, query)


cdef ForAvx2 search_with_avx2(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    search_any_kind(waves, space, query)


cdef inline void search_any_kind(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    cdef bint wide = space.layout.width > 64
    if space.mover.kind == POINT:
        waves.result = search(waves, space, query, POINT, 2) if wide else search(waves, space, query, POINT, 1)
    elif space.mover.kind == LOG:
        waves.result = search(waves, space, query, LOG, 2) if wide else search(waves, space, query, LOG, 1)
    else:
        waves.result = search(waves, space, query, ROBOT, 2) if wide else search(waves, space, query, ROBOT, 1)


cdef inline int64_t search(Waves* waves, const Workspace* space, const Query* query, Kind kind,
                           int halves) noexcept nogil:
    cdef const word_t* goal_words[MAX_GOALS]
    cdef word_t goal_bits[2][MAX_GOALS]  # By the parity of the depth.
    cdef State goals[MAX_GOALS]
    cdef const word_t* bits
    cdef int index, parity
    cdef bint routed = query.path != NULL
    prepare(waves, space, query, kind, halves)
    for index in range(MAX_GOALS):
        goals[index] = query.goals[min(index, query.goal_count - 1)]
        goal_words[index] = word_with(waves, goals[index], kind, halves)
        for parity in range(2):
            goal_bits[parity][index] = bit(goals[index].col // halves)
            if kind == LOG and colour(goals[index]) != waves.start_colour ^ parity:
                goal_bits[parity][index] = 0
    while True:
        if routed:
            tally(waves, kind, halves)
        bits = goal_bits[waves.depth & 1]
        if (goal_words[0][0] & bits[0]) | (goal_words[1][0] & bits[1]):
            waves.goal = goals[0 if goal_words[0][0] & bits[0] else 1]
            return waves.depth
        if waves.depth >= waves.limit:
            return NO_ROUTE
        if waves.depth % WAVES_PER_CHECK == 0:
            if has_settled(waves, kind, halves):
                return NO_ROUTE
            if waves.depth > waves.most:
                return GAVE_UP
        waves.depth += 1
        if kind == ROBOT:
            slide_and_pivot(waves, halves)
        else:
            slide_and_turn(waves, kind, halves)


cdef inline word_t* word_with(Waves* waves, State state, Kind kind, int halves) noexcept nogil:
    cdef int padded_row = state.row + waves.padding
    cdef lanes_t* row = waves.reached[state.pose if kind == ROBOT else 0] + halves * (padded_row % waves.rows)
    return <word_t*>(row + state.col % halves) + padded_row // waves.rows


cdef inline bint has_settled(Waves* waves, Kind kind, int halves) noexcept nogil:
    cdef lanes_t change = NOTHING
    cdef int pose, index
    for pose in range(2 if kind == ROBOT else 1):
        for index in range(halves * waves.rows):
            change |= waves.reached[pose][index] ^ waves.checked[pose][index]
            waves.checked[pose][index] = waves.reached[pose][index]
    return not any_lane(change)


# ---- Laying the board out

cdef inline void prepare(Waves* waves, const Workspace* space, const Query* query, Kind kind,
                         int halves) noexcept nogil:
    cdef const Layout* layout = space.layout
    cdef Py_ssize_t index
    cdef State start
    cdef int pose
    waves.rows, waves.depth = (layout.height + LANES - 1) // LANES, 0
    waves.padding = (LANES * waves.rows - layout.height) // 2
    stripe(waves, waves.fits[0], layout, space.open, halves)
    if kind != POINT:
        stripe(waves, waves.fits[1], layout, space.open + layout.plane, halves)
        stripe(waves, waves.gate, layout, space.open + 2 * layout.plane, halves)
    for pose in range(2 if kind == ROBOT else 1):
        for index in range(halves * waves.rows):
            waves.reached[pose][index] = waves.checked[pose][index] = NOTHING
        for index in range(halves * waves.rows if query.path != NULL else 0):
            waves.seen[pose][index] = waves.tallies[0][pose][index] = waves.tallies[1][pose][index] = NOTHING
    for index in range(query.start_count):
        start = query.starts[index]
        if kind != LOG or colour(start) == waves.start_colour:
            word_with(waves, start, kind, halves)[0] |= bit(start.col // halves)


cdef inline void stripe(const Waves* waves, lanes_t* out, const Layout* layout, const word_t* plane,
                        int halves) noexcept nogil:
    cdef const word_t* words = plane + top_word(layout) - waves.padding * layout.stride
    cdef int _row, half
    for _row in range(waves.rows):
        for half in range(halves):
            out[half] = load_lanes(words + half, waves.rows * layout.stride)
        if halves == 2:
            deal(out)
        out, words = out + halves, words + layout.stride


cdef inline void deal(lanes_t* row) noexcept nogil:
    """From a row's two words to its even columns and its odd ones."""
    cdef lanes_t swapped
    cdef int power, half
    # A riffle undone takes each word's even bits to its low half.
    for power in range(5):
        for half in range(2):
            swapped = (row[half] ^ (row[half] >> (1 << power))) & second_blocks(1 << power)
            row[half] ^= swapped | (swapped << (1 << power))
    swapped = ((row[0] >> 32) ^ row[1]) & (bit(32) - 1)
    row[0] ^= swapped << 32
    row[1] ^= swapped


# ---- Routes

cdef inline void tally(Waves* waves, Kind kind, int halves) noexcept nogil:
    cdef Py_ssize_t end = halves * waves.rows, index
    cdef lanes_t* tallies
    cdef int pose
    for pose in range(2 if kind == ROBOT else 1):
        tallies = waves.tallies[waves.depth & 1][pose]
        for index in range(end):
            if kind == LOG:  # Its states come back at every other wave, and the waves between are for the other pose.
                tallies[index] ^= waves.reached[pose][index]
            else:
                waves.seen[pose][index] |= waves.reached[pose][index]
                tallies[index] ^= waves.seen[pose][index]


cdef inline bint has_depth(const Waves* waves, const Workspace* space, State state, int64_t depth,
                           int halves) noexcept nogil:
    """The state must be a step from one that is a move deeper."""
    if not test_bit(space.open, bit_of(space.layout, state)):
        return False
    cdef Kind kind = space.mover.kind
    cdef int pose = state.pose if kind == ROBOT else 0, place = state.col >> (halves - 1)
    cdef Py_ssize_t word = waves.row_words[state.row] + LANES * (state.col & (halves - 1))
    cdef int64_t later_waves = waves.depth - depth
    cdef word_t own = ((<const word_t*>waves.tallies[depth & 1][pose])[word] >> place) ^ ((later_waves + 2) >> 1)
    cdef word_t other = ((<const word_t*>waves.tallies[~depth & 1][pose])[word] >> place) ^ ((later_waves + 1) >> 1)
    return not (own if kind == LOG else own | other) & 1


cdef int trace(Waves* waves, const Workspace* space, Path* path) noexcept nogil:
    cdef const StepTable* back = &space.mover.backward
    cdef int halves = 1 + (space.layout.width > 64), choices = back.most, choice = 0, row
    cdef State state = waves.goal, before
    cdef const Step* step
    cdef int64_t depth
    if begin_path(path, waves.depth) < 0:
        return NO_MEMORY
    for row in range(space.layout.height):
        waves.row_words[row] = word_with(waves, State(row, 0, 0), POINT, halves) - <word_t*>waves.reached[0]
    for depth in range(waves.depth - 1, -1, -1):
        # The step taken last is tried first, as routes run straight more often than not.
        while True:
            step = back.steps + choices * state.pose + choice
            before = State(state.row + step.rows, state.col + step.cols, step.to_pose)
            if has_depth(waves, space, before, depth, halves) and is_clear(space, PLAIN, step, state):
                break
            choice = choice + 1 if choice + 1 < choices else 0
        path.steps[depth], state = back.forward_index[step - back.steps], before
    path.start = state
    return 0


# ---- One wave. A row is `halves` vectors, and is updated in place while its old neighbours are kept at hand.

cdef inline void slide_and_turn(Waves* waves, Kind kind, int halves) noexcept nogil:
    cdef lanes_t* row = waves.reached[0]
    cdef const lanes_t* fits = waves.fits[waves.depth & 1 if kind == LOG else 0]
    cdef Py_ssize_t end = halves * waves.rows, index = 0
    cdef lanes_t above[2]
    cdef lanes_t here[2]
    cdef lanes_t below[2]
    cdef lanes_t arrivals
    cdef int half
    join_stripes(row, end, above, here, halves)
    while index < end:
        for half in range(halves):
            below[half] = row[index + halves + half]
            arrivals = above[half] | below[half] | from_left(here, half, halves) | from_right(here, half, halves)
            if kind == LOG:
                arrivals |= here[half] & waves.gate[index + half]
            row[index + half] = arrivals & fits[index + half]
        for half in range(halves):
            above[half], here[half] = here[half], below[half]
        index += halves


cdef inline void slide_and_pivot(Waves* waves, int halves) noexcept nogil:
    """A robot on one side of a free square reaches all the others in one move, so only the squares need be tracked."""
    cdef lanes_t* lying_row = waves.reached[0]
    cdef lanes_t* upright_row = waves.reached[1]
    cdef Py_ssize_t end = halves * waves.rows, last = end - halves, index = 0
    cdef lanes_t lying[2]
    cdef lanes_t upright[2]
    cdef lanes_t upright_above[2]
    cdef lanes_t squares[2]
    cdef lanes_t squares_above[2]
    cdef int half
    join_stripes(lying_row, end, squares_above, lying, halves)
    join_stripes(upright_row, end, upright_above, upright, halves)
    touch_squares(squares, lying_row + last, lying_row + end, upright_row + last, waves.gate + last, halves)
    for half in range(halves):
        squares_above[half] = from_previous_lane(squares[half])
    while index < end:
        touch_squares(squares, lying, lying_row + index + halves, upright, waves.gate + index, halves)
        for half in range(halves):
            lying_row[index + half] = waves.fits[0][index + half] & (
                from_left(lying, half, halves) | from_right(lying, half, halves) | squares[half] | squares_above[half]
            )
            upright_row[index + half] = waves.fits[1][index + half] & (
                upright_above[half] | upright_row[index + halves + half] | squares[half]
                | from_left(squares, half, halves)
            )
        index += halves
        for half in range(halves):
            upright_above[half], squares_above[half] = upright[half], squares[half]
            lying[half], upright[half] = lying_row[index + half], upright_row[index + half]


cdef inline void touch_squares(lanes_t* squares, const lanes_t* lying, const lanes_t* lying_below,
                               const lanes_t* upright, const lanes_t* free, int halves) noexcept nogil:
    cdef int half
    for half in range(halves):
        squares[half] = lying[half] | lying_below[half] | upright[half] | from_right(upright, half, halves)
        squares[half] &= free[half]


cdef inline void join_stripes(lanes_t* rows, Py_ssize_t end, lanes_t* above, lanes_t* first, int halves) noexcept nogil:
    """Above a stripe's first row is the last row of the stripe before, and the spare row is the first of the next."""
    cdef int half
    for half in range(halves):
        first[half] = rows[half]
        above[half] = from_previous_lane(rows[end - halves + half])
        rows[end + half] = from_next_lane(first[half])


cdef inline lanes_t from_left(const lanes_t* row, int half, int halves) noexcept nogil:
    if half == 1:
        return row[0]
    return row[halves - 1] << 1


cdef inline lanes_t from_right(const lanes_t* row, int half, int halves) noexcept nogil:
    if half < halves - 1:
        return row[1]
    return row[0] >> 1
