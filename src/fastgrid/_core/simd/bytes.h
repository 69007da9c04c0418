/* Thirty-two bytes at once, for the shark: AVX2 where it can be compiled, and else loops that do the same. */
#ifndef FASTGRID_BYTES_H
#define FASTGRID_BYTES_H

#include "simd.h"

#ifdef FG_HAS_AVX
enum { FG_BYTES_NEED_AVX2 = 1 };
typedef __m256i fg_bytes;
#define fg_bytes_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define fg_bytes_table(from) _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(from)))
#define fg_bytes_repeat(value) _mm256_set1_epi8((char)(value))
#define fg_bytes_add _mm256_add_epi8
#define fg_bytes_subtract _mm256_sub_epi8
#define fg_bytes_larger _mm256_max_epu8
#define fg_bytes_both _mm256_and_si256
#define fg_bytes_without(a, b) _mm256_andnot_si256(b, a)
#define fg_bytes_either _mm256_or_si256
#define fg_bytes_equal _mm256_cmpeq_epi8
#define fg_bytes_look_up _mm256_shuffle_epi8
#define fg_bytes_high_nibble(a) _mm256_and_si256(_mm256_srli_epi16(a, 4), fg_bytes_repeat(15))
#define fg_bytes_choose(top_bit, set, clear) _mm256_blendv_epi8(clear, set, top_bit)
#define fg_bytes_store(to, a) _mm256_storeu_si256((__m256i *)(to), a)
#define fg_bytes_top_bits(a) ((uint32_t)_mm256_movemask_epi8(a))
#else
enum { FG_BYTES_NEED_AVX2 = 0 };
typedef struct {
    uint8_t at[32];
} fg_bytes;

#define FG_FOR_EACH_BYTE(NAME, VALUE, ...)                         \
    static inline fg_bytes fg_bytes_##NAME(__VA_ARGS__) {          \
        fg_bytes out;                                              \
        for (int i = 0; i < 32; i++) out.at[i] = (uint8_t)(VALUE); \
        return out;                                                \
    }
FG_FOR_EACH_BYTE(load, from[i], const uint8_t *from)
FG_FOR_EACH_BYTE(table, from[i & 15], const uint8_t *from)
FG_FOR_EACH_BYTE(repeat, value, uint8_t value)
FG_FOR_EACH_BYTE(add, a.at[i] + b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(subtract, a.at[i] - b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(larger, a.at[i] > b.at[i] ? a.at[i] : b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(both, a.at[i] & b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(without, a.at[i] & ~b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(either, a.at[i] | b.at[i], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(equal, -(a.at[i] == b.at[i]), fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(look_up, b.at[i] > 127 ? 0 : a.at[(i & 16) | (b.at[i] & 15)], fg_bytes a, fg_bytes b)
FG_FOR_EACH_BYTE(high_nibble, a.at[i] >> 4, fg_bytes a)
FG_FOR_EACH_BYTE(choose, top_bit.at[i] > 127 ? set.at[i] : clear.at[i], fg_bytes top_bit, fg_bytes set, fg_bytes clear)

static inline void fg_bytes_store(uint8_t *to, fg_bytes a) { memcpy(to, a.at, 32); }

static inline uint32_t fg_bytes_top_bits(fg_bytes a) {
    uint32_t bits = 0;
    for (int i = 0; i < 32; i++) bits |= (uint32_t)(a.at[i] >> 7) << i;
    return bits;
}
#endif

#endif
