"""Recognises clean input. Whatever is declined here goes to the Python reader, so nothing needs an explanation."""

from cpython.buffer cimport PyBuffer_Release
from libc.stdint cimport uint64_t
from libc.string cimport memchr

from ..base.call cimport DECLINED
from .objects cimport (
    PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS, PyUnicode_DATA, PyUnicode_GET_LENGTH, export_array, is_ascii,
    is_integer, is_sequence, type_code,
)
from .packing cimport BAND_ROWS, band_height, pack, pack_band
from ..simd.vectors cimport match_8_cells

from ..._base.limits import MAX_CELLS, MAX_SIDE

cdef Py_ssize_t SIDE_LIMIT = MAX_SIDE, CELL_LIMIT = MAX_CELLS
cdef uint64_t FLOAT32_ONE = 0x3F800000, FLOAT64_ONE = 0x3FF0000000000000ULL
# CPython has one object for each of these, so a list's cells can be told apart by their addresses alone.
cdef object ZERO = 0, ONE = 1, FALSE = False, TRUE = True


cdef bint open_view(BoardView* view, object board, Symbols symbols) noexcept:
    """`board` must be steady, and outlive the view, which must be closed whatever this returns."""
    cdef PyObject* item = <PyObject*>board
    cdef CellBuffer* cells = &view.cells
    cdef bint found
    view.exported = False
    if is_sequence(item):
        found = open_rows(view, item, symbols)
    elif is_ascii(item):
        found = text_cells(<const char*>PyUnicode_DATA(item), PyUnicode_GET_LENGTH(item), symbols, cells)
    else:
        view.exported = export_array(board, &view.buffer)
        found = view.exported and array_cells(&view.buffer, 0, symbols, cells)
    return found and within_limits(cells)


cdef void close_view(BoardView* view) noexcept:
    if view.exported:
        PyBuffer_Release(&view.buffer)


cdef inline bint within_limits(const CellBuffer* cells) noexcept:
    if not (0 < cells.height <= SIDE_LIMIT and 0 < cells.width <= SIDE_LIMIT):
        return False
    return <long long>cells.height * cells.width <= CELL_LIMIT


# ---- Lists and tuples

cdef bint open_rows(BoardView* view, PyObject* rows, Symbols symbols) noexcept:
    cdef Py_ssize_t height = PySequence_Fast_GET_SIZE(rows)
    cdef PyObject* first
    cdef PyObject* corner
    cdef PyObject* free = <PyObject*>ZERO
    cdef PyObject* wall = <PyObject*>ONE
    if height == 0:
        return False
    first = PySequence_Fast_ITEMS(rows)[0]
    view.rows, view.nested = rows, not is_ascii(first)
    if not view.nested:
        view.cells = CellBuffer(height, PyUnicode_GET_LENGTH(first), NULL, 0, 1, 1, symbols.free, symbols.wall)
        return True
    if not (symbols.numbers and is_sequence(first) and PySequence_Fast_GET_SIZE(first)):
        return False
    corner = PySequence_Fast_ITEMS(first)[0]
    if corner == <PyObject*>FALSE or corner == <PyObject*>TRUE:
        free, wall = <PyObject*>FALSE, <PyObject*>TRUE
    view.cells = CellBuffer(
        height, PySequence_Fast_GET_SIZE(first), NULL, 0, sizeof(void*), sizeof(void*), <size_t>free, <size_t>wall
    )
    return True


cdef int pack_view(BoardView* view, word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept:
    cdef const CellBuffer* cells = &view.cells
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0, width = cells.width, count, index
    cdef PyObject** items
    cdef int status = 0
    if cells.data != NULL:
        return pack(cells, out, stride, marks, call)
    while first < cells.height and status == 0:
        # A poll between bands may run a signal handler that changes the list, so nothing is carried over.
        if PySequence_Fast_GET_SIZE(view.rows) != cells.height:
            return DECLINED
        items, count = PySequence_Fast_ITEMS(view.rows) + first, min(band_height(cells), cells.height - first)
        if view.nested:
            for index in range(count):
                if not is_sequence(items[index]) or PySequence_Fast_GET_SIZE(items[index]) != width:
                    return DECLINED
                rows[index] = <const char*>PySequence_Fast_ITEMS(items[index])
        else:
            for index in range(count):
                if not is_ascii(items[index]) or PyUnicode_GET_LENGTH(items[index]) != width:
                    return DECLINED
                rows[index] = <const char*>PyUnicode_DATA(items[index])
        status = pack_band(cells, rows, first, count, out, stride, marks, call)
        first += count
    return status


cdef bint pack_8x8(const BoardView* view, word_t* out) noexcept:
    """Pack 8x8 bytes into one word, row after row. Returns False for any other board, or a cell that is unknown."""
    cdef const CellBuffer* cells = &view.cells
    cdef const char* row
    cdef PyObject* item
    cdef word_t free = 0, walls = 0
    cdef int index
    if not (cells.height == cells.width == 8 and cells.size == cells.cell_step == 1):
        return False
    for index in range(8):
        if cells.data != NULL:
            row = cells.data + index * cells.row_step
        else:
            item = PySequence_Fast_ITEMS(view.rows)[index]
            if not is_ascii(item) or PyUnicode_GET_LENGTH(item) != 8:
                return False
            row = <const char*>PyUnicode_DATA(item)
        free |= match_8_cells(row, cells.free) << (8 * index)
        walls |= match_8_cells(row, cells.wall) << (8 * index)
    out[0] = free
    return free == ~walls


# ---- Text

cdef inline Py_ssize_t line_length(const char* text, Py_ssize_t size) noexcept:
    cdef const char* end = <const char*>memchr(text, c'\n', size)
    return size if end == NULL else end - text


cdef bint text_cells(const char* text, Py_ssize_t size, Symbols symbols, CellBuffer* cells) noexcept:
    """Lines of one length, their cells side by side or one space apart, perhaps after the side of a square."""
    cdef Py_ssize_t first = line_length(text, size), length = first, side = 0, step, row, col
    if first + 1 < size:
        length = line_length(text + first + 1, size - first - 1)
    if length != first:
        if first > 7 or text[0] == c'0':
            return False
        for col in range(first):
            if not c'0' <= text[col] <= c'9':
                return False
            side = 10 * side + text[col] - c'0'
        text += first + 1
        size -= first + 1
    if length == 0 or (length != first and side == 0):
        return False
    size += text[size - 1] != c'\n'
    step = 2 if length > 1 and text[1] == c' ' else 1
    if size % (length + 1) or (length + 1) % step:
        return False
    cells[0] = CellBuffer(
        size // (length + 1), (length + step - 1) // step, text, length + 1, step, 1, symbols.free, symbols.wall
    )
    if side and not (cells.height == side and cells.width == side):
        return False
    for row in range(cells.height):
        if row and text[row * cells.row_step - 1] != c'\n':
            return False
        if step == 2:
            for col in range(1, length, 2):
                if text[row * cells.row_step + col] != c' ':
                    return False
    return True


# ---- Arrays

cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, CellBuffer* cells) noexcept:
    """Describe the board whose rows run along `first_axis`, at index 0 of any axis before that."""
    cdef char code = type_code(view)
    cdef bint is_text = code == c's' or code == c'w'
    cdef int axes = view.ndim - first_axis, size = view.itemsize
    if is_text:
        size = 1 if code == c's' else 4
    if not ((axes == 2 and view.itemsize == size) or (axes == 1 and is_text)):
        return False
    cells[0] = CellBuffer(
        view.shape[first_axis], view.shape[first_axis + 1] if axes == 2 else view.itemsize // size,
        <const char*>view.buf, view.strides[first_axis], view.strides[first_axis + 1] if axes == 2 else size,
        size, 0, 1,
    )
    if is_text:
        cells.free, cells.wall = symbols.free, symbols.wall
    elif not symbols.numbers:
        return False
    elif code == c'f' or code == c'd':
        cells.wall = FLOAT32_ONE if code == c'f' else FLOAT64_ONE
    elif not (code == c'?' or is_integer(code)):
        return False
    return within_limits(cells)
