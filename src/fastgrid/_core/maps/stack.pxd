# A stack of maps of one size, and where their fields go.

from ..base.layout cimport State
from ..search.labels.link_table cimport Links

cdef struct Stack:
    const Py_buffer* walls  # It is NULL if there are none, and else (N, H, W) bytes with any strides.
    const char* prices  # It is NULL if there are none.
    size_t price_bytes  # Each map has so many.
    const State* sources
    Py_ssize_t source_spacing  # It is 0 if all maps have the same source, and else 1.
    char* distances
    size_t distance_bytes  # Each map has so many.
    bint is_filled  # Whether the distances have been found already.
    Links links  # The table is NULL if the links are not wanted.


cdef inline State source_of(const Stack* stack, Py_ssize_t number) noexcept nogil:
    return stack.sources[number * stack.source_spacing]
