# Bit helpers. Bit i of a word is column i of its 64, so "right" is towards the high bits.

from libc.stdint cimport uint32_t, uint64_t

ctypedef uint64_t word_t


cdef extern from "base/compiler.h" nogil:
    int lowest_bit "fg_lowest_bit"(word_t nonzero) noexcept
    int highest_bit "fg_highest_bit"(word_t nonzero) noexcept
    void prefetch "fg_prefetch"(const void* address) noexcept
    void take_bit "fg_take_bit"(word_t* word, uint64_t index, uint64_t* count) noexcept
    void count_bit "fg_count_bit"(word_t word, uint64_t index, uint64_t* count) noexcept
    size_t replaced "fg_replaced"(size_t value, size_t unwanted, size_t replacement) noexcept


cdef extern from * nogil:
    const word_t EVEN_COLUMNS "0x5555555555555555ULL"
    bint unlikely(bint condition) noexcept


cdef inline word_t bit(size_t index) noexcept nogil:
    """Return the bit that a state occupies within its word."""
    return (<word_t>1) << (index & 63)


cdef inline word_t test_bit(const word_t* words, size_t index) noexcept nogil:
    return (words[index >> 6] >> (index & 63)) & 1


cdef inline uint64_t claim(word_t* words, uint64_t entry, uint64_t* tail) noexcept nogil:
    """Clear the bit that an entry's low half numbers, and return the entry's slot in a queue. There is no branch.

    The tail moves past that slot only if the bit was set.
    """
    cdef word_t* address = words + (<uint32_t>entry >> 6)
    cdef word_t word = address[0]
    cdef uint64_t slot = tail[0]
    take_bit(&word, entry, tail)
    address[0] = word
    return slot


cdef inline word_t bits_below(Py_ssize_t count) noexcept nogil:
    """Return the lowest `count` bits: none for a negative count, and all from 64 on. There is no branch."""
    return ((bit(count) - 1) | -<word_t>(count > 63)) & -<word_t>(count > 0)


cdef inline word_t straddle(word_t low, word_t high, int shift) noexcept nogil:
    """Return the 64 bits that begin `shift` bits into `low`, and go on into `high`."""
    # Two shifts, as one by 64 would be undefined.
    return (low >> shift) | (high << 1 << (63 - shift))


cdef inline word_t rotated(word_t word, int shift) noexcept nogil:
    return word << shift | word >> (-shift & 63)


cdef inline int count_bits(word_t word) noexcept nogil:
    # Sum in pairs, then in fours, then in bytes; the product adds the bytes up in the top one.
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return <int>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56)


cdef inline word_t fill_right(word_t seeds, word_t open_cells) noexcept nogil:
    """Spread each seed to the right end of its run of open cells. Seeds must be open."""
    # Adding a seed sends a carry through its run and flips every bit on the way.
    return (((open_cells + seeds) ^ open_cells) | seeds) & open_cells


cdef inline word_t fill_left(word_t seeds, word_t open_cells) noexcept nogil:
    """Spread each seed to the left end of its run of open cells. Seeds must be open."""
    # No carry runs this way, so seeds leap 1, 2, 4... cells wherever that many in a row are open.
    cdef int power
    for power in range(6):
        seeds |= open_cells & (seeds >> (1 << power))
        open_cells &= open_cells >> (1 << power)
    return seeds


cdef inline void transpose(word_t* block) noexcept nogil:
    """Transpose 64x64 bits: swap two quarters of the block, then two of each quarter, and so on."""
    cdef word_t low_halves = 0xFFFFFFFFULL
    cdef word_t swapped
    cdef int power, size, pair, row
    for power in range(5, -1, -1):
        size = 1 << power
        for pair in range(32 >> power):
            for row in range(2 * size * pair, 2 * size * pair + size):
                swapped = ((block[row] >> size) ^ block[row + size]) & low_halves
                block[row] ^= swapped << size
                block[row + size] ^= swapped
        low_halves ^= low_halves << (size >> 1)


cdef inline word_t edges(const word_t* word) noexcept nogil:
    """Return the bits where a run of set bits begins, and those just after one ends."""
    return word[0] ^ ((word[0] << 1) | ((word - 1)[0] >> 63))


cdef inline int count_corners(const word_t* word, Py_ssize_t stride) noexcept nogil:
    """Count the corners of walls between a word and the one in the row above."""
    return count_bits(edges(word) ^ edges(word - stride))
