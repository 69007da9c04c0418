# One hop: four waves from the front of a plot, and what they leave in the strips. hops.pyx explains the search.

from libc.stdint cimport int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from ...base.bits cimport word_t
from ...piece.move_tables cimport LOG, POINT, Kind
from ...simd.vector cimport (
    SHORT_LANES, WORD_LANES, Shorts, Words, equal_words_as_bits, load_shorts, repeat_short, repeat_word, store_shorts,
)
from .hop_squares cimport (
    PARTS, PLOT_SIDE, WAVES, Square, States, after_wave, empty_square, in_middle, load_square, sort_by_colour,
)
from .hop_strips cimport Strips, place_of

cdef struct Hop:
    int32_t top, left  # This is the first cell of its square,
    int32_t place  # and this that cell's place in the strips.
    int32_t depth
    uint16_t front[PLOT_SIDE]  # Once the hop is made, this keeps the front that it took from the middle of its square.


cdef inline uint8_t make_hop(const Strips* strips, Hop* hop, Kind kind, bint has_one_layer) noexcept nogil:
    """Take the front from a hop's plot, and make its waves. Returns what `note_waves` does."""
    cdef Py_ssize_t corner = hop.place  # The compiler must assume that any store changes the hop.
    cdef uint16_t* front = strips.fronts + corner + place_of(strips, WAVES, WAVES)
    cdef States waves[WAVES + 1]
    make_waves(waves, strips, hop, front, kind, has_one_layer)
    memcpy(hop.front, front, sizeof(hop.front))
    memset(front, 0, sizeof(hop.front))
    return note_waves(strips, corner, waves, has_one_layer)


cdef inline void make_waves(States* waves, const Strips* strips, const Hop* hop, const uint16_t* front, Kind kind,
                            bint has_one_layer) noexcept nogil:
    """Fill waves[n], for n from 0 to WAVES, with the states where a walk of n moves from a hop's front ends."""
    cdef States fits
    cdef Square gate = empty_square()
    fits.layers[0] = square_of_plane(strips, hop, 0)
    fits.layers[1] = empty_square()
    if kind != POINT:
        fits.layers[1] = square_of_plane(strips, hop, 1)
        gate = square_of_plane(strips, hop, 2)
    if kind == LOG:
        sort_by_colour(&fits, load_shorts(strips.upright_in_first))
    waves[0].layers[0] = in_middle(front, 0)
    # A constant here lets the compiler leave out half of a log's work.
    waves[0].layers[1] = empty_square() if has_one_layer else in_middle(front, 1)
    cdef int wave
    for wave in range(WAVES):
        waves[wave + 1] = after_wave(&waves[wave], &fits, &gate, kind)


cdef inline Square square_of_plane(const Strips* strips, const Hop* hop, int plane) noexcept nogil:
    cdef const uint8_t* left = strips.planes + plane * strips.places + hop.place
    return load_square(left, left + place_of(strips, 0, PLOT_SIDE))


cdef inline word_t note_waves(const Strips* strips, Py_ssize_t corner, const States* waves,
                              bint has_one_layer) noexcept nogil:
    """Add a hop's waves to the four plots of its square. Bit 2n of the result says that plot n has gained a front."""
    cdef word_t no_old_front = 0  # These two have a bit for each word, which is half a plot.
    cdef word_t no_new_front = 0
    cdef Shorts earlier, last, seen, old_front, new_front
    cdef Py_ssize_t place
    cdef int side, part
    for side in range(2):
        for part in range(PARTS):
            # Every move can be undone, so the states of the first waves are in these two again.
            earlier = half_of(&waves[WAVES - 2], side, part, has_one_layer)
            earlier |= half_of(&waves[WAVES - 1], side, part, has_one_layer)
            last = half_of(&waves[WAVES], side, part, has_one_layer)
            place = corner + side * place_of(strips, 0, PLOT_SIDE) + part * SHORT_LANES
            seen = load_shorts(strips.seen + place) | earlier
            old_front = load_shorts(strips.fronts + place)
            new_front = (old_front & ~earlier) | (last & ~seen)
            store_shorts(strips.seen + place, seen | last)
            store_shorts(strips.fronts + place, new_front)
            no_old_front |= empty_words(old_front) << ((side * PARTS + part) * WORD_LANES)
            no_new_front |= empty_words(new_front) << ((side * PARTS + part) * WORD_LANES)
    cdef word_t was_empty = no_old_front & (no_old_front >> 1)
    cdef word_t is_empty = no_new_front & (no_new_front >> 1)
    return was_empty & ~is_empty


cdef inline Shorts half_of(const States* states, int side, int part, bint has_one_layer) noexcept nogil:
    """Return the left half of some rows, or for side 1 the right half, with a byte for each layer."""
    cdef Shorts first = states.layers[0].parts[part]
    cdef Shorts second = states.layers[1].parts[part]
    if has_one_layer:
        second = repeat_short(0)
    if side == 0:
        return (first & 0xFF) | (second << 8)
    return (first >> 8) | (second & 0xFF00)


cdef inline word_t empty_words(Shorts rows) noexcept nogil:
    return equal_words_as_bits(<Words>rows, repeat_word(0))
