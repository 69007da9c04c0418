/* The vector paths, and which of them this build and this processor have. FASTGRID_PORTABLE leaves out all but one. */
#ifndef FASTGRID_CPU_H
#define FASTGRID_CPU_H

#if !defined(FASTGRID_PORTABLE) && (defined(__x86_64__) || defined(_M_X64))
#define FG_HAS_SSE2
#if defined(__GNUC__) || (defined(_MSC_VER) && !defined(_M_ARM64EC))
#define FG_HAS_AVX
#endif
#elif !defined(FASTGRID_PORTABLE) && defined(__aarch64__) && !defined(__AARCH64EB__)
#define FG_HAS_NEON
#endif

/* MSVC takes any intrinsic in any function. */
#if defined(FG_HAS_AVX) && (defined(__GNUC__) || defined(__clang__))
#define FG_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define FG_FOR_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,bmi,bmi2")))
#else
#define FG_FOR_AVX2
#define FG_FOR_AVX512
#endif

enum { FG_PORTABLE = 0, FG_SSE2 = 128, FG_NEON = 128, FG_AVX2 = 256, FG_AVX512 = 512 };

#if defined(FG_HAS_AVX) && defined(__GNUC__)
#define FG_CPU_HAS __builtin_cpu_supports
static inline int fg_widest_path(void) {
    if (!(FG_CPU_HAS("avx2") && FG_CPU_HAS("bmi") && FG_CPU_HAS("bmi2"))) return FG_SSE2;
    return FG_CPU_HAS("avx512bw") && FG_CPU_HAS("avx512vl") && FG_CPU_HAS("avx512dq") ? FG_AVX512 : FG_AVX2;
}
#elif defined(FG_HAS_AVX)
#include <immintrin.h>
#include <intrin.h>
/* The processor must have the instructions, and the system must save their registers. */
static inline int fg_widest_path(void) {
    const unsigned xgetbv_and_avx = 3u << 27, bmi_avx2_bmi2 = 0x128, avx512_f_dq_bw_vl = 0xC0030000;
    const unsigned ymm = 0x6, zmm = 0xE6;
    int leaves[4], basic[4], extended[4];
    __cpuid(leaves, 0);
    __cpuid(basic, 1);
    if (leaves[0] < 7 || (~basic[2] & xgetbv_and_avx)) return FG_SSE2;
    __cpuidex(extended, 7, 0);
    const unsigned lacking = ~extended[1], unsaved = ~(unsigned)_xgetbv(0);
    if ((lacking & bmi_avx2_bmi2) || (unsaved & ymm)) return FG_SSE2;
    return (lacking & avx512_f_dq_bw_vl) || (unsaved & zmm) ? FG_AVX2 : FG_AVX512;
}
#endif

static inline int fg_widest_vector_bits(void) {
#if defined(FG_HAS_AVX)
    return fg_widest_path();
#elif defined(FG_HAS_SSE2) || defined(FG_HAS_NEON)
    return 128;
#else
    return 0;
#endif
}

#endif
