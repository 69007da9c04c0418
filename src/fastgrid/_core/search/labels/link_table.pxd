# A table with a link for each state: the number of the step that leads from it back towards its source.

from libc.stdint cimport int8_t, int32_t


cdef extern from "search/labels/sweeps/tile.h" nogil:
    enum:  # The table may hold these in place of a link. They count down from -1.
        SOURCE "FG_SOURCE"
        UNREACHED "FG_UNREACHED"
        # No lower label accounts for the state's own. `find_links` replaces this before it returns.
        ON_PLATEAU "FG_ON_PLATEAU"
        NON_LINK_VALUES "FG_NON_LINK_VALUES"  # There are so many of them.

cdef struct Links:
    void* table
    bint narrow  # Whether the table holds int8, and not int32.


cdef inline int link_at(Links links, size_t index) noexcept nogil:
    if links.narrow:
        return (<const int8_t*>links.table)[index]
    return (<const int32_t*>links.table)[index]


cdef inline void set_link(Links links, size_t index, int link) noexcept nogil:
    if links.narrow:
        (<int8_t*>links.table)[index] = link
    else:
        (<int32_t*>links.table)[index] = link
