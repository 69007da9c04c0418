# The shark with no vectors: a depth-first search over copied positions, with each fish's move read from a table.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memset

from ...base.bits cimport lowest_bit
from ...base.call cimport OK, STOPPED, Call, Status, must_stop
from .board cimport MAX_FISH, MAX_SHARK_SIDE
from .position cimport NOBODY, Position, eat
from .tables cimport HEADINGS, NOWHERE, SWIMS_PER_SHARK, SharkTables, Swim, can_go_on

cdef enum:
    ABREAST = 8  # So many branches, or boards, are searched in step.
    SLOTS = (MAX_FISH + 1) * ABREAST

# These are the distance to each meal. The first meal has a zero, and so do those that are yet to come.
cdef struct Jumps:
    uint8_t to_meal[MAX_FISH + 1]

# A branch is a meal that is yet to be searched.
cdef struct Branch:
    uint16_t slot  # The position before the meal is in this slot.
    uint8_t cell, distance

# The positions after n meals have the slots from n * ABREAST on. The branches are stacked in order of their meals, so a
# slot is overwritten only once all the branches off it have been taken.
cdef struct Tree:
    Position positions[SLOTS]
    Jumps jumps[SLOTS]
    Branch branches[SLOTS * (MAX_SHARK_SIDE - 1)]


cdef inline Status scalar_search(const SharkTables* tables, const Position* starts, int count, int32_t* best,
                                 Jumps* best_jumps, Call* call) noexcept nogil:
    """Raise each board's entry in `best` to its highest score. It takes the first positions of up to ABREAST boards.

    For a single board, `best_jumps` may be given, all zero. It takes the best game; of several, the first in order.
    """
    cdef Tree tree
    cdef Position positions[ABREAST]
    cdef Jumps jumps[ABREAST]
    cdef Branch* top = tree.branches
    cdef int index, slot
    cdef int ready = 0
    for index in range(count):
        tree.positions[index] = starts[index]
        top = add_branch(tables, &tree, top, Branch(index, 0, 0))
    memset(tree.jumps, 0, sizeof(Jumps))
    while top > &tree.branches[0]:
        count = min(top - &tree.branches[0], ABREAST)
        top -= count
        for index in range(count):
            positions[index] = tree.positions[top[index].slot]
            if best_jumps != NULL:
                jumps[index] = tree.jumps[top[index].slot]
                jumps[index].to_meal[positions[index].meals] = top[index].distance
            eat(&positions[index], top[index].cell)
        if count > 4:
            for index in range(max(count, ready), ABREAST):
                positions[index] = positions[0]
            ready = ABREAST
        move_fish(tables, positions, count)
        for index in range(count):
            slot = positions[index].meals * ABREAST + index
            tree.positions[slot] = positions[index]
            if best_jumps != NULL:
                tree.jumps[slot] = jumps[index]
            top = look_ahead(tables, &tree, slot, top, best, best_jumps)
        if must_stop(call, count * tables.cells):
            return STOPPED
    return OK


cdef inline Branch* add_branch(const SharkTables* tables, const Tree* tree, Branch* top, Branch branch) noexcept nogil:
    """Stack a branch, unless it has no meal or none can follow that. Returns the new top."""
    cdef const Position* position = &tree.positions[branch.slot]
    cdef size_t fish = position.fish_at[branch.cell]
    top[0] = branch
    return top + ((fish != NOBODY) & can_go_on(tables, branch.cell, position.fish[fish].heading))


cdef inline Branch* look_ahead(const SharkTables* tables, Tree* tree, int slot, Branch* top, int32_t* best,
                               Jumps* best_jumps) noexcept nogil:
    """Stack the branches off a position, and score it with its largest next meal. Returns the new top."""
    cdef Position* position = &tree.positions[slot]
    cdef const uint8_t* ray = tables.rays[position.shark][position.heading]
    cdef int largest = NOBODY
    cdef int jump
    position.fish_at[NOWHERE] = NOBODY  # The eaten fish have moved there.
    for jump in range(tables.longest_jump):
        largest = max(largest, position.fish_at[ray[jump]])
        top = add_branch(tables, tree, top, Branch(slot, ray[jump], jump + 1))
    cdef int32_t score = position.score + largest
    if best_jumps != NULL and score >= best[0]:
        keep_game(position, tree.jumps[slot], ray, largest, score > best[0], best_jumps)
    best[position.board] = max(best[position.board], score)
    return top


cdef inline void keep_game(const Position* position, Jumps jumps, const uint8_t* ray, int last_meal, bint is_higher,
                           Jumps* best_jumps) noexcept nogil:
    """Keep a game whose score is higher than the best so far, or as high with jumps that come first in order."""
    cdef int jump
    if last_meal != NOBODY:
        for jump in range(MAX_SHARK_SIDE - 1):
            jumps.to_meal[position.meals] += (jump + 1) * (position.fish_at[ray[jump]] == last_meal)
    if is_higher or memcmp(&jumps, best_jumps, sizeof(Jumps)) < 0:
        best_jumps[0] = jumps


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
    cdef size_t cells[ABREAST]
    cdef uint64_t alive = 0
    cdef size_t fish, other
    cdef int index
    for index in range(count):
        swims[index] = tables.swims + positions[index].shark * SWIMS_PER_SHARK
        alive |= positions[index].alive
    while alive:
        fish = lowest_bit(alive)
        alive &= alive - 1
        for index in range(count):
            cells[index] = positions[index].fish[fish].cell
            moves[index] = swims[index][HEADINGS * cells[index] + positions[index].fish[fish].heading]
        # The stores come last, as a load waits for the address of every store before it, and these depend on loads.
        for index in range(count):
            other = positions[index].fish_at[moves[index].cell]
            positions[index].fish_at[cells[index]] = other
            positions[index].fish_at[moves[index].cell] = fish
            positions[index].fish[other].cell = cells[index]
            positions[index].fish[fish] = moves[index]
