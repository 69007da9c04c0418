# Packs the cells of a board into words, with a 1 for each free cell, and checks them on the way.

from libc.stdint cimport uint64_t

from ..base.bits cimport bit, bits_below, lowest_bit, word_t
from ..base.call cimport DECLINED, OK, STOPPED, Call, Status, must_stop
from ..simd.packers cimport Band, load_cell, pack_rows

cdef enum:
    BAND_ROWS = 128  # A band is the rows whose addresses are gathered at a time.
    WIDEST_BAND = 16384  # Wider rows are packed singly, so that the call still polls often.
    CELLS_PER_WORK = 4  # Packing so many cells counts as one on the meter.
    MAX_MARKS = 6  # The log's two ends have three each.

# Characters, integers, floats and references to Python's small ints are all told apart by their bit patterns.
cdef struct CellBuffer:
    Py_ssize_t height, width
    const char* data  # The first cell, or NULL if the rows lie apart.
    Py_ssize_t row_step, cell_step  # Both are in bytes.
    int size  # A cell has 1, 2, 4 or 8 bytes.
    uint64_t free, wall

# A mark is a cell that is neither free nor wall, such as a letter of the log. It is packed as free.
cdef struct Mark:
    Py_ssize_t row, col
    uint64_t value

cdef struct Marks:
    int count
    Mark found[MAX_MARKS]  # They are in reading order.


cdef inline Status pack(const CellBuffer* cells, word_t* out, Py_ssize_t stride, Marks* marks,
                        Call* call) noexcept nogil:
    """Pack evenly spaced rows, `stride` words apart. Without `marks`, every cell that is not free is a wall."""
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t count, row
    cdef Status status = OK
    while first < cells.height and status == OK:
        count = band_height(cells, first)
        for row in range(count):
            rows[row] = cells.data + (first + row) * cells.row_step
        status = pack_band(cells, rows, first, count, out, stride, marks, call)
        first += count
    return status


cdef inline Py_ssize_t band_height(const CellBuffer* cells, Py_ssize_t first_row) noexcept nogil:
    """Return how many rows to pack at once, from a given one on."""
    if cells.width > WIDEST_BAND:
        return 1
    return min(<Py_ssize_t>BAND_ROWS, cells.height - first_row)


cdef inline Status pack_band(const CellBuffer* cells, const char** rows, Py_ssize_t first_row, Py_ssize_t count,
                             word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept nogil:
    """Pack `count` rows into their place in `out`. It is DECLINED if there are more than MAX_MARKS marks."""
    cdef Band band = Band(
        rows=rows, height=count, width=cells.width, cell_size=cells.size, cell_step=cells.cell_step,
        free=cells.free, wall=cells.wall, out=out + first_row * stride, stride=stride,
    )
    cdef Py_ssize_t row = pack_rows(&band, 0, call.vector_bits)
    while row < count:
        if marks != NULL and not note_marks(cells, rows[row], first_row + row, band.out + row * stride, marks):
            return DECLINED
        row = pack_rows(&band, row + 1, call.vector_bits)
    if must_stop(call, count * (1 + <size_t>cells.width // CELLS_PER_WORK)):
        return STOPPED
    return OK


cdef inline bint note_marks(const CellBuffer* cells, const char* row, Py_ssize_t row_number, word_t* packed,
                            Marks* marks) noexcept nogil:
    """Find the marks among the cells of a packed row that are not free. Returns False if there are too many."""
    cdef Py_ssize_t index, col
    cdef uint64_t value
    cdef word_t not_free
    for index in range((cells.width + 63) >> 6):
        not_free = ~packed[index] & bits_below(cells.width - 64 * index)
        while not_free:
            col = 64 * index + lowest_bit(not_free)
            not_free &= not_free - 1
            value = load_cell(row + col * cells.cell_step, cells.size)
            if value == cells.wall:
                continue
            if marks.count == MAX_MARKS:
                return False
            marks.found[marks.count] = Mark(row_number, col, value)
            marks.count += 1
            packed[index] |= bit(col)
    return True
