/* Vectors of FG_VECTOR_BITS bits, with five types of lane. vector.pxd says what each operation does.

   They are the vector types of gcc and clang, so C's operators work on them. With no vectors, each type is one lane.
   This file holds the few operations that need a processor's own instruction, and vector_operations.h the rest. */
#ifndef FASTGRID_VECTOR_H
#define FASTGRID_VECTOR_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../base/compiler.h"

/* setup.py gives each copy of a kernel its width. A universal build for macOS compiles the wide ones for arm64 too. */
#ifndef FG_MOST_BITS
#define FG_VECTOR_BITS 0
#elif defined(__aarch64__)
#define FG_VECTOR_BITS 128
#else
#define FG_VECTOR_BITS FG_MOST_BITS
#endif

#define FG_INLINE static CYTHON_INLINE
#define FG_JOIN_TOKENS(first, second) first##second
#define FG_JOIN(first, second) FG_JOIN_TOKENS(first, second)

#if FG_VECTOR_BITS
#define FG_VECTOR_OF(lane) lane __attribute__((vector_size(FG_VECTOR_BITS / 8), may_alias))
#else
#define FG_VECTOR_OF(lane) lane
#endif
typedef FG_VECTOR_OF(uint8_t) fg_bytes_t;
typedef FG_VECTOR_OF(uint16_t) fg_shorts_t;
typedef FG_VECTOR_OF(uint32_t) fg_ints_t;
typedef FG_VECTOR_OF(uint64_t) fg_words_t;
typedef FG_VECTOR_OF(double) fg_reals_t;

/* ---- Each processor's own instructions. A macro that ends in a number is for lanes of so many bits. */

#if FG_VECTOR_BITS && defined(__aarch64__)
#include <arm_neon.h>
#define FG_REGISTER "+w"
#define FG_EXTREME_8(which, a, b) v##which##q_u8((uint8x16_t)a, (uint8x16_t)b)
#define FG_EXTREME_16(which, a, b) v##which##q_u16((uint16x8_t)a, (uint16x8_t)b)
#define FG_EXTREME_32(which, a, b) v##which##q_u32((uint32x4_t)a, (uint32x4_t)b)
#define FG_EXTREME_REAL(which, a, b) v##which##q_f64((float64x2_t)a, (float64x2_t)b)
#define FG_CHOOSE(mask, a, b) vbslq_u8((uint8x16_t)mask, (uint8x16_t)a, (uint8x16_t)b)
#define FG_ANY(a) (vmaxvq_u32((uint32x4_t)a) != 0)
#define FG_PICK(a, indices) vqtbl1q_u8((uint8x16_t)a, (uint8x16_t)(indices & 0x8F))
#define FG_TABLE(sixteen) vld1q_u8(sixteen)
#define FG_LOAD_BLOCKS(from, step) vld1q_u8((const uint8_t *)(from))
#define FG_FROM_BYTES_16(bytes) vmovl_u8(vget_low_u8((uint8x16_t)bytes))
#define FG_FROM_BYTES_32(bytes) vmovl_u16(vget_low_u16(FG_FROM_BYTES_16(bytes)))
#define FG_FROM_BYTES_64(bytes) vmovl_u32(vget_low_u32(FG_FROM_BYTES_32(bytes)))
/* NEON cannot gather a bit from each lane. So each lane keeps a bit of its own, and the lanes are added up. */
#define FG_OWN_BITS(mask) ((uint8x16_t)mask & (uint8x16_t)vdupq_n_u64(0x8040201008040201))
#define FG_AS_BITS_8(mask) vaddvq_u16((uint16x8_t)vzip1q_u8(FG_OWN_BITS(mask), vextq_u8(FG_OWN_BITS(mask), mask, 8)))
#define FG_AS_BITS_16(mask) vaddvq_u16((uint16x8_t)mask & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128})
#define FG_AS_BITS_32(mask) vaddvq_u32((uint32x4_t)mask & (uint32x4_t){1, 2, 4, 8})
#define FG_AS_BITS_64(mask) vaddvq_u64((uint64x2_t)mask & (uint64x2_t){1, 2})

#elif FG_VECTOR_BITS
#if FG_VECTOR_BITS == 128
#include <nmmintrin.h> /* It takes a tenth of the time to compile. */
#else
#include <immintrin.h>
#endif
#define FG_REGISTER "+v"
#define FG_BLOCK(from) _mm_loadu_si128((const __m128i *)(from))
#define FG_TWO_BLOCKS(from, step) _mm256_set_m128i(FG_BLOCK(from + step), FG_BLOCK(from))
#if FG_VECTOR_BITS == 128
#define FG_X86(name) _mm_##name
typedef __m128i fg_native;
#define FG_TABLE(sixteen) FG_BLOCK(sixteen)
#define FG_LOAD_BLOCKS(from, step) FG_BLOCK(from)
#define FG_ANY(a) !_mm_testz_si128((fg_native)a, (fg_native)a)
#define FG_AS_BITS_16(mask) _mm_movemask_epi8(_mm_packs_epi16((fg_native)mask, _mm_setzero_si128()))
#elif FG_VECTOR_BITS == 256
#define FG_X86(name) _mm256_##name
typedef __m256i fg_native;
#define FG_TABLE(sixteen) _mm256_broadcastsi128_si256(FG_BLOCK(sixteen))
#define FG_LOAD_BLOCKS FG_TWO_BLOCKS
#define FG_ANY(a) !_mm256_testz_si256((fg_native)a, (fg_native)a)
#define FG_HALF_OF(a, half) _mm256_extracti128_si256((fg_native)a, half)
#define FG_AS_BITS_16(mask) _mm_movemask_epi8(_mm_packs_epi16(FG_HALF_OF(mask, 0), FG_HALF_OF(mask, 1)))
#else
#define FG_X86(name) _mm512_##name
typedef __m512i fg_native;
#define FG_TABLE(sixteen) _mm512_broadcast_i32x4(FG_BLOCK(sixteen))
#define FG_LOAD_BLOCKS(from, step) \
    _mm512_inserti64x4(_mm512_castsi256_si512(FG_TWO_BLOCKS(from, step)), FG_TWO_BLOCKS(from + 2 * step, step), 1)
#define FG_ANY(a) (_mm512_test_epi64_mask((fg_native)a, (fg_native)a) != 0)
#define FG_EQUAL_BITS(bits, a, b) FG_JOIN(FG_JOIN(_mm512_cmpeq_epi, bits), _mask)((fg_native)a, (fg_native)b)
#define FG_AS_BITS_8(mask) _mm512_movepi8_mask((fg_native)mask)
#define FG_AS_BITS_16(mask) _mm512_movepi16_mask((fg_native)mask)
#define FG_AS_BITS_32(mask) _mm512_movepi32_mask((fg_native)mask)
#define FG_AS_BITS_64(mask) _mm512_movepi64_mask((fg_native)mask)
#define FG_CHOOSE(mask, a, b) (((fg_native)a & (fg_native)mask) | ((fg_native)b & ~(fg_native)mask))
#endif
#if FG_VECTOR_BITS < 512
#define FG_AS_BITS_8(mask) (uint32_t) FG_X86(movemask_epi8)((fg_native)mask)
#define FG_AS_BITS_32(mask) FG_X86(movemask_ps)((FG_VECTOR_OF(float))mask)
#define FG_AS_BITS_64(mask) FG_X86(movemask_pd)((fg_reals_t)mask)
#define FG_CHOOSE(mask, a, b) FG_X86(blendv_epi8)((fg_native)b, (fg_native)a, (fg_native)mask)
#endif
#define FG_EXTREME_8(which, a, b) FG_X86(which##_epu8)((fg_native)a, (fg_native)b)
#define FG_EXTREME_16(which, a, b) FG_X86(which##_epu16)((fg_native)a, (fg_native)b)
#define FG_EXTREME_32(which, a, b) FG_X86(which##_epu32)((fg_native)a, (fg_native)b)
#define FG_EXTREME_REAL(which, a, b) FG_X86(which##_pd)(a, b)
#define FG_PICK(a, indices) FG_X86(shuffle_epi8)((fg_native)a, (fg_native)indices)
#define FG_FROM_BYTES_16(bytes) FG_X86(cvtepu8_epi16)(bytes)
#define FG_FROM_BYTES_32(bytes) FG_X86(cvtepu8_epi32)(bytes)
#define FG_FROM_BYTES_64(bytes) FG_X86(cvtepu8_epi64)(bytes)
#endif

#if FG_VECTOR_BITS
FG_INLINE fg_bytes_t fg_pick_bytes(fg_bytes_t a, fg_bytes_t indices) { return (fg_bytes_t)FG_PICK(a, indices); }

FG_INLINE fg_bytes_t fg_look_up(const uint8_t *sixteen, fg_bytes_t indices) {
    return fg_pick_bytes((fg_bytes_t)FG_TABLE(sixteen), indices);
}
#else
FG_INLINE uint8_t fg_pick_bytes(uint8_t a, uint8_t index) { return index & 0x80 ? 0 : a; }
FG_INLINE uint8_t fg_look_up(const uint8_t *sixteen, uint8_t index) { return index & 0x80 ? 0 : sixteen[index & 15]; }
#endif

/* ---- The other operations, for each type of lane: fg_bytes_load, fg_shorts_load and so on. */

/* FG_LIST_n(F, 0) is F(0), F(1) and so on, up to F(n - 1). */
#define FG_LIST_2(F, first) F((first)), F((first + 1))
#define FG_LIST_4(F, first) FG_LIST_2(F, first), FG_LIST_2(F, first + 2)
#define FG_LIST_8(F, first) FG_LIST_4(F, first), FG_LIST_4(F, first + 4)
#define FG_LIST_16(F, first) FG_LIST_8(F, first), FG_LIST_8(F, first + 8)
#define FG_LIST_32(F, first) FG_LIST_16(F, first), FG_LIST_16(F, first + 16)
#define FG_LIST_64(F, first) FG_LIST_32(F, first), FG_LIST_32(F, first + 32)

#define V(name) fg_bytes_##name
#define LANE_BITS 8
#include "vector_operations.h"

#define V(name) fg_shorts_##name
#define LANE_BITS 16
#include "vector_operations.h"

#define V(name) fg_ints_##name
#define LANE_BITS 32
#include "vector_operations.h"

#define V(name) fg_words_##name
#define LANE_BITS 64
#include "vector_operations.h"

#define V(name) fg_reals_##name
#define LANE_BITS 64
#define REAL_LANES
#include "vector_operations.h"

#endif
