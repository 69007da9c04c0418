# Breadth-first search of a maze, as the walls see it (see escape.pxd).
#
# To reach a cell sooner is never worse, as the player is then higher on the screen, under the same walls. So each cell
# is visited once.

from libc.stdint cimport INT64_MAX, int64_t, uint32_t
from libc.string cimport memmove

from ...base.bits cimport bit, test_bit, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, State, bit_of, bit_offset, state_at
from ...base.route cimport Route, begin_route
from ...base.scratch cimport Scratch, grow_scratch, release_scratch
from .one_word cimport step_number

cdef enum:
    STEPS = 9

cdef struct Visit:
    uint32_t cell  # The number of its bit.
    uint32_t second

cdef struct VisitQueue:
    Scratch scratch
    Py_ssize_t head, tail


cdef inline Status earliest_arrival(const Layout* layout, word_t* safe, Route* route, Call* call) noexcept nogil:
    """Answer as `escape` does, from a plane of the safe cells, which is overwritten."""
    cdef VisitQueue queue = VisitQueue(Scratch(NULL, 0, False), 0, 0)
    cdef Status status = visit_all(layout, safe, &queue, route, call)
    release_scratch(&queue.scratch)
    return status


cdef inline Status visit_all(const Layout* layout, word_t* safe, VisitQueue* queue, Route* route,
                             Call* call) noexcept nogil:
    cdef uint32_t bits_per_row = 64 * layout.stride
    cdef int64_t best = INT64_MAX
    cdef Py_ssize_t best_visit = 0
    cdef int64_t row, col, screen_row, arrival
    cdef Visit visit
    if not reserve(queue, False):
        return NO_MEMORY
    visits(queue)[0] = Visit(bit_of(layout, State(layout.height - 1, 0, 0)), 0)
    queue.tail = 1
    while queue.head < queue.tail:
        if not reserve(queue, route == NULL):
            return NO_MEMORY
        if must_stop(call, STEPS):
            return STOPPED
        visit = visits(queue)[queue.head]
        row = visit.cell // bits_per_row - layout.margin
        col = visit.cell % bits_per_row
        screen_row = row + visit.second
        if row >= 0 and layout.height * layout.width > 1:
            add_neighbours(layout, safe, queue, visit, screen_row)
        elif route == NULL:
            return OK
        else:  # No wall is left above the player, who goes straight to the goal.
            arrival = visit.second + max(screen_row, layout.width - 1 - col)
            if arrival < best:
                best = arrival
                best_visit = queue.head
        queue.head += 1
    if best == INT64_MAX:
        return NO_ROUTE
    return trace(layout, visits(queue) + best_visit, best, route)


cdef inline Visit* visits(const VisitQueue* queue) noexcept nogil:
    return <Visit*>queue.scratch.memory


cdef inline bint reserve(VisitQueue* queue, bint may_forget) noexcept nogil:
    """Reserve memory for the neighbours of one visit, by dropping past visits if that is allowed and frees half."""
    if (queue.tail + STEPS) * sizeof(Visit) <= queue.scratch.size:
        return True
    if may_forget and 2 * queue.head > queue.tail:
        queue.tail -= queue.head
        memmove(visits(queue), visits(queue) + queue.head, queue.tail * sizeof(Visit))
        queue.head = 0
    return grow_scratch(&queue.scratch, (queue.tail + STEPS) * sizeof(Visit), queue.tail * sizeof(Visit))


cdef inline uint32_t after_step(const Layout* layout, uint32_t cell, int rows, int cols) noexcept nogil:
    """Return the cell that a step on the screen leads to, once the walls have dropped."""
    return cell + bit_offset(layout, 0, rows - 1, cols)


cdef inline void add_neighbours(const Layout* layout, word_t* safe, VisitQueue* queue, Visit visit,
                                int64_t screen_row) noexcept nogil:
    """Queue each safe cell that one step reaches, and clear its bit. No step may leave the screen."""
    cdef int highest = -1 if screen_row > 0 else 0
    cdef int lowest = 1 if screen_row < layout.height - 1 else 0
    cdef Visit* tail = visits(queue) + queue.tail
    cdef uint32_t cell
    cdef int rows, cols
    for rows in range(highest, lowest + 1):
        for cols in range(-1, 2):
            cell = after_step(layout, visit.cell, rows, cols)
            tail[0] = Visit(cell, visit.second + 1)
            tail += test_bit(safe, cell)
            safe[cell >> 6] &= ~bit(cell)
    queue.tail = tail - visits(queue)


cdef inline Status trace(const Layout* layout, const Visit* escaped, int64_t arrival, Route* route) noexcept nogil:
    """Write the route: straight from the visit above the walls to the goal, and back through the queue before it."""
    if begin_route(route, arrival) != OK:
        return NO_MEMORY
    cdef State cell = state_at(layout, escaped.cell)
    cdef int64_t rows_left = cell.row + <int64_t>escaped.second
    cdef int64_t cols_left = layout.width - 1 - cell.col
    cdef int64_t second
    for second in range(arrival - escaped.second):
        route.steps[escaped.second + second] = step_number(-(second < rows_left), second < cols_left)

    cdef Visit reached = escaped[0]
    cdef const Visit* earlier = escaped
    cdef int step
    while reached.second > 0:
        earlier -= 1
        step = step_between(layout, earlier[0], reached)
        if step >= 0:
            route.steps[earlier.second] = step
            reached = earlier[0]
    return OK


cdef inline int step_between(const Layout* layout, Visit earlier, Visit later) noexcept nogil:
    """Return the number of the step that leads from one visit to another, or -1 if none does."""
    cdef int rows, cols
    if earlier.second + 1 == later.second:
        for rows in range(-1, 2):
            for cols in range(-1, 2):
                if after_step(layout, earlier.cell, rows, cols) == later.cell:
                    return step_number(rows, cols)
    return -1
