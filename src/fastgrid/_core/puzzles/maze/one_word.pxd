# A maze of up to 8x8 cells. All the places where the player may be are one word, so a second is a few shifts.

from ...base.bits cimport bit, bits_below, lowest_bit, test_bit, word_t
from ...base.call cimport DECLINED, NO_MEMORY, NO_ROUTE, OK, Status
from ...base.route cimport Route, begin_route

cdef enum:
    WORD_SIDE = 8  # This is the largest maze that fits one word, and the judge's own size.


cdef inline int step_number(int rows, int cols) noexcept nogil:
    """Return the number in a route of the step that goes so far down and right on the screen."""
    return 3 * (rows + 1) + (cols + 1)


cdef inline word_t first_column(int height, int width) noexcept nogil:
    cdef word_t column = 0
    cdef int row
    for row in range(height):
        column |= bit(row * width)
    return column


cdef inline word_t survivors(word_t free, int height, int width) noexcept nogil:
    """Return where the player can be once the top row's walls are in the last row. From there, waiting outlives them.

    The rows lie end to end in `free`. A constant size makes this straight-line code.
    """
    cdef word_t board = bits_below(height * width)
    cdef word_t leftmost = first_column(height, width)
    cdef word_t rightmost = leftmost << (width - 1)
    cdef word_t walls = board & ~free
    cdef word_t alive = bit((height - 1) * width)
    cdef int _second
    walls |= walls << width  # A cell must be free both before the drop and after it.
    for _second in range(height - 1):
        alive |= ((alive & ~rightmost) << 1) | ((alive & ~leftmost) >> 1)
        alive |= (alive << width) | (alive >> width)
        alive &= board & ~walls
        walls <<= width
    return alive


cdef inline Status escape_in_one_word(word_t free, int height, int width) noexcept nogil:
    """Return OK if the player can escape and NO_ROUTE if not, or DECLINED for a wall on the start."""
    if not test_bit(&free, (height - 1) * width):
        return DECLINED
    # A branch on the answer could not be predicted, so this is arithmetic.
    return <Status>(NO_ROUTE + (survivors(free, height, width) != 0))


cdef inline word_t with_neighbours(word_t cells) noexcept nogil:
    """Add the eight neighbours of each cell, where each row is a byte."""
    cdef word_t leftmost = first_column(WORD_SIDE, WORD_SIDE)
    cells |= ((cells << 1) & ~leftmost) | ((cells & ~leftmost) >> 1)
    return cells | (cells << WORD_SIDE) | (cells >> WORD_SIDE)


cdef inline Status route_in_one_word(word_t free, int height, int width, Route* route) noexcept nogil:
    """Find a route that arrives as early as any. Each row of `free` is a byte, whatever the width."""
    cdef word_t board = (first_column(WORD_SIDE, WORD_SIDE) * bits_below(width)) & bits_below(WORD_SIDE * height)
    cdef word_t walls = board & ~free
    walls |= walls << WORD_SIDE
    # These are where the player can be at each second. Once the walls are gone, the goal is at most a side away.
    cdef word_t places[2 * WORD_SIDE]
    cdef int goal = width - 1
    cdef int arrival = 0
    places[0] = bit(WORD_SIDE * (height - 1))
    while not test_bit(&places[arrival], goal):
        if places[arrival] == 0:
            return NO_ROUTE
        places[arrival + 1] = with_neighbours(places[arrival]) & board & ~walls
        walls <<= WORD_SIDE
        arrival += 1

    if begin_route(route, arrival) != OK:
        return NO_MEMORY
    cdef int cell = goal
    cdef int second, previous
    for second in range(arrival - 1, -1, -1):
        previous = lowest_bit(places[second] & with_neighbours(bit(cell)))
        route.steps[second] = step_number((cell >> 3) - (previous >> 3), (cell & 7) - (previous & 7))
        cell = previous
    return OK
