# Follows the links of whole fields, which are arrays by (row, col, pose). An index may count through a stack of them.

from libc.stdint cimport int32_t, int64_t

from ..base.call cimport OK, STOPPED, Call, Status, must_stop
from ..piece.move_tables cimport Mover, StepTable
from ..search.labels.link_table cimport SOURCE, UNREACHED, Links, link_at

cdef enum:
    WORK_PER_LINK = 8  # Each link must wait for the one before it.


cdef inline const StepTable* steps_of_links(const Mover* mover, bint backward) noexcept nogil:
    """Return the steps that the links of a field stand for. They run against the field's own direction."""
    return &mover.forward if backward else &mover.backward


cdef inline Status count_links(Links links, const int64_t* shifts, size_t index, int64_t* length,
                               Call* call) noexcept nogil:
    """Count the links that lead from a state that is reached to its source."""
    cdef int64_t count = 0
    while link_at(links, index) != SOURCE:
        index += shifts[link_at(links, index)]
        count += 1
        if must_stop(call, WORK_PER_LINK):
            return STOPPED
    length[0] = count
    return OK


cdef inline Status mark_route(Links links, const int64_t* shifts, size_t poses, size_t index, char* cells,
                              Call* call) noexcept nogil:
    """Set the cell of each state from this one to its source. A state that is not reached has no route to mark."""
    cdef int link = link_at(links, index)
    while link != UNREACHED:
        cells[index if poses == 1 else index // poses] = True
        if link == SOURCE:
            break
        index += shifts[link]
        link = link_at(links, index)
        if must_stop(call, WORK_PER_LINK):
            return STOPPED
    return OK


cdef inline Status spread_numbers(Links links, const int64_t* shifts, int32_t* numbers, size_t count, size_t row_size,
                                  Call* call) noexcept nogil:
    """Give each state the number that its source has. The other states must hold -1, and keep it if not reached.

    `shifts` must hold 0 for SOURCE and UNREACHED.
    """
    cdef size_t row, first, index, known
    for row in range(count // row_size):
        copy_along_links(links, shifts, numbers, row * row_size, (row + 1) * row_size)
        for first in range(row * row_size, (row + 1) * row_size):
            known = first
            while numbers[known] < 0 and link_at(links, known) >= 0:
                known += shifts[link_at(links, known)]
                if must_stop(call, WORK_PER_LINK):
                    return STOPPED
            # The states on the route get the number too, so that no link is followed more than twice.
            index = first
            while index != known:
                numbers[index] = numbers[known]
                index += shifts[link_at(links, index)]
        if must_stop(call, row_size):
            return STOPPED
    return OK


cdef inline void copy_along_links(Links links, const int64_t* shifts, int32_t* numbers, size_t first,
                                  size_t end) noexcept nogil:
    """Give each state of a row the number that its link leads to, there and back. That settles most, with no branch."""
    cdef size_t index
    for index in range(first, end):
        numbers[index] = numbers[index + shifts[link_at(links, index)]]
    for index in reversed(range(first, end)):
        numbers[index] = numbers[index + shifts[link_at(links, index)]]
