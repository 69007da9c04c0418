# Copies the cells of a row such as `0 1 0` or `0, 1, 0` side by side, and checks the gaps between them.

from libc.stdint cimport uint8_t

from ..simd.vector cimport (
    BYTE_LANES, VECTOR_BITS, Bytes, any_bytes, choose_bytes, even_bytes, load_bytes, odd_bytes, pick_bytes, repeat_byte,
    store_bytes,
)
from .rows cimport RowStyle


cdef inline bint close_gaps(const RowStyle* style, const char* row, char* out) noexcept nogil:
    """Copy a row's cells to `out`, and return whether every gap is like the first. A byte must follow the row."""
    cdef Py_ssize_t last = style.width - 1  # Every cell before this one has a gap after it.
    out[last] = row[style.length - 1]
    if VECTOR_BITS != 128 or last < BYTE_LANES:
        return copy_singly(style, row, last, out)
    if style.spacing == 2:
        return copy_in_vectors(row, last, 2, style.gap, out)
    return copy_in_vectors(row, last, 3, style.gap, out)


cdef inline bint copy_singly(const RowStyle* style, const char* row, Py_ssize_t count, char* out) noexcept nogil:
    cdef char gap = style.gap
    cdef char differences = 0
    cdef Py_ssize_t col
    if style.spacing == 2:
        for col in range(count):
            out[col] = row[2 * col]
            differences |= row[2 * col + 1] ^ gap
    else:
        for col in range(count):
            out[col] = row[3 * col]
            differences |= (row[3 * col + 1] ^ gap) | (row[3 * col + 2] ^ c' ')
    return differences == 0


cdef inline bint copy_in_vectors(const char* row, Py_ssize_t count, int step, char gap, char* out) noexcept nogil:
    """Copy sixteen cells at a time. The last sixteen may overlap those before."""
    cdef Bytes differences = repeat_byte(0)
    cdef Py_ssize_t col = 0
    while col < count - BYTE_LANES:
        differences |= copy_vector(row + col * step, step, gap, out + col)
        col += BYTE_LANES
    col = count - BYTE_LANES
    differences |= copy_vector(row + col * step, step, gap, out + col)
    return not any_bytes(differences)


cdef inline Bytes copy_vector(const char* text, int step, char gap, char* out) noexcept nogil:
    """Copy sixteen cells, and return a vector that is zero if their gaps are right."""
    cdef Bytes first, second
    if step == 2:
        first = load_bytes(text)
        second = load_bytes(text + BYTE_LANES)
        store_bytes(out, even_bytes(first, second))
        return odd_bytes(first, second) ^ repeat_byte(gap)
    cdef uint8_t[16] lanes_of_cells = [0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14, 1, 4, 7, 10, 13]
    store_bytes(out, pick_bytes(every_third(text), load_bytes(lanes_of_cells)))
    return (every_third(text + 1) ^ repeat_byte(gap)) | (every_third(text + 2) ^ repeat_byte(c' '))


cdef inline Bytes every_third(const char* text) noexcept nogil:
    """Return every third of 48 bytes. Each stays in the lane that it is loaded into, as no two of them share one."""
    cdef uint8_t[16] in_second = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0]
    cdef uint8_t[16] in_third = [0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0]
    cdef Bytes picked = choose_bytes(load_bytes(in_second), load_bytes(text + BYTE_LANES), load_bytes(text))
    return choose_bytes(load_bytes(in_third), load_bytes(text + 2 * BYTE_LANES), picked)
