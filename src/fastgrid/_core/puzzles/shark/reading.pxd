# Recognises a clean shark board. Whatever is declined here goes to the Python reader.

from cpython.buffer cimport PyBuffer_Release
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from ...input.objects cimport (
    PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS, export_array, is_integer, is_sequence, type_code,
)
from ...input.text cimport (
    Size, Text, count_filled, first_line, get_text, is_digit, length_of, past_blanks, past_spaces, read_size, trim_end,
    trim_file,
)
from ...simd.packers cimport load_cell
from .board cimport MAX_FISH, MAX_SHARK_SIDE, SharkBoard


cdef extern from "Python.h":
    const size_t SMALL_INT_SIZE "sizeof(PyLongObject)"


cdef enum:
    JUDGE_SIDE = 4  # A board of this size may be written as one row.
    MAX_TEXT = 1 << 16

# A board as far as it has been read.
cdef struct Reader:
    uint8_t* values
    int count, rows, values_per_row
    Size size  # What a size line gave. Its height is 0 if there is none.
    PyObject** small_ints


cdef inline bint read_shark_board(object board, SharkBoard* given, tuple small_ints) noexcept:
    """Read a board that no other thread changes meanwhile. `small_ints` holds the ints from 0 to MAX_FISH."""
    cdef PyObject* item = <PyObject*>board
    cdef Reader reader = Reader(
        values=&given.values[0], count=0, rows=0, values_per_row=0, size=Size(0, 0),
        small_ints=PySequence_Fast_ITEMS(<PyObject*>small_ints),
    )
    cdef Text text
    if is_sequence(item):
        return read_list(&reader, item) and end_board(&reader, given)
    if get_text(item, &text):
        return length_of(text) <= MAX_TEXT and read_text(&reader, trim_file(text)) and end_board(&reader, given)
    cdef Py_buffer view
    if not export_array(board, &view):
        return False
    cdef bint is_clean = read_shark_array(&view, 0, <const char*>view.buf, given)
    PyBuffer_Release(&view)
    return is_clean


cdef inline bint end_row(Reader* reader) noexcept:
    """Count a row that has been read. Returns False unless it is as long as the first."""
    reader.rows += 1
    if reader.rows == 1:
        reader.values_per_row = reader.count
    return reader.count == reader.rows * reader.values_per_row and reader.rows <= MAX_SHARK_SIDE


cdef inline bint end_board(const Reader* reader, SharkBoard* given) noexcept:
    """Give the board its size. Returns False if it can have no such size, or its size line gave another."""
    if reader.rows == 1 and reader.count == 2 * JUDGE_SIDE * JUDGE_SIDE:
        given.height = given.width = JUDGE_SIDE
    elif not set_size(given, reader.rows, reader.values_per_row):
        return False
    return reader.size.height == 0 or (reader.size.height == given.height and reader.size.width == given.width)


cdef inline bint set_size(SharkBoard* given, Py_ssize_t height, Py_ssize_t values_per_row) noexcept nogil:
    if not (0 < height <= MAX_SHARK_SIDE and 0 < values_per_row <= 2 * MAX_SHARK_SIDE) or values_per_row & 1:
        return False
    given.height = height
    given.width = values_per_row >> 1
    return True


cdef inline bint take_size(Reader* reader, Text line) noexcept:
    """Return whether the first line is a size line. Above rows of one cell it could be a row, and is taken for one."""
    if read_size(line, &reader.size) and reader.size.width > 1:
        return True
    reader.size.height = 0
    return False


# ---- Lists and tuples

cdef inline bint read_list(Reader* reader, PyObject* rows) noexcept:
    """Read a list of rows, of lines, or of the numbers of one row."""
    cdef Py_ssize_t count = PySequence_Fast_GET_SIZE(rows)
    cdef PyObject** items = PySequence_Fast_ITEMS(rows)
    cdef Py_ssize_t row
    cdef Text line
    if not 0 < count <= 2 * MAX_FISH:
        return False
    if is_sequence(items[0]):
        for row in range(count):
            if not (is_sequence(items[row]) and read_row(reader, items[row]) and end_row(reader)):
                return False
        return True
    if not get_text(items[0], &line):
        return read_numbers(reader, rows) and end_row(reader)
    for row in range(count_filled(items, count)):
        if not get_text(items[row], &line) or length_of(line) > MAX_TEXT:
            return False
        line = trim_end(line)
        if row == 0 and take_size(reader, line):
            continue
        if not (read_line(reader, line.start) == line.end and end_row(reader)):
            return False
    return True


cdef inline bint read_row(Reader* reader, PyObject* row) noexcept:
    """Read a list of numbers, or of pairs of them."""
    cdef Py_ssize_t count = PySequence_Fast_GET_SIZE(row)
    cdef PyObject** items = PySequence_Fast_ITEMS(row)
    cdef Py_ssize_t col
    if count == 0 or not is_sequence(items[0]):
        return read_numbers(reader, row)
    for col in range(count):
        if not (is_sequence(items[col]) and PySequence_Fast_GET_SIZE(items[col]) == 2):
            return False
        if not read_numbers(reader, items[col]):
            return False
    return count <= MAX_SHARK_SIDE


cdef inline bint read_numbers(Reader* reader, PyObject* numbers) noexcept:
    """Read a list whose items are each an int, or a string of digits."""
    cdef Py_ssize_t count = PySequence_Fast_GET_SIZE(numbers)
    cdef PyObject** items = PySequence_Fast_ITEMS(numbers)
    cdef PyObject** small_ints = reader.small_ints
    cdef uint8_t* out = reader.values + reader.count
    cdef Py_ssize_t index
    cdef size_t guess
    cdef Text digits
    if count > 2 * MAX_FISH - reader.count:
        return False
    for index in range(count):
        # The small ints lie in an array, so an address suggests its value, and the table confirms it.
        guess = (<size_t>items[index] - <size_t>small_ints[0]) // SMALL_INT_SIZE
        if guess <= MAX_FISH and small_ints[guess] == items[index]:
            out[index] = guess
        elif not (get_text(items[index], &digits) and read_number(digits.start, out + index) == digits.end):
            return False
    reader.count += count
    return True


# ---- Text. A function here that is given a place returns the place where it stopped, or NULL for a fault.

cdef inline bint read_text(Reader* reader, Text text) noexcept:
    cdef const char* at = text.start
    if at[0] == c'[':
        return read_bracketed_board(reader, at) == text.end
    cdef Text first = first_line(text)
    if take_size(reader, first):
        at = past_spaces(first.end)
    while True:
        at = read_line(reader, at)
        if at == NULL or not end_row(reader):
            return False
        if at == text.end:
            return True
        at = past_blanks(at)
        if at[0] != c'\n' and at[0] != c'\r':
            return False
        at = past_spaces(at)


cdef inline const char* read_line(Reader* reader, const char* at) noexcept:
    """Read numbers with blanks between them."""
    at = add_number(reader, at)
    while at != NULL and at[0] == c' ' and is_digit(past_blanks(at + 1)[0]):
        at = add_number(reader, past_blanks(at + 1))
    return at


cdef inline const char* add_number(Reader* reader, const char* at) noexcept:
    if reader.count == 2 * MAX_FISH:
        return NULL
    reader.count += 1
    return read_number(at, reader.values + reader.count - 1)


cdef inline const char* read_number(const char* at, uint8_t* value) noexcept:
    """Read one digit or two. Which it is cannot be predicted, so there is no branch on it."""
    if not c'1' <= at[0] <= c'9':
        return NULL
    cdef int first = at[0] - c'0'
    cdef int has_second = is_digit(at[1])
    value[0] = first + has_second * (9 * first + at[1] - c'0')
    return at + 1 + has_second


cdef inline const char* read_bracketed_board(Reader* reader, const char* at) noexcept:
    while True:
        at = read_bracketed_row(reader, past_spaces(at + 1))
        if at == NULL or not end_row(reader):
            return NULL
        at = past_spaces(at)
        if at[0] != c',':
            return past_bracket(at)


cdef inline const char* read_bracketed_row(Reader* reader, const char* at) noexcept:
    """Read a list of numbers, or of pairs of them."""
    if at[0] != c'[' or past_spaces(at + 1)[0] != c'[':
        return read_bracketed_numbers(reader, at)
    cdef int first_value = reader.count
    cdef int pairs = 0
    while True:
        at = read_bracketed_numbers(reader, past_spaces(at + 1))
        pairs += 1
        if at == NULL or reader.count != first_value + 2 * pairs or pairs > MAX_SHARK_SIDE:
            return NULL
        at = past_spaces(at)
        if at[0] != c',':
            return past_bracket(at)


cdef inline const char* read_bracketed_numbers(Reader* reader, const char* at) noexcept:
    if at[0] != c'[':
        return NULL
    while True:
        at = add_number(reader, past_spaces(at + 1))
        if at == NULL:
            return NULL
        at = past_spaces(at)
        if at[0] != c',':
            return past_bracket(at)


cdef inline const char* past_bracket(const char* at) noexcept:
    return at + 1 if at[0] == c']' else NULL


# ---- Arrays

cdef inline bint read_shark_array(const Py_buffer* view, int first_axis, const char* data,
                                  SharkBoard* given) noexcept nogil:
    """Read a board of integers that begins at `data`. From `first_axis` on, its shape is (H, 2W) or (H, W, 2)."""
    cdef const Py_ssize_t* shape = view.shape + first_axis
    cdef const Py_ssize_t* strides = view.strides + first_axis
    cdef int axes = view.ndim - first_axis
    # These are the bytes from one cell to the next, and from a cell's number to its direction.
    cdef Py_ssize_t cell_spacing, direction_spacing
    if axes == 2 and set_size(given, shape[0], shape[1]):
        cell_spacing = 2 * strides[1]
        direction_spacing = strides[1]
    elif axes == 3 and shape[2] == 2 and set_size(given, shape[0], 2 * shape[1]):
        cell_spacing = strides[1]
        direction_spacing = strides[2]
    else:
        return False
    if not is_integer(type_code(view)):
        return False

    cdef uint8_t* out = given.values
    cdef int _row, col
    for _row in range(given.height):
        if view.itemsize == direction_spacing == 1 and cell_spacing == 2:
            memcpy(out, data, 2 * given.width)
        else:
            for col in range(given.width):
                out[2 * col] = load_value(data + col * cell_spacing, view.itemsize)
                out[2 * col + 1] = load_value(data + col * cell_spacing + direction_spacing, view.itemsize)
        out += 2 * given.width
        data += strides[0]
    return True


cdef inline uint8_t load_value(const char* item, int size) noexcept nogil:
    cdef uint64_t value = load_cell(item, size)
    return value if value < 256 else 0
