"""The shark: a depth-first search over small copied states, with each fish's move read from a table."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from .bits cimport bit, lowest_bit
from .job cimport DECLINED, NO_MEMORY, STOPPED, must_stop
from .workspace cimport begin_path

cdef enum:
    NOWHERE = MAX_FISH  # The cell of every eaten fish, which its moves never leave.
    NOBODY = 0  # The number in an empty cell.
    MAX_BRANCHES = MAX_FISH * (MAX_SEA_SIDE - 1) * ABREAST

cdef struct Swim:
    uint8_t cell, heading

cdef struct Sea:
    uint64_t alive  # Bit n is fish n.
    uint8_t fish_at[MAX_FISH + 1]
    Swim fish[MAX_FISH + 1]
    uint8_t shark, heading, turn, board
    uint16_t score

cdef struct Branch:
    const Sea* before
    int cell  # Where the shark eats next.

cdef struct Chart:
    const Swim* swims  # [shark's cell][fish's cell][heading]
    uint8_t rays[MAX_FISH + 1][8][8]  # The cells ahead of a cell, by heading, and then NOWHERE.
    int cells, longest_jump

cdef int[8] ROWS = [-1, -1, 0, 1, 1, 1, 0, -1]
cdef int[8] COLS = [0, -1, -1, -1, 0, 1, 1, 1]
cdef enum:
    SWIMS_PER_SHARK = (MAX_FISH + 1) * 8
    ALL_SHARK_CELLS = (MAX_SEA_SIDE * (MAX_SEA_SIDE + 1) // 2) * (MAX_SEA_SIDE * (MAX_SEA_SIDE + 1) // 2)
cdef Swim SWIMS[ALL_SHARK_CELLS * SWIMS_PER_SHARK]
cdef Chart CHARTS[MAX_SEA_SIDE][MAX_SEA_SIDE]


cdef void draw_chart(Chart* chart, Swim* swims, int height, int width) noexcept:
    cdef int cell, heading, shark, turns, row, col, target
    cdef Swim* swim
    cdef uint8_t* ray
    chart.swims, chart.cells, chart.longest_jump = swims, height * width, max(height, width) - 1
    memset(chart.rays, NOWHERE, sizeof(chart.rays))
    for cell in range(chart.cells):
        for heading in range(8):
            row, col = cell // width + ROWS[heading], cell % width + COLS[heading]
            ray = chart.rays[cell][heading]
            while 0 <= row < height and 0 <= col < width:
                ray[0] = row * width + col
                ray, row, col = ray + 1, row + ROWS[heading], col + COLS[heading]
    for shark in range(chart.cells):
        for heading in range(8):
            swims[shark * SWIMS_PER_SHARK + 8 * NOWHERE + heading] = Swim(NOWHERE, heading)
            for cell in range(chart.cells):
                swim = swims + shark * SWIMS_PER_SHARK + 8 * cell + heading
                swim[0] = Swim(cell, heading)
                for turns in range(8):
                    target = chart.rays[cell][(heading + turns) & 7][0]
                    if target != NOWHERE and target != shark:
                        swim[0] = Swim(target, (heading + turns) & 7)
                        break


cdef void draw_charts() noexcept:
    cdef Swim* swims = SWIMS
    cdef int height, width
    for height in range(1, MAX_SEA_SIDE + 1):
        for width in range(1, MAX_SEA_SIDE + 1):
            draw_chart(&CHARTS[height - 1][width - 1], swims, height, width)
            swims += height * width * SWIMS_PER_SHARK


draw_charts()


cdef inline void eat(Sea* sea, int cell) noexcept nogil:
    cdef int fish = sea.fish_at[cell]
    sea.shark, sea.heading = cell, sea.fish[fish].heading
    sea.score += fish
    sea.turn += 1
    sea.alive &= ~bit(fish)
    sea.fish_at[cell], sea.fish[fish].cell = NOBODY, NOWHERE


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


cdef int search(const Chart* chart, const Sea* starts, int count, int32_t* best, Job* job) noexcept nogil:
    """The best score from each of up to ABREAST seas, whose shark has yet to eat the fish in its cell."""
    # The stack is ordered by turn, so a turn's seas are overwritten only once the branches off them are all taken.
    cdef Sea turns[MAX_FISH + 1][ABREAST]
    cdef Sea seas[ABREAST]
    cdef Branch branches[MAX_BRANCHES]
    cdef Branch* top = branches
    cdef Sea* sea
    cdef const uint8_t* ray
    cdef int index, jump, meal, ready = 0
    for index in range(count):
        best[starts[index].board] = starts[index].score + starts[index].fish_at[starts[index].shark]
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
    """Stack a meal, unless there is none, or it leaves the shark facing the edge so that no more can follow."""
    cdef size_t fish = sea.fish_at[cell]
    top[0] = Branch(sea, cell)
    return top + ((fish != NOBODY) & (chart.rays[cell][sea.fish[fish].heading][0] != NOWHERE))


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
    """Score up to ABREAST boards of one size, with DECLINED for an illegal one."""
    cdef Sea seas[ABREAST]
    cdef int legal = 0, board
    for board in range(count):
        scores[board] = DECLINED
        legal += stock(seas + legal, shoals + board, board)
    return search(&CHARTS[shoals.height - 1][shoals.width - 1], seas, legal, scores, job)


cdef int trace_hunt(const Shoal* shoal, int32_t best, Path* path, Job* job) noexcept nogil:
    """At each turn, take the shortest jump that still leads to the best score. A step is its distance less one."""
    cdef const Chart* chart = &CHARTS[shoal.height - 1][shoal.width - 1]
    cdef const uint8_t* ray
    cdef Sea sea
    cdef int32_t score
    cdef int jump
    if begin_path(path, MAX_FISH) < 0:
        return NO_MEMORY
    path.length = 0
    stock(&sea, shoal, 0)
    eat(&sea, 0)
    while sea.score < best:
        move_abreast(chart, &sea, 1)
        ray = chart.rays[sea.shark][sea.heading]
        jump = score = -1
        while score != best:
            jump += 1
            sea.shark = ray[jump]
            if search(chart, &sea, 1, &score, job) < 0:
                return STOPPED
        eat(&sea, sea.shark)
        path.steps[path.length] = jump
        path.length += 1
    return 0
