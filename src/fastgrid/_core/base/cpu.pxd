# The widest vectors that this build and this processor have: 0, 128, 256 or 512 bits.

cdef extern from "base/cpu.h" nogil:
    int widest_vector_bits "fg_widest_vector_bits"() noexcept
