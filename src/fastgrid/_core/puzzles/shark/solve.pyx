"""The shark: checks its boards, picks the search for them, and finds the jumps behind a score."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ...base.bits cimport bit
from ...simd.bytes cimport BYTES_NEED_AVX2
from ...base.call cimport DECLINED, EMULATED, NO_MEMORY
from .one_vector cimport one_vector_search
from .lanes cimport lanes_search
from .position cimport NOBODY, VECTOR_FISH, SharkTables, Position, Swim, tables_for, eat
from .scalar cimport ABREAST, move_fish_of, scalar_search
from ...simd.vectors cimport AVX2
from ...base.workspace cimport begin_path

cdef enum:
    # A group needs one or the other, or most of its lanes stay empty.
    MANY_BOARDS = 8
    MANY_CELLS = 24


cdef int search(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                Call* call) noexcept nogil:
    """The best score from each position, whose shark has yet to eat the fish in its cell. Returns a status."""
    cdef bint vectors = call.vector_path >= AVX2 if BYTES_NEED_AVX2 else call.strategy == EMULATED
    cdef int index, status = 0
    for index in range(count):
        best[positions[index].board] = positions[index].score + positions[index].fish_at[positions[index].shark]
    if vectors and (count >= MANY_BOARDS or tables.cells >= MANY_CELLS) and min(tables.height, tables.width) > 1:
        status = lanes_search(tables, positions, count, best, call)
    elif vectors and tables.cells <= VECTOR_FISH:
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
    memset(position, 0, sizeof(Position))
    for cell in range(cells):
        fish, heading = given.values[2 * cell], given.values[2 * cell + 1] - 1
        if fish > MAX_FISH or heading > 7:
            return False
        position.fish_at[cell], position.fish[fish] = fish, Swim(cell, heading)
        alive |= bit(fish)
    position.alive, position.board = alive, board
    return alive == bit(cells + 1) - 2


cdef int score_boards(const SharkBoard* boards, int count, int32_t* scores, Call* call) noexcept nogil:
    """Score up to BOARDS_AT_ONCE boards of one size, with DECLINED for an illegal one."""
    cdef Position positions[BOARDS_AT_ONCE]
    cdef int legal = 0, board
    for board in range(count):
        scores[board] = DECLINED
        legal += set_up(positions + legal, boards + board, board)
    return search(tables_for(boards.height, boards.width), positions, legal, scores, call)


cdef int trace_jumps(const SharkBoard* given, int32_t best, Path* path, Call* call) noexcept nogil:
    """At each turn, take the shortest jump that still leads to the best score. A step is its distance less one."""
    cdef const SharkTables* tables = tables_for(given.height, given.width)
    cdef const uint8_t* ray
    cdef Position position
    cdef int32_t score
    cdef int jump, status
    if begin_path(path, MAX_FISH) < 0:
        return NO_MEMORY
    path.length = 0
    set_up(&position, given, 0)
    eat(&position, 0)
    while position.score < best:
        move_fish_of(tables, &position)
        ray = tables.rays[position.shark][position.heading]
        jump = score = -1
        while score != best:
            jump += 1
            position.shark = ray[jump]
            status = 0 if position.fish_at[position.shark] == NOBODY else search(tables, &position, 1, &score, call)
            if status < 0:
                return status
        eat(&position, position.shark)
        path.steps[path.length] = jump
        path.length += 1
    return 0
