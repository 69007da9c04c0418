# How a kernel is written once and compiled for each vector width.
#
# A module that has the line "# vector widths: 128 256 512" is compiled as usual, with no vectors, and setup.py compiles
# a copy of it for each of those widths that the platform has. In a copy, the types of vector.pxd have that width, and
# the compiler may use that width's instructions anywhere. Other modules cimport only the plain one, which calls the
# right copy through a table:
#
#     ctypedef int (*Counter)(const uint8_t* cells) noexcept nogil
#     cdef Counter COUNTERS[WIDTHS]
#     COUNTERS[0] = count_with_vectors
#     load_copies(COUNTERS, sizeof(Counter), globals())
#
#     cdef int count(const uint8_t* cells, const Call* call) noexcept nogil:
#         return COUNTERS[width_index(call.vector_bits)](cells)
#
# A slot may also be a struct of several functions. Nothing whose layout depends on the width may pass through one.
# With the line "# widest vectors: 256" too, the copy for 512 has AVX-512's instructions on 256-bit vectors.

from libc.string cimport memcpy

from ..base.call cimport vector_bits_in_use


cdef extern from * nogil:
    # The sum of the widths of a module's copies, which are powers of two. In a copy it is zero.
    const int WIDTHS_COPIED "FG_WIDTHS_COPIED"

cdef enum:
    WIDTHS = 4  # They are 0, 128, 256 and 512.


cdef inline int width_index(int vector_bits) noexcept nogil:
    return min(vector_bits >> 7, WIDTHS - 1)


cdef inline int load_copies(void* table, size_t slot_size, dict module_globals) except -1:
    """Fill a module's table, whose first slot is set. A width with no copy gets the next narrower one's slot."""
    cdef char* slots = <char*>table
    cdef bytes slot = slots[:slot_size]
    cdef int index, bits
    module_globals["_slot"] = slot
    for index in range(1, WIDTHS):
        bits = 64 << index
        if WIDTHS_COPIED & bits and bits <= vector_bits_in_use():
            slot = __import__(f"{module_globals['__name__']}_{bits}", fromlist=["_slot"])._slot
        memcpy(slots + index * slot_size, <const char*>slot, slot_size)
    return 0
