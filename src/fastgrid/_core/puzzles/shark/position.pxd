# A position in the shark's game.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ...base.bits cimport bit
from .board cimport MAX_FISH, SharkBoard, direction_at, every_fish, fish_at
from .games cimport Game, with_meal
from .tables cimport NOWHERE, Swim

cdef enum:
    NOBODY = 0  # This is the number in an empty cell.

cdef struct Position:
    Game game  # It has the score so far.
    uint64_t alive  # Bit n is fish n.
    uint8_t fish_at[MAX_FISH + 1]  # They go by cell.
    Swim fish[MAX_FISH + 1]  # They go by number.
    uint8_t shark, heading  # These are the shark's cell, and its heading.
    uint8_t meals  # How many fish the shark has eaten.
    uint8_t board  # Which of several boards this is.


cdef inline void set_up(Position* position, const SharkBoard* given, int board) noexcept nogil:
    """Make the first position of a legal board. The shark is in the first cell, and has yet to eat."""
    cdef int cells = given.height * given.width
    cdef int cell
    memset(position, 0, sizeof(Position))
    for cell in range(cells):
        position.fish_at[cell] = fish_at(given, cell)
        position.fish[fish_at(given, cell)] = Swim(cell, direction_at(given, cell) - 1)
    position.alive = every_fish(cells)
    position.board = board


cdef inline void eat(Position* position, size_t cell, size_t fish) noexcept nogil:
    """Move the shark to a cell, where it eats the fish that is there."""
    position.shark = cell
    position.heading = position.fish[fish].heading
    position.game = with_meal(position.game, fish)
    position.meals += 1
    position.alive &= ~bit(fish)
    position.fish_at[cell] = NOBODY
    position.fish[fish].cell = NOWHERE
