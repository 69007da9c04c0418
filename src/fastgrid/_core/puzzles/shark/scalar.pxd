# The shark's scalar search. It is a depth-first search over copied positions, and reads each move from a table.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from ...base.bits cimport bit, lowest_bit, replaced
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from .board cimport MAX_FISH, MAX_SHARK_SIDE
from .games cimport Game, score_of, with_jump, with_meal
from .position cimport NOBODY, Position, eat
from .tables cimport NOWHERE, RAY_SIZE, SWIMS_PER_HEADING, SWIMS_PER_SHARK, SharkTables, Swim, can_go_on

cdef enum:
    ABREAST = 4  # Up to so many positions take a turn in step. More would not fit in the registers.
    MOST_BRANCHES = MAX_FISH * (MAX_SHARK_SIDE - 1) * ABREAST

# A branch is a meal that is yet to be searched.
cdef struct Branch:
    const Position* before
    uint8_t cell, fish, distance

# A swimmer is a fish whose move is next.
cdef struct Swimmer:
    const Swim* swims  # These are for its heading, and go by cell.
    size_t cell

# The branches are stacked in order of their meals, so a position is overwritten only once none leads from it.
cdef struct Tree:
    Position kept[MAX_FISH + 1][ABREAST]  # They go by their count of meals.
    Branch branches[MOST_BRANCHES]


cdef inline Status scalar_search(const SharkTables* tables, const Position* starts, int count, int32_t* best,
                                 Game* best_game, Call* call) noexcept nogil:
    """Raise each board's score in `best` to its highest, and `best_game` to the best game on any board.

    It takes up to ABREAST positions, which must all have had as many meals.
    """
    cdef Tree tree
    cdef Branch* top = tree.branches
    cdef int index, cell
    for index in range(count):
        cell = starts[index].shark
        top[0] = Branch(&starts[index], cell, starts[index].fish_at[cell], 0)
        top += leads_on(tables, &starts[index], cell)
    while top > &tree.branches[0]:
        count = min(top - &tree.branches[0], ABREAST)
        # A constant count unrolls the loops, and leaves only this choice to be mispredicted.
        if count == 1:
            top = take_turns(tables, &tree, top, 1, best, best_game)
        elif count == 2:
            top = take_turns(tables, &tree, top, 2, best, best_game)
        elif count == 3:
            top = take_turns(tables, &tree, top, 3, best, best_game)
        else:
            top = take_turns(tables, &tree, top, ABREAST, best, best_game)
        if must_stop(call, count * tables.cells):
            return STOPPED
    return OK


cdef inline Branch* take_turns(const SharkTables* tables, Tree* tree, Branch* top, int count, int32_t* best,
                               Game* best_game) noexcept nogil:
    """Replace the last `count` branches by those that follow from them, and return the new top of the stack."""
    cdef Position positions[ABREAST]
    cdef Position* position
    cdef Game game
    cdef int index
    top -= count
    for index in range(count):
        position = &positions[index]
        position[0] = top[index].before[0]
        position.game = with_jump(position.game, position.meals, top[index].distance)
        eat(position, top[index].cell, top[index].fish)
    move_abreast(tables, positions, count)
    for index in range(count):
        position = &positions[index]
        position.fish_at[NOWHERE] = NOBODY  # The eaten fish have moved there.
        top = add_branches(tables, top, position, &tree.kept[position.meals][index], &game)
        best[position.board] = max(best[position.board], score_of(game))
        best_game[0] = max(best_game[0], game)
    for index in range(count):
        tree.kept[positions[index].meals][index] = positions[index]
    return top


cdef inline bint leads_on(const SharkTables* tables, const Position* position, size_t cell) noexcept nogil:
    """Return whether a cell has a meal, and another could follow that."""
    cdef size_t fish = position.fish_at[cell]
    return (fish != NOBODY) & can_go_on(tables, cell, position.fish[fish].heading)


cdef inline Branch* add_branches(const SharkTables* tables, Branch* top, const Position* position,
                                 const Position* kept_copy, Game* game) noexcept nogil:
    """Stack the branches off a position, and return the new top. `game` takes its game with the largest next meal."""
    cdef const uint8_t* ray = tables.rays[position.shark][position.heading]
    cdef size_t largest = 0  # A meal is ranked by its fish and then its distance, so that one maximum keeps both.
    cdef size_t jump, cell, fish
    for jump in range(<size_t>tables.longest_jump):
        # None of these tests could be predicted, so they are all arithmetic.
        cell = ray[jump]
        fish = position.fish_at[cell]
        largest = max(largest, RAY_SIZE * fish + jump + 1)
        top.before = kept_copy
        top.cell = cell
        top.fish = fish
        top.distance = jump + 1
        top += leads_on(tables, position, cell)
    fish = largest // RAY_SIZE
    cdef size_t distance = (fish != NOBODY) * (largest % RAY_SIZE)
    game[0] = with_meal(with_jump(position.game, position.meals, distance), fish)
    return top


cdef inline void move_abreast(const SharkTables* tables, Position* positions, int count) noexcept nogil:
    """Move the fish of several positions in step, so that the CPU works on one while another waits for memory."""
    cdef Swimmer swimmers[ABREAST]
    cdef Swimmer next_swimmers[ABREAST]
    cdef Swim moves[ABREAST]
    cdef size_t others[ABREAST]  # Each is the fish that is in the way, or NOBODY.
    cdef const Swim* swims[ABREAST]
    cdef uint64_t alive = 0
    cdef size_t fish, next_fish, origin, target
    cdef int index
    for index in range(count):
        swims[index] = tables.swims + positions[index].shark * SWIMS_PER_SHARK
        alive |= positions[index].alive
    next_fish = lowest_bit(alive | bit(MAX_FISH))
    for index in range(count):
        swimmers[index] = swimmer_of(swims[index], &positions[index], next_fish)
    while alive:
        fish = next_fish
        alive &= alive - 1
        next_fish = lowest_bit(alive | bit(MAX_FISH))  # After the last fish it goes unused.
        # A load waits for the address of every store before it, and those below depend on loads. So all the loads come
        # first, and the next fish's are among them.
        for index in range(count):
            moves[index] = swimmers[index].swims[swimmers[index].cell]
            others[index] = positions[index].fish_at[moves[index].cell]
            next_swimmers[index] = swimmer_of(swims[index], &positions[index], next_fish)
        for index in range(count):
            origin = swimmers[index].cell
            target = moves[index].cell
            positions[index].fish_at[origin] = others[index]
            positions[index].fish_at[target] = fish
            positions[index].fish[others[index]].cell = origin
            positions[index].fish[fish] = moves[index]
            swimmers[index].swims = next_swimmers[index].swims
            swimmers[index].cell = replaced(next_swimmers[index].cell, target, origin)  # It may have been in the way.


cdef inline Swimmer swimmer_of(const Swim* swims, const Position* position, size_t fish) noexcept nogil:
    """Look up a fish. `swims` must be those for the cell of the position's shark."""
    return Swimmer(swims + position.fish[fish].heading * SWIMS_PER_HEADING, position.fish[fish].cell)
