# What simd.h offers to code outside the packers.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "simd/simd.h" nogil:
    enum: AVX2 "FG_AVX2"  # Every path from this one on has AVX2.
    # Stands for `void`, and has a function compiled for AVX2, with all that it inlines. Elsewhere it is plain `void`.
    ctypedef void ForAvx2 "FG_FOR_AVX2 void"
    uint64_t match_8_cells "fg_match_half_block"(const char* cells, uint8_t value) noexcept
