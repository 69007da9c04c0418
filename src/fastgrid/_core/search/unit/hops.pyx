"""Breadth-first search that makes four moves at a time, for corridors, where each move has to wait for the last.

The map is cut into tiles of 8x8 cells twice, the second time four cells further down and across. A hop takes the front
in one tile and makes four waves from it, in registers. They stay within four tiles of the other cut, and whatever only
fourth waves have reached there is the next front.

Applies to a piece that moves like a point, a log or the robot.
Spends work on a copy of the map, and for each hop.
Exact, as a state whose distance is a multiple of four is reached by a fourth wave of that round, and by no wave before.
The waves ignore what was visited, so the order of the hops in a round does not matter.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ...base.bits cimport bit, lowest_bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, spend, must_stop
from ...base.cpu cimport AVX2, AVX512, LITTLE_ENDIAN, ForAvx2, ForAvx512
from ...base.layout cimport Layout, State, top_word
from ...base.memory cimport zeroed_table
from ...base.route cimport Route, begin_route
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind, Step, StepTable
from ...simd.lanes cimport LANES, lanes_t, load_lanes, transpose_bytes
from ...simd.squares cimport (
    SQUARES_NEED_AVX2, Square, add_tiles, both, either, load_square, moved_down, moved_left, moved_right, moved_up,
    put_in_middle, row_of,
)
from ..box cimport Box, box_around
from ..query cimport Nearest, keep_if_nearer, report_moves
from ..workspace cimport has_compiled_waves, is_clear, mark_goals, marks_from

cdef enum:
    WAVES = 4
    REACH = 7 + WAVES  # From a tile's first row or column to the last that its hop can reach.
    BORDER = 16  # Zero rows above the map and below it, and zero columns to each side.
    HOPS_PER_RUN = 256

# Strip s has a byte for each row, with the eight columns from 4 * s on. A place is where a tile's rows begin in these.
cdef struct Tile:
    word_t passed[2]  # By pose: what was reached before a fourth wave, or has been queued.
    word_t reached[2]

cdef struct Hop:
    uint64_t place  # With the tile's top row in the high half, so that one addition leads to the next tile.
    int64_t depth
    word_t front[2]

cdef struct Hopping:
    Tile* tiles  # One for every eight places.
    uint8_t* strips
    Py_ssize_t pitch, plane  # Bytes in a strip, and in a plane of them.
    Box goals  # The tops and the places of the tiles from which a hop can reach one.
    Py_ssize_t head, tail, made
    Nearest nearest

cdef Py_ssize_t HOP_SLOTS = sizeof(Hop) // sizeof(uint64_t)


cdef bint hops_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_waves(space, query) and LITTLE_ENDIAN and (call.vector_bits >= AVX2 or not SQUARES_NEED_AVX2)


cdef Status hops(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    cdef Hopping search
    cdef int64_t result = cut_into_strips(&search, space, call)
    mark_goals(space, query, True)
    if result == OK:
        result = explore(&search, space, query, budget, call)
    if result >= 0 and query.route != NULL:
        result = trace(&search, space, query.route, call)
    mark_goals(space, query, False)
    free(search.tiles)
    return report_moves(result, query, distance)


cdef Status cut_into_strips(Hopping* search, const Workspace* space, Call* call) noexcept nogil:
    cdef const Layout* layout = space.layout
    cdef Py_ssize_t count = (layout.width + 7) // 8, planes = 1 if space.mover.kind == POINT else 3, plane, word
    search.pitch = (layout.height + 2 * BORDER + 7) & -8
    search.plane = (2 * count + BORDER // 2) * search.pitch
    search.tiles = <Tile*>zeroed_table(sizeof(Tile) // 8 + planes, search.plane)
    if search.tiles == NULL:
        return NO_MEMORY
    search.strips = <uint8_t*>(search.tiles + search.plane // 8)
    for plane in range(planes):
        for word in range((count + 7) // 8):
            cut_words(
                space.open + plane * layout.plane + top_word(layout) + word, layout, min(8, count - 8 * word),
                search.strips + plane * search.plane + (BORDER // 4 + 16 * word) * search.pitch + BORDER, search.pitch,
            )
            if must_stop(call, 2 * layout.height):
                return STOPPED
    return OK


cdef ForAvx2 cut_words(const word_t* words, const Layout* layout, int count, uint8_t* out,
                       Py_ssize_t pitch) noexcept nogil:
    """From a column of words to `count` strips, and to those that lie halfway between. Each lane takes eight rows."""
    cdef Py_ssize_t height = layout.height, stride = layout.stride, band, top, row, strip
    cdef word_t last_rows[8 * LANES]
    cdef lanes_t block[8]
    cdef lanes_t between
    for band in range((height + 8 * LANES - 1) // (8 * LANES)):
        top = 8 * LANES * band
        if top + 8 * LANES > height:
            for row in range(8 * LANES):
                last_rows[row] = words[min(row, height - top) * stride]
            words, stride = last_rows, 1
        for row in range(8):
            block[row] = load_lanes(words + row * stride, 8 * stride)
        transpose_bytes(block)
        memcpy(&between, out - pitch + top, sizeof(lanes_t))
        for strip in range(count):
            between |= block[strip] << 4 & 0xF0F0F0F0F0F0F0F0ULL
            memcpy(out + (2 * strip - 1) * pitch + top, &between, sizeof(lanes_t))
            memcpy(out + 2 * strip * pitch + top, block + strip, sizeof(lanes_t))
            between = block[strip] >> 4 & 0x0F0F0F0F0F0F0F0FULL
        memcpy(out + (2 * count - 1) * pitch + top, &between, sizeof(lanes_t))
        words += 8 * LANES * stride


cdef inline uint64_t place_of(const Hopping* search, int64_t row, int64_t strip) noexcept nogil:
    return (<uint64_t>row << 32) + row + strip * search.pitch


cdef inline size_t corner_of(const Hopping* search, const Hop* hop) noexcept nogil:
    """The place of the first of the four tiles that it can reach."""
    return <uint32_t>hop.place - search.pitch - WAVES


cdef int64_t explore(Hopping* search, Workspace* space, const Query* query, int64_t budget, Call* call) noexcept nogil:
    """Returns the distance or a failure."""
    cdef Trail* trail = &space.trail
    cdef Box box = box_around(query.goals, query.goal_count)
    cdef Py_ssize_t index, dropped
    cdef Status status = OK
    cdef State start
    cdef Tile* tile
    cdef Hop hop
    trail.used = search.head = search.tail = 0
    if reserve(trail, HOP_SLOTS * query.start_count, 0, 0) < 0:
        return NO_MEMORY
    for index in range(2 * query.start_count):  # They are all marked first, so that those of one tile hop together.
        start = query.starts[index % query.start_count]
        hop.place, hop.depth = place_of(search, (start.row + BORDER) & -8, (start.col + BORDER) // 8 * 2), 0
        tile = search.tiles + (<uint32_t>hop.place >> 3)
        tile.reached[start.pose] |= bit(8 * start.row + (start.col & 7))
        if index >= query.start_count and take_front(tile, &hop):
            (<Hop*>trail.slots)[search.tail] = hop
            search.tail += 1
    search.goals = Box(
        box.top + BORDER - REACH, (box.left + BORDER - REACH) // 4 * search.pitch,
        box.bottom + BORDER + WAVES, ((box.right + BORDER) // 4 + 2) * search.pitch,
    )
    search.nearest.most_moves, search.nearest.moves = query.limit.whole, NO_ROUTE
    while search.head < search.tail and (<Hop*>trail.slots)[search.head].depth <= search.nearest.most_moves:
        if status != OK:
            return status
        trail.used, search.made = HOP_SLOTS * search.tail, 0
        index = 4 * (search.tail - search.head + HOPS_PER_RUN)
        dropped = reserve(trail, HOP_SLOTS * index, HOP_SLOTS * search.head * (query.route == NULL), 0)
        if dropped < 0:
            return NO_MEMORY
        search.head, search.tail = search.head - dropped // HOP_SLOTS, search.tail - dropped // HOP_SLOTS
        if call.vector_bits == AVX512:
            run_with_avx512(search, space)
        else:
            run_with_avx2(search, space)
        call.work.hops += search.made
        call.work.flooded += 2 * WAVES * search.made
        status = spend(call, budget, 10 * space.mover.poses * search.made)
    return STOPPED if status == STOPPED else search.nearest.moves


cdef inline bint take_front(Tile* tile, Hop* hop) noexcept nogil:
    """Move a tile's front into a hop. Returns whether it has any states."""
    cdef Tile before = tile[0]
    hop.front[0], hop.front[1] = before.reached[0] & ~before.passed[0], before.reached[1] & ~before.passed[1]
    tile.passed[0], tile.passed[1] = before.reached[0] | before.passed[0], before.reached[1] | before.passed[1]
    return (hop.front[0] | hop.front[1]) != 0


cdef ForAvx512 run_with_avx512(Hopping* search, const Workspace* space) noexcept nogil:
    """The vectors are no wider, but one instruction combines three, or moves the rows."""
    run_any_kind(search, space)


cdef ForAvx2 run_with_avx2(Hopping* search, const Workspace* space) noexcept nogil:
    run_any_kind(search, space)


cdef inline void run_any_kind(Hopping* search, const Workspace* space) noexcept nogil:
    if space.mover.kind == POINT:
        run(search, space, POINT, 1)
    elif space.mover.kind == LOG:
        run(search, space, LOG, 2)
    else:
        run(search, space, ROBOT, 2)


cdef inline void run(Hopping* search, const Workspace* space, Kind kind, int poses) noexcept nogil:
    """Make some rounds, the first of any size."""
    cdef Hop* head = <Hop*>space.trail.slots + search.head
    cdef Hop* tail = <Hop*>space.trail.slots + search.tail
    cdef const Hop* stop = tail + HOPS_PER_RUN
    cdef const Hop* end
    cdef const Hop* hop
    cdef Hopping here = search[0]
    cdef Square waves[WAVES + 1][2]
    cdef Square passed[2]
    cdef Hop onward[4]
    cdef bint has_front[4]
    cdef Tile* corner
    cdef Py_ssize_t across = here.pitch // 4, goal_rows = here.goals.bottom - here.goals.top, quarter, pose
    while head < tail <= stop and head.depth <= search.nearest.most_moves:
        hop, end = head, tail
        while hop < end:
            make_waves(waves, &here, hop, kind)
            corner = here.tiles + (corner_of(&here, hop) >> 3)
            for pose in range(poses):
                passed[pose] = either(waves[WAVES - 2][pose], waves[WAVES - 1][pose])
            add_tiles(corner.passed, corner[across].passed, passed, passed + poses - 1)
            add_tiles(corner.reached, corner[across].reached, waves[WAVES], waves[WAVES] + poses - 1)
            if unlikely((<uint32_t>(hop.place - here.goals.left) <= <uint32_t>(here.goals.right - here.goals.left))
                        & (<uint32_t>((hop.place >> 32) - here.goals.top) <= <uint32_t>goal_rows)):
                look_for_goals(search, space, hop)
            hop += 1
        while head < end:
            corner = here.tiles + (corner_of(&here, head) >> 3)
            for quarter in range(4):
                onward[quarter].place = head.place + place_of(&here, 8 * (quarter & 1) - WAVES, (quarter & 2) - 1)
                onward[quarter].depth = head.depth + WAVES
                has_front[quarter] = take_front(corner + (quarter & 1) + (quarter >> 1) * across, onward + quarter)
            # Written last: a load waits for the address of every store before it, and these depend on loads.
            for quarter in range(4):
                tail[0] = onward[quarter]
                tail += has_front[quarter]
            head += 1
    search.head, search.tail = head - <Hop*>space.trail.slots, tail - <Hop*>space.trail.slots
    search.made = search.head - here.head


cdef inline void make_waves(Square (*waves)[2], const Hopping* search, const Hop* hop, Kind kind) noexcept nogil:
    """Each wave holds the states where a walk of so many moves from a hop's front ends. Any move can be undone."""
    cdef const uint8_t* corner = search.strips + corner_of(search, hop)
    cdef int poses = 1 if kind == POINT else 2, pose, wave
    cdef Square fits[3]
    cdef Square here, first, second, lowered, squares, lower, lower_gate
    for pose in range(2 * poses - 1):
        load_square(fits + pose, corner + pose * search.plane, corner + pose * search.plane + 2 * search.pitch)
    for pose in range(poses):
        put_in_middle(waves[0] + pose, hop.front + pose)
    lower_gate = moved_down(fits[2 * poses - 2])
    for wave in range(WAVES):
        first, second = waves[wave][0], waves[wave][poses - 1]
        if kind == ROBOT:  # On one side of a free square, it reaches all the others in one move.
            lowered = moved_down(second)
            squares = both(either(either(first, moved_up(first)), either(second, moved_left(second))), fits[2])
            # The same a row lower, worked out afresh so that it need not wait.
            lower = both(either(either(first, moved_down(first)), either(lowered, moved_left(lowered))), lower_gate)
            first = either(either(moved_left(first), moved_right(first)), either(squares, lower))
            second = either(either(moved_up(second), lowered), either(squares, moved_right(squares)))
        for pose in range(poses):
            here = second if pose else first
            if kind != ROBOT:
                here = either(either(moved_left(here), moved_right(here)), either(moved_up(here), moved_down(here)))
            if kind == LOG:
                here = either(here, both(first if pose else second, fits[2]))
            waves[wave + 1][pose] = both(here, fits[pose])


cdef ForAvx2 repeat_waves(Square (*waves)[2], const Hopping* search, const Hop* hop, Kind kind) noexcept nogil:
    make_waves(waves, search, hop, kind)


cdef inline State first_cell(const Hopping* search, const Hop* hop) noexcept nogil:
    """The top left cell of all that it can reach."""
    cdef int strip = <uint32_t>hop.place // <uint32_t>search.pitch
    return State((hop.place >> 32) - BORDER - WAVES, 4 * strip - BORDER - WAVES, 0)


cdef inline bint holds(const Square* wave, State corner, State state) noexcept nogil:
    cdef unsigned row = state.row - corner.row, col = state.col - corner.col
    return (row | col) < 16 and (wave == NULL or row_of(wave[state.pose], row) >> col & 1)


cdef void look_for_goals(Hopping* search, const Workspace* space, const Hop* hop) noexcept nogil:
    """Keep the nearest goal in a hop's waves, if it is the best so far."""
    cdef Square waves[WAVES + 1][2]
    cdef State corner = first_cell(search, hop), state
    cdef word_t goals
    cdef int pose, row, wave
    repeat_waves(waves, search, hop, space.mover.kind)
    for pose in range(space.mover.poses):
        for row in range(max(corner.row, 0), min(corner.row + 16, space.layout.height)):
            goals = marks_from(space, State(row, corner.col, pose)) & 0xFFFF
            while goals:
                state, goals = State(row, corner.col + lowest_bit(goals), pose), goals & (goals - 1)
                for wave in range(WAVES + 1):
                    if holds(waves[wave], corner, state):
                        keep_if_nearer(&search.nearest, state, hop.depth + wave)


cdef int64_t trace(const Hopping* search, const Workspace* space, Route* route, Call* call) noexcept nogil:
    """In each round, find a hop that reached the state, make it again, and walk back through its waves."""
    cdef const StepTable* back = &space.mover.backward
    cdef const Hop* hop = <Hop*>space.trail.slots + search.head
    cdef Square waves[WAVES + 1][2]
    cdef State state = search.nearest.goal, corner, before
    cdef const Step* step
    cdef int choice = 0, depth = search.nearest.moves
    if begin_route(route, depth) < 0:
        return NO_MEMORY
    while depth:
        hop -= 1
        corner = first_cell(search, hop)
        if must_stop(call, 8):
            return STOPPED
        if hop.depth >= depth or not holds(NULL, corner, state):
            continue
        repeat_waves(waves, search, hop, space.mover.kind)
        while depth > hop.depth and holds(waves[depth - hop.depth], corner, state):
            # The step taken last is tried first, as routes run straight more often than not.
            step = back.steps + back.most * state.pose + choice
            before = State(state.row + step.rows, state.col + step.cols, step.to_pose)
            if holds(waves[depth - hop.depth - 1], corner, before) and is_clear(space, step, state):
                depth, state = depth - 1, before
                route.steps[depth] = back.forward_index[step - back.steps]
            else:
                choice = choice + 1 if choice + 1 < back.most else 0
    route.start = state
    return route.length
