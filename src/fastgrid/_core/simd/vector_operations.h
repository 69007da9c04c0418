/* The operations on one type of vector. vector.h includes this for each type, which it names by V and LANE_BITS. */

#define VECTOR V(t)
#define WHOLE FG_JOIN(FG_JOIN(uint, LANE_BITS), _t)
#ifdef REAL_LANES
#define LANE double
#define EXTREME FG_EXTREME_REAL
#else
#define LANE WHOLE
#define EXTREME FG_JOIN(FG_EXTREME_, LANE_BITS)
#endif

/* The preprocessor must have the number of lanes as a plain number, to list them. */
#if FG_VECTOR_BITS == 0
#define LANES 1
#elif FG_VECTOR_BITS == 2 * LANE_BITS
#define LANES 2
#elif FG_VECTOR_BITS == 4 * LANE_BITS
#define LANES 4
#elif FG_VECTOR_BITS == 8 * LANE_BITS
#define LANES 8
#elif FG_VECTOR_BITS == 16 * LANE_BITS
#define LANES 16
#elif FG_VECTOR_BITS == 32 * LANE_BITS
#define LANES 32
#else
#define LANES 64
#endif

enum { V(lanes) = LANES };
typedef LANE V(lane_t);
typedef FG_VECTOR_OF(WHOLE) V(mask_t);
#define MASK V(mask_t)

FG_INLINE VECTOR V(load)(const void *from) {
    VECTOR a;
    memcpy(&a, from, sizeof(a));
    return a;
}

FG_INLINE void V(store)(void *to, VECTOR a) { memcpy(to, &a, sizeof(a)); }
FG_INLINE VECTOR V(repeat)(LANE value) { return value - (VECTOR){0}; }

#if FG_VECTOR_BITS == 0
FG_INLINE LANE V(lane)(VECTOR a, int lane) { return a; }
FG_INLINE VECTOR V(load_spaced)(const LANE *from, ptrdiff_t step) { return *from; }
FG_INLINE VECTOR V(load_bytes)(const uint8_t *from) { return *from; }
FG_INLINE MASK V(equal)(VECTOR a, VECTOR b) { return (MASK)-(a == b); }
FG_INLINE MASK V(less)(VECTOR a, VECTOR b) { return (MASK)-(a < b); }
FG_INLINE VECTOR V(choose)(MASK mask, VECTOR a, VECTOR b) { return mask ? a : b; }
FG_INLINE int V(any)(MASK a) { return a != 0; }
FG_INLINE uint64_t V(as_bits)(MASK mask) { return mask & 1; }
FG_INLINE VECTOR V(from_previous_lane)(VECTOR before, VECTOR a) { return before; }
FG_INLINE VECTOR V(from_next_lane)(VECTOR a, VECTOR after) { return after; }
FG_INLINE VECTOR V(evens)(VECTOR a, VECTOR b) { return a; }
FG_INLINE VECTOR V(odds)(VECTOR a, VECTOR b) { return b; }
FG_INLINE VECTOR V(zip_low)(VECTOR a, VECTOR b) { return a; }
FG_INLINE VECTOR V(zip_high)(VECTOR a, VECTOR b) { return b; }
#else
/* EACH_LANE(F) lists F(lane). SHUFFLE(a, b, F) gives each lane the one numbered F(lane), where b's follow a's. */
#define EACH_LANE(F) FG_JOIN(FG_LIST_, LANES)(F, 0)
#ifdef __clang__
#define SHUFFLE(a, b, F) __builtin_shufflevector(a, b, EACH_LANE(F))
#else
#define SHUFFLE(a, b, F) __builtin_shuffle(a, b, (MASK){EACH_LANE(F)})
#endif
#define SPACED(lane) from[lane * step]
#define PREVIOUS(lane) (LANES + lane - 1)
#define NEXT(lane) (lane + 1)
#define EVEN(lane) (2 * lane)
#define ODD(lane) (2 * lane + 1)
#define LOW_HALF(lane) (lane / 2 + lane % 2 * LANES)
#define HIGH_HALF(lane) (LOW_HALF(lane) + LANES / 2)

FG_INLINE LANE V(lane)(VECTOR a, int lane) { return a[lane]; }
FG_INLINE VECTOR V(load_spaced)(const LANE *from, ptrdiff_t step) { return (VECTOR){EACH_LANE(SPACED)}; }
FG_INLINE MASK V(equal)(VECTOR a, VECTOR b) { return (MASK)(a == b); }
FG_INLINE MASK V(less)(VECTOR a, VECTOR b) { return (MASK)(a < b); }
FG_INLINE VECTOR V(choose)(MASK mask, VECTOR a, VECTOR b) { return (VECTOR)FG_CHOOSE(mask, a, b); }
FG_INLINE int V(any)(MASK a) { return FG_ANY(a); }
FG_INLINE uint64_t V(as_bits)(MASK mask) { return FG_JOIN(FG_AS_BITS_, LANE_BITS)(mask); }
FG_INLINE VECTOR V(from_previous_lane)(VECTOR before, VECTOR a) { return SHUFFLE(before, a, PREVIOUS); }
FG_INLINE VECTOR V(from_next_lane)(VECTOR a, VECTOR after) { return SHUFFLE(a, after, NEXT); }
FG_INLINE VECTOR V(evens)(VECTOR a, VECTOR b) { return SHUFFLE(a, b, EVEN); }
FG_INLINE VECTOR V(odds)(VECTOR a, VECTOR b) { return SHUFFLE(a, b, ODD); }
FG_INLINE VECTOR V(zip_low)(VECTOR a, VECTOR b) { return SHUFFLE(a, b, LOW_HALF); }
FG_INLINE VECTOR V(zip_high)(VECTOR a, VECTOR b) { return SHUFFLE(a, b, HIGH_HALF); }

#if LANE_BITS > 8 && !defined(REAL_LANES)
FG_INLINE VECTOR V(load_bytes)(const uint8_t *from) {
#if LANES > 8
    long long __attribute__((vector_size(LANES))) bytes;
    memcpy(&bytes, from, LANES);
#else
    long long few = 0;
    memcpy(&few, from, LANES);
    const long long __attribute__((vector_size(16))) bytes = {few};
#endif
    return (VECTOR)FG_JOIN(FG_FROM_BYTES_, LANE_BITS)(bytes);
}
#endif
#endif

#if FG_VECTOR_BITS && (LANE_BITS < 64 || defined(REAL_LANES))
FG_INLINE VECTOR V(least)(VECTOR a, VECTOR b) { return (VECTOR)EXTREME(min, a, b); }
FG_INLINE VECTOR V(most)(VECTOR a, VECTOR b) { return (VECTOR)EXTREME(max, a, b); }
#else
FG_INLINE VECTOR V(least)(VECTOR a, VECTOR b) { return V(choose)(V(less)(a, b), a, b); }
FG_INLINE VECTOR V(most)(VECTOR a, VECTOR b) { return V(choose)(V(less)(b, a), a, b); }
#endif

#undef V
#undef LANE_BITS
#undef REAL_LANES
#undef VECTOR
#undef WHOLE
#undef LANE
#undef EXTREME
#undef LANES
#undef MASK
