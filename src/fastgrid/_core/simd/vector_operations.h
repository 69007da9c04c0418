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
typedef WHOLE V(whole_t);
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
FG_INLINE VECTOR V(early)(VECTOR a) { return a; }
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

FG_INLINE VECTOR V(early)(VECTOR a) {
    __asm__("" : FG_REGISTER(a));
    return a;
}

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

#if LANE_BITS > 8 && LANES <= LANE_BITS
#define OWN_BIT(lane) (WHOLE)1 << lane
/* This undoes `as_bits`. */
FG_INLINE MASK V(from_bits)(uint64_t bits) {
    const MASK own_bits = {EACH_LANE(OWN_BIT)};
    return (MASK)(((WHOLE)bits & own_bits) == own_bits);
}

/* Transposes a square of as many rows as lanes. A shuffle is cheapest within each block of 128 bits. So each vector
   is loaded with a block from each of several rows, and perfect shuffles then transpose all the blocks at once. */
#define BLOCK (128 / LANE_BITS)
#define LOW_OF_BLOCK(lane) (lane / BLOCK * BLOCK + lane % BLOCK / 2 + lane % 2 * LANES)
#define HIGH_OF_BLOCK(lane) (LOW_OF_BLOCK(lane) + BLOCK / 2)
FG_INLINE void V(transpose)(LANE *to, const LANE *from, ptrdiff_t pitch) {
    for (int col = 0; col < LANES; col += BLOCK) {
        VECTOR rows[BLOCK], shuffled[BLOCK];
        for (int row = 0; row < BLOCK; row++) {
            rows[row] = (VECTOR)FG_LOAD_BLOCKS(from + row * pitch + col, BLOCK * pitch);
        }
        for (int done = 1; done < BLOCK; done *= 2) {
            for (int row = 0; row < BLOCK / 2; row++) {
                shuffled[2 * row] = SHUFFLE(rows[row], rows[row + BLOCK / 2], LOW_OF_BLOCK);
                shuffled[2 * row + 1] = SHUFFLE(rows[row], rows[row + BLOCK / 2], HIGH_OF_BLOCK);
            }
            for (int row = 0; row < BLOCK; row++) rows[row] = shuffled[row];
        }
        for (int row = 0; row < BLOCK; row++) V(store)(to + (col + row) * pitch, rows[row]);
    }
}
#endif

#ifdef REAL_LANES
FG_INLINE VECTOR V(load_bytes)(const uint8_t *from) {
    /* The last bits of the double 2^52 count in ones. */
    return (VECTOR)(fg_words_load_bytes(from) | (fg_words_t)V(repeat)(0x1p52)) - 0x1p52;
}
#elif LANE_BITS > 8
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

#if defined(FG_EQUAL_BITS) && !defined(REAL_LANES)
FG_INLINE uint64_t V(equal_bits)(VECTOR a, VECTOR b) { return FG_EQUAL_BITS(LANE_BITS, a, b); }
#else
FG_INLINE uint64_t V(equal_bits)(VECTOR a, VECTOR b) { return V(as_bits)(V(equal)(a, b)); }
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
