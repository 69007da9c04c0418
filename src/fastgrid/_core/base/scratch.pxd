# Raw memory that grows. Whoever uses it keeps a typed pointer into it, and its own count of what is in use.

from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

cdef enum:
    SMALLEST_SCRATCH = 1024  # In bytes, so that the first few additions need no new memory each.

# All zero is an empty one.
cdef struct Scratch:
    void* memory
    size_t size  # In bytes.
    bint is_owned  # False while `memory` is lent, as from the stack.


cdef inline Scratch lent_scratch(void* memory, size_t size) noexcept nogil:
    """Begin with the caller's memory, which must be aligned for a word. Most small searches then never allocate."""
    return Scratch(memory, size, False)


cdef inline bint grow_scratch(Scratch* scratch, size_t needed, size_t used) noexcept nogil:
    """Reserve memory for `needed` bytes in all, and keep the first `used`. The memory may move.

    Returns False, with nothing changed, if there is no memory.
    """
    if needed <= scratch.size:
        return True
    cdef size_t size = max(2 * scratch.size, needed, <size_t>SMALLEST_SCRATCH)
    cdef void* memory = realloc(scratch.memory if scratch.is_owned else NULL, size)
    if memory == NULL:
        return False
    if used and not scratch.is_owned:
        memcpy(memory, scratch.memory, used)
    scratch[0] = Scratch(memory, size, True)
    return True


cdef inline void release_scratch(Scratch* scratch) noexcept nogil:
    if scratch.is_owned:
        free(scratch.memory)
    scratch[0] = Scratch(NULL, 0, False)
