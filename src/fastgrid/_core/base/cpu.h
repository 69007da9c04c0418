/* The widest vectors that this build and this processor have. setup.py says whether the build has any. */
#ifndef FASTGRID_CPU_H
#define FASTGRID_CPU_H

#if defined(FG_HAS_COPIES) && defined(__x86_64__)
#define FG_CPU_HAS __builtin_cpu_supports
/* setup.py lets the compiler use just these at each width. */
static inline int fg_widest_vector_bits(void) {
    if (!(FG_CPU_HAS("sse4.2") && FG_CPU_HAS("popcnt"))) return 0;
    if (!(FG_CPU_HAS("avx2") && FG_CPU_HAS("bmi") && FG_CPU_HAS("bmi2"))) return 128;
    if (!(FG_CPU_HAS("avx512bw") && FG_CPU_HAS("avx512vl") && FG_CPU_HAS("avx512dq"))) return 256;
    return 512;
}
#elif defined(FG_HAS_COPIES) && defined(__aarch64__)
static inline int fg_widest_vector_bits(void) { return 128; }
#else
static inline int fg_widest_vector_bits(void) { return 0; }
#endif

#endif
