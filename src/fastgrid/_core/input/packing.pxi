# Packs rows of cells into words: bit 1 for a free cell, and 0 for a wall or past the end of the row.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

from ..base.bits cimport bit, bits_below, lowest_bit
from ..base.call cimport DECLINED, STOPPED, must_stop
from ..simd.vectors cimport match_8_cells
from .packing cimport BAND_ROWS, MAX_MARKS, Mark, band_height


cdef extern from "simd/simd.h" nogil:
    ctypedef struct Band "fg_band":
        const char** rows
        Py_ssize_t height, width
        uint64_t free, wall
        word_t* out
        Py_ssize_t stride

    ctypedef Py_ssize_t (*Packer "fg_packer")(const Band* band, Py_ssize_t row) noexcept
    Packer fg_find_packer(int vector_bits, int cell_size) noexcept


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


cdef bint pack_strided_row(const CellBuffer* cells, const char* row, word_t* out) noexcept nogil:
    """Pack a row of any layout, by way of a byte for each cell. Returns whether all its cells are free or wall."""
    cdef Py_ssize_t step = cells.cell_step, index, count, col
    cdef const char* first
    cdef char is_free[64]
    cdef char is_wall[64]
    cdef word_t free, walls, unknown = 0
    memset(is_free, 0, 64)
    memset(is_wall, 0, 64)
    for index in range((cells.width + 63) >> 6):
        first, count = row + 64 * index * step, min(64, cells.width - 64 * index)
        # A constant size takes a branch out of the loop, and a constant step lets the compiler use vectors.
        if cells.size == step == 4:
            classify_cells(cells, first, count, 4, 4, is_free, is_wall)
        elif cells.size == step == 2:
            classify_cells(cells, first, count, 2, 2, is_free, is_wall)
        elif cells.size == 1:
            classify_cells(cells, first, count, 1, step, is_free, is_wall)
        else:
            classify_cells(cells, first, count, cells.size, step, is_free, is_wall)
        free = walls = 0
        for col in range(8):
            free |= match_8_cells(is_free + 8 * col, 1) << (8 * col)
            walls |= match_8_cells(is_wall + 8 * col, 1) << (8 * col)
        out[index] = free & bits_below(count)
        unknown |= ~(free | walls) & bits_below(count)
    return unknown == 0


cdef inline void classify_cells(const CellBuffer* cells, const char* first, Py_ssize_t count, int size, Py_ssize_t step,
                                char* is_free, char* is_wall) noexcept nogil:
    cdef uint64_t free = cells.free, wall = cells.wall, value
    cdef Py_ssize_t col
    for col in range(count):
        value = load(first + col * step, size)
        if size == 8:
            is_free[col], is_wall[col] = value == free, value == wall
        else:  # Every vector unit compares 32 bits, but not 64.
            is_free[col], is_wall[col] = <uint32_t>value == <uint32_t>free, <uint32_t>value == <uint32_t>wall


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
        packer = fg_find_packer(call.vector_bits, cells.size)
    while True:
        if packer != NULL:
            row = packer(&band, row)
        else:
            while row < count and pack_strided_row(cells, rows[row], band.out + row * stride):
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
