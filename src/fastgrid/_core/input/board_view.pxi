# Recognises clean input. Whatever is declined here goes to the Python reader, so nothing needs an explanation.

from cpython.buffer cimport PyBuffer_Release
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ..base.call cimport DECLINED, STOPPED, must_stop
from ..base.cpu cimport AVX2, ForAvx2
from ..simd.vectors cimport match_8_cells
from .objects cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS, export_array, is_integer, is_sequence, type_code
from .packing cimport BAND_ROWS, band_height
from .rows cimport RowStyle, close_gaps, find_style, is_size_above, next_row
from .text cimport (
    Size, Text, before, count_filled, first_line, get_text, is_digit, is_padding, last_of, length_of, past_spaces,
    trim_end, trim_file,
)

from ..._base.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_SIDE

cdef Py_ssize_t SIDE_LIMIT = MAX_SIDE, CELL_LIMIT = MAX_CELLS, TEXT_LIMIT = MAX_FILE_BYTES
cdef uint64_t FLOAT32_ONE = 0x3F800000, FLOAT64_ONE = 0x3FF0000000000000ULL
# CPython has one object for each of these, and shares one for a character, so a list's cells are told by address.
cdef object ZERO = 0, ONE = 1, FALSE = False, TRUE = True
cdef tuple CHARACTERS = tuple([chr(code) for code in range(128)])


cdef bint open_view(BoardView* view, object board, Symbols symbols, const Call* call) noexcept:
    """`board` must be steady, and outlive the view, which must be closed whatever this returns."""
    cdef PyObject* item = <PyObject*>board
    cdef Text text
    view.exported, view.copy = False, NULL
    if is_sequence(item):
        return open_list(view, item, symbols, call)
    if get_text(item, &text):
        return length_of(text) <= TEXT_LIMIT and open_text(view, trim_file(text), symbols, call)
    view.exported = export_array(board, &view.buffer)
    return view.exported and array_cells(&view.buffer, 0, symbols, &view.cells)


cdef void close_view(BoardView* view) noexcept:
    if view.exported:
        PyBuffer_Release(&view.buffer)
    if view.copy != NULL:
        free(view.copy)


cdef int pack_view(BoardView* view, word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept:
    cdef int status
    if view.cells.data == NULL:
        status = pack_list(view, out, stride, marks, call)
        if not view.nested or status == STOPPED or (status == 0 and name_marks(marks)):
            return status
        status, marks.count = copy_characters(view, call), 0
        if status < 0:
            return status
    return pack(&view.cells, out, stride, marks, call)


cdef bint pack_8x8(const BoardView* view, word_t* out) noexcept:
    """Pack 8x8 bytes or objects into one word, row after row. Returns False for any other board or cell."""
    cdef const CellBuffer* cells = &view.cells
    cdef const char* rows[8]
    cdef word_t free_cells = 0, walls = 0
    cdef bint nested = cells.data == NULL and view.nested
    cdef int index
    if not (cells.height == cells.width == 8 and (nested or cells.size == cells.cell_step == 1)):
        return False
    if cells.data != NULL:
        for index in range(8):
            rows[index] = cells.data + index * cells.row_step
    elif not find_rows(view, 0, 8, 8, rows):
        return False
    for index in range(8):
        free_cells |= match_row(rows[index], cells.free, nested) << (8 * index)
        walls |= match_row(rows[index], cells.wall, nested) << (8 * index)
    out[0] = free_cells
    return free_cells == ~walls


cdef inline word_t match_row(const char* row, uint64_t value, bint nested) noexcept:
    cdef word_t matches = 0
    cdef int col
    if not nested:
        return match_8_cells(row, value)
    for col in range(7, -1, -1):
        matches += matches + (<size_t>(<PyObject**>row)[col] == value)
    return matches


cdef inline bint within_limits(const CellBuffer* cells) noexcept:
    if not (0 < cells.height <= SIDE_LIMIT and 0 < cells.width <= SIDE_LIMIT):
        return False
    return <long long>cells.height * cells.width <= CELL_LIMIT


cdef inline Symbols spelled_like(char cell, Symbols symbols) noexcept:
    return Symbols(c'0', c'1', True) if symbols.numbers and is_digit(cell) else symbols


# ---- Lists and tuples

cdef inline bint open_list(BoardView* view, PyObject* rows, Symbols symbols, const Call* call) noexcept:
    cdef PyObject** items = PySequence_Fast_ITEMS(rows)
    view.rows, view.first_row, view.items = rows, 0, PySequence_Fast_GET_SIZE(rows)
    if not 0 < view.items <= SIDE_LIMIT:
        return False
    view.nested = is_sequence(items[0])
    return open_nested(view, items[0], symbols) if view.nested else open_lines(view, items, symbols, call)


cdef inline bint open_nested(BoardView* view, PyObject* row, Symbols symbols) noexcept:
    cdef Py_ssize_t width = PySequence_Fast_GET_SIZE(row)
    cdef PyObject* corner = PySequence_Fast_ITEMS(row)[0] if width else <PyObject*>ZERO
    cdef CellBuffer* cells = &view.cells
    cdef Text text
    cells[0] = CellBuffer(view.items, width, NULL, 0, sizeof(void*), sizeof(void*), address(ZERO), address(ONE))
    if get_text(corner, &text):
        symbols = spelled_like(text.start[0], symbols)
        cells.free, cells.wall = address(CHARACTERS[<int>symbols.free]), address(CHARACTERS[<int>symbols.wall])
    else:
        symbols = spelled_like(c'0', symbols)
        if corner == <PyObject*>FALSE or corner == <PyObject*>TRUE:
            cells.free, cells.wall = address(FALSE), address(TRUE)
    view.symbols = symbols
    return within_limits(cells)


cdef inline uint64_t address(object item) noexcept:
    return <size_t><PyObject*>item


cdef inline int pack_list(BoardView* view, word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept:
    cdef const CellBuffer* cells = &view.cells
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0, count
    cdef int status = 0
    while first < cells.height and status == 0:
        count = min(band_height(cells), cells.height - first)
        if not find_rows(view, first, count, cells.width, rows):
            return DECLINED
        status = pack_band(cells, rows, first, count, out, stride, marks, call)
        first += count
    return status


cdef bint name_marks(Marks* marks) noexcept:
    """Turn addresses into capital letters. What was at one may be gone by now, so it is not looked at."""
    cdef int index, letter
    for index in range(marks.count):
        for letter in range(c'A', c'Z' + 1):
            if address(CHARACTERS[letter]) == marks.found[index].value:
                marks.found[index].value = letter
                break
        else:
            return False
    return True


cdef int copy_characters(BoardView* view, Call* call) noexcept:
    """Read nested lists cell by cell. Some characters, such as those of a literal, have objects of their own."""
    cdef Py_ssize_t height = view.cells.height, width = view.cells.width, row, col
    cdef const char* items
    cdef PyObject* cell
    cdef Text text
    view.cells = CellBuffer(height, width, NULL, width, 1, 1, view.symbols.free, view.symbols.wall)
    if not begin_copy(view):
        return DECLINED
    for row in range(height):
        if must_stop(call, width):
            return STOPPED
        if not find_rows(view, row, 1, width, &items):
            return DECLINED
        for col in range(width):
            cell = (<PyObject**>items)[col]
            if get_text(cell, &text) and length_of(text) == 1:
                view.copy[row * width + col] = text.start[0]
            elif cell == <PyObject*>ZERO or cell == <PyObject*>ONE:
                view.copy[row * width + col] = c'0' + (cell == <PyObject*>ONE)
            else:
                return DECLINED
    return 0


cdef inline bint open_lines(BoardView* view, PyObject** items, Symbols symbols, const Call* call) noexcept:
    cdef Py_ssize_t height = count_filled(items, view.items), index
    cdef const char* row
    cdef Text first, second
    cdef RowStyle style
    cdef Size size
    if height == 0 or not get_text(items[0], &first):
        return False
    first = trim_end(first)
    if height > 1 and is_digit(first.start[0]) and get_text(items[1], &second):
        if is_size_above(first, trim_end(second), &size):
            view.first_row, first, height = 1, trim_end(second), height - 1
            if height != size.height:
                return False
    if not (find_style(first, &style) and describe(view, height, &style, first.start[0], symbols)):
        return False
    if style.step == 1:
        return True
    if not begin_copy(view):
        return False
    for index in range(height):
        if not (find_rows(view, index, 1, style.length, &row) and copy_row(view, index, &style, row, call)):
            return False
    return True


cdef inline bint find_rows(const BoardView* view, Py_ssize_t first, Py_ssize_t count, Py_ssize_t length,
                           const char** rows) noexcept:
    """The addresses of some rows of a list, if they all have this length."""
    cdef PyObject** items
    cdef Py_ssize_t index
    cdef Text text
    # A poll between bands may run a signal handler that changes the list, so nothing is carried over.
    if PySequence_Fast_GET_SIZE(view.rows) != view.items:
        return False
    items = PySequence_Fast_ITEMS(view.rows) + view.first_row + first
    if view.nested:
        for index in range(count):
            if not is_sequence(items[index]) or PySequence_Fast_GET_SIZE(items[index]) != length:
                return False
            rows[index] = <const char*>PySequence_Fast_ITEMS(items[index])
        return True
    for index in range(count):
        if not get_text(items[index], &text):
            return False
        if length_of(text) != length:
            if length_of(text) < length or not is_padding(Text(text.start + length, text.end)):
                return False
        rows[index] = text.start
    return True


# ---- Text

cdef bint open_text(BoardView* view, Text text, Symbols symbols, const Call* call) noexcept:
    """Lines, perhaps below a size line, or a nested list of numbers. `text` is trimmed."""
    cdef bint bracketed = text.start[0] == c'['
    cdef Size size = Size(0, 0)
    cdef Text first, below
    cdef RowStyle style
    if bracketed:
        text = trim_end(Text(past_spaces(text.start + 1), text.end - 1)) if last_of(text) == c']' else Text(NULL, NULL)
        if length_of(text) < 3 or text.start[0] != c'[' or last_of(text) != c']':
            return False
        text.start = past_spaces(text.start + 1)
        first = trim_end(before(text, c']'))
    else:
        first = first_line(text)
        below = Text(min(past_spaces(first.end), text.end), text.end)
        if is_digit(first.start[0]) and is_size_above(first, first_line(below), &size):
            text, first = below, first_line(below)
        else:
            size.height = 0
    if not find_style(first, &style):
        return False
    if bracketed and not (symbols.numbers and is_digit(first.start[0]) and (style.step > 1 or style.width == 1)):
        return False
    return open_rows(view, text, &style, bracketed, symbols, call) and size.height in (0, view.cells.height)


cdef inline bint open_rows(BoardView* view, Text text, const RowStyle* style, bint bracketed, Symbols symbols,
                           const Call* call) noexcept:
    """A row that is too short is not noticed here, but its line end is then among the cells."""
    cdef const char* row = text.start
    cdef Py_ssize_t height = 0, row_step = 0, index
    cdef bint even = style.step == 1
    while row != text.end:
        if row == NULL or text.end - row < style.length:
            return False
        if height == 1:
            row_step = row - text.start
        even &= row - text.start == height * row_step
        row, height = next_row(row + style.length, text.end, bracketed), height + 1
    if not describe(view, height, style, text.start[0], symbols):
        return False
    if even:
        view.cells.data, view.cells.row_step = text.start, row_step
        return True
    if not begin_copy(view):
        return False
    row = text.start
    for index in range(height):
        if not copy_row(view, index, style, row, call):
            return False
        row = next_row(row + style.length, text.end, bracketed)
    return True


cdef inline bint describe(BoardView* view, Py_ssize_t height, const RowStyle* style, char corner,
                          Symbols symbols) noexcept:
    symbols = spelled_like(corner, symbols)
    view.cells = CellBuffer(height, style.width, NULL, style.width, 1, 1, symbols.free, symbols.wall)
    return within_limits(&view.cells)


cdef inline bint begin_copy(BoardView* view) noexcept:
    view.cells.data = view.copy = <char*>malloc(view.cells.height * view.cells.width)
    return view.copy != NULL


cdef bint copy_row(BoardView* view, Py_ssize_t index, const RowStyle* style, const char* row,
                   const Call* call) noexcept:
    """Put a row's cells side by side. Returns whether all its gaps are alike."""
    cdef char* out = view.copy + index * style.width
    cdef bint alike = True
    if style.step == 1:
        memcpy(out, row, style.width)
    elif call.vector_bits >= AVX2:
        close_gaps_with_avx2(style, row, out, &alike)
    else:
        close_gaps(style, row, out, &alike)
    return alike


cdef ForAvx2 close_gaps_with_avx2(const RowStyle* style, const char* row, char* out, bint* alike) noexcept nogil:
    close_gaps(style, row, out, alike)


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


cdef object frozen_copy(object board):
    """A board that no other thread can change while it is read; or None, to be declined, if it is too large."""
    cdef Py_ssize_t cells = 0
    if not is_sequence(<PyObject*>board):
        return board
    rows = tuple(board)
    for row in rows:  # Rows may all be one object, and so claim more than could ever be copied.
        cells += len(row) if type(row) is list else 0
    if cells > CELL_LIMIT:
        return None
    return tuple([tuple(row) if type(row) is list else row for row in rows])
