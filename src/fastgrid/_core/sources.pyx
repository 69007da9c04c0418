"""Recognises clean input. Whatever is declined here goes to the Python reader, so nothing needs an explanation."""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release
from cpython.exc cimport PyErr_Clear
from cpython.object cimport Py_TYPE
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr, strchr, strcmp

from .job cimport DECLINED
from .packing cimport BAND_ROWS, band_height, pack, pack_band, read_cell
from .shark cimport MAX_FISH, MAX_SEA_SIDE

from .._limits import MAX_CELLS, MAX_SIDE


cdef extern from "Python.h":
    """
    #ifdef Py_GIL_DISABLED
    #define FG_FREE_THREADED 1
    #else
    #define FG_FREE_THREADED 0
    #endif
    """
    const bint FREE_THREADED "FG_FREE_THREADED"
    PyObject* Py_False
    PyObject* Py_True
    const size_t SMALL_INT_SIZE "sizeof(PyLongObject)"
    bint PyUnicode_CheckExact(PyObject* item)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    void* PyUnicode_DATA(PyObject* text)
    bint PyList_CheckExact(PyObject* item)
    bint PyTuple_CheckExact(PyObject* item)
    Py_ssize_t PySequence_Fast_GET_SIZE(PyObject* sequence)
    PyObject** PySequence_Fast_ITEMS(PyObject* sequence)
    int PyObject_GetBuffer(object exporter, Py_buffer* view, int flags) noexcept


cdef Py_ssize_t SIDE_LIMIT = MAX_SIDE, CELL_LIMIT = MAX_CELLS
cdef uint64_t FLOAT32_ONE = 0x3F800000, FLOAT64_ONE = 0x3FF0000000000000ULL
# CPython has one object for each small int, so a list's cells can be told apart by their addresses alone.
cdef tuple SMALL_INTS = tuple(range(MAX_FISH + 1))
cdef PyObject** SMALL = PySequence_Fast_ITEMS(<PyObject*>SMALL_INTS)


cdef inline bint is_ascii(PyObject* item) noexcept:
    return PyUnicode_CheckExact(item) and PyUnicode_IS_COMPACT_ASCII(item)


cdef inline bint is_sequence(PyObject* item) noexcept:
    return PyList_CheckExact(item) or PyTuple_CheckExact(item)


cdef object steady(object board):
    """A board that no other thread can change while it is read. With a GIL, that is the board itself."""
    if FREE_THREADED and is_sequence(<PyObject*>board):
        return tuple([tuple(row) if type(row) is list else row for row in tuple(board)])
    return board


cdef bint open_source(Source* source, object board, Symbols symbols) noexcept:
    """`board` must be steady, and outlive the source, which must be closed whatever this returns."""
    cdef PyObject* item = <PyObject*>board
    cdef Cells* cells = &source.cells
    cdef bint found
    source.exported = False
    if is_sequence(item):
        found = open_rows(source, item, symbols)
    elif is_ascii(item):
        found = text_cells(<const char*>PyUnicode_DATA(item), PyUnicode_GET_LENGTH(item), symbols, cells)
    else:
        source.exported = export_array(board, &source.view)
        found = source.exported and array_cells(&source.view, 0, symbols, cells)
    return found and within_limits(cells)


cdef void close_source(Source* source) noexcept:
    if source.exported:
        PyBuffer_Release(&source.view)


cdef inline bint within_limits(const Cells* cells) noexcept:
    if not (0 < cells.height <= SIDE_LIMIT and 0 < cells.width <= SIDE_LIMIT):
        return False
    return <long long>cells.height * cells.width <= CELL_LIMIT


# ---- Lists and tuples

cdef bint open_rows(Source* source, PyObject* rows, Symbols symbols) noexcept:
    cdef Py_ssize_t height = PySequence_Fast_GET_SIZE(rows)
    cdef PyObject* first
    cdef PyObject* free = SMALL[0]
    cdef PyObject* wall = SMALL[1]
    if height == 0:
        return False
    first = PySequence_Fast_ITEMS(rows)[0]
    source.rows, source.nested = rows, not is_ascii(first)
    if not source.nested:
        source.cells = Cells(height, PyUnicode_GET_LENGTH(first), NULL, 0, 1, 1, symbols.free, symbols.wall)
        return True
    if not (symbols.numbers and is_sequence(first) and PySequence_Fast_GET_SIZE(first)):
        return False
    if PySequence_Fast_ITEMS(first)[0] == Py_False or PySequence_Fast_ITEMS(first)[0] == Py_True:
        free, wall = Py_False, Py_True
    source.cells = Cells(
        height, PySequence_Fast_GET_SIZE(first), NULL, 0, sizeof(PyObject*), sizeof(PyObject*), <size_t>free, <size_t>wall
    )
    return True


cdef int pack_source(Source* source, word_t* out, Py_ssize_t stride, Marks* marks, Job* job) noexcept:
    cdef const Cells* cells = &source.cells
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0, width = cells.width, count, index
    cdef PyObject** items
    cdef int status = 0
    if cells.data != NULL:
        return pack(cells, out, stride, marks, job)
    while first < cells.height and status == 0:
        # A poll between bands may run a signal handler that changes the list, so nothing is carried over.
        if PySequence_Fast_GET_SIZE(source.rows) != cells.height:
            return DECLINED
        items, count = PySequence_Fast_ITEMS(source.rows) + first, min(band_height(cells), cells.height - first)
        if source.nested:
            for index in range(count):
                if not is_sequence(items[index]) or PySequence_Fast_GET_SIZE(items[index]) != width:
                    return DECLINED
                rows[index] = <const char*>PySequence_Fast_ITEMS(items[index])
        else:
            for index in range(count):
                if not is_ascii(items[index]) or PyUnicode_GET_LENGTH(items[index]) != width:
                    return DECLINED
                rows[index] = <const char*>PyUnicode_DATA(items[index])
        status = pack_band(cells, rows, first, count, out, stride, marks, job)
        first += count
    return status


# ---- Text

cdef inline Py_ssize_t line_length(const char* text, Py_ssize_t size) noexcept:
    cdef const char* end = <const char*>memchr(text, c'\n', size)
    return size if end == NULL else end - text


cdef bint text_cells(const char* text, Py_ssize_t size, Symbols symbols, Cells* cells) noexcept:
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
    cells[0] = Cells(size // (length + 1), (length + step - 1) // step, text, length + 1, step, 1, symbols.free, symbols.wall)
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

cdef bint export_array(object array, Py_buffer* view) noexcept:
    # Only plain arrays: a subclass may mean more than its buffer shows, as a masked array does.
    if strcmp(Py_TYPE(array).tp_name, b"numpy.ndarray") != 0:
        return False
    if PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) < 0:
        PyErr_Clear()
        return False
    return True


cdef inline char type_code(const Py_buffer* view) noexcept nogil:
    """The struct code of an array in native byte order, or 0."""
    cdef const char* code = view.format
    code += code[0] == c'=' or code[0] == c'@'
    while c'0' <= code[0] <= c'9':
        code += 1
    return code[0] if code[0] and not code[1] else 0


cdef inline bint is_integer(char code) noexcept nogil:
    return code != 0 and strchr(b"BblLqQiIhH", code) != NULL


cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, Cells* cells) noexcept:
    """Describe the board whose rows run along `first_axis`, at index 0 of any axis before that."""
    cdef char code = type_code(view)
    cdef bint is_text = code == c's' or code == c'w'
    cdef int axes = view.ndim - first_axis, size = view.itemsize
    if is_text:
        size = 1 if code == c's' else 4
    if not ((axes == 2 and view.itemsize == size) or (axes == 1 and is_text)):
        return False
    cells[0] = Cells(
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


# ---- The shark's numbers

cdef inline bint size_shoal(Shoal* shoal, Py_ssize_t height, Py_ssize_t values_in_row) noexcept nogil:
    if not (0 < height <= MAX_SEA_SIDE and 0 < values_in_row <= 2 * MAX_SEA_SIDE) or values_in_row & 1:
        return False
    shoal.height, shoal.width = height, values_in_row >> 1
    return True


cdef bint read_shoal(object board, Shoal* shoal) noexcept:
    """`board` must be steady."""
    cdef PyObject* item = <PyObject*>board
    cdef Py_buffer view
    cdef bint found
    if is_sequence(item):
        return listed_shoal(item, shoal)
    if is_ascii(item):
        return text_shoal(<const char*>PyUnicode_DATA(item), PyUnicode_GET_LENGTH(item), shoal)
    if not export_array(board, &view):
        return False
    found = array_shoal(&view, 0, <const char*>view.buf, shoal)
    PyBuffer_Release(&view)
    return found


cdef bint listed_shoal(PyObject* rows, Shoal* shoal) noexcept:
    cdef Py_ssize_t height = PySequence_Fast_GET_SIZE(rows), row, col
    cdef PyObject** lines = PySequence_Fast_ITEMS(rows)
    cdef PyObject** values
    cdef uint8_t* out = shoal.values
    cdef size_t guess
    if height == 0 or not is_sequence(lines[0]) or not size_shoal(shoal, height, PySequence_Fast_GET_SIZE(lines[0])):
        return False
    for row in range(height):
        if not is_sequence(lines[row]) or PySequence_Fast_GET_SIZE(lines[row]) != 2 * shoal.width:
            return False
        values = PySequence_Fast_ITEMS(lines[row])
        for col in range(PySequence_Fast_GET_SIZE(lines[row])):
            # The small ints lie in an array, so an address suggests its value; the table confirms it.
            guess = (<size_t>values[col] - <size_t>SMALL[0]) // SMALL_INT_SIZE
            if guess > MAX_FISH or SMALL[guess] != values[col]:
                return False
            out[col] = guess
        out += 2 * shoal.width
    return True


cdef bint text_shoal(const char* text, Py_ssize_t size, Shoal* shoal) noexcept:
    """Numbers of one or two digits, one space apart."""
    cdef Py_ssize_t index, count = 0, rows = 0, in_row = 0
    cdef int value = 0
    cdef char symbol
    if size == 0:
        return False
    for index in range(size + (text[size - 1] != c'\n')):
        symbol = text[index] if index < size else c'\n'
        if c'0' <= symbol <= c'9' and value < 10 and (value or symbol != c'0'):
            value = 10 * value + symbol - c'0'
            continue
        if (symbol != c' ' and symbol != c'\n') or value == 0 or count == 2 * MAX_FISH:
            return False
        shoal.values[count], value = value, 0
        count += 1
        if symbol == c'\n':
            rows += 1
            in_row = count if rows == 1 else in_row
            if count != rows * in_row:
                return False
    return size_shoal(shoal, rows, in_row)


cdef bint array_shoal(const Py_buffer* view, int first_axis, const char* data, Shoal* shoal) noexcept nogil:
    """Read an (H, 2W) or (H, W, 2) board that begins at `data`."""
    cdef const Py_ssize_t* shape = view.shape + first_axis
    cdef const Py_ssize_t* strides = view.strides + first_axis
    cdef int axes = view.ndim - first_axis, row, col, half
    cdef Py_ssize_t pair_step, half_step
    cdef const char* cell
    cdef uint8_t* out = shoal.values
    cdef uint64_t value
    if not (axes == 2 or (axes == 3 and shape[2] == 2)) or not is_integer(type_code(view)):
        return False
    if not size_shoal(shoal, shape[0], shape[1] * (axes - 1)):
        return False
    pair_step, half_step = strides[1] * (4 - axes), strides[axes - 1]
    for row in range(shoal.height):
        for col in range(shoal.width):
            for half in range(2):
                cell = data + row * strides[0] + col * pair_step + half * half_step
                value = <uint8_t>cell[0] if view.itemsize == 1 else read_cell(cell, view.itemsize)
                out[half] = value if value < 256 else 0
            out += 2
    return True
