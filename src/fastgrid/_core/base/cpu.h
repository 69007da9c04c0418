/* The widest vectors that this build and this processor have. */
#ifndef FASTGRID_CPU_H
#define FASTGRID_CPU_H

#if defined(__GNUC__) && !defined(FASTGRID_PORTABLE) && defined(__x86_64__)
#define FG_HAS_SSE2
#define FG_HAS_AVX
#define FG_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2")))
#define FG_FOR_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512dq,bmi,bmi2")))
#define FG_CPU_HAS __builtin_cpu_supports
/* setup.py lets the compiler use just these at each width. */
static inline int fg_widest_vector_bits(void) {
    if (!(FG_CPU_HAS("sse4.2") && FG_CPU_HAS("popcnt"))) return 0;
    if (!(FG_CPU_HAS("avx2") && FG_CPU_HAS("bmi") && FG_CPU_HAS("bmi2"))) return 128;
    if (!(FG_CPU_HAS("avx512bw") && FG_CPU_HAS("avx512vl") && FG_CPU_HAS("avx512dq"))) return 256;
    return 512;
}
#elif defined(__GNUC__) && !defined(FASTGRID_PORTABLE) && defined(__AARCH64EL__)
#define FG_HAS_NEON
static inline int fg_widest_vector_bits(void) { return 128; }
#else
static inline int fg_widest_vector_bits(void) { return 0; }
#endif

#ifndef FG_HAS_AVX
#define FG_FOR_AVX2
#define FG_FOR_AVX512
#endif
enum { FG_PORTABLE = 0, FG_SSE2 = 128, FG_NEON = 128, FG_AVX2 = 256, FG_AVX512 = 512 };

#endif
