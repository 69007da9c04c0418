"""Packs rows of cells into words: bit 1 for a free cell, and 0 for a wall or past the end of the row."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from ..base.bits cimport bit, bits_below, lowest_bit
from ..base.call cimport DECLINED, STOPPED, must_stop
from ..base.cpu cimport PATHS


cdef extern from "simd/simd.h" nogil:
    ctypedef struct Band "fg_band":
        const char** rows
        Py_ssize_t height, width
        uint64_t free, wall
        word_t* out
        Py_ssize_t stride

    ctypedef Py_ssize_t (*Packer "fg_packer")(const Band* band, Py_ssize_t row) noexcept
    Packer fg_find_packer(int path, int cell_size) noexcept


cdef Packer BYTE_PACKERS[PATHS]
cdef Packer WORD_PACKERS[PATHS]
for path in range(PATHS):
    BYTE_PACKERS[path] = fg_find_packer(path, 1)
    WORD_PACKERS[path] = fg_find_packer(path, 8)


cdef uint64_t read_cell(const char* cell, int size) noexcept nogil:
    return load(cell, size)


cdef inline uint64_t load(const char* cell, int size) noexcept nogil:
    # Copied, as an array's cells need not be aligned.
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if size == 1:
        return <uint8_t>cell[0]
    if size == 2:
        memcpy(&two, cell, 2)
        return two
    if size == 4:
        memcpy(&four, cell, 4)
        return four
    memcpy(&eight, cell, 8)
    return eight


cdef bint pack_spaced_row(const CellBuffer* cells, const char* row, word_t* out) noexcept nogil:
    """Pack a row of any layout, a cell at a time. Returns whether all its cells are free or wall."""
    cdef CellBuffer layout = cells[0]
    cdef Py_ssize_t index, col
    cdef uint64_t value
    cdef word_t word
    cdef bint clean = True
    for index in range((layout.width + 63) >> 6):
        word = 0
        for col in range(min(64, layout.width - 64 * index)):
            value = load(row + (64 * index + col) * layout.cell_step, layout.size)
            word |= (<word_t>(value == layout.free)) << col
            clean &= (value == layout.free) | (value == layout.wall)
        out[index] = word
    return clean


cdef bint note_marks(const CellBuffer* cells, const char* row, Py_ssize_t number, word_t* out,
                     Marks* marks) noexcept nogil:
    """Find the marks among the cells of a packed row that are not free. Returns False if there are too many."""
    cdef Py_ssize_t index, col
    cdef uint64_t value
    cdef word_t suspects
    for index in range((cells.width + 63) >> 6):
        suspects = ~out[index] & bits_below(cells.width - 64 * index)
        while suspects:
            col = 64 * index + lowest_bit(suspects)
            suspects &= suspects - 1
            value = load(row + col * cells.cell_step, cells.size)
            if value != cells.wall:
                if marks.count == MAX_MARKS:
                    return False
                marks.found[marks.count] = Mark(number, col, value)
                marks.count += 1
                out[index] |= bit(col)
    return True


cdef int pack_band(const CellBuffer* cells, const char** rows, Py_ssize_t first_row, Py_ssize_t count, word_t* out,
                   Py_ssize_t stride, Marks* marks, Call* call) noexcept nogil:
    """Pack `count` rows into their place in `out`. Without `marks`, every cell that is not free is a wall."""
    cdef Band band = Band(rows, count, cells.width, cells.free, cells.wall, out + first_row * stride, stride)
    cdef Packer packer = NULL
    cdef Py_ssize_t row = 0
    if cells.cell_step == cells.size and (cells.size == 1 or cells.size == 8):
        packer = BYTE_PACKERS[call.vector_path] if cells.size == 1 else WORD_PACKERS[call.vector_path]
    while True:
        if packer != NULL:
            row = packer(&band, row)
        else:
            while row < count and pack_spaced_row(cells, rows[row], band.out + row * stride):
                row += 1
        if row == count:
            return STOPPED if must_stop(call, count * (1 + (cells.width >> 2))) else 0
        if marks != NULL and not note_marks(cells, rows[row], first_row + row, band.out + row * stride, marks):
            return DECLINED
        row += 1


cdef int pack(const CellBuffer* cells, word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept nogil:
    """Pack evenly spaced rows."""
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0, count, row
    cdef int status = 0
    while first < cells.height and status == 0:
        count = min(band_height(cells), cells.height - first)
        for row in range(count):
            rows[row] = cells.data + (first + row) * cells.row_step
        status = pack_band(cells, rows, first, count, out, stride, marks, call)
        first += count
    return status
