"""Rearranges a pair of planes in place. weaving.pxd explains the layouts."""

from ...base.bits cimport second_blocks
from ...base.cpu cimport AVX2, ForAvx2
from ...base.layout cimport top_word


cdef void weave(const Layout* layout, word_t* planes, State start) noexcept nogil:
    """Swap the bits of two planes on every other cell, so that the start is in the first."""
    cdef word_t swapped = EVEN_COLUMNS << (1 - colour(start)), change
    cdef word_t* first = planes + top_word(layout)
    cdef word_t* second = first + layout.plane
    cdef Py_ssize_t stride = layout.stride, row, index
    for row in range(layout.height):
        for index in range(row * stride, (row + 1) * stride):
            change = (first[index] ^ second[index]) & swapped
            first[index] ^= change
            second[index] ^= change
        swapped = ~swapped


cdef void braid(const Layout* layout, word_t* planes, const Call* call) noexcept nogil:
    if call.vector_path >= AVX2:
        braid_with_avx2(planes, layout.plane)
    else:
        braid_words(planes, layout.plane)


cdef ForAvx2 braid_with_avx2(word_t* planes, Py_ssize_t plane) noexcept nogil:
    braid_words(planes, plane)


cdef inline void braid_words(word_t* planes, Py_ssize_t plane) noexcept nogil:
    cdef word_t* second = planes + plane
    cdef word_t lying, upright
    cdef Py_ssize_t index
    for index in range(plane):
        lying, upright = planes[index], second[index]
        planes[index] = shuffle((lying << 32) | (upright << 32 >> 32))
        second[index] = shuffle((lying >> 32 << 32) | (upright >> 32))


cdef inline word_t shuffle(word_t word) noexcept nogil:
    """Riffle the two halves of a word together, the low one to the even bits."""
    cdef word_t swapped
    cdef int power
    for power in range(4, -1, -1):
        swapped = (word ^ (word >> (1 << power))) & second_blocks(1 << power)
        word ^= swapped | (swapped << (1 << power))
    return word
