# The vector paths. A call names the one that it runs on.

cdef extern from "base/cpu.h" nogil:
    enum:
        AVX2 "FG_AVX2"  # Every path from this one on has AVX2.
        AVX512 "FG_AVX512"
    # Stands for `void`, and has a function compiled for AVX2, with all that it inlines. Elsewhere it is plain `void`.
    ctypedef void ForAvx2 "FG_FOR_AVX2 void"
    ctypedef void ForAvx512 "FG_FOR_AVX512 void"
    const bint LITTLE_ENDIAN "PY_LITTLE_ENDIAN"
    int widest_vector_bits "fg_widest_vector_bits"() noexcept
