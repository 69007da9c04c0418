"""The shark: checks its boards, picks the search for them, and finds the jumps behind a score."""

from libc.stdint cimport uint64_t

from ...base.bits cimport bit
from ...base.call cimport DECLINED, NO_MEMORY
from ...base.cpu cimport AVX2
from ...base.route cimport begin_route
from ...simd.bytes cimport BYTES_NEED_AVX2
from .position cimport NOBODY, VECTOR_FISH, Position, SharkTables, Swim, eat

include "position.pxi"
include "scalar.pxi"
include "lanes.pxi"
include "one_vector.pxi"
include "reading.pxi"

cdef enum:
    # The search in lanes needs one or the other, or most of its lanes stay empty.
    MANY_BOARDS = 8
    MANY_CELLS = 24

cdef enum Method:
    IN_LANES
    ONE_VECTOR
    SCALAR

cdef Position EMPTY


cdef inline Method pick_search(const SharkTables* tables, int count, const Call* call) noexcept nogil:
    cdef bint vectors = call.vector_bits >= AVX2 if BYTES_NEED_AVX2 else call.skips_shortcuts
    if vectors and (count >= MANY_BOARDS or tables.cells >= MANY_CELLS) and min(tables.height, tables.width) > 1:
        return IN_LANES
    return ONE_VECTOR if vectors and tables.cells <= VECTOR_FISH else SCALAR


cdef int search(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                Call* call) noexcept nogil:
    """The best score from each position, whose shark has yet to eat the fish in its cell. Returns a status."""
    cdef Method method = pick_search(tables, count, call)
    cdef int index, status = 0
    for index in range(count):
        best[positions[index].board] = positions[index].score + positions[index].fish_at[positions[index].shark]
    if method == IN_LANES:
        status = lanes_search(tables, positions, count, best, call)
    elif method == ONE_VECTOR:
        for index in range(count):
            one_vector_search(tables, positions + index, best + positions[index].board, call)
    else:
        while count > 0 and status == 0:
            status = scalar_search(tables, positions, min(count, ABREAST), best, call)
            positions, count = positions + ABREAST, count - ABREAST
    return status


cdef bint set_up(Position* position, const SharkBoard* given, int board) noexcept nogil:
    """Returns False unless every number is there once and every direction is from 1 to 8."""
    cdef unsigned cells = given.height * given.width, cell, fish, heading
    cdef uint64_t alive = 0
    position[0] = EMPTY
    for cell in range(cells):
        fish, heading = given.values[2 * cell], given.values[2 * cell + 1] - 1
        if fish > MAX_FISH or heading > 7:
            return False
        position.fish_at[cell], position.fish[fish] = fish, Swim(cell, heading)
        alive |= bit(fish)
    position.alive, position.board = alive, board
    return alive == bit(cells + 1) - 2


cdef bint is_legal(const SharkBoard* given) noexcept nogil:
    cdef Position position
    return set_up(&position, given, 0)


cdef int score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil:
    """Score up to BOARDS_AT_ONCE boards of one size, with DECLINED for an illegal one."""
    cdef Position positions[BOARDS_AT_ONCE]
    cdef int legal = 0, board
    for board in range(count):
        scores[board] = DECLINED
        legal += set_up(positions + legal, boards + board, board)
    return search(tables_for(boards.height, boards.width), positions, legal, scores, call)


cdef int64_t score_board(const SharkBoard* given, Route* route, Call* call) noexcept nogil:
    """The score or a status. A step of the route is a jump's distance less one."""
    cdef const SharkTables* tables = tables_for(given.height, given.width)
    cdef Position position
    cdef int32_t score
    cdef int status
    if not set_up(&position, given, 0):
        return DECLINED
    if route != NULL:
        if begin_route(route, MAX_FISH) < 0:
            return NO_MEMORY
        route.length = 0
        if pick_search(tables, 1, call) == ONE_VECTOR:
            unpack_jumps(one_vector_search(tables, &position, &score, call), route)
            return score
    status = search(tables, &position, 1, &score, call)
    if status == 0 and route != NULL:
        status = trace_jumps(tables, &position, score, route, call)
    return score if status == 0 else status


cdef inline void unpack_jumps(uint64_t jumps, Route* route) noexcept nogil:
    cdef int64_t index
    while jumps >> (JUMP_BITS * route.length):
        route.length += 1
    for index in range(route.length):
        route.steps[route.length - 1 - index] = (jumps >> (JUMP_BITS * index)) % bit(JUMP_BITS) - 1


cdef int trace_jumps(const SharkTables* tables, Position* position, int32_t best, Route* route,
                     Call* call) noexcept nogil:
    """At each turn, take the shortest jump that still leads to the best score."""
    cdef const uint8_t* ray
    cdef int32_t score
    cdef int jump, status
    eat(position, 0)
    while position.score < best:
        move_fish_of(tables, position)
        ray = tables.rays[position.shark][position.heading]
        jump = score = -1
        while score != best:
            jump += 1
            position.shark = ray[jump]
            status = 0 if position.fish_at[position.shark] == NOBODY else search(tables, position, 1, &score, call)
            if status < 0:
                return status
        eat(position, position.shark)
        route.steps[route.length] = jump
        route.length += 1
    return 0
