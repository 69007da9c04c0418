# A square of 16x16 bits in vectors, and the waves that a hop makes inside it.

from libc.stdint cimport uint8_t, uint16_t

from ...piece.move_tables cimport LOG, ROBOT, Kind
from ...simd.vector cimport (
    BYTE_LANES, SHORT_LANES, Bytes, Shorts, early_shorts, from_next_short, from_previous_short, load_bytes,
    load_bytes_as_shorts, look_up, repeat_byte, repeat_short, short_at,
)

cdef enum:
    WAVES = 4  # A hop makes so many.
    PLOT_SIDE = 8
    SQUARE_SIDE = PLOT_SIDE + 2 * WAVES
    PARTS = SQUARE_SIDE // SHORT_LANES

# Each lane is a row. A part is as many rows as one vector holds.
cdef struct Square:
    Shorts parts[PARTS]

# The robot has a layer for each pose, and a log one for each colour (see chequers.pxd). A point's second is empty.
cdef struct States:
    Square layers[2]


cdef inline Square load_square(const uint8_t* left, const uint8_t* right) noexcept nogil:
    """Join the two halves of a square, which each have a byte for each row."""
    cdef Square square
    cdef int part, row
    for part in range(PARTS):
        row = part * SHORT_LANES
        square.parts[part] = load_bytes_as_shorts(left + row) | (load_bytes_as_shorts(right + row) << 8)
    return square


cdef inline Square in_middle(const uint16_t* plot, int layer) noexcept nogil:
    """Put one layer of a plot in the middle of an empty square. Each row of the plot has a byte for each layer."""
    cdef uint8_t[2 * SQUARE_SIDE] sources = [  # An index of 128 gives zero.
        128, 128, 128, 128, 128, 128, 128, 128,
        0, 128, 2, 128, 4, 128, 6, 128, 8, 128, 10, 128, 12, 128, 14, 128,
        128, 128, 128, 128, 128, 128, 128, 128,
    ]
    cdef Square square
    cdef Bytes indices
    cdef int part
    for part in range(PARTS):
        indices = load_bytes(sources + part * BYTE_LANES) + repeat_byte(layer)
        square.parts[part] = (<Shorts>look_up(<const uint8_t*>plot, indices)) << 4
    return square


cdef inline uint16_t row_of(const Square* square, unsigned row) noexcept nogil:
    return short_at(square.parts[row // SHORT_LANES], row % SHORT_LANES)


cdef inline Square empty_square() noexcept nogil:
    cdef Square square
    cdef int part
    for part in range(PARTS):
        square.parts[part] = repeat_short(0)
    return square


cdef inline void sort_by_colour(States* states, Shorts upright_in_first) noexcept nogil:
    """Turn a log's layer for each pose into a layer for each colour."""
    cdef Shorts swapped
    cdef int part
    for part in range(PARTS):
        swapped = (states.layers[0].parts[part] ^ states.layers[1].parts[part]) & upright_in_first
        states.layers[0].parts[part] ^= swapped
        states.layers[1].parts[part] ^= swapped


# The rows go round, so no bit may leave the square by these two.
cdef inline Shorts moved_up(const Square* square, int part) noexcept nogil:
    return from_next_short(square.parts[part], square.parts[(part + 1) % PARTS])


cdef inline Shorts moved_down(const Square* square, int part) noexcept nogil:
    return from_previous_short(square.parts[(part + PARTS - 1) % PARTS], square.parts[part])


cdef inline States after_wave(const States* old, const States* fits, const Square* gate, Kind kind) noexcept nogil:
    """Return the states that are exactly one move from the old ones."""
    if kind == ROBOT:
        return after_robot_wave(old, fits, gate)
    cdef States new
    cdef int part, layer
    for part in range(PARTS):
        if kind == LOG:
            new.layers[0].parts[part] = slid(&old.layers[1], part) | (old.layers[1].parts[part] & gate.parts[part])
            new.layers[1].parts[part] = slid(&old.layers[0], part) | (old.layers[0].parts[part] & gate.parts[part])
        else:
            new.layers[0].parts[part] = slid(&old.layers[0], part)
            new.layers[1].parts[part] = repeat_short(0)
        for layer in range(2):
            new.layers[layer].parts[part] &= fits.layers[layer].parts[part]
    return new


cdef inline Shorts slid(const Square* square, int part) noexcept nogil:
    cdef Shorts here = square.parts[part]
    return ((here << 1) | (here >> 1)) | (moved_up(square, part) | moved_down(square, part))


cdef inline States after_robot_wave(const States* old, const States* fits, const Square* gate) noexcept nogil:
    """From one side of a free 2x2 block, the robot reaches each of the others in one move."""
    cdef const Square* lying = &old.layers[0]
    cdef const Square* upright = &old.layers[1]
    cdef Square blocks  # These are the top left cells of the free blocks that have the robot on a side.
    cdef Shorts sides, sideways, lengthwise
    cdef int part
    for part in range(PARTS):
        sides = early_shorts(lying.parts[part] | upright.parts[part] | (upright.parts[part] >> 1))
        blocks.parts[part] = (sides | moved_up(lying, part)) & gate.parts[part]
    cdef States new
    for part in range(PARTS):
        sideways = early_shorts((lying.parts[part] << 1) | (lying.parts[part] >> 1) | blocks.parts[part])
        lengthwise = early_shorts(moved_up(upright, part) | moved_down(upright, part) | blocks.parts[part])
        new.layers[0].parts[part] = (sideways | moved_down(&blocks, part)) & fits.layers[0].parts[part]
        new.layers[1].parts[part] = (lengthwise | (blocks.parts[part] << 1)) & fits.layers[1].parts[part]
    return new
