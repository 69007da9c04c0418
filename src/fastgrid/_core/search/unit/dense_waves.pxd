# A small board in vectors, and the waves that the dense BFS makes on it.
#
# The board is cut into as many stripes of rows as a vector has lanes, and a vector holds the same row of each stripe.
# The row below is then simply the next vector. A log's states of one depth share a plane, as chequers.pxd explains.

from libc.stdint cimport int64_t

from ...base.bits cimport word_t
from ...base.layout cimport Layout, top_word
from ...base.thresholds cimport MOST_BOARD_ROWS, MOST_VECTORS
from ...piece.move_tables cimport LOG, POINT, ROBOT, Kind
from ...simd.vector cimport WORD_LANES, Words, from_next_word, from_previous_word, repeat_word
from .chequers cimport upright_cells

cdef struct Stripes:
    Words rows[MOST_VECTORS + 1]  # A spare one follows the last.

cdef struct DenseBoard:
    Stripes fits[2]  # They go by pose, or for the log by the parity of the depth.
    Stripes gate  # This is where the log may turn, or where the robot has a free block.
    int rows  # Each stripe has so many.
    int word_of_row[MOST_BOARD_ROWS]  # This is where each row of the board lies in any Stripes.


cdef inline int planes_for(Kind kind) noexcept nogil:
    """Return how many planes the states of one depth take."""
    return 2 if kind == ROBOT else 1


cdef inline word_t* row_in(const Stripes* stripes, const DenseBoard* board, int row) noexcept nogil:
    return <word_t*>stripes.rows + board.word_of_row[row]


cdef inline void clear_stripes(Stripes* stripes, int rows) noexcept nogil:
    cdef int row
    for row in range(rows):
        stripes.rows[row] = repeat_word(0)


cdef inline void cut_into_stripes(DenseBoard* board, const Layout* layout, const word_t* frame, Kind kind, int rows,
                                  int start_colour) noexcept nogil:
    """Copy a piece's planes into stripes of so many rows each. A log's starts must all have `start_colour`."""
    board.rows = rows
    clear_stripes(&board.fits[0], rows)
    clear_stripes(&board.fits[1], rows)
    clear_stripes(&board.gate, rows)
    cdef Py_ssize_t plane = layout.plane
    cdef Py_ssize_t stride = layout.stride
    cdef int height = layout.height
    cdef const word_t* words = frame + top_word(layout)
    cdef word_t swapped = 0
    cdef int word = 0
    cdef int row
    for row in range(height):
        board.word_of_row[row] = word
        if kind == LOG:
            swapped = (words[0] ^ words[plane]) & upright_cells(row, start_colour)
        (<word_t*>board.fits[0].rows)[word] = words[0] ^ swapped
        if kind != POINT:
            (<word_t*>board.fits[1].rows)[word] = words[plane] ^ swapped
            (<word_t*>board.gate.rows)[word] = words[2 * plane]
        words += stride
        word += WORD_LANES
        if word >= rows * WORD_LANES:  # The next row is the first of the next stripe.
            word += 1 - rows * WORD_LANES


# ---- One wave. A row is updated in place, while its old neighbours are kept at hand.

cdef inline void make_wave(Stripes* reached, const DenseBoard* board, int64_t depth, Kind kind,
                           int rows) noexcept nogil:
    """Make every move from the reached states, which then have this depth."""
    if kind == ROBOT:
        slide_and_pivot(reached[0].rows, reached[1].rows, board, rows)
    elif kind == LOG:
        slide_and_turn(reached.rows, board.fits[depth & 1].rows, board.gate.rows, LOG, rows)
    else:
        slide_and_turn(reached.rows, board.fits[0].rows, NULL, POINT, rows)


cdef inline Words above_first(Words last_row) noexcept nogil:
    """Return the row above each stripe, which is the last row of the stripe before."""
    return from_previous_word(repeat_word(0), last_row)


cdef inline Words below_last(Words first_row) noexcept nogil:
    """Return the row below each stripe, which is the first row of the next."""
    return from_next_word(first_row, repeat_word(0))


cdef inline void slide_and_turn(Words* reached, const Words* fits, const Words* gate, Kind kind,
                                int rows) noexcept nogil:
    """Make a wave of a point or a log. A log stays on its cell only by turning, while a point simply stays."""
    cdef Words above = above_first(reached[rows - 1])
    cdef Words here = reached[0]
    cdef Words below, staying
    cdef int row
    reached[rows] = below_last(here)
    for row in range(rows):
        below = reached[row + 1]
        staying = here & gate[row] if kind == LOG else here
        reached[row] = (staying | (here << 1) | (here >> 1) | above | below) & fits[row]
        above = here
        here = below


cdef inline void slide_and_pivot(Words* lying, Words* upright, const DenseBoard* board, int rows) noexcept nogil:
    """Make a wave of the robot. From one side of a free 2x2 block, it reaches each of the others in one move."""
    lying[rows] = below_last(lying[0])
    upright[rows] = below_last(upright[0])
    cdef Words blocks_above = above_first(blocks_in_use(lying, upright, board, rows - 1))
    cdef Words upright_above = above_first(upright[rows - 1])
    cdef Words blocks, sideways, lengthwise
    cdef int row
    for row in range(rows):
        blocks = blocks_in_use(lying, upright, board, row)
        sideways = lying[row] | (lying[row] << 1) | (lying[row] >> 1)
        lengthwise = upright[row] | upright_above | upright[row + 1]
        upright_above = upright[row]
        lying[row] = (sideways | blocks | blocks_above) & board.fits[0].rows[row]
        upright[row] = (lengthwise | blocks | (blocks << 1)) & board.fits[1].rows[row]
        blocks_above = blocks


cdef inline Words blocks_in_use(const Words* lying, const Words* upright, const DenseBoard* board,
                                int row) noexcept nogil:
    """Return the top left cells of the free blocks that have the robot on one of their sides."""
    return (lying[row] | lying[row + 1] | upright[row] | (upright[row] >> 1)) & board.gate.rows[row]
