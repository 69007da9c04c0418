"""Breadth-first search of a small board with no queue: each wave makes every move from every state, all at once.

Applies to a point, a log or the robot on a board of up to 64 columns, with one or two goal states; and to a
point's field, where it gives up if that is over 255 moves deep. A log's starts must all have one colour.
Spends work on each vector of each wave.
Exact, as after n waves the bits that are set are the states where some walk of n moves ends. Every move can be undone,
so there is no need to remember what was visited.

The board is cut into as many stripes of rows as a vector has lanes, and a vector holds the same row of each stripe: the
row below is then the next vector. Each move of a log changes either its pose or the colour of its cell on a
chequerboard, so at any one depth its two poses stand on opposite colours, and share one plane.

For a route, each state keeps two bits: whether an odd number of the even waves found it reached, and of the odd ones.
That is its depth modulo 4, which tells a neighbour one move nearer the start from the others.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from ...base.bits cimport EVEN_COLUMNS, bit, lowest_bit, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, STOPPED, must_stop
from ...base.cpu cimport AVX2, AVX512, ForAvx2, ForAvx512
from ...base.layout cimport Layout, State, bit_of, top_word
from ...base.route cimport Route, begin_route
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind, Step, StepTable
from ...simd.lanes cimport LANES, NOTHING, any_lane, from_next_lane, from_previous_lane, lanes_t, load_lanes
from ..query cimport report_moves
from ..workspace cimport has_compiled_waves, is_clear

cdef enum:
    CHEAP_WAVE = 32  # Tuned: so many vectors take as long as the hop search spends on one move along a corridor.
    MAX_GOALS = 2
    DEPTH_BITS = 8
    WAVES_PER_CHECK = 16  # Even, as the states may end up alternating between two sets.

cdef struct Waves:
    lanes_t reached[2][CHEAP_WAVE + 1]  # By pose, but for the log. A spare row follows the last.
    lanes_t checked[2][CHEAP_WAVE]  # What was reached at the last check.
    lanes_t fits[2][CHEAP_WAVE]  # By pose, or for the log by the parity of the depth.
    lanes_t gate[CHEAP_WAVE]
    lanes_t seen[2][CHEAP_WAVE]  # For a route: all that was ever reached,
    lanes_t tallies[2][2][CHEAP_WAVE]  # and its sum modulo 2 over the even waves, and over the odd.
    lanes_t depths[DEPTH_BITS][CHEAP_WAVE]  # For a field: the bits of each cell's depth.
    int row_words[LANES * CHEAP_WAVE]  # Where each row of the board lies in any of these.
    int rows  # In a stripe.
    int padding  # Rows of the margin at the top of the first stripe. The last has up to two, which every margin holds.
    int start_colour  # A log's starts must all have it.
    int64_t depth, result
    State goal


cdef inline int colour(State state) noexcept nogil:
    return (state.row + state.col + state.pose) & 1


cdef bint dense_bfs_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    # Without AVX2, four lanes take as long as four single words.
    cdef int lanes = 1 if LANES == 4 and call.vector_bits < AVX2 and not call.skips_shortcuts else LANES
    cdef bint fills_field = query.field != NULL and query.costs == NULL and space.mover.kind == POINT
    cdef State start
    if space.layout.width > 64 or space.layout.height << (space.mover.kind == ROBOT) > lanes * CHEAP_WAVE:
        return False
    for start in query.starts[:query.start_count if space.mover.kind == LOG else 0]:
        if colour(start) != colour(query.starts[0]):
            return False
    return fills_field or (has_compiled_waves(space, query) and query.goal_count <= MAX_GOALS)


cdef Status dense_bfs(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Leaves the workspace as it is."""
    cdef Waves waves
    if call.vector_bits == AVX512:
        search_with_avx512(&waves, space, query)
    elif call.vector_bits == AVX2:
        search_with_avx2(&waves, space, query)
    else:
        search_any_kind(&waves, space, query)
    call.work.waves += waves.depth
    call.work.flooded += space.states // 2
    if must_stop(call, waves.depth * waves.rows):
        return STOPPED
    if waves.result >= 0 and query.route != NULL and trace(&waves, space, query.route) < 0:
        return NO_MEMORY
    return report_moves(waves.result, query, distance)


cdef ForAvx512 search_with_avx512(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    """The vectors are no wider, but one instruction combines three."""
    search_any_kind(waves, space, query)


cdef ForAvx2 search_with_avx2(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    search_any_kind(waves, space, query)


cdef inline void search_any_kind(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    if query.field != NULL:
        waves.result = fill_field(waves, space, query)
    elif space.mover.kind == POINT:
        waves.result = search(waves, space, query, POINT)
    elif space.mover.kind == LOG:
        waves.result = search(waves, space, query, LOG)
    else:
        waves.result = search(waves, space, query, ROBOT)


cdef inline int64_t search(Waves* waves, const Workspace* space, const Query* query, Kind kind) noexcept nogil:
    cdef const word_t* goal_words[MAX_GOALS]
    cdef word_t goal_bits[2][MAX_GOALS]  # By the parity of the depth.
    cdef State goals[MAX_GOALS]
    cdef const word_t* bits
    cdef int index, parity
    cdef bint routed = query.route != NULL
    prepare(waves, space, query, kind)
    for index in range(MAX_GOALS):
        goals[index] = query.goals[min(index, query.goal_count - 1)]
        goal_words[index] = word_with(waves, goals[index], kind)
        for parity in range(2):
            goal_bits[parity][index] = bit(goals[index].col)
            if kind == LOG and colour(goals[index]) != waves.start_colour ^ parity:
                goal_bits[parity][index] = 0
    while True:
        if routed:
            tally(waves, kind)
        bits = goal_bits[waves.depth & 1]
        if (goal_words[0][0] & bits[0]) | (goal_words[1][0] & bits[1]):
            waves.goal = goals[0 if goal_words[0][0] & bits[0] else 1]
            return waves.depth
        if waves.depth >= query.limit.whole or (waves.depth % WAVES_PER_CHECK == 0 and has_settled(waves, kind)):
            return NO_ROUTE
        waves.depth += 1
        if kind == ROBOT:
            slide_and_pivot(waves)
        else:
            slide_and_turn(waves, kind)


cdef inline word_t* word_with(Waves* waves, State state, Kind kind) noexcept nogil:
    cdef int padded_row = state.row + waves.padding
    cdef lanes_t* row = waves.reached[state.pose if kind == ROBOT else 0] + padded_row % waves.rows
    return <word_t*>row + padded_row // waves.rows


cdef inline bint has_settled(Waves* waves, Kind kind) noexcept nogil:
    cdef lanes_t change = NOTHING
    cdef int pose, row
    for pose in range(2 if kind == ROBOT else 1):
        for row in range(waves.rows):
            change |= waves.reached[pose][row] ^ waves.checked[pose][row]
            waves.checked[pose][row] = waves.reached[pose][row]
    return not any_lane(change)


cdef inline void prepare(Waves* waves, const Workspace* space, const Query* query, Kind kind) noexcept nogil:
    cdef const Layout* layout = space.layout
    cdef Py_ssize_t rows = (layout.height + LANES - 1) // LANES, stripe = rows * layout.stride, index, pose
    cdef word_t chequers[LANES]
    cdef lanes_t swapped
    waves.rows, waves.depth, waves.padding = rows, 0, (LANES * rows - layout.height) // 2
    waves.start_colour = colour(query.starts[0]) if kind == LOG else 0
    for index in range(LANES):
        chequers[index] = EVEN_COLUMNS << ((index * rows + waves.padding + waves.start_colour + 1) & 1)
    cdef lanes_t other_colour = load_lanes(chequers, 1)
    cdef const word_t* words = space.open + top_word(layout) - waves.padding * layout.stride
    for index in range(rows):
        waves.fits[0][index] = load_lanes(words, stripe)
        if kind != POINT:
            waves.fits[1][index] = load_lanes(words + layout.plane, stripe)
            waves.gate[index] = load_lanes(words + 2 * layout.plane, stripe)
        if kind == LOG:
            swapped, other_colour = (waves.fits[0][index] ^ waves.fits[1][index]) & other_colour, ~other_colour
            waves.fits[0][index] ^= swapped
            waves.fits[1][index] ^= swapped
        words += layout.stride
        for pose in range(2 if kind == ROBOT else 1):
            waves.reached[pose][index] = waves.checked[pose][index] = NOTHING
            if query.route != NULL or query.field != NULL:
                waves.seen[pose][index] = waves.tallies[0][pose][index] = waves.tallies[1][pose][index] = NOTHING
    for index in range(query.start_count):
        word_with(waves, query.starts[index], kind)[0] |= bit(query.starts[index].col)


cdef inline int64_t fill_field(Waves* waves, const Workspace* space, const Query* query) noexcept nogil:
    """Each cell counts the waves that pass without it, in a Gray code, so that a wave changes only one plane."""
    cdef Py_ssize_t width = space.layout.width, row, half, word, plane
    cdef lanes_t* counts
    cdef uint32_t planes[DEPTH_BITS]
    cdef uint32_t unseen, digits, col, depth
    cdef uint32_t* cells
    prepare(waves, space, query, POINT)
    memset(waves.depths, 0, sizeof(waves.depths))
    while True:
        counts = waves.depths[lowest_bit(waves.depth + 1) % DEPTH_BITS]
        for row in range(waves.rows):
            waves.seen[0][row] |= waves.reached[0][row]
            counts[row] ^= ~waves.seen[0][row]
        if waves.depth >= query.limit.whole or (waves.depth % WAVES_PER_CHECK == 0 and has_settled(waves, POINT)):
            break
        waves.depth += 1
        if waves.depth >> DEPTH_BITS:
            return GAVE_UP
        slide_and_turn(waves, POINT)
    for row in range(space.layout.height):
        word = word_with(waves, State(row, 0, 0), POINT) - <word_t*>waves.reached[0]
        for half in range((width + 31) // 32):
            cells, digits = <uint32_t*>query.field + row * width + 32 * half, 0
            unseen = ~(<word_t*>waves.seen[0])[word] >> 32 * half
            for plane in range(DEPTH_BITS):
                digits ^= (<word_t*>waves.depths[DEPTH_BITS - 1 - plane])[word] >> 32 * half
                planes[plane] = digits
            for col in range(<uint32_t>min(width - 32 * half, 32)):
                depth = 0
                for plane in range(DEPTH_BITS):
                    depth = 2 * depth + (planes[plane] >> col & 1U)
                cells[col] = depth | -(unseen >> col & 1U)
    return NO_ROUTE


# ---- Routes

cdef inline void tally(Waves* waves, Kind kind) noexcept nogil:
    cdef Py_ssize_t rows = waves.rows, row
    cdef lanes_t* tallies
    cdef int pose
    for pose in range(2 if kind == ROBOT else 1):
        tallies = waves.tallies[waves.depth & 1][pose]
        for row in range(rows):
            if kind == LOG:  # Its states come back at every other wave, and the waves between are for the other pose.
                tallies[row] ^= waves.reached[pose][row]
            else:
                waves.seen[pose][row] |= waves.reached[pose][row]
                tallies[row] ^= waves.seen[pose][row]


cdef inline bint has_depth(const Waves* waves, const Workspace* space, State state, int64_t depth) noexcept nogil:
    """The state must be a step from one that is a move deeper."""
    if not test_bit(space.open, bit_of(space.layout, state)):
        return False
    cdef Kind kind = space.mover.kind
    cdef int pose = state.pose if kind == ROBOT else 0, word = waves.row_words[state.row]
    cdef int64_t later = waves.depth - depth
    cdef word_t own = ((<const word_t*>waves.tallies[depth & 1][pose])[word] >> state.col) ^ ((later + 2) >> 1)
    cdef word_t other = ((<const word_t*>waves.tallies[~depth & 1][pose])[word] >> state.col) ^ ((later + 1) >> 1)
    return not (own if kind == LOG else own | other) & 1


cdef int trace(Waves* waves, const Workspace* space, Route* route) noexcept nogil:
    cdef const StepTable* back = &space.mover.backward
    cdef int choices = back.most, choice = 0, row
    cdef State state = waves.goal, before
    cdef const Step* step
    cdef int64_t depth
    if begin_route(route, waves.depth) < 0:
        return NO_MEMORY
    for row in range(space.layout.height):
        waves.row_words[row] = word_with(waves, State(row, 0, 0), POINT) - <word_t*>waves.reached[0]
    for depth in range(waves.depth - 1, -1, -1):
        # The step taken last is tried first, as routes run straight more often than not.
        while True:
            step = back.steps + choices * state.pose + choice
            before = State(state.row + step.rows, state.col + step.cols, step.to_pose)
            if has_depth(waves, space, before, depth) and is_clear(space, step, state):
                break
            choice = choice + 1 if choice + 1 < choices else 0
        route.steps[depth], state = back.forward_index[step - back.steps], before
    route.start = state
    return 0


# ---- One wave. A row is updated in place, while its old neighbours are kept at hand. Above a stripe's first row is the
# last row of the stripe before, and the spare row is the first of the next.

cdef inline void slide_and_turn(Waves* waves, Kind kind) noexcept nogil:
    cdef lanes_t* reached = waves.reached[0]
    cdef const lanes_t* fits = waves.fits[waves.depth & 1 if kind == LOG else 0]
    cdef Py_ssize_t rows = waves.rows, row
    cdef lanes_t above = from_previous_lane(reached[rows - 1]), here = reached[0], below, arrivals
    reached[rows] = from_next_lane(here)
    for row in range(rows):
        below = reached[row + 1]
        arrivals = above | below | here << 1 | here >> 1
        if kind == LOG:
            arrivals |= here & waves.gate[row]
        reached[row] = arrivals & fits[row]
        above, here = here, below


cdef inline void slide_and_pivot(Waves* waves) noexcept nogil:
    """A robot on one side of a free square reaches all the others in one move, so only the squares need be tracked."""
    cdef lanes_t* lying = waves.reached[0]
    cdef lanes_t* upright = waves.reached[1]
    cdef Py_ssize_t rows = waves.rows, row = rows - 1
    lying[rows], upright[rows] = from_next_lane(lying[0]), from_next_lane(upright[0])
    cdef lanes_t squares = (lying[row] | lying[rows] | upright[row] | upright[row] >> 1) & waves.gate[row]
    cdef lanes_t squares_above = from_previous_lane(squares), above = from_previous_lane(upright[row]), here
    for row in range(rows):
        here = upright[row]
        squares = (lying[row] | lying[row + 1] | here | here >> 1) & waves.gate[row]
        lying[row] = waves.fits[0][row] & (lying[row] << 1 | lying[row] >> 1 | squares | squares_above)
        upright[row] = waves.fits[1][row] & (above | upright[row + 1] | squares | squares << 1)
        above, squares_above = here, squares
