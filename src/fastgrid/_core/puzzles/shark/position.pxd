# A position in the shark's game, and the tables of moves for each shape of board.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ...base.bits cimport bit

cdef enum:
    MAX_SEA_SIDE = 6
    MAX_FISH = MAX_SEA_SIDE * MAX_SEA_SIDE
    POND_FISH = 16  # A sea of up to so many cells is a pond.
    NOWHERE = MAX_FISH  # The cell of every eaten fish, which its moves never leave.
    NOBODY = 0  # The number in an empty cell.
    NO_HEADING = 8  # Of an eaten fish in a pond.
    SWIMS_PER_SHARK = (MAX_FISH + 1) * 8

cdef struct Swim:
    uint8_t cell, heading

# The swims from every cell of a pond, for one heading and one cell of the shark.
cdef struct Current:
    uint8_t cells[POND_FISH]
    uint8_t headings[POND_FISH]

cdef struct Sea:
    uint64_t alive  # Bit n is fish n.
    uint8_t fish_at[MAX_FISH + 1]
    Swim fish[MAX_FISH + 1]
    uint8_t shark, heading, turn, board
    uint16_t score

cdef struct Chart:
    const Swim* swims  # [shark's cell][fish's cell][heading]
    const Current* currents  # [shark's cell][heading or NO_HEADING], for a pond.
    uint8_t rays[MAX_FISH + 1][8][8]  # The cells ahead of a cell, by heading, and then NOWHERE.
    uint8_t nibbles[MAX_FISH]  # Each cell as 16 * row + col.
    int height, width, cells, longest_jump


cdef const Chart* chart_for(int height, int width) noexcept nogil


cdef inline bint can_go_on(const Chart* chart, size_t cell, size_t heading) noexcept nogil:
    """A shark that faces the edge has had its last meal, however the fish move."""
    return chart.rays[cell][heading][0] != NOWHERE


cdef inline void eat(Sea* sea, int cell) noexcept nogil:
    cdef int fish = sea.fish_at[cell]
    sea.shark, sea.heading = cell, sea.fish[fish].heading
    sea.score += fish
    sea.turn += 1
    sea.alive &= ~bit(fish)
    sea.fish_at[cell], sea.fish[fish].cell = NOBODY, NOWHERE
