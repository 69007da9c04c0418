"""The shark: checks its boards, picks the search for them, and finds the jumps behind a score."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ...base.bits cimport bit
from ...simd.bytes cimport BYTES_NEED_AVX2
from ...base.call cimport DECLINED, EMULATED, NO_MEMORY
from .one_vector cimport pond_search
from .lanes cimport school_search
from .position cimport NOBODY, POND_FISH, Chart, Sea, Swim, chart_for, eat
from .scalar cimport ABREAST, move_fish_of, sea_search
from ...simd.vectors cimport AVX2
from ...base.workspace cimport begin_path

cdef enum:
    # A school needs one or the other, or most of its lanes stay empty.
    MANY_BOARDS = 8
    MANY_CELLS = 24


cdef int search(const Chart* chart, const Sea* seas, int count, int32_t* best, Job* job) noexcept nogil:
    """The best score from each sea, whose shark has yet to eat the fish in its cell. Returns a status."""
    cdef bint vectors = job.vector_path >= AVX2 if BYTES_NEED_AVX2 else job.strategy == EMULATED
    cdef int index, status = 0
    for index in range(count):
        best[seas[index].board] = seas[index].score + seas[index].fish_at[seas[index].shark]
    if vectors and (count >= MANY_BOARDS or chart.cells >= MANY_CELLS) and min(chart.height, chart.width) > 1:
        status = school_search(chart, seas, count, best, job)
    elif vectors and chart.cells <= POND_FISH:
        for index in range(count):
            pond_search(chart, seas + index, best + seas[index].board, job)
    else:
        while count > 0 and status == 0:
            status = sea_search(chart, seas, min(count, ABREAST), best, job)
            seas, count = seas + ABREAST, count - ABREAST
    return status


cdef bint stock(Sea* sea, const Shoal* shoal, int board) noexcept nogil:
    """Returns False unless every number is there once and every direction is from 1 to 8."""
    cdef unsigned cells = shoal.height * shoal.width, cell, fish, heading
    cdef uint64_t alive = 0
    memset(sea, 0, sizeof(Sea))
    for cell in range(cells):
        fish, heading = shoal.values[2 * cell], shoal.values[2 * cell + 1] - 1
        if fish > MAX_FISH or heading > 7:
            return False
        sea.fish_at[cell], sea.fish[fish] = fish, Swim(cell, heading)
        alive |= bit(fish)
    sea.alive, sea.board = alive, board
    return alive == bit(cells + 1) - 2


cdef int hunt(const Shoal* shoals, int count, int32_t* scores, Job* job) noexcept nogil:
    """Score up to HUNTED_AT_ONCE boards of one size, with DECLINED for an illegal one."""
    cdef Sea seas[HUNTED_AT_ONCE]
    cdef int legal = 0, board
    for board in range(count):
        scores[board] = DECLINED
        legal += stock(seas + legal, shoals + board, board)
    return search(chart_for(shoals.height, shoals.width), seas, legal, scores, job)


cdef int trace_hunt(const Shoal* shoal, int32_t best, Path* path, Job* job) noexcept nogil:
    """At each turn, take the shortest jump that still leads to the best score. A step is its distance less one."""
    cdef const Chart* chart = chart_for(shoal.height, shoal.width)
    cdef const uint8_t* ray
    cdef Sea sea
    cdef int32_t score
    cdef int jump, status
    if begin_path(path, MAX_FISH) < 0:
        return NO_MEMORY
    path.length = 0
    stock(&sea, shoal, 0)
    eat(&sea, 0)
    while sea.score < best:
        move_fish_of(chart, &sea)
        ray = chart.rays[sea.shark][sea.heading]
        jump = score = -1
        while score != best:
            jump += 1
            sea.shark = ray[jump]
            status = 0 if sea.fish_at[sea.shark] == NOBODY else search(chart, &sea, 1, &score, job)
            if status < 0:
                return status
        eat(&sea, sea.shark)
        path.steps[path.length] = jump
        path.length += 1
    return 0
