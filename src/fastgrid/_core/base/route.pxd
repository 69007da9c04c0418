# A route, as indices into a table of steps.

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free, malloc

from .call cimport NO_MEMORY, OK, STOPPED, Call, Status, begin, must_stop, raise_for
from .layout cimport State

# Whoever asks for a route sets `steps` to NULL, and frees them afterwards.
cdef struct Route:
    State start
    int32_t* steps
    int64_t length


cdef inline Status begin_route(Route* route, int64_t length) noexcept nogil:
    """Reserve memory for a route's steps."""
    route.length = length
    route.steps = <int32_t*>malloc((length + 1) * sizeof(int32_t))
    return NO_MEMORY if route.steps == NULL else OK


cdef inline void replace_route(Route* route, const Route* other) noexcept nogil:
    """Free a route's steps, and take those of another. Either may be NULL."""
    if route != NULL:
        free(route.steps)
        route.steps = NULL
        if other != NULL:
            route[0] = other[0]


cdef inline tuple start_as_tuple(const Route* route):
    return route.start.row, route.start.col, route.start.pose


cdef inline bytes steps_as_bytes(const Route* route):
    return (<const char*>route.steps)[:route.length * sizeof(int32_t)]


cdef inline list name_steps(const Route* route, tuple names):
    cdef list moves = [None] * <Py_ssize_t>route.length
    cdef int64_t index
    cdef Call call
    begin(&call, None)
    for index in range(route.length):
        moves[index] = names[route.steps[index]]
        if must_stop(&call, 1):
            raise_for(STOPPED)
    return moves
