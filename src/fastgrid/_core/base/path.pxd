# A route, as indices into a table of steps.

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free, malloc

from .call cimport NO_MEMORY, STOPPED, Call, begin, must_stop, raise_for
from .layout cimport State

# Whoever asks for it sets `steps` to NULL, and frees them afterwards.
cdef struct Path:
    State start
    int32_t* steps
    int64_t length


cdef inline int begin_path(Path* path, int64_t length) noexcept nogil:
    path.length = length
    path.steps = <int32_t*>malloc((length + 1) * sizeof(int32_t))
    return NO_MEMORY if path.steps == NULL else 0


cdef inline void replace_path(Path* path, const Path* other) noexcept nogil:
    """Free a path's steps, and take those of another. Either may be NULL."""
    if path != NULL:
        free(path.steps)
        path.steps = NULL
        if other != NULL:
            path[0] = other[0]


cdef inline list name_steps(const Path* path, tuple names):
    cdef list moves = [None] * <Py_ssize_t>path.length
    cdef int64_t index
    cdef Call call
    begin(&call, None)
    for index in range(path.length):
        moves[index] = names[path.steps[index]]
        if must_stop(&call, 1):
            raise_for(STOPPED)
    return moves
