# What simd.h offers to code outside the packers.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "simd/simd.h" nogil:
    uint64_t match_8_cells "fg_match_half_block"(const char* cells, uint8_t value) noexcept
