/* What differs between C compilers. */
#ifndef FASTGRID_COMPILER_H
#define FASTGRID_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__) && !defined(FASTGRID_PORTABLE)
#define fg_lowest_bit(word) __builtin_ctzll(word)
#elif defined(_MSC_VER) && defined(_WIN64) && !defined(FASTGRID_PORTABLE)
#include <intrin.h>
static inline int fg_lowest_bit(uint64_t word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
}
#else
static inline int fg_lowest_bit(uint64_t word) {
    int index = 0;
    for (; !(word & 1); word >>= 1) index++;
    return index;
}
#endif

/* From here on `cdef inline` is an order: constant arguments then specialise a function at each call. */
#undef CYTHON_INLINE
#if defined(__GNUC__)
#define CYTHON_INLINE inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define CYTHON_INLINE __forceinline
#else
#define CYTHON_INLINE inline
#endif

#endif
