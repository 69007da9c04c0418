# A game of the shark in one word, so that a maximum picks the best of two with no branch.
#
# The score is in the highest bits, and the first jumps follow it in order. A shorter jump has a higher code, so of two
# games with one score, the higher is the one that first makes a shorter jump.

from libc.stdint cimport uint64_t

ctypedef uint64_t Game

cdef enum:
    JUMP_BITS = 3
    JUMP_MASK = (1 << JUMP_BITS) - 1
    RECORDED_JUMPS = 18  # This leaves ten bits for the score. Hardly any game is longer.
    SCORE_SHIFT = JUMP_BITS * RECORDED_JUMPS


cdef inline int score_of(Game game) noexcept nogil:
    return game >> SCORE_SHIFT


cdef inline Game with_meal(Game game, int fish) noexcept nogil:
    return game + (<Game>fish << SCORE_SHIFT)


cdef inline Game with_jump(Game game, int number, int distance) noexcept nogil:
    """Add the jump with this number, counted from 1, if there is room for it. A distance of 0 adds nothing."""
    if not 1 <= number <= RECORDED_JUMPS:
        return game
    return game + (<Game>(-distance & JUMP_MASK) << (SCORE_SHIFT - JUMP_BITS * number))


cdef inline int jump_in(Game game, int number) noexcept nogil:
    """Return the distance of a jump up to number RECORDED_JUMPS, or 0 if the game has ended before it."""
    cdef int code = (game >> (SCORE_SHIFT - JUMP_BITS * number)) & JUMP_MASK
    return -code & JUMP_MASK
