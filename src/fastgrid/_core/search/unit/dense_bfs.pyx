"""Breadth-first search of a small board with no queue: each wave makes every move from every state, all at once.

After n waves the bits that are set are the states where some walk of n moves ends. Every move can be undone, so there
is no need to remember what was visited, and no branch depends on the board.

Two layouts keep neighbours apart, so that few bits need to cross between words. The board is cut into as many stripes
of rows as a vector has lanes, and a vector holds the same row of each stripe: the row below is then the next vector.
A row wider than a word is dealt into two halves, its even columns and its odd ones: a cell's neighbours in the row are
then both in the other half.
"""

from ...base.bits cimport EVEN_COLUMNS, bit, second_blocks, word_t
from ...base.call cimport GAVE_UP, NO_ROUTE, STOPPED, must_stop
from ...base.cpu cimport AVX2, ForAvx2
from ...base.layout cimport Layout, State, top_word
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .weaving cimport colour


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
    int rows  # In a stripe.
    int padding  # Rows of the margin at the top of the first stripe. The last has up to two, which every margin holds.
    int64_t depth, most, result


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
    return query.path == NULL and query.start_count == 1 and query.goal_count <= MAX_GOALS


cdef Status dense_bfs(Workspace* space, const Query* query, int64_t most_waves, Cost* distance,
                      Call* call) noexcept nogil:
    """Gives up after about `most_waves`. Leaves the workspace as it is."""
    cdef Waves waves
    waves.most = most_waves
    if call.vector_path >= AVX2:
        search_with_avx2(&waves, space, query)
    else:
        search_any_kind(&waves, space, query)
    call.work.waves += waves.depth
    call.work.flooded += space.layout.height * space.layout.width // 2
    return STOPPED if must_stop(call, waves.depth * waves.rows) else report_moves(waves.result, query, distance)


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
    cdef State start = query.starts[0], goal
    cdef const word_t* bits
    cdef int index, parity
    prepare(waves, space, start, kind, halves)
    for index in range(MAX_GOALS):
        goal = query.goals[min(index, query.goal_count - 1)]
        goal_words[index] = word_with(waves, goal, kind, halves)
        for parity in range(2):
            goal_bits[parity][index] = bit(goal.col // halves)
            if kind == LOG and colour(goal) != colour(start) ^ parity:
                goal_bits[parity][index] = 0
    while True:
        bits = goal_bits[waves.depth & 1]
        if (goal_words[0][0] & bits[0]) | (goal_words[1][0] & bits[1]):
            return waves.depth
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

cdef inline void prepare(Waves* waves, const Workspace* space, State start, Kind kind, int halves) noexcept nogil:
    cdef const Layout* layout = space.layout
    cdef int pose, index
    waves.rows, waves.depth = (layout.height + LANES - 1) // LANES, 0
    waves.padding = (LANES * waves.rows - layout.height) // 2
    stripe(waves, waves.fits[0], layout, space.open, halves)
    if kind != POINT:
        stripe(waves, waves.fits[1], layout, space.open + layout.plane, halves)
        stripe(waves, waves.gate, layout, space.open + 2 * layout.plane, halves)
    if kind == LOG:
        weave(waves, colour(start), halves)
    for pose in range(2 if kind == ROBOT else 1):
        for index in range(halves * waves.rows):
            waves.reached[pose][index] = waves.checked[pose][index] = NOTHING
    word_with(waves, start, kind, halves)[0] = bit(start.col // halves)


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


cdef inline void weave(Waves* waves, int start_colour, int halves) noexcept nogil:
    """Swap the planes of the two poses on every other cell, so that the start is in the first."""
    cdef word_t first_rows[LANES]
    cdef word_t even = EVEN_COLUMNS if halves == 1 else ~<word_t>0
    cdef lanes_t swapped, change
    cdef int lane, row, index
    for lane in range(LANES):
        first_rows[lane] = even if (lane * waves.rows + waves.padding + start_colour) & 1 else ~even
    swapped = load_lanes(first_rows, 1)
    for row in range(waves.rows):
        for index in range(halves * row, halves * (row + 1)):
            change = (waves.fits[0][index] ^ waves.fits[1][index]) & swapped
            waves.fits[0][index] ^= change
            waves.fits[1][index] ^= change
            swapped = ~swapped
        if halves == 2:
            swapped = ~swapped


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
