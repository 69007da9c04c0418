# The maze at any size. One that is too large for a word is searched as the walls see it.
#
# To the walls, they stand still, and each second the player rises by 0, 1 or 2 rows: that is a step down, sideways or
# up on the screen. Whoever rises above the first row of walls has escaped.

from ...base.bits cimport bits_below, word_t
from ...base.call cimport NO_ROUTE, OK, Call, Status
from ...base.layout cimport Layout, top_word
from ...base.route cimport Route
from ...piece.placement cimport clear_margins
from .bfs cimport earliest_arrival
from .climbing cimport climbs_out, climbs_out_on_the_left, safe_cells
from .one_word cimport WORD_SIDE, escape_in_one_word, route_in_one_word

cdef enum:
    SKY_ROWS = 2  # The player can rise so far above the walls in one second.


cdef inline Status escape(const Layout* layout, word_t* free, word_t* scratch, Route* route, Call* call) noexcept nogil:
    """Return OK if the player can escape. Unless `route` is NULL, it gets one that arrives as early as any.

    The planes `free` and `scratch` need a margin of two rows and a spare column, and both are overwritten.
    """
    if max(layout.height, layout.width) <= WORD_SIDE and not call.skips_shortcuts:
        if route == NULL:
            return escape_in_one_word(join_rows(layout, free, layout.width), layout.height, layout.width)
        return route_in_one_word(join_rows(layout, free, WORD_SIDE), layout.height, layout.width, route)
    clear_margins(layout, free, 1)
    add_sky(layout, free)
    if route == NULL and not call.skips_shortcuts:
        # These passes settle nearly every board. The first two allow too few moves, and the last too many.
        call.spent += layout.height
        if climbs_out_on_the_left(layout, free):
            return OK
        call.spent += layout.plane
        if layout.width > 64 and climbs_out(layout, free, scratch, False):
            return OK
        if not climbs_out(layout, free, scratch, True):
            return NO_ROUTE
    call.spent += layout.plane
    keep_safe_cells(layout, free)
    return earliest_arrival(layout, free, route, call)


cdef inline word_t join_rows(const Layout* layout, const word_t* free, int bits_per_row) noexcept nogil:
    cdef word_t whole = 0
    cdef int row
    for row in range(layout.height):
        whole |= free[layout.margin + row] << (row * bits_per_row)
    return whole


cdef inline void add_sky(const Layout* layout, word_t* free) noexcept nogil:
    """Free the rows just above the walls."""
    cdef word_t* sky = free + top_word(layout) - SKY_ROWS * layout.stride
    cdef Py_ssize_t row, index
    for row in range(SKY_ROWS):
        for index in range(layout.stride):
            sky[row * layout.stride + index] = bits_below(layout.width - 64 * index)


cdef inline void keep_safe_cells(const Layout* layout, word_t* free) noexcept nogil:
    cdef Py_ssize_t stride = layout.stride
    cdef word_t* sky = free + top_word(layout) - SKY_ROWS * stride
    cdef Py_ssize_t index
    for index in range((SKY_ROWS + layout.height) * stride):
        sky[index] = safe_cells(sky + index, stride)
