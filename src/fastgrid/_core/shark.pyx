"""The shark: a depth-first search over small copied states, with each fish's move read from a table."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from .bits cimport bit, lowest_bit
from .job cimport DECLINED, NO_MEMORY, STOPPED, must_stop
from .workspace cimport begin_path

cdef enum:
    NOWHERE = MAX_FISH  # The cell of every eaten fish, which its moves never leave.
    NOBODY = 0  # The number in an empty cell.
    ABREAST = 4  # Branches whose fish move in step, so that the CPU works on one while another waits for memory.
    MAX_BRANCHES = MAX_FISH * (MAX_SEA_SIDE - 1) * ABREAST

cdef struct Swim:
    uint8_t cell, heading

# The sea just after a meal, before the fish move.
cdef struct Sea:
    uint64_t alive  # Bit n is fish n.
    uint8_t fish_at[MAX_FISH + 1]
    uint8_t cell_of[MAX_FISH + 1]
    uint8_t heading_of[MAX_FISH + 1]
    uint8_t shark, heading, turn
    int score

cdef struct Branch:
    const Sea* before
    int cell  # Where the shark eats next.

cdef struct Chart:
    const Swim* swims  # [shark's cell][fish's cell][heading]
    uint8_t ahead[MAX_FISH + 1][8]  # The next cell, or NOWHERE.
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
    chart.swims, chart.cells, chart.longest_jump = swims, height * width, max(height, width) - 1
    memset(chart.ahead, NOWHERE, sizeof(chart.ahead))
    for cell in range(chart.cells):
        for heading in range(8):
            row, col = cell // width + ROWS[heading], cell % width + COLS[heading]
            if 0 <= row < height and 0 <= col < width:
                chart.ahead[cell][heading] = row * width + col
    for shark in range(chart.cells):
        for heading in range(8):
            swims[shark * SWIMS_PER_SHARK + 8 * NOWHERE + heading] = Swim(NOWHERE, heading)
            for cell in range(chart.cells):
                swim = swims + shark * SWIMS_PER_SHARK + 8 * cell + heading
                swim[0] = Swim(cell, heading)
                for turns in range(8):
                    target = chart.ahead[cell][(heading + turns) & 7]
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
    sea.shark, sea.heading = cell, sea.heading_of[fish]
    sea.score += fish
    sea.alive &= ~bit(fish)
    sea.fish_at[cell], sea.cell_of[fish] = NOBODY, NOWHERE


cdef inline void swim(Sea* sea, const Swim* swims, size_t fish) noexcept nogil:
    cdef size_t cell = sea.cell_of[fish]
    cdef Swim move = swims[8 * cell + sea.heading_of[fish]]
    cdef size_t other = sea.fish_at[move.cell]
    sea.cell_of[other] = cell
    sea.fish_at[cell] = other
    sea.fish_at[move.cell] = fish
    sea.cell_of[fish] = move.cell
    sea.heading_of[fish] = move.heading


cdef inline void move_fish(const Chart* chart, Sea** seas, int count) noexcept nogil:
    cdef const Swim* swims[ABREAST]
    cdef Sea* abreast[ABREAST]
    cdef uint64_t alive = 0
    cdef int index, fish
    for index in range(count):
        abreast[index] = seas[index]
        swims[index] = chart.swims + seas[index].shark * SWIMS_PER_SHARK
        alive |= seas[index].alive
    while alive:
        fish = lowest_bit(alive)
        alive &= alive - 1
        for index in range(count):
            swim(abreast[index], swims[index], fish)


cdef int64_t best_score(const Chart* chart, const Sea* start, Job* job) noexcept nogil:
    # The stack is ordered by depth, so a turn's seas are overwritten only once the branches off them are all taken.
    cdef Sea turns[MAX_FISH][ABREAST]
    cdef Branch branches[MAX_BRANCHES]
    cdef Branch* top = branches
    cdef Sea* seas[ABREAST]
    cdef Sea* sea = &turns[0][0]
    cdef int best = start.score, count = chart.ahead[start.shark][start.heading] != NOWHERE, index, cell, fish, _jump
    sea[0], seas[0] = start[0], sea
    sea.turn = 0
    while count:
        if count == 1:
            move_fish(chart, seas, 1)
        elif count == 2:
            move_fish(chart, seas, 2)
        elif count == 3:
            move_fish(chart, seas, 3)
        else:
            move_fish(chart, seas, ABREAST)
        for index in range(count):
            sea = seas[index]
            sea.fish_at[NOWHERE] = NOBODY
            cell = sea.shark
            for _jump in range(chart.longest_jump):
                cell = chart.ahead[cell][sea.heading]
                fish = sea.fish_at[cell]
                best = max(best, sea.score + fish)
                top[0] = Branch(sea, cell)
                # A shark that faces the edge has had its last meal, so the fish need not move again.
                top += (fish != NOBODY) & (chart.ahead[cell][sea.heading_of[fish]] != NOWHERE)
        job.states += count
        if must_stop(job, count * chart.cells):
            return STOPPED
        count = min(top - branches, ABREAST)
        for index in range(count - 1, -1, -1):
            top -= 1
            sea = seas[index] = &turns[top.before.turn + 1][index]
            sea[0] = top.before[0]
            sea.turn += 1
            eat(sea, top.cell)
    return best


cdef int64_t trace(const Chart* chart, Sea sea, int64_t best, Path* path, Job* job) noexcept nogil:
    """At each turn, take the first jump after which the best score is still to be had."""
    cdef Sea after
    cdef Sea* moving = &sea
    cdef int cell, jump
    cdef int64_t score
    if begin_path(path, MAX_FISH) < 0:
        return NO_MEMORY
    path.length = 0
    while sea.score < best:
        move_fish(chart, &moving, 1)
        cell, jump, score = sea.shark, 0, 0
        while score != best:
            cell = chart.ahead[cell][sea.heading]
            jump += 1
            if sea.fish_at[cell] != NOBODY:
                after = sea
                eat(&after, cell)
                score = best_score(chart, &after, job)
                if score == STOPPED:
                    return STOPPED
        sea = after
        path.steps[path.length] = jump - 1
        path.length += 1
    return best


cdef int64_t hunt(const Shoal* shoal, Path* path, Job* job) noexcept nogil:
    """The best score, or DECLINED for an illegal board. A step of the path is a jump's distance, less one."""
    cdef const Chart* chart = &CHARTS[shoal.height - 1][shoal.width - 1]
    cdef Sea sea
    cdef unsigned cell, fish, heading
    cdef int64_t best
    memset(&sea, 0, sizeof(Sea))
    for cell in range(<unsigned>chart.cells):
        fish, heading = shoal.values[2 * cell], shoal.values[2 * cell + 1] - 1
        if fish > MAX_FISH or heading > 7:
            return DECLINED
        sea.fish_at[cell], sea.cell_of[fish], sea.heading_of[fish] = fish, cell, heading
        sea.alive |= bit(fish)
    if sea.alive != bit(chart.cells + 1) - 2:
        return DECLINED
    eat(&sea, 0)
    best = best_score(chart, &sea, job)
    return trace(chart, sea, best, path, job) if path != NULL and best >= 0 else best
