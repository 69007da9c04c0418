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
# An entry may also be a struct of several functions. Nothing whose layout depends on the width may pass through one.
# With "# distutils: define_macros = FG_MOST_BITS=256", the widest copy has AVX-512's instructions on 256-bit vectors.

from libc.string cimport memcpy

from ..base.call cimport vector_bits_in_use


cdef extern from * nogil:
    """
    #ifndef FG_WIDTHS_COPIED
    #define FG_WIDTHS_COPIED 0
    #endif
    """
    # The sum of the widths of a module's copies, which are powers of two. In a copy it is zero.
    const int WIDTHS_COPIED "FG_WIDTHS_COPIED"

cdef enum:
    WIDTHS = 4  # They are 0, 128, 256 and 512.


cdef inline int width_index(int vector_bits) noexcept nogil:
    return min(vector_bits >> 7, WIDTHS - 1)


cdef inline int load_copies(void* table, size_t entry_size, dict module_globals) except -1:
    """Fill a module's table, whose first entry is set. A width with no copy gets the next narrower one's entry."""
    cdef char* entries = <char*>table
    cdef bytes entry = entries[:entry_size]
    cdef int index, bits
    module_globals["_entry"] = entry
    for index in range(1, WIDTHS):
        bits = 64 << index
        if WIDTHS_COPIED & bits and bits <= vector_bits_in_use():
            entry = __import__(f"{module_globals['__name__']}_{bits}", fromlist=["_entry"])._entry
        memcpy(entries + index * entry_size, <const char*>entry, entry_size)
    return 0
