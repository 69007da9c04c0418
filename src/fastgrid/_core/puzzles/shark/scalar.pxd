# The shark's scalar search. It is a depth-first search over copied positions, and reads each move from a table.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from ...base.bits cimport bit, lowest_bit
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from ...base.thresholds cimport ABREAST, MOST_UNPADDED
from .board cimport MAX_FISH, MAX_SHARK_SIDE
from .games cimport Game, score_of, with_jump, with_meal
from .position cimport NOBODY, Position, eat
from .tables cimport HEADINGS, NOWHERE, SWIMS_PER_SHARK, SharkTables, Swim, can_go_on

cdef enum:
    MOST_BRANCHES = MAX_FISH * (MAX_SHARK_SIDE - 1) * ABREAST

# A branch is a meal that is yet to be searched.
cdef struct Branch:
    const Position* before
    uint8_t cell, distance


cdef inline Status scalar_search(const SharkTables* tables, const Position* starts, int count, int32_t* best,
                                 Game* best_game, Call* call) noexcept nogil:
    """Raise each board's entry in `best` to its highest score, and `best_game` to the best game on any board.

    It takes up to ABREAST positions, which must all have had as many meals.
    """
    # The branches are stacked in order of their meals, so a position is overwritten only once none leads from it.
    cdef Position kept[MAX_FISH + 1][ABREAST]
    cdef Branch branches[MOST_BRANCHES]
    cdef Position positions[ABREAST]
    cdef Branch* top = branches
    cdef Position* position
    cdef bint is_padded = False
    cdef Game game
    cdef int index
    for index in range(count):
        top[0] = Branch(&starts[index], starts[index].shark, 0)
        top += leads_on(tables, &starts[index], starts[index].shark)
    while top > &branches[0]:
        count = min(top - &branches[0], ABREAST)
        top -= count
        for index in range(count):
            position = &positions[index]
            position[0] = top[index].before[0]
            position.game = with_jump(position.game, position.meals, top[index].distance)
            eat(position, top[index].cell)
        if count > MOST_UNPADDED and not is_padded:
            for index in range(count, ABREAST):
                positions[index] = positions[0]
            is_padded = True
        move_fish(tables, positions, count)
        for index in range(count):
            position = &positions[index]
            position.fish_at[NOWHERE] = NOBODY  # The eaten fish have moved there.
            top = add_branches(tables, top, position, &kept[position.meals][index], &game)
            best[position.board] = max(best[position.board], score_of(game))
            best_game[0] = max(best_game[0], game)
        for index in range(count):
            kept[positions[index].meals][index] = positions[index]
        if must_stop(call, count * tables.cells):
            return STOPPED
    return OK


cdef inline bint leads_on(const SharkTables* tables, const Position* position, size_t cell) noexcept nogil:
    """Return whether a cell has a meal, and another could follow that."""
    cdef size_t fish = position.fish_at[cell]
    return (fish != NOBODY) & can_go_on(tables, cell, position.fish[fish].heading)


cdef inline Branch* add_branches(const SharkTables* tables, Branch* top, const Position* position,
                                 const Position* kept_copy, Game* game) noexcept nogil:
    """Stack the branches off a position, and return the new top. `game` takes its game with the largest next meal."""
    cdef const uint8_t* ray = tables.rays[position.shark][position.heading]
    cdef int largest = NOBODY
    cdef int distance = 0
    cdef int jump, meal
    for jump in range(tables.longest_jump):
        # None of these tests could be predicted, so they are all arithmetic.
        meal = position.fish_at[ray[jump]]
        distance = max(distance, (jump + 1) & -(meal > largest))
        largest = max(largest, meal)
        top[0] = Branch(kept_copy, ray[jump], jump + 1)
        top += leads_on(tables, position, ray[jump])
    game[0] = with_meal(with_jump(position.game, position.meals, distance), largest)
    return top


cdef inline void move_fish(const SharkTables* tables, Position* positions, int count) noexcept nogil:
    # Constant counts unroll the loops. The positions past `count` hold an earlier round, and moving them is harmless.
    if count == 1:
        move_abreast(tables, positions, 1)
    elif count == 2:
        move_abreast(tables, positions, 2)
    elif count == 3:
        move_abreast(tables, positions, 3)
    elif count == 4:
        move_abreast(tables, positions, 4)
    else:
        move_abreast(tables, positions, ABREAST)


cdef inline void move_abreast(const SharkTables* tables, Position* positions, int count) noexcept nogil:
    """Move the fish of several positions in step, so that the CPU works on one while another waits for memory."""
    cdef const Swim* swims[ABREAST]
    cdef Swim moves[ABREAST]
    cdef size_t origins[ABREAST]
    cdef size_t next_origins[ABREAST]
    cdef uint64_t alive = 0
    cdef size_t fish, next_fish, other, target
    cdef int index
    for index in range(count):
        swims[index] = tables.swims + positions[index].shark * SWIMS_PER_SHARK
        alive |= positions[index].alive
    next_fish = lowest_bit(alive | bit(MAX_FISH))
    for index in range(count):
        origins[index] = positions[index].fish[next_fish].cell
    while alive:
        fish = next_fish
        alive &= alive - 1
        next_fish = lowest_bit(alive | bit(MAX_FISH))  # After the last fish it goes unused.
        # A load waits for the address of every store before it, and those below depend on loads. So all the loads come
        # first, and the next fish's cell is among them.
        for index in range(count):
            moves[index] = swims[index][HEADINGS * origins[index] + positions[index].fish[fish].heading]
            next_origins[index] = positions[index].fish[next_fish].cell
        for index in range(count):
            target = moves[index].cell
            other = positions[index].fish_at[target]
            positions[index].fish_at[origins[index]] = other
            positions[index].fish_at[target] = fish
            positions[index].fish[other].cell = origins[index]
            positions[index].fish[fish] = moves[index]
            if next_origins[index] != target:  # Otherwise the next fish was the other, and has come to this origin.
                origins[index] = next_origins[index]
