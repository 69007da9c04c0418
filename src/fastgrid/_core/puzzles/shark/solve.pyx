"""Picks the search for the shark's boards, and finds the jumps behind a score."""

from libc.stdint cimport uint8_t

from ...base.call cimport DECLINED, NO_MEMORY, OK
from ...base.route cimport begin_route
from ...base.thresholds cimport CELLS_FOR_WIDEST_LANES, MANY_BOARDS, MANY_CELLS
from .board cimport MAX_FISH, MAX_SHARK_SIDE, is_legal
from .games cimport RECORDED_JUMPS, Game, jump_in, score_of
from .lanes cimport lanes_search
from .position cimport NOBODY, Position, eat, set_up
from .scalar cimport ABREAST, move_abreast, scalar_search
from .tables cimport SWIMS_PER_SHARK, SharkTables, Swim, fill_tables

cdef enum:
    SUM_OF_SIDES = MAX_SHARK_SIDE * (MAX_SHARK_SIDE + 1) // 2
    CELLS_OF_ALL_SHAPES = SUM_OF_SIDES * SUM_OF_SIDES

cdef Swim SWIMS[CELLS_OF_ALL_SHAPES * SWIMS_PER_SHARK]
cdef SharkTables TABLES[MAX_SHARK_SIDE][MAX_SHARK_SIDE]


cdef void fill_all_tables() noexcept:
    cdef Swim* swims = SWIMS
    cdef int height, width
    for height in range(1, MAX_SHARK_SIDE + 1):
        for width in range(1, MAX_SHARK_SIDE + 1):
            fill_tables(&TABLES[height - 1][width - 1], swims, height, width)
            swims += height * width * SWIMS_PER_SHARK


fill_all_tables()


cdef inline const SharkTables* tables_for(const SharkBoard* board) noexcept nogil:
    return &TABLES[board.height - 1][board.width - 1]


cdef inline bint suits_lanes(const SharkTables* tables, int count, const Call* call) noexcept nogil:
    if call.vector_bits == 0 or min(tables.height, tables.width) == 1:
        return False
    return count >= MANY_BOARDS or tables.cells >= MANY_CELLS


cdef inline int width_of_lanes(const SharkTables* tables, int count, const Call* call) noexcept nogil:
    if count < MANY_BOARDS and tables.cells < CELLS_FOR_WIDEST_LANES:
        return min(call.vector_bits, 256)
    return call.vector_bits


cdef Status score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil:
    """Score up to BOARDS_AT_ONCE boards of one size, with DECLINED for an illegal one."""
    cdef Position positions[BOARDS_AT_ONCE]
    cdef Game unused = 0
    cdef int legal = 0
    cdef int board
    for board in range(count):
        if is_legal(&boards[board]):
            set_up(&positions[legal], &boards[board], board)
            legal += 1
        else:
            scores[board] = DECLINED
    return search(tables_for(boards), positions, legal, scores, &unused, call)


cdef Status score_board(const SharkBoard* given, int32_t* score, Route* route, Call* call) noexcept nogil:
    """Find the best score of a legal board. A step of the route is a jump's distance less one."""
    cdef const SharkTables* tables = tables_for(given)
    cdef Position position
    cdef Game game = 0
    set_up(&position, given, 0)
    cdef Status status = search(tables, &position, 1, score, &game, call)
    if status != OK or route == NULL:
        return status

    if begin_route(route, MAX_FISH) != OK:
        return NO_MEMORY
    route.length = 0
    if suits_lanes(tables, 1, call) or jump_in(game, RECORDED_JUMPS) != 0:
        return find_jumps_again(tables, &position, score[0], route, call)
    while jump_in(game, route.length + 1) != 0:
        add_jump(route, jump_in(game, route.length + 1))
    return OK


cdef inline void add_jump(Route* route, int distance) noexcept nogil:
    route.steps[route.length] = distance - 1
    route.length += 1


cdef Status search(const SharkTables* tables, const Position* positions, int count, int32_t* best, Game* best_game,
                   Call* call) noexcept nogil:
    """Find the best score from each position, whose shark has yet to eat the fish in its cell.

    The scalar search also raises `best_game` to the best game of all, while the lanes record no jumps.
    """
    cdef const Position* position
    cdef int index
    for index in range(count):
        position = &positions[index]
        best[position.board] = score_of(position.game) + position.fish_at[position.shark]
    if suits_lanes(tables, count, call):
        return lanes_search(tables, positions, count, best, width_of_lanes(tables, count, call), call)
    cdef Status status = OK
    cdef int first = 0
    while first < count and status == OK:
        status = scalar_search(tables, positions + first, min(count - first, ABREAST), best, best_game, call)
        first += ABREAST
    return status


cdef Status find_jumps_again(const SharkTables* tables, Position* position, int32_t best, Route* route,
                             Call* call) noexcept nogil:
    """Play a game, and at each turn search for the shortest jump that still leads to the best score."""
    cdef const uint8_t* ray
    cdef int32_t score
    cdef Game unused = 0
    cdef Status status
    cdef int jump
    eat(position, 0, position.fish_at[0])
    while score_of(position.game) < best:
        move_abreast(tables, position, 1)
        ray = tables.rays[position.shark][position.heading]
        for jump in range(tables.longest_jump):
            position.shark = ray[jump]
            if position.fish_at[position.shark] == NOBODY:
                continue
            status = search(tables, position, 1, &score, &unused, call)
            if status != OK:
                return status
            if score == best:
                add_jump(route, jump + 1)
                break
        eat(position, position.shark, position.fish_at[position.shark])
    return OK
