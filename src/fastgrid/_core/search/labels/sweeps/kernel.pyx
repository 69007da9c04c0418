# vector widths: 128 256 512
"""Lowers the labels in a tile until no step within it lowers any.

A sweep lowers each row from the rows before, a vector at a time. The tile is swept down and up, then transposed and
swept along its other axis, and so on. Whole labels go in lanes of 16 or 32 bits, and others in doubles, whose sums are
rounded just as in any other search. The code is in C, as it is compiled for each of those three types.
"""

from ....simd.copies cimport WIDTHS, load_copies, width_index


cdef extern from * nogil:
    """
    #include "simd/vector.h"

    #if FG_VECTOR_BITS
    #define V(name) fg_reals_##name
    #define LANE_BITS 64
    #include "search/labels/sweeps/lanes.h"
    #define V(name) fg_ints_##name
    #define LANE_BITS 32
    #include "search/labels/sweeps/lanes.h"
    #else
    static const fg_sweeper fg_reals_sweeper, fg_ints_sweeper;
    #endif

    #if FG_VECTOR_BITS && FG_VECTOR_BITS <= 256
    #define V(name) fg_shorts_##name
    #define LANE_BITS 16
    #include "search/labels/sweeps/lanes.h"
    #else
    static const fg_sweeper fg_shorts_sweeper;
    #endif
    """
    const Sweeper fg_shorts_sweeper, fg_ints_sweeper, fg_reals_sweeper

cdef struct Sweepers:
    const Sweeper* shorts
    const Sweeper* ints
    const Sweeper* reals

cdef Sweepers SWEEPERS[WIDTHS]
SWEEPERS[0] = Sweepers(&fg_shorts_sweeper, &fg_ints_sweeper, &fg_reals_sweeper)
load_copies(SWEEPERS, sizeof(Sweepers), globals())


cdef const Sweeper* sweeper_for(int lane_bits, int vector_bits) noexcept nogil:
    """Return the sweeps for whole labels in lanes of 16 or 32 bits, or for real ones in lanes of 64.

    There are none without vectors, and none whose vector is longer than a tile's row.
    """
    cdef const Sweepers* sweepers = &SWEEPERS[width_index(min(vector_bits, SIDE * lane_bits))]
    if lane_bits == 16:
        return sweepers.shorts
    if lane_bits == 32:
        return sweepers.ints
    return sweepers.reals
