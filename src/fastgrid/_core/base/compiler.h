/* What differs between C compilers. */
#ifndef FASTGRID_COMPILER_H
#define FASTGRID_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(FASTGRID_PORTABLE)
#define fg_lowest_bit(word) __builtin_ctzll(word)
#define fg_highest_bit(word) (63 ^ __builtin_clzll(word))
#define fg_prefetch(address) __builtin_prefetch(address)
#else
static inline int fg_highest_bit(uint64_t word) {
    int index = 0;
    for (int half = 32; half; half /= 2) index += word >> (index + half) ? half : 0;
    return index;
}
static inline int fg_lowest_bit(uint64_t word) { return fg_highest_bit(word & (0 - word)); }
#define fg_prefetch(address) ((void)(address))
#endif

/* Both add 1 to a count if a bit, numbered modulo 64, is set. The first also clears the bit. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(FASTGRID_PORTABLE)
static inline void fg_take_bit(uint64_t *word, uint64_t index, uint64_t *count) {
    /* Compilers make six instructions of these two, and breadth-first search does little else. */
    __asm__("btrq %2, %0\n\tadcq $0, %1" : "+r"(*word), "+r"(*count) : "r"(index) : "cc");
}
static inline void fg_count_bit(uint64_t word, uint64_t index, uint64_t *count) {
    __asm__("btq %2, %1\n\tadcq $0, %0" : "+r"(*count) : "r"(word), "r"(index) : "cc");
}
#else
static inline void fg_count_bit(uint64_t word, uint64_t index, uint64_t *count) {
    *count += (word >> (index & 63)) & 1;
}
static inline void fg_take_bit(uint64_t *word, uint64_t index, uint64_t *count) {
    fg_count_bit(*word, index, count);
    *word &= ~((uint64_t)1 << (index & 63));
}
#endif

/* Returns the value, or the replacement if the value is the unwanted one. */
static inline size_t fg_replaced(size_t value, size_t unwanted, size_t replacement) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(FASTGRID_PORTABLE)
    /* At the end of a loop, gcc would make this a branch, which cannot be predicted. */
    __asm__("cmp %1, %0\n\tcmove %2, %0" : "+r"(value) : "r"(unwanted), "r"(replacement) : "cc");
    return value;
#else
    return value == unwanted ? replacement : value;
#endif
}

/* Cython marks so the code that starts a module. It runs once, and gcc would spend a twentieth of a build on it. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(CYTHON_SMALL_CODE)
#define CYTHON_SMALL_CODE __attribute__((cold, optimize("O0")))
#endif

/* From here on `cdef inline` is an order: constant arguments then specialise a function at each call.
   Under AddressSanitizer that would take many minutes to compile, and check nothing more. */
#undef CYTHON_INLINE
#if defined(__SANITIZE_ADDRESS__)
#define CYTHON_INLINE inline
#elif defined(__GNUC__)
#define CYTHON_INLINE inline __attribute__((always_inline))
#else
#define CYTHON_INLINE inline
#endif

#endif
