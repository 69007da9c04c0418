# A board of the shark's puzzle as it is written. Cells are numbered in reading order.

from libc.stdint cimport uint8_t

from ...base.bits cimport bit, word_t

cdef enum:
    MAX_SHARK_SIDE = 6
    MAX_FISH = MAX_SHARK_SIDE * MAX_SHARK_SIDE

cdef struct SharkBoard:
    int height, width
    uint8_t values[2 * MAX_FISH]  # Each cell has a number and then a direction. A value past 255 is stored as 0.


cdef inline uint8_t fish_at(const SharkBoard* board, int cell) noexcept nogil:
    return board.values[2 * cell]


cdef inline uint8_t direction_at(const SharkBoard* board, int cell) noexcept nogil:
    return board.values[2 * cell + 1]


cdef inline word_t every_fish(int cells) noexcept nogil:
    """Return a word with bit n set for each fish n of a full board."""
    return bit(cells + 1) - 2


cdef inline bint is_legal(const SharkBoard* board) noexcept nogil:
    """Return whether every number is there once, and every direction is from 1 to 8."""
    cdef int cells = board.height * board.width
    cdef word_t numbers = 0
    cdef int cell
    for cell in range(cells):
        if fish_at(board, cell) > MAX_FISH or not 1 <= direction_at(board, cell) <= 8:
            return False
        numbers |= bit(fish_at(board, cell))
    return numbers == every_fish(cells)
