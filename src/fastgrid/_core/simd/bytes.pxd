# Thirty-two bytes at once. Only a function that returns ForAvx2 may use these.

from libc.stdint cimport uint8_t, uint32_t


cdef extern from "simd/bytes.h" nogil:
    const bint BYTES_NEED_AVX2 "FG_BYTES_NEED_AVX2"  # Otherwise they are emulated, and slow.
    ctypedef struct Bytes "fg_bytes":
        pass

    Bytes load "fg_bytes_load"(const uint8_t* source) noexcept
    void store "fg_bytes_store"(uint8_t* target, Bytes a) noexcept
    Bytes repeat "fg_bytes_repeat"(uint8_t value) noexcept
    Bytes add "fg_bytes_add"(Bytes a, Bytes b) noexcept
    Bytes subtract "fg_bytes_subtract"(Bytes a, Bytes b) noexcept
    Bytes larger "fg_bytes_larger"(Bytes a, Bytes b) noexcept
    Bytes both "fg_bytes_both"(Bytes a, Bytes b) noexcept
    Bytes without "fg_bytes_without"(Bytes a, Bytes b) noexcept
    Bytes either "fg_bytes_either"(Bytes a, Bytes b) noexcept
    Bytes high_nibble "fg_bytes_high_nibble"(Bytes a) noexcept
    # All ones or zero. `choose` and `top_bits` look only at the top bit of each byte.
    Bytes equal "fg_bytes_equal"(Bytes a, Bytes b) noexcept
    Bytes choose "fg_bytes_choose"(Bytes condition, Bytes if_set, Bytes if_clear) noexcept
    uint32_t top_bits "fg_bytes_top_bits"(Bytes a) noexcept
    # A table is sixteen bytes, held twice. An index counts modulo 16, and one with its top bit set gives zero.
    Bytes table "fg_bytes_table"(const uint8_t* sixteen) noexcept
    Bytes look_up "fg_bytes_look_up"(Bytes table, Bytes indices) noexcept
