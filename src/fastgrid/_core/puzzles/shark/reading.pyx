"""Recognises a clean shark board. Whatever is declined here goes to the Python reader."""

from cpython.buffer cimport PyBuffer_Release
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from ...input.objects cimport (
    PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS, PyUnicode_DATA, PyUnicode_GET_LENGTH, export_array, is_ascii,
    is_integer, is_sequence, type_code,
)
from ...input.packing cimport read_cell
from .position cimport MAX_FISH, MAX_SHARK_SIDE


cdef extern from "Python.h":
    const size_t SMALL_INT_SIZE "sizeof(PyLongObject)"


cdef tuple SMALL_INTS = tuple(range(MAX_FISH + 1))
cdef PyObject** SMALL = PySequence_Fast_ITEMS(<PyObject*>SMALL_INTS)


cdef inline bint set_size(SharkBoard* given, Py_ssize_t height, Py_ssize_t values_in_row) noexcept nogil:
    if not (0 < height <= MAX_SHARK_SIDE and 0 < values_in_row <= 2 * MAX_SHARK_SIDE) or values_in_row & 1:
        return False
    given.height, given.width = height, values_in_row >> 1
    return True


cdef bint read_shark_board(object board, SharkBoard* given) noexcept:
    """`board` must be steady."""
    cdef PyObject* item = <PyObject*>board
    cdef Py_buffer view
    cdef bint found
    if is_sequence(item):
        return from_lists(item, given)
    if is_ascii(item):
        return from_text(<const char*>PyUnicode_DATA(item), PyUnicode_GET_LENGTH(item), given)
    if not export_array(board, &view):
        return False
    found = array_shark_board(&view, 0, <const char*>view.buf, given)
    PyBuffer_Release(&view)
    return found


cdef bint from_lists(PyObject* rows, SharkBoard* given) noexcept:
    cdef Py_ssize_t height = PySequence_Fast_GET_SIZE(rows), row, col
    cdef PyObject** lines = PySequence_Fast_ITEMS(rows)
    cdef PyObject** values
    cdef uint8_t* out = given.values
    cdef size_t guess
    if height == 0 or not is_sequence(lines[0]) or not set_size(given, height, PySequence_Fast_GET_SIZE(lines[0])):
        return False
    for row in range(height):
        if not is_sequence(lines[row]) or PySequence_Fast_GET_SIZE(lines[row]) != 2 * given.width:
            return False
        values = PySequence_Fast_ITEMS(lines[row])
        for col in range(PySequence_Fast_GET_SIZE(lines[row])):
            # The small ints lie in an array, so an address suggests its value; the table confirms it.
            guess = (<size_t>values[col] - <size_t>SMALL[0]) // SMALL_INT_SIZE
            if guess > MAX_FISH or SMALL[guess] != values[col]:
                return False
            out[col] = guess
        out += 2 * given.width
    return True


cdef bint from_text(const char* text, Py_ssize_t size, SharkBoard* given) noexcept:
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
        given.values[count], value = value, 0
        count += 1
        if symbol == c'\n':
            rows += 1
            in_row = count if rows == 1 else in_row
            if count != rows * in_row:
                return False
    return set_size(given, rows, in_row)


cdef bint array_shark_board(const Py_buffer* view, int first_axis, const char* data, SharkBoard* given) noexcept nogil:
    """Read an (H, 2W) or (H, W, 2) board that begins at `data`."""
    cdef const Py_ssize_t* shape = view.shape + first_axis
    cdef const Py_ssize_t* strides = view.strides + first_axis
    cdef int axes = view.ndim - first_axis, row, col, half
    cdef Py_ssize_t pair_step, half_step
    cdef const char* cell
    cdef uint8_t* out = given.values
    cdef uint64_t value
    if not (axes == 2 or (axes == 3 and shape[2] == 2)) or not is_integer(type_code(view)):
        return False
    if not set_size(given, shape[0], shape[1] * (axes - 1)):
        return False
    pair_step, half_step = strides[1] * (4 - axes), strides[axes - 1]
    for row in range(given.height):
        if view.itemsize == 1 and half_step == 1 and pair_step == 2:
            memcpy(out + 2 * given.width * row, data + row * strides[0], 2 * given.width)
            continue
        for col in range(given.width):
            for half in range(2):
                cell = data + row * strides[0] + col * pair_step + half * half_step
                value = read_cell(cell, view.itemsize)
                out[half] = value if value < 256 else 0
            out += 2
    return True
