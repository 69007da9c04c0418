# Vectors whose width is a constant of the module that uses them; copies.pxd says how a module gets each width.
#
# The operators & | ^ ~ + - * << >> work lane by lane, on two vectors of one type or on a vector and a number that fits
# a lane. A cast from one type to another keeps the bits. Comparisons and truth tests do not work: use the functions.
# With no vectors, each type is one plain lane, so the types then differ in size.
#
# C has every operation for every type, as fg_bytes_load, fg_reals_load and so on. This file declares those that
# Cython uses, under the name of the operation and then of the type.

from libc.stdint cimport uint8_t, uint16_t, uint64_t


cdef extern from "simd/vector.h" nogil:
    # Cython is told that these are numbers, so that it passes their operators on to C.
    ctypedef uint64_t Bytes "fg_bytes_t"
    ctypedef uint64_t Shorts "fg_shorts_t"
    ctypedef uint64_t Words "fg_words_t"
    ctypedef double Reals "fg_reals_t"
    ctypedef uint64_t RealMask "fg_reals_mask_t"  # The mask of any other type has that type itself.

    enum:
        VECTOR_BITS "FG_VECTOR_BITS"
        BYTE_LANES "fg_bytes_lanes"
        SHORT_LANES "fg_shorts_lanes"
        WORD_LANES "fg_words_lanes"
        REAL_LANES "fg_reals_lanes"

    # These take any address. A pointer to a vector must be aligned, as variables are and allocated memory is not.
    Bytes load_bytes "fg_bytes_load"(const void* source) noexcept
    Shorts load_shorts "fg_shorts_load"(const void* source) noexcept
    Words load_words "fg_words_load"(const void* source) noexcept
    void store_bytes "fg_bytes_store"(void* target, Bytes a) noexcept
    void store_shorts "fg_shorts_store"(void* target, Shorts a) noexcept
    void store_words "fg_words_store"(void* target, Words a) noexcept
    # Lane i gets source[i * spacing].
    Words load_spaced_words "fg_words_load_spaced"(const uint64_t* source, Py_ssize_t spacing) noexcept
    # Lane i gets the byte source[i].
    Shorts load_bytes_as_shorts "fg_shorts_load_bytes"(const uint8_t* source) noexcept

    # Every lane gets the value.
    Bytes repeat_byte "fg_bytes_repeat"(uint8_t value) noexcept
    Shorts repeat_short "fg_shorts_repeat"(uint16_t value) noexcept
    Words repeat_word "fg_words_repeat"(uint64_t value) noexcept
    Reals repeat_real "fg_reals_repeat"(double value) noexcept
    # This reads one lane.
    uint16_t short_at "fg_shorts_lane"(Shorts a, int lane) noexcept
    # This returns `a`, which the compiler must work out by itself. It would otherwise reorder a run of like operators,
    # and may put first the operand that is ready last.
    Shorts early_shorts "fg_shorts_early"(Shorts a) noexcept

    # A comparison gives a mask, in which each lane is all ones or zero. Whole lanes have no sign.
    Bytes equal_bytes "fg_bytes_equal"(Bytes a, Bytes b) noexcept
    RealMask equal_reals "fg_reals_equal"(Reals a, Reals b) noexcept
    Bytes less_bytes "fg_bytes_less"(Bytes a, Bytes b) noexcept
    RealMask less_reals "fg_reals_less"(Reals a, Reals b) noexcept
    Bytes choose_bytes "fg_bytes_choose"(Bytes mask, Bytes if_set, Bytes if_clear) noexcept
    Reals choose_reals "fg_reals_choose"(RealMask mask, Reals if_set, Reals if_clear) noexcept
    # Bit i says whether lane i of the mask is set.
    uint64_t reals_as_bits "fg_reals_as_bits"(RealMask mask) noexcept
    # Bit i says whether the two are equal in lane i. AVX-512 gives that at once, with no mask between.
    uint64_t equal_bytes_as_bits "fg_bytes_equal_bits"(Bytes a, Bytes b) noexcept
    uint64_t equal_words_as_bits "fg_words_equal_bits"(Words a, Words b) noexcept
    # These say whether any bit is set.
    bint any_bytes "fg_bytes_any"(Bytes a) noexcept
    bint any_words "fg_words_any"(Words a) noexcept
    # These give the greater or the lesser value in each lane.
    Bytes most_bytes "fg_bytes_most"(Bytes a, Bytes b) noexcept
    Reals most_reals "fg_reals_most"(Reals a, Reals b) noexcept
    Reals least_reals "fg_reals_least"(Reals a, Reals b) noexcept

    # Each lane of `a` takes its neighbour's value, and the one at the end takes it from the vector beside `a`.
    Shorts from_previous_short "fg_shorts_from_previous_lane"(Shorts before, Shorts a) noexcept
    Words from_previous_word "fg_words_from_previous_lane"(Words before, Words a) noexcept
    Shorts from_next_short "fg_shorts_from_next_lane"(Shorts a, Shorts after) noexcept
    Words from_next_word "fg_words_from_next_lane"(Words a, Words after) noexcept
    # These give every other lane of `a`, and then of `b`.
    Bytes even_bytes "fg_bytes_evens"(Bytes a, Bytes b) noexcept
    Bytes odd_bytes "fg_bytes_odds"(Bytes a, Bytes b) noexcept

    # Each lane gets the byte that its index names, modulo 16, or zero if the index has its top bit set.
    Bytes look_up "fg_look_up"(const uint8_t* sixteen, Bytes indices) noexcept
    # This is a look-up in which each section of sixteen lanes has the same section of `a` as its table.
    Bytes pick_bytes "fg_pick_bytes"(Bytes a, Bytes indices) noexcept
