# vector widths: 128 256 512
"""Searches the shark's game in many positions at once, one in each byte of a vector. A position is a whole game state.

In each turn the shark eats, every fish moves, and the shark picks one of the fish ahead of it as its next meal.

A vector cannot look up who is in a cell, so a fish that moves compares its target with the cell of every other. That is
quadratic in the fish, but all the lanes share the cost, and the eaten fish are taken out of the list. The board must
have at least two rows and two columns, so that no fish is ever stuck.

Here a cell is 16 * row + col, and a heading is one bit, so that a set of headings is a byte. Bit 0 is up, and
the bits go anticlockwise. A shark can go on if its heading leads to a cell on the board.
"""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from ...base.bits cimport bits_below, lowest_bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, must_stop
from ...base.scratch cimport Scratch, grow_scratch, release_scratch
from ...simd.copies cimport WIDTHS, load_copies, width_index
from ...simd.vector cimport (
    BYTE_LANES, VECTOR_BITS, Bytes, choose_bytes, equal_bytes, equal_bytes_as_bits, less_bytes, load_bytes, look_up,
    most_bytes, repeat_byte, store_bytes,
)
from .board cimport MAX_FISH, MAX_SHARK_SIDE
from .games cimport score_of
from .tables cimport Swim, can_go_on

cdef enum:
    NEXT_ROW = 16
    # This pads a list of fish. Its top bit makes look-ups give zero, and no jump on a board of 6x6 reaches column 10.
    NO_CELL = 0x8A
    TABLE_SIZE = 16  # A look-up chooses among so many bytes.
    WORK_PER_TURN = 256

cdef enum:  # These are sets of headings.
    UPWARD = 0b10000011
    LEFTWARD = 0b00001110
    DOWNWARD = 0b00111000
    RIGHTWARD = 0b11100000
    ANY_HEADING = 0xFF

# This is one fish of each position.
cdef struct Fish:
    uint8_t cells[BYTE_LANES]
    uint8_t headings[BYTE_LANES]
    uint8_t numbers[BYTE_LANES]

cdef struct Sharks:
    uint8_t cells[BYTE_LANES]
    uint8_t headings[BYTE_LANES]
    uint8_t boards[BYTE_LANES]  # Each is the index of the position's board in `best`.
    uint16_t scores[BYTE_LANES]

# A group is the positions that take a turn together.
cdef struct Group:
    Fish fish[MAX_FISH]  # They are in the order in which they move.
    Sharks sharks
    int positions
    int most_fish  # The longest list of fish. The others are padded to it.

# This is what each jump finds. Where there is no fish, the number and the heading are zero.
cdef struct Meals:
    Fish by_jump[MAX_SHARK_SIDE]  # The first is for a jump of one cell.
    word_t leading_on[MAX_SHARK_SIDE]  # Each has a bit for each lane whose shark can go on after that meal.
    uint8_t largest[BYTE_LANES]

# In a waiting group each shark has scored its meal, which is still in the list of fish.
cdef struct LaneSearch:
    Scratch stack  # It holds the waiting groups that are full.
    Py_ssize_t stacked
    Group filling  # This waiting group still has free lanes.
    uint8_t headings_from_row[TABLE_SIZE]  # These are the headings that stay on the board.
    uint8_t headings_from_col[TABLE_SIZE]
    uint8_t cell_of[MAX_FISH]  # It goes by a cell's number in reading order.

# A heading leads to the shark if it is in both tables. They go by one more than the shark's offset in rows, or columns.
cdef uint8_t[TABLE_SIZE] AIM_BY_ROW = [UPWARD, ANY_HEADING ^ UPWARD ^ DOWNWARD, DOWNWARD] + [0] * 13
cdef uint8_t[TABLE_SIZE] AIM_BY_COL = [LEFTWARD, ANY_HEADING ^ LEFTWARD ^ RIGHTWARD, RIGHTWARD] + [0] * 13
# These are what a step adds to a cell, by the low four bits of its heading, and by the high four.
cdef uint8_t[TABLE_SIZE] LOW_STEPS = [{1: -16, 2: -17, 4: -1, 8: 15}.get(bits, 0) % 256 for bits in range(16)]
cdef uint8_t[TABLE_SIZE] HIGH_STEPS = [{1: 16, 2: 17, 4: 1, 8: -15}.get(bits, 0) % 256 for bits in range(16)]
cdef uint8_t[64] LANE_NUMBERS = list(range(64))

ctypedef Status (*Searching)(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                             Call* call) noexcept nogil

cdef Searching SEARCHES[WIDTHS]
SEARCHES[0] = search_in_lanes
load_copies(SEARCHES, sizeof(Searching), globals())


cdef Status lanes_search(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                         int vector_bits, Call* call) noexcept nogil:
    """Raise each board's score in `best` to the highest of any game from its positions.

    `best` must already count each position's first meal. It needs vectors.
    """
    return SEARCHES[width_index(vector_bits)](tables, positions, count, best, call)


cdef Status search_in_lanes(const SharkTables* tables, const Position* positions, int count, int32_t* best,
                            Call* call) noexcept nogil:
    if VECTOR_BITS == 0:  # It never runs so, and this lets the compiler leave out all the rest.
        return OK
    cdef const Position* end = positions + count
    cdef LaneSearch search
    cdef Group group
    cdef Meals meals
    cdef Status status = OK
    begin_search(&search, tables)
    while status == OK:
        if search.stacked > 0:
            search.stacked -= 1
            eat_in_lanes(&group, <Group*>search.stack.memory + search.stacked)
        else:
            while positions < end and search.filling.positions < BYTE_LANES:
                add_lane(&search, tables, positions)
                positions += 1
            if search.filling.positions == 0:
                break
            eat_in_lanes(&group, &search.filling)
            empty(&search.filling)
        move_in_lanes(&search, &group)
        find_meals(&search, &group, tables.longest_jump, &meals)
        keep_best(&group, &meals, best)
        status = branch_lanes(&search, &group, tables.longest_jump, &meals)
        if must_stop(call, WORK_PER_TURN):
            status = STOPPED
    release_scratch(&search.stack)
    return status


cdef inline void begin_search(LaneSearch* search, const SharkTables* tables) noexcept nogil:
    memset(search, 0, sizeof(LaneSearch))
    list_headings(search.headings_from_row, tables.height, UPWARD, DOWNWARD)
    list_headings(search.headings_from_col, tables.width, LEFTWARD, RIGHTWARD)
    cdef int row, col
    for row in range(tables.height):
        for col in range(tables.width):
            search.cell_of[row * tables.width + col] = NEXT_ROW * row + col


cdef void list_headings(uint8_t* headings, int length, int backward, int forward) noexcept nogil:
    """For each row, or each column, list the headings that stay on the board."""
    memset(headings, ANY_HEADING, length)
    headings[0] ^= backward
    headings[length - 1] ^= forward


# ---- Filling the lanes

cdef inline void empty(Group* group) noexcept nogil:
    group.positions = 0
    group.most_fish = 0


cdef inline void pad(Group* group, int most_fish) noexcept nogil:
    """Lengthen the lists with fish that have no cell. Their headings and numbers are never used."""
    cdef int fish
    for fish in range(group.most_fish, most_fish):
        store_bytes(group.fish[fish].cells, repeat_byte(NO_CELL))


cdef void add_lane(LaneSearch* search, const SharkTables* tables, const Position* position) noexcept nogil:
    """Give a lane to a position whose shark has yet to eat the fish in its cell, unless that meal is its last."""
    cdef size_t meal = position.fish_at[position.shark]
    if not can_go_on(tables, position.shark, position.fish[meal].heading):
        return
    cdef Group* group = &search.filling
    cdef size_t lane = group.positions
    pad(group, tables.cells)
    group.most_fish = tables.cells
    group.positions += 1
    group.sharks.cells[lane] = search.cell_of[position.shark]
    group.sharks.headings[lane] = 1 << position.fish[meal].heading
    group.sharks.boards[lane] = position.board
    group.sharks.scores[lane] = score_of(position.game) + meal

    cdef word_t alive = position.alive
    cdef Fish* fish = group.fish
    cdef size_t number
    cdef Swim swim
    while alive:
        number = lowest_bit(alive)
        alive &= alive - 1
        swim = position.fish[number]
        fish.cells[lane] = search.cell_of[swim.cell]
        fish.headings[lane] = 1 << swim.heading
        fish.numbers[lane] = number
        fish += 1
    while fish < group.fish + tables.cells:
        fish.cells[lane] = NO_CELL
        fish += 1


cdef Status branch_lanes(LaneSearch* search, Group* group, int jumps, const Meals* meals) noexcept nogil:
    """Give a lane to each meal that leads on."""
    cdef Group* filling = &search.filling
    cdef Sharks* sharks = &filling.sharks
    cdef size_t lane = filling.positions
    cdef uint8_t parents[BYTE_LANES]  # For each new lane, this is the lane of `group` that it comes from.
    cdef const Fish* meal
    cdef size_t parent
    cdef word_t leading_on
    cdef int jump
    memset(parents, 0, BYTE_LANES)
    for jump in range(jumps):
        meal = &meals.by_jump[jump]
        leading_on = meals.leading_on[jump]
        while leading_on:
            parent = lowest_bit(leading_on)
            leading_on &= leading_on - 1
            parents[lane] = parent
            sharks.cells[lane] = meal.cells[parent]
            sharks.headings[lane] = meal.headings[parent]
            sharks.boards[lane] = group.sharks.boards[parent]
            sharks.scores[lane] = group.sharks.scores[parent] + meal.numbers[parent]
            lane += 1
            if lane == BYTE_LANES:
                if not stack_filled_group(search, group, parents):
                    return NO_MEMORY
                lane = 0
    if lane > <size_t>filling.positions:
        inherit(filling, filling, group, parents)
        filling.positions = lane
    return OK


cdef inline bint stack_filled_group(LaneSearch* search, Group* group, const uint8_t* parents) noexcept nogil:
    """Move the group whose last lane has just been given to the stack. Returns False if there is no memory."""
    cdef size_t used = search.stacked * sizeof(Group)
    if not grow_scratch(&search.stack, used + sizeof(Group), used):
        return False
    cdef Group* filled = <Group*>search.stack.memory + search.stacked
    search.stacked += 1
    inherit(filled, &search.filling, group, parents)
    filled.sharks = search.filling.sharks
    filled.positions = BYTE_LANES
    empty(&search.filling)
    return True


cdef void inherit(Group* out, Group* older, Group* group, const uint8_t* parents) noexcept nogil:
    """Keep the fish of the lanes that `older` has, and copy those of each later lane from its parent in `group`."""
    cdef Bytes is_kept = less_bytes(load_bytes(LANE_NUMBERS), repeat_byte(older.positions))
    # A look-up covers the parents in one section of sixteen lanes. The index of any other is all ones, and gives zero.
    cdef Bytes indices[4]
    cdef Bytes is_in_section
    cdef int sections = BYTE_LANES // TABLE_SIZE
    cdef int section
    for section in range(sections):
        is_in_section = equal_bytes(load_bytes(parents) >> 4, repeat_byte(section))
        indices[section] = load_bytes(parents) | ~is_in_section | is_kept

    cdef int most_fish = max(older.most_fish, group.most_fish)
    pad(older, most_fish)
    pad(group, most_fish)
    cdef Py_ssize_t size = most_fish * sizeof(Fish)
    cdef Py_ssize_t at = 0
    cdef Bytes values
    while at < size:
        values = load_bytes(<uint8_t*>older.fish + at) & is_kept
        for section in range(sections):
            values |= look_up(<uint8_t*>group.fish + at + section * TABLE_SIZE, indices[section])
        store_bytes(<uint8_t*>out.fish + at, values)
        at += BYTE_LANES
    out.most_fish = most_fish


# ---- One turn

cdef void eat_in_lanes(Group* group, const Group* waiting) noexcept nogil:
    """Copy a waiting group, and close up each lane's list over the fish in its shark's cell."""
    cdef Bytes shark = load_bytes(waiting.sharks.cells)
    cdef Bytes has_eaten = repeat_byte(0)
    cdef const Fish* fish = &waiting.fish[0]
    cdef int count = waiting.most_fish - 1
    cdef int index
    for index in range(count):
        has_eaten |= equal_bytes(load_bytes(fish[index].cells), shark)
        copy_either(group.fish[index].cells, has_eaten, fish[index + 1].cells, fish[index].cells)
        copy_either(group.fish[index].headings, has_eaten, fish[index + 1].headings, fish[index].headings)
        copy_either(group.fish[index].numbers, has_eaten, fish[index + 1].numbers, fish[index].numbers)
    while count > 0 and not lanes_that_differ(load_bytes(group.fish[count - 1].cells), NO_CELL, waiting.positions):
        count -= 1
    group.sharks = waiting.sharks
    group.positions = waiting.positions
    group.most_fish = count


cdef inline void copy_either(uint8_t* out, Bytes mask, const uint8_t* if_set, const uint8_t* if_clear) noexcept nogil:
    store_bytes(out, choose_bytes(mask, load_bytes(if_set), load_bytes(if_clear)))


cdef inline word_t lanes_that_differ(Bytes values, uint8_t value, int lanes) noexcept nogil:
    """Return a bit for each of the first so many lanes, set unless the lane holds `value`."""
    return ~equal_bytes_as_bits(values, repeat_byte(value)) & bits_below(lanes)


cdef inline Bytes headings_from(const LaneSearch* search, Bytes cells) noexcept nogil:
    """Return the headings in which a step from each cell stays on the board."""
    return look_up(search.headings_from_col, cells) & look_up(search.headings_from_row, cells >> 4)


cdef inline Bytes step_of(Bytes headings) noexcept nogil:
    return look_up(LOW_STEPS, headings) | look_up(HIGH_STEPS, headings >> 4)


cdef inline Bytes rotated_to(Bytes heading, Bytes allowed) noexcept nogil:
    """Return the first of the allowed headings that a fish comes to as it rotates."""
    # Zero minus a bit sets it and all above it. Those are the headings that a fish reaches before it comes round.
    cdef Bytes zero = repeat_byte(0)
    cdef Bytes ahead = allowed & (zero - heading)
    ahead |= allowed & equal_bytes(ahead, zero)
    return ahead & (zero - ahead)


cdef inline Bytes swapped(Bytes cells, Bytes origin, Bytes target) noexcept nogil:
    """Return the cells of some fish after another has moved. One that was in the target goes to the origin."""
    return choose_bytes(equal_bytes(cells, target), origin, cells)


cdef void move_in_lanes(const LaneSearch* search, Group* group) noexcept nogil:
    cdef Fish* fish = group.fish
    cdef int count = group.most_fish
    # One is added to the row and to the column, so that an offset of -1, 0 or 1 becomes an index of 0, 1 or 2.
    cdef Bytes past_shark = load_bytes(group.sharks.cells) + repeat_byte(NEXT_ROW + 1)
    cdef Bytes origin = load_bytes(fish[0].cells)
    cdef Bytes offset, towards_shark, heading, target, next_origin
    cdef int mover, other
    for mover in range(count):
        offset = past_shark - origin
        towards_shark = look_up(AIM_BY_COL, offset) & look_up(AIM_BY_ROW, offset >> 4)
        heading = rotated_to(load_bytes(fish[mover].headings), headings_from(search, origin) & ~towards_shark)
        target = origin + step_of(heading)
        # This comes first, so that the next fish need not wait for the loop. After the last fish it goes unused.
        next_origin = swapped(load_bytes(fish[mover + 1].cells), origin, target)
        for other in range(count):
            store_bytes(fish[other].cells, swapped(load_bytes(fish[other].cells), origin, target))
        store_bytes(fish[mover].cells, target)
        store_bytes(fish[mover].headings, heading)
        origin = next_origin


cdef void find_meals(const LaneSearch* search, const Group* group, int jumps, Meals* meals) noexcept nogil:
    cdef Bytes step = step_of(load_bytes(group.sharks.headings))
    cdef Bytes target = load_bytes(group.sharks.cells)
    cdef Bytes largest = repeat_byte(0)
    cdef Bytes is_there, numbers, headings
    cdef int jump, index
    for jump in range(jumps):
        target += step
        numbers = repeat_byte(0)
        headings = repeat_byte(0)
        for index in range(group.most_fish):
            is_there = equal_bytes(load_bytes(group.fish[index].cells), target)
            numbers |= is_there & load_bytes(group.fish[index].numbers)
            headings |= is_there & load_bytes(group.fish[index].headings)
        largest = most_bytes(largest, numbers)
        store_bytes(meals.by_jump[jump].cells, target)
        store_bytes(meals.by_jump[jump].headings, headings)
        store_bytes(meals.by_jump[jump].numbers, numbers)
        meals.leading_on[jump] = lanes_that_differ(headings & headings_from(search, target), 0, group.positions)
    store_bytes(meals.largest, largest)


cdef inline void keep_best(const Group* group, const Meals* meals, int32_t* best) noexcept nogil:
    """Raise each board's best score to what its sharks have with their largest next meals."""
    # A branch would be mispredicted among many boards, and a maximum would make the lanes of one wait for each other.
    # So every score is stored: in the board's slot if it is higher, and otherwise in a variable that nothing reads.
    cdef int32_t* targets[2]
    cdef int32_t score, discarded
    cdef bint is_higher
    cdef int lane
    targets[False] = &discarded
    for lane in range(group.positions):
        score = group.sharks.scores[lane] + meals.largest[lane]
        targets[True] = best + group.sharks.boards[lane]
        is_higher = score > targets[True][0]
        targets[is_higher][0] = score
