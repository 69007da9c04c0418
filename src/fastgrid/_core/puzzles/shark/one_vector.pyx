"""The shark in a sea of up to 16 cells, where one vector holds the cells of all the fish.

A fish's move then never goes through memory, so the next fish has less to wait for. The search is too short to poll.
"""

from libc.stdint cimport uint8_t, uint32_t

from ...base.bits cimport bit, lowest_bit, test_bit, word_t
from ...simd.bytes cimport Bytes, choose, equal, look_up, repeat, store, table, top_bits
from .position cimport MAX_SEA_SIDE, NO_HEADING, NOWHERE, POND_FISH, Current, can_go_on
from ...simd.vectors cimport ForAvx2

# The shark has eaten, and the fish are to move. The arrays go by a fish's number less one.
cdef struct Pond:
    uint8_t cells[2 * POND_FISH]
    uint8_t headings[2 * POND_FISH]
    int shark, heading, score

cdef uint8_t[POND_FISH] EVERY_FISH = list(range(POND_FISH))


cdef void pond_search(const Chart* chart, const Sea* sea, int32_t* best, Job* job) noexcept nogil:
    cdef Pond stack[POND_FISH * MAX_SEA_SIDE]
    cdef int meal = sea.fish_at[sea.shark], fish
    cdef word_t alive = sea.alive & ~bit(meal)
    for fish in range(POND_FISH):
        stack[0].cells[fish] = sea.fish[fish + 1].cell if test_bit(&alive, fish + 1) else NOWHERE
        stack[0].headings[fish] = sea.fish[fish + 1].heading if test_bit(&alive, fish + 1) else NO_HEADING
    stack[0].shark, stack[0].heading, stack[0].score = sea.shark, sea.fish[meal].heading, sea.score + meal
    if can_go_on(chart, sea.shark, stack[0].heading):
        explore(chart, stack, best, job)


cdef ForAvx2 explore(const Chart* chart, Pond* stack, int32_t* best, Job* job) noexcept nogil:
    cdef Pond* top = stack + 1
    cdef uint8_t moved_headings[2 * POND_FISH]
    cdef Bytes cells, headings, eaten
    cdef const uint8_t* ray
    cdef uint32_t found
    cdef int jump, fish, score, cell, heading, most = best[0]
    while top > stack:
        top -= 1
        move_fish(chart, top, &cells, &headings)
        store(moved_headings, headings)
        ray = chart.rays[top.shark][top.heading]
        score = top.score
        for jump in range(chart.longest_jump):
            # The pond is written either way, and kept only if there is a meal and more can follow.
            cell = ray[jump]
            eaten = equal(cells, repeat(cell))
            found = top_bits(eaten) & -<uint32_t>(cell != NOWHERE)
            fish = lowest_bit(found | bit(POND_FISH))
            heading = moved_headings[fish] & 7
            store(top.cells, choose(eaten, repeat(NOWHERE), cells))
            store(top.headings, choose(eaten, repeat(NO_HEADING), headings))
            top.shark, top.heading, top.score = cell, heading, score + fish + 1
            most = max(most, (score + fish + 1) * (found != 0))
            top += (found != 0) & can_go_on(chart, cell, heading)
        job.states += 1
    best[0] = most


cdef inline ForAvx2 move_fish(const Chart* chart, const Pond* pond, Bytes* cells, Bytes* headings) noexcept nogil:
    """No move turns another fish, so each one's current is known from the start."""
    cdef const Current* currents = chart.currents + pond.shark * (NO_HEADING + 1)
    cdef const Current* current
    cdef Bytes origin, target, mover
    cdef int fish
    cells[0], headings[0] = table(pond.cells), repeat(0)
    for fish in range(POND_FISH):
        current, mover = currents + pond.headings[fish], equal(table(EVERY_FISH), repeat(fish))
        origin = look_up(cells[0], repeat(fish))
        target = look_up(table(current.cells), origin)
        cells[0] = choose(equal(cells[0], target), origin, choose(mover, target, cells[0]))
        headings[0] = choose(mover, look_up(table(current.headings), origin), headings[0])
