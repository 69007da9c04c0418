# Packs the cells of a board into words, with a 1 for each free cell, and checks them on the way.

from libc.stdint cimport uint64_t

from ..base.bits cimport bit, bits_below, lowest_bit, word_t
from ..base.call cimport DECLINED, OK, STOPPED, Call, Status, must_stop
from ..simd.packers cimport Band, load_cell, pack_rows

cdef enum:
    BAND_ROWS = 128  # A band is the rows whose addresses are gathered at a time.
    WIDEST_BAND = 16384  # Wider rows are packed singly, so that the call still polls often.
    CELLS_PER_WORK = 4  # Packing so many cells counts as one on the meter.
    MAX_LETTERS = 6  # The log's two ends have three each.

# Characters, integers, floats and references to Python's small ints are all told apart by their bit patterns.
cdef struct CellBuffer:
    Py_ssize_t height, width
    const char* data  # The first cell, or NULL if the rows lie apart.
    Py_ssize_t row_spacing, cell_spacing  # Both are in bytes.
    int size  # A cell has 1, 2, 4 or 8 bytes.
    uint64_t free, wall

# A letter is any cell that is neither free nor wall, such as the log's B and E. It is packed as free.
cdef struct Letter:
    Py_ssize_t row, col
    uint64_t value

cdef struct Letters:
    int count
    Letter found[MAX_LETTERS]  # They are in reading order.


cdef inline Status pack(const CellBuffer* cells, word_t* out, Py_ssize_t stride, Letters* letters,
                        Call* call) noexcept nogil:
    """Pack evenly spaced rows, `stride` words apart. Without `letters`, every cell that is not free is a wall."""
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t count, row
    cdef Status status = OK
    while first < cells.height and status == OK:
        count = band_height(cells, first)
        for row in range(count):
            rows[row] = cells.data + (first + row) * cells.row_spacing
        status = pack_band(cells, rows, first, count, out, stride, letters, call)
        first += count
    return status


cdef inline Py_ssize_t band_height(const CellBuffer* cells, Py_ssize_t first_row) noexcept nogil:
    """Return how many rows to pack at once, from a given one on."""
    if cells.width > WIDEST_BAND:
        return 1
    return min(<Py_ssize_t>BAND_ROWS, cells.height - first_row)


cdef inline Band band_of(const CellBuffer* cells, const char** rows, Py_ssize_t count, word_t* out,
                         Py_ssize_t stride) noexcept nogil:
    return Band(
        rows=rows, height=count, width=cells.width, cell_size=cells.size, cell_spacing=cells.cell_spacing,
        free=cells.free, wall=cells.wall, out=out, stride=stride,
    )


cdef inline Status pack_band(const CellBuffer* cells, const char** rows, Py_ssize_t first_row, Py_ssize_t count,
                             word_t* out, Py_ssize_t stride, Letters* letters, Call* call) noexcept nogil:
    """Pack `count` rows into their place in `out`. It is DECLINED if there are more than MAX_LETTERS letters."""
    cdef Band band = band_of(cells, rows, count, out + first_row * stride, stride)
    cdef Py_ssize_t row = pack_rows(&band, 0, call.vector_bits)
    while row < count:
        if letters != NULL and not note_letters(cells, rows[row], first_row + row, band.out + row * stride, letters):
            return DECLINED
        row = pack_rows(&band, row + 1, call.vector_bits)
    if must_stop(call, count * (1 + <size_t>cells.width // CELLS_PER_WORK)):
        return STOPPED
    return OK


cdef inline bint note_letters(const CellBuffer* cells, const char* row, Py_ssize_t row_number, word_t* packed,
                              Letters* letters) noexcept nogil:
    """Find the letters among the cells of a packed row that are not free. Returns False if there are too many."""
    cdef Py_ssize_t index, col
    cdef uint64_t value
    cdef word_t not_free
    for index in range((cells.width + 63) >> 6):
        not_free = ~packed[index] & bits_below(cells.width - 64 * index)
        while not_free:
            col = 64 * index + lowest_bit(not_free)
            not_free &= not_free - 1
            value = load_cell(row + col * cells.cell_spacing, cells.size)
            if value == cells.wall:
                continue
            if letters.count == MAX_LETTERS:
                return False
            letters.found[letters.count] = Letter(row_number, col, value)
            letters.count += 1
            packed[index] |= bit(col)
    return True
