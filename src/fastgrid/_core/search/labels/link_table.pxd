# A table with a link for each state: the number of the step that leads from it back towards its source.

from libc.stdint cimport int8_t, int32_t

cdef enum:  # What the table may hold in place of a link.
    SOURCE = -1
    UNREACHED = -2
    ON_PLATEAU = -3  # No lower label accounts for the state's own. `find_links` replaces this before it returns.

cdef enum:
    NON_LINK_VALUES = 3  # There are so many of those values.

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
