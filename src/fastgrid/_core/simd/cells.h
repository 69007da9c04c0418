/* Vectors of cells for the sweeps: whole lanes of 16 or 32 bits or real ones, one at a time or with AVX2.

   beside_left(a, b) is b with each lane taken from the one on its left, where a lies left of b, and beside_right(a, b)
   is a with each lane taken from its right. `less` gives a mask for `choose` and `both`, and so does `bits`, from the
   low bits of a word; `as_bits` undoes that. `turn` transposes a square as wide as a vector. The `load` and
   `store` of a named type convert. */
#ifndef FASTGRID_CELLS_H
#define FASTGRID_CELLS_H

#include <stdint.h>
#include <string.h>

#include "../base/compiler.h"
#include "../base/cpu.h"

#define FG_OPERATION(RESULT, NAME, VALUE, ...) \
    FG_TARGET static CYTHON_INLINE RESULT FG_NAME(NAME)(__VA_ARGS__) { return VALUE; }
#define FG_ACTION(NAME, ACTION, ...) \
    FG_TARGET static CYTHON_INLINE void FG_NAME(NAME)(__VA_ARGS__) { ACTION; }

#define FG_PLAIN_OPERATIONS(T)                                              \
    typedef T FG_NAME(lane), FG_NAME(vector);                               \
    typedef int FG_NAME(mask);                                              \
    FG_OPERATION(T, add, a + b, T a, T b)                                   \
    FG_OPERATION(T, times, a * b, T a, T b)                                 \
    FG_OPERATION(T, least, a < b ? a : b, T a, T b)                         \
    FG_OPERATION(T, most, a > b ? a : b, T a, T b)                          \
    FG_OPERATION(int, less, a < b, T a, T b)                                \
    FG_OPERATION(int, both, a & b, int a, int b)                            \
    FG_OPERATION(int, differ, a != b, T a, T b)                             \
    FG_OPERATION(int, bits, word & 1, uint64_t word)                        \
    FG_OPERATION(int, as_bits, mask, int mask)                              \
    FG_OPERATION(T, choose, mask ? a : b, int mask, T a, T b)               \
    FG_OPERATION(T, beside_left, ((void)b, a), T a, T b)                    \
    FG_OPERATION(T, beside_right, ((void)a, b), T a, T b)                   \
    FG_OPERATION(T, all, a, T a)                                            \
    FG_OPERATION(T, load, *from, const T *from)                             \
    FG_OPERATION(T, load_bytes, *from, const uint8_t *from)                 \
    FG_OPERATION(T, load_int64, *from, const int64_t *from)                 \
    FG_ACTION(store, *to = a, T *to, T a)                                   \
    FG_ACTION(turn, ((void)pitch, *to = *from), T *to, const T *from, int pitch)

typedef union {
    uint64_t bits;
    double real;
} fg_label;

#define FG_PLAIN_WHOLE_OPERATIONS(T)                                                                       \
    FG_PLAIN_OPERATIONS(T)                                                                                 \
    FG_OPERATION(T, load_label, *from ^ flip, const uint64_t *from, uint64_t flip)                         \
    FG_ACTION(store_label, *to ^= (*to ^ a ^ flip) & (0 - (uint64_t)mask), uint64_t *to, int mask, T a,    \
              uint64_t flip)                                                                               \
    FG_OPERATION(T, load_int32, *from, const int32_t *from)                                                \
    FG_ACTION(store_int32, *to = mask ? (int32_t)a : *to, int32_t *to, int mask, T a)

#define FG_TARGET
#define FG_NAME(name) fg_plain_short_##name
FG_PLAIN_WHOLE_OPERATIONS(uint16_t)
#undef FG_NAME

#define FG_NAME(name) fg_plain_whole_##name
FG_PLAIN_WHOLE_OPERATIONS(uint32_t)
#undef FG_NAME

#define FG_NAME(name) fg_plain_real_##name
FG_PLAIN_OPERATIONS(double)
FG_OPERATION(double, load_label, ((fg_label){.bits = *from ^ flip}).real, const uint64_t *from, uint64_t flip)
FG_ACTION(store_label, *to ^= (*to ^ ((fg_label){.real = a}).bits ^ flip) & (0 - (uint64_t)mask), uint64_t *to,
          int mask, double a, uint64_t flip)
#undef FG_NAME
#undef FG_TARGET

#ifdef FG_HAS_AVX
#include <immintrin.h>

static inline int fg_four_bytes(const uint8_t *from) {
    int bytes;
    memcpy(&bytes, from, 4);
    return bytes;
}

#define FG_TARGET FG_FOR_AVX2
#define FG_LOAD(from) _mm256_loadu_si256((const __m256i *)(from))
#define FG_STORE(to, a) _mm256_storeu_si256((__m256i *)(to), a)
/* MSVC's vectors are unions, which cannot be cast. */
#define FG_AS_FLOATS _mm256_castsi256_ps
#define FG_AS_REALS _mm256_castsi256_pd
#define FG_XOR(a, flip) _mm256_xor_si256(a, _mm256_set1_epi64x((long long)(flip)))

#define FG_NAME(name) fg_avx2_whole_##name
#define T __m256i
typedef uint32_t FG_NAME(lane);
typedef T FG_NAME(vector), FG_NAME(mask);
FG_OPERATION(T, add, _mm256_add_epi32(a, b), T a, T b)
FG_OPERATION(T, times, _mm256_mullo_epi32(a, b), T a, T b)
FG_OPERATION(T, least, _mm256_min_epu32(a, b), T a, T b)
FG_OPERATION(T, most, _mm256_max_epu32(a, b), T a, T b)
FG_OPERATION(T, less, _mm256_cmpgt_epi32(b, a), T a, T b) /* Of numbers below 2^31. */
FG_OPERATION(T, both, _mm256_and_si256(a, b), T a, T b)
FG_OPERATION(int, differ, ~_mm256_movemask_epi8(_mm256_cmpeq_epi32(a, b)), T a, T b)
FG_OPERATION(int, as_bits, _mm256_movemask_ps(_mm256_castsi256_ps(mask)), T mask)
FG_OPERATION(T, bits,
             _mm256_sllv_epi32(_mm256_set1_epi32((int)word), _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24)),
             uint64_t word)
FG_OPERATION(T, choose, _mm256_castps_si256(_mm256_blendv_ps(FG_AS_FLOATS(b), FG_AS_FLOATS(a), FG_AS_FLOATS(mask))),
             T mask, T a, T b)
FG_OPERATION(T, beside_left, _mm256_alignr_epi8(b, _mm256_permute2x128_si256(a, b, 0x21), 12), T a, T b)
FG_OPERATION(T, beside_right, _mm256_alignr_epi8(_mm256_permute2x128_si256(a, b, 0x21), a, 4), T a, T b)
FG_OPERATION(T, all, _mm256_set1_epi32((int)a), uint32_t a)
FG_OPERATION(T, load, FG_LOAD(from), const uint32_t *from)
FG_OPERATION(T, load_bytes, _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from)), const uint8_t *from)
FG_OPERATION(T, load_int64,
             _mm256_permute4x64_epi64(_mm256_castps_si256(
                 _mm256_shuffle_ps(FG_AS_FLOATS(FG_LOAD(from)), FG_AS_FLOATS(FG_LOAD(from + 4)), 0x88)), 0xD8),
             const int64_t *from)
FG_OPERATION(T, load_label, FG_XOR(FG_NAME(load_int64)((const int64_t *)from), flip), const uint64_t *from,
             uint64_t flip)
FG_OPERATION(T, load_int32, FG_LOAD(from), const int32_t *from)
FG_ACTION(store, FG_STORE(to, a), uint32_t *to, T a)
FG_ACTION(store_int32, FG_STORE(to, FG_NAME(choose)(mask, a, FG_LOAD(to))), int32_t *to, T mask, T a)

FG_TARGET static CYTHON_INLINE void FG_NAME(store_label)(uint64_t *to, T mask, T a, uint64_t flip) {
    const T lanes = _mm256_permute4x64_epi64(a, 0xD8), masks = _mm256_permute4x64_epi64(mask, 0xD8), zero = {0};
    const T low = FG_XOR(_mm256_unpacklo_epi32(lanes, zero), flip);
    const T high = FG_XOR(_mm256_unpackhi_epi32(lanes, zero), flip);
    FG_STORE(to, _mm256_blendv_epi8(FG_LOAD(to), low, _mm256_unpacklo_epi32(masks, masks)));
    FG_STORE(to + 4, _mm256_blendv_epi8(FG_LOAD(to + 4), high, _mm256_unpackhi_epi32(masks, masks)));
}

/* In each `turn`, the loads do the part that crosses the halves of a vector. */
FG_TARGET static CYTHON_INLINE void FG_NAME(turn)(uint32_t *to, const uint32_t *from, int pitch) {
    for (int col = 0; col < 8; col += 4) {
        T rows[4];
        for (int row = 0; row < 4; row++) {
            const uint32_t *upper = from + row * pitch + col;
            rows[row] = _mm256_loadu2_m128i((const __m128i *)(upper + 4 * pitch), (const __m128i *)upper);
        }
        const T low[2] = {_mm256_unpacklo_epi32(rows[0], rows[1]), _mm256_unpacklo_epi32(rows[2], rows[3])};
        const T high[2] = {_mm256_unpackhi_epi32(rows[0], rows[1]), _mm256_unpackhi_epi32(rows[2], rows[3])};
        FG_STORE(to + col * pitch, _mm256_unpacklo_epi64(low[0], low[1]));
        FG_STORE(to + (col + 1) * pitch, _mm256_unpackhi_epi64(low[0], low[1]));
        FG_STORE(to + (col + 2) * pitch, _mm256_unpacklo_epi64(high[0], high[1]));
        FG_STORE(to + (col + 3) * pitch, _mm256_unpackhi_epi64(high[0], high[1]));
    }
}
#undef FG_NAME

/* Short lanes reach the map through the whole ones. */
#define FG_NAME(name) fg_avx2_short_##name
#define FG_HALF(a, half) _mm256_cvtepi16_epi32(_mm256_extracti128_si256(a, half))
#define FG_BITS _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768)
typedef uint16_t FG_NAME(lane);
typedef T FG_NAME(vector), FG_NAME(mask);
FG_OPERATION(T, add, _mm256_add_epi16(a, b), T a, T b)
FG_OPERATION(T, times, _mm256_mullo_epi16(a, b), T a, T b)
FG_OPERATION(T, least, _mm256_min_epu16(a, b), T a, T b)
FG_OPERATION(T, most, _mm256_max_epu16(a, b), T a, T b)
FG_OPERATION(T, less, _mm256_cmpgt_epi16(b, a), T a, T b) /* Of numbers below 2^15. */
FG_OPERATION(T, both, _mm256_and_si256(a, b), T a, T b)
FG_OPERATION(int, differ, fg_avx2_whole_differ(a, b), T a, T b)
FG_OPERATION(int, as_bits,
             _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(mask), _mm256_extracti128_si256(mask, 1))),
             T mask)
FG_OPERATION(T, bits, _mm256_cmpeq_epi16(_mm256_and_si256(_mm256_set1_epi16((short)word), FG_BITS), FG_BITS),
             uint64_t word)
FG_OPERATION(T, choose, _mm256_blendv_epi8(b, a, mask), T mask, T a, T b)
FG_OPERATION(T, beside_left, _mm256_alignr_epi8(b, _mm256_permute2x128_si256(a, b, 0x21), 14), T a, T b)
FG_OPERATION(T, beside_right, _mm256_alignr_epi8(_mm256_permute2x128_si256(a, b, 0x21), a, 2), T a, T b)
FG_OPERATION(T, all, _mm256_set1_epi16((short)a), uint16_t a)
FG_OPERATION(T, pack, _mm256_permute4x64_epi64(_mm256_packs_epi32(a, b), 0xD8), T a, T b)
FG_OPERATION(T, load, FG_LOAD(from), const uint16_t *from)
FG_OPERATION(T, load_bytes, _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)from)), const uint8_t *from)
FG_OPERATION(T, load_int32, FG_NAME(pack)(FG_LOAD(from), FG_LOAD(from + 8)), const int32_t *from)
FG_OPERATION(T, load_int64, FG_NAME(pack)(fg_avx2_whole_load_int64(from), fg_avx2_whole_load_int64(from + 8)),
             const int64_t *from)
FG_OPERATION(T, load_label, FG_XOR(FG_NAME(load_int64)((const int64_t *)from), flip), const uint64_t *from,
             uint64_t flip)
FG_ACTION(store, FG_STORE(to, a), uint16_t *to, T a)
FG_ACTION(store_int32, (fg_avx2_whole_store_int32(to, FG_HALF(mask, 0), FG_HALF(a, 0)),
                        fg_avx2_whole_store_int32(to + 8, FG_HALF(mask, 1), FG_HALF(a, 1))), int32_t *to, T mask, T a)
FG_ACTION(store_label, (fg_avx2_whole_store_label(to, FG_HALF(mask, 0), FG_HALF(a, 0), flip),
                        fg_avx2_whole_store_label(to + 8, FG_HALF(mask, 1), FG_HALF(a, 1), flip)),
          uint64_t *to, T mask, T a, uint64_t flip)

FG_TARGET static CYTHON_INLINE void FG_NAME(turn)(uint16_t *to, const uint16_t *from, int pitch) {
    for (int col = 0; col < 16; col += 8) {
        T rows[8], mixed[8];
        for (int row = 0; row < 8; row++) {
            const uint16_t *upper = from + row * pitch + col;
            rows[row] = _mm256_loadu2_m128i((const __m128i *)(upper + 8 * pitch), (const __m128i *)upper);
        }
        for (int shuffle = 0; shuffle < 3; shuffle++) { /* Three perfect shuffles transpose eight rows. */
            for (int row = 0; row < 4; row++) {
                mixed[2 * row] = _mm256_unpacklo_epi16(rows[row], rows[row + 4]);
                mixed[2 * row + 1] = _mm256_unpackhi_epi16(rows[row], rows[row + 4]);
            }
            for (int row = 0; row < 8; row++) rows[row] = mixed[row];
        }
        for (int row = 0; row < 8; row++) FG_STORE(to + (col + row) * pitch, rows[row]);
    }
}
#undef T
#undef FG_NAME

#define FG_NAME(name) fg_avx2_real_##name
#define T __m256d
typedef double FG_NAME(lane);
typedef T FG_NAME(vector), FG_NAME(mask);
FG_OPERATION(T, add, _mm256_add_pd(a, b), T a, T b)
FG_OPERATION(T, times, _mm256_mul_pd(a, b), T a, T b)
FG_OPERATION(T, least, _mm256_min_pd(a, b), T a, T b)
FG_OPERATION(T, most, _mm256_max_pd(a, b), T a, T b)
FG_OPERATION(T, less, _mm256_cmp_pd(a, b, _CMP_LT_OQ), T a, T b)
FG_OPERATION(T, both, _mm256_and_pd(a, b), T a, T b)
FG_OPERATION(int, differ, _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_NEQ_OQ)), T a, T b)
FG_OPERATION(int, as_bits, _mm256_movemask_pd(mask), T mask)
FG_OPERATION(T, bits,
             FG_AS_REALS(_mm256_sllv_epi64(_mm256_set1_epi64x((long long)word), _mm256_setr_epi64x(63, 62, 61, 60))),
             uint64_t word)
FG_OPERATION(T, choose, _mm256_blendv_pd(b, a, mask), T mask, T a, T b)
FG_OPERATION(T, beside_left, _mm256_shuffle_pd(_mm256_permute2f128_pd(a, b, 0x21), b, 5), T a, T b)
FG_OPERATION(T, beside_right, _mm256_shuffle_pd(a, _mm256_permute2f128_pd(a, b, 0x21), 5), T a, T b)
FG_OPERATION(T, all, _mm256_set1_pd(a), double a)
FG_OPERATION(T, load, _mm256_loadu_pd(from), const double *from)
FG_OPERATION(T, load_bytes, _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(_mm_cvtsi32_si128(fg_four_bytes(from)))),
             const uint8_t *from)
FG_OPERATION(T, load_int64, _mm256_setr_pd((double)from[0], (double)from[1], (double)from[2], (double)from[3]),
             const int64_t *from)
FG_OPERATION(T, load_label, FG_AS_REALS(FG_XOR(FG_LOAD(from), flip)), const uint64_t *from, uint64_t flip)
FG_ACTION(store, _mm256_storeu_pd(to, a), double *to, T a)

FG_TARGET static CYTHON_INLINE void FG_NAME(store_label)(uint64_t *to, T mask, T a, uint64_t flip) {
    const T flipped = FG_AS_REALS(FG_XOR(_mm256_castpd_si256(a), flip));
    FG_STORE(to, _mm256_castpd_si256(_mm256_blendv_pd(FG_AS_REALS(FG_LOAD(to)), flipped, mask)));
}

FG_TARGET static CYTHON_INLINE void FG_NAME(turn)(double *to, const double *from, int pitch) {
    for (int col = 0; col < 4; col += 2) {
        const T even = _mm256_loadu2_m128d(from + 2 * pitch + col, from + col);
        const T odd = _mm256_loadu2_m128d(from + 3 * pitch + col, from + pitch + col);
        _mm256_storeu_pd(to + col * pitch, _mm256_unpacklo_pd(even, odd));
        _mm256_storeu_pd(to + (col + 1) * pitch, _mm256_unpackhi_pd(even, odd));
    }
}
#undef T
#undef FG_NAME
#undef FG_TARGET
#endif

#endif
