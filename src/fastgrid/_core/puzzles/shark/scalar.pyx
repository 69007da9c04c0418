"""The shark on any processor: a depth-first search over copied seas, with each fish's move read from a table."""

from libc.stdint cimport uint8_t, uint64_t

from ...base.bits cimport lowest_bit
from ...base.call cimport STOPPED, must_stop
from .position cimport MAX_FISH, MAX_SEA_SIDE, NOBODY, NOWHERE, SWIMS_PER_SHARK, Swim, can_go_on, eat

cdef enum:
    MAX_BRANCHES = MAX_FISH * (MAX_SEA_SIDE - 1) * ABREAST

cdef struct Branch:
    const Sea* before
    int cell  # Where the shark eats next.


cdef void move_fish_of(const Chart* chart, Sea* sea) noexcept nogil:
    move_abreast(chart, sea, 1)


cdef inline void move_abreast(const Chart* chart, Sea* seas, int count) noexcept nogil:
    """Move the fish of several seas in step, so that the CPU works on one while another waits for memory."""
    cdef const Swim* swims[ABREAST]
    cdef Swim moves[ABREAST]
    cdef size_t cells[ABREAST]
    cdef uint64_t alive = 0
    cdef size_t fish, other
    cdef int index
    for index in range(count):
        swims[index] = chart.swims + seas[index].shark * SWIMS_PER_SHARK
        alive |= seas[index].alive
    while alive:
        fish = lowest_bit(alive)
        alive &= alive - 1
        for index in range(count):
            cells[index] = seas[index].fish[fish].cell
            moves[index] = swims[index][8 * cells[index] + seas[index].fish[fish].heading]
        # Kept apart, as a load waits for the address of every store before it, and these depend on loads.
        for index in range(count):
            other = seas[index].fish_at[moves[index].cell]
            seas[index].fish_at[cells[index]] = other
            seas[index].fish_at[moves[index].cell] = fish
            seas[index].fish[other].cell = cells[index]
            seas[index].fish[fish] = moves[index]


cdef inline void move_fish(const Chart* chart, Sea* seas, int count) noexcept nogil:
    # Constant counts unroll the loops. The seas past `count` hold an earlier round, and moving them is harmless.
    if count == 1:
        move_abreast(chart, seas, 1)
    elif count == 2:
        move_abreast(chart, seas, 2)
    elif count == 3:
        move_abreast(chart, seas, 3)
    elif count == 4:
        move_abreast(chart, seas, 4)
    else:
        move_abreast(chart, seas, ABREAST)


cdef int sea_search(const Chart* chart, const Sea* starts, int count, int32_t* best, Job* job) noexcept nogil:
    """Takes up to ABREAST seas."""
    # The stack is ordered by turn, so a turn's seas are overwritten only once the branches off them are all taken.
    cdef Sea turns[MAX_FISH + 1][ABREAST]
    cdef Sea seas[ABREAST]
    cdef Branch branches[MAX_BRANCHES]
    cdef Branch* top = branches
    cdef Sea* sea
    cdef const uint8_t* ray
    cdef int index, jump, meal, ready = 0
    for index in range(count):
        top = branch(chart, top, starts + index, starts[index].shark)
    while top > branches:
        count = min(top - branches, ABREAST)
        top -= count
        for index in range(count):
            seas[index] = top[index].before[0]
            eat(seas + index, top[index].cell)
        if count > 4:
            for index in range(max(count, ready), ABREAST):
                seas[index] = seas[0]
            ready = ABREAST
        move_fish(chart, seas, count)
        for index in range(count):
            sea = &turns[seas[index].turn][index]
            sea[0] = seas[index]
            sea.fish_at[NOWHERE] = meal = NOBODY
            ray = chart.rays[sea.shark][sea.heading]
            for jump in range(chart.longest_jump):
                meal = max(meal, sea.fish_at[ray[jump]])
                top = branch(chart, top, sea, ray[jump])
            best[sea.board] = max(best[sea.board], sea.score + meal)
        job.states += count
        if must_stop(job, count * chart.cells):
            return STOPPED
    return 0


cdef inline Branch* branch(const Chart* chart, Branch* top, const Sea* sea, size_t cell) noexcept nogil:
    """Stack a meal, unless there is none, or no other can follow it."""
    cdef size_t fish = sea.fish_at[cell]
    top[0] = Branch(sea, cell)
    return top + ((fish != NOBODY) & can_go_on(chart, cell, sea.fish[fish].heading))
