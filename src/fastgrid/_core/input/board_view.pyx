# vector widths: 128
"""Recognises clean boards. Whatever is declined here goes to the Python reader, so nothing needs an explanation."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy

from ..base.bits cimport lowest_bit
from ..base.call cimport DECLINED, OK, STOPPED, must_stop
from ..simd.copies cimport WIDTHS, load_copies, width_index
from ..simd.packers cimport Band, pack_rows
from .gaps cimport close_gaps
from .objects cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS, export_array, is_integer, is_sequence, type_code
from .packing cimport BAND_ROWS, band_height, band_of, pack, pack_band
from .rows cimport RowStyle, TextRows, find_style, find_text_rows, is_size_above, next_row
from .text cimport Size, Text, count_filled, get_text, is_digit, is_padding, length_of, trim_end, trim_file

from ..._base.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_SIDE

cdef Py_ssize_t SIDE_LIMIT = MAX_SIDE
cdef Py_ssize_t CELL_LIMIT = MAX_CELLS
cdef Py_ssize_t TEXT_LIMIT = MAX_FILE_BYTES
cdef uint64_t FLOAT32_ONE = 0x3F800000
cdef uint64_t FLOAT64_ONE = 0x3FF0000000000000ULL
# CPython has one object for each of these, and shares one for a character, so a list's cells are told by address.
cdef object ZERO = 0
cdef object ONE = 1
cdef tuple CHARACTERS = tuple([chr(code) for code in range(128)])

ctypedef bint (*GapCloser)(const RowStyle* style, const char* row, char* out) noexcept nogil

cdef GapCloser GAP_CLOSERS[WIDTHS]
GAP_CLOSERS[0] = close_gaps
load_copies(GAP_CLOSERS, sizeof(GapCloser), globals())


cdef bint open_view(BoardView* view, object board, Symbols symbols, const Call* call) noexcept:
    """Find a board's cells, and return whether it looks clean. The view must be closed either way.

    The board must outlive the view, and no other thread may change it meanwhile.
    """
    cdef PyObject* item = <PyObject*>board
    cdef Text text
    view.exported = False
    view.copy = NULL
    if is_sequence(item):
        return open_list(view, item, symbols, call)
    if get_text(item, &text):
        return length_of(text) <= TEXT_LIMIT and open_text(view, trim_file(text), symbols, call)
    view.exported = export_array(board, &view.buffer)
    return view.exported and array_cells(&view.buffer, 0, symbols, &view.cells)


cdef Status pack_view(BoardView* view, word_t* out, Py_ssize_t stride, Letters* letters, Call* call) noexcept:
    """Pack the cells of an open view into rows of words, `stride` apart."""
    cdef Status status
    if view.cells.data == NULL:
        status = pack_list(view, out, stride, letters, call)
        if not view.nested or status == STOPPED:
            return status
        if status == OK and name_letters(letters):
            return OK
        # Some characters, such as those of a literal, have objects of their own, so their addresses say nothing.
        letters.count = 0
        status = copy_characters(view, call)
        if status != OK:
            return status
    return pack(&view.cells, out, stride, letters, call)


cdef bint pack_8x8(const BoardView* view, word_t* out, const Call* call) noexcept:
    """Pack 8x8 bytes or objects into one word, row after row. Returns False for any other board or cell."""
    cdef const CellBuffer* cells = &view.cells
    cdef bint has_objects = cells.data == NULL and view.nested
    cdef bint has_bytes = cells.size == 1 and cells.cell_spacing == 1
    if cells.height != 8 or cells.width != 8 or not (has_objects or has_bytes):
        return False
    cdef const char* rows[8]
    cdef int row
    if cells.data != NULL:
        for row in range(8):
            rows[row] = cells.data + row * cells.row_spacing
    elif not find_rows(view, 0, 8, 8, rows):
        return False
    cdef word_t packed[8]
    cdef word_t faults = 0
    cdef Band band
    if has_objects:
        band = band_of(cells, rows, 8, packed, 1)
        faults = pack_rows(&band, 0, call.vector_bits) < 8
    else:  # So few bytes do not repay a call of the packers.
        for row in range(8):
            packed[row] = pack_8_bytes(<const uint8_t*>rows[row], cells, &faults)
    if faults:
        return False
    out[0] = 0
    for row in range(8):
        out[0] |= packed[row] << (8 * row)
    return True


cdef inline word_t pack_8_bytes(const uint8_t* row, const CellBuffer* cells, word_t* faults) noexcept:
    """Return a bit for each free cell. `faults` gains a bit if a cell is neither free nor wall."""
    cdef word_t each_byte = 0x0101010101010101ULL
    cdef word_t differences = 0
    cdef int col
    for col in range(8):
        differences |= <word_t>row[col] << (8 * col)
    # A wall is now zero. One bit tells a free cell from that, and then all its other bits can be checked.
    differences ^= each_byte * cells.wall
    cdef word_t free_pattern = cells.free ^ cells.wall
    cdef word_t is_free = (differences >> lowest_bit(free_pattern)) & each_byte
    faults[0] |= differences ^ (is_free * free_pattern)
    # The product gathers the lowest bit of each byte in the highest byte.
    return (is_free * 0x0102040810204080ULL) >> 56


cdef object frozen_copy(object board):
    """Return a board that no other thread can change while it is read, or None if it is too large to copy."""
    if not is_sequence(<PyObject*>board):
        return board
    cdef Py_ssize_t cells = 0
    rows = tuple(board)
    for row in rows:  # Rows may all be one object, and so claim more than could ever be copied.
        if type(row) is list:
            cells += len(row)
    if cells > CELL_LIMIT:
        return None
    return tuple([tuple(row) if type(row) is list else row for row in rows])


cdef inline bint within_limits(const CellBuffer* cells) noexcept:
    if not (0 < cells.height <= SIDE_LIMIT and 0 < cells.width <= SIDE_LIMIT):
        return False
    return <long long>cells.height * cells.width <= CELL_LIMIT


cdef inline Symbols spelled_like(char cell, Symbols symbols) noexcept:
    """Return the symbols of a board that has this cell."""
    if symbols.numbers and is_digit(cell):
        return Symbols(c'0', c'1', True)
    return symbols


# ---- Lists and tuples

cdef inline bint open_list(BoardView* view, PyObject* rows, Symbols symbols, const Call* call) noexcept:
    cdef PyObject** items = PySequence_Fast_ITEMS(rows)
    view.rows = rows
    view.items = PySequence_Fast_GET_SIZE(rows)
    view.first_row = 0
    if not 0 < view.items <= SIDE_LIMIT:
        return False
    view.nested = is_sequence(items[0])
    if view.nested:
        return open_nested(view, items[0], symbols)
    return open_lines(view, items, symbols, call)


cdef inline bint open_nested(BoardView* view, PyObject* first_row, Symbols symbols) noexcept:
    """Open a list of lists. Its first cell tells whether they hold characters, bools or ints."""
    cdef CellBuffer* cells = &view.cells
    cells[0] = CellBuffer(
        height=view.items, width=PySequence_Fast_GET_SIZE(first_row), data=NULL, row_spacing=0,
        cell_spacing=sizeof(void*), size=sizeof(void*), free=address(ZERO), wall=address(ONE),
    )
    if not within_limits(cells):
        return False
    cdef PyObject* corner = PySequence_Fast_ITEMS(first_row)[0]
    cdef Text text
    if get_text(corner, &text):
        view.symbols = spelled_like(text.start[0], symbols)
        cells.free = address(CHARACTERS[<int>view.symbols.free])
        cells.wall = address(CHARACTERS[<int>view.symbols.wall])
        return True
    view.symbols = spelled_like(c'0', symbols)
    if <object>corner is False or <object>corner is True:
        cells.free = address(False)
        cells.wall = address(True)
    return True


cdef inline uint64_t address(object item) noexcept:
    return <size_t><PyObject*>item


cdef inline bint open_lines(BoardView* view, PyObject** items, Symbols symbols, const Call* call) noexcept:
    """Open a list of strings, whose first may be a size line."""
    cdef Py_ssize_t height = count_filled(items, view.items)
    cdef Text first, second
    cdef Size size
    if height == 0 or not get_text(items[0], &first):
        return False
    first = trim_end(first)
    if height > 1 and is_digit(first.start[0]) and get_text(items[1], &second):
        if is_size_above(first, trim_end(second), &size):
            view.first_row = 1
            first = trim_end(second)
            height -= 1
            if height != size.height:
                return False

    cdef RowStyle style
    if not (find_style(first, &style) and describe_characters(view, height, style.width, first.start[0], symbols)):
        return False
    if style.spacing == 1:
        return True
    if not begin_copy(view):
        return False
    cdef const char* row
    cdef Py_ssize_t index
    for index in range(height):
        if not (find_rows(view, index, 1, style.length, &row) and copy_row(view, index, &style, row, call)):
            return False
    return True


cdef inline bint find_rows(const BoardView* view, Py_ssize_t first, Py_ssize_t count, Py_ssize_t length,
                           const char** rows) noexcept:
    """Find the addresses of some rows of a list. Returns False unless they all have this length."""
    # A poll between bands may run a signal handler that changes the list, so nothing is carried over.
    if PySequence_Fast_GET_SIZE(view.rows) != view.items:
        return False
    cdef PyObject** items = PySequence_Fast_ITEMS(view.rows) + view.first_row + first
    cdef Py_ssize_t index
    cdef Text text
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


cdef inline Status pack_list(BoardView* view, word_t* out, Py_ssize_t stride, Letters* letters, Call* call) noexcept:
    cdef const CellBuffer* cells = &view.cells
    cdef const char* rows[BAND_ROWS]
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t count
    cdef Status status = OK
    while first < cells.height and status == OK:
        count = band_height(cells, first)
        if not find_rows(view, first, count, cells.width, rows):
            return DECLINED
        status = pack_band(cells, rows, first, count, out, stride, letters, call)
        first += count
    return status


cdef bint name_letters(Letters* letters) noexcept:
    """Turn the addresses of letters into their characters. Returns False if one is no capital."""
    # The object at an address may be gone by now, so it is not looked at.
    cdef int index, letter
    for index in range(letters.count):
        for letter in range(c'A', c'Z' + 1):
            if address(CHARACTERS[letter]) == letters.found[index].value:
                letters.found[index].value = letter
                break
        else:
            return False
    return True


cdef Status copy_characters(BoardView* view, Call* call) noexcept:
    """Copy nested lists cell by cell, as characters."""
    cdef Py_ssize_t height = view.cells.height
    cdef Py_ssize_t width = view.cells.width
    view.cells = characters(height, width, view.symbols)
    if not begin_copy(view):
        return DECLINED
    cdef Py_ssize_t row, col
    cdef const char* items
    for row in range(height):
        if must_stop(call, width):
            return STOPPED
        if not find_rows(view, row, 1, width, &items):
            return DECLINED
        for col in range(width):
            if not read_character((<PyObject**>items)[col], view.copy + row * width + col):
                return DECLINED
    return OK


cdef inline bint read_character(PyObject* cell, char* out) noexcept:
    cdef Text text
    if get_text(cell, &text) and length_of(text) == 1:
        out[0] = text.start[0]
        return True
    out[0] = c'0' + (cell == <PyObject*>ONE)
    return cell == <PyObject*>ZERO or cell == <PyObject*>ONE


# ---- Text

cdef bint open_text(BoardView* view, Text text, Symbols symbols, const Call* call) noexcept:
    cdef TextRows rows
    if not find_text_rows(text, &rows) or (rows.bracketed and not symbols.numbers):
        return False
    cdef const char* row = rows.text.start
    if not describe_characters(view, rows.height, rows.style.width, row[0], symbols):
        return False
    if rows.evenly_spaced and rows.style.spacing == 1:
        view.cells.data = row
        view.cells.row_spacing = rows.row_spacing
        return True
    if not begin_copy(view):
        return False
    cdef Py_ssize_t index
    for index in range(rows.height):
        if not copy_row(view, index, &rows.style, row, call):
            return False
        row = next_row(&rows, row)
    return True


cdef inline CellBuffer characters(Py_ssize_t height, Py_ssize_t width, Symbols symbols) noexcept:
    return CellBuffer(
        height=height, width=width, data=NULL, row_spacing=width, cell_spacing=1, size=1,
        free=symbols.free, wall=symbols.wall,
    )


cdef inline bint describe_characters(BoardView* view, Py_ssize_t height, Py_ssize_t width, char corner,
                                     Symbols symbols) noexcept:
    """Give a view the size and the symbols of a board of text. Returns False if that is too large."""
    view.cells = characters(height, width, spelled_like(corner, symbols))
    return within_limits(&view.cells)


cdef inline bint begin_copy(BoardView* view) noexcept:
    """Give a view memory of its own, with a byte for each cell. Returns False if there is none."""
    view.copy = <char*>malloc(view.cells.height * view.cells.width)
    view.cells.data = view.copy
    return view.copy != NULL


cdef inline bint copy_row(BoardView* view, Py_ssize_t index, const RowStyle* style, const char* row,
                          const Call* call) noexcept:
    """Put a row's cells side by side in the view's copy. Returns whether all its gaps are alike."""
    cdef char* out = view.copy + index * style.width
    if style.spacing > 1:
        return GAP_CLOSERS[width_index(call.vector_bits)](style, row, out)
    memcpy(out, row, style.width)
    return True


# ---- Arrays

cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, CellBuffer* cells) noexcept:
    """Describe the board whose rows run along `first_axis`, at index 0 of any axis before that."""
    cdef char code = type_code(view)
    cdef bint is_text = code == c's' or code == c'w'
    cells.size = view.itemsize
    if is_text:
        cells.size = 1 if code == c's' else 4

    cdef int axes = view.ndim - first_axis
    if axes == 2 and view.itemsize == cells.size:
        cells.width = view.shape[first_axis + 1]
        cells.cell_spacing = view.strides[first_axis + 1]
    elif axes == 1 and is_text:  # Each item is a whole row.
        cells.width = view.itemsize // cells.size
        cells.cell_spacing = cells.size
    else:
        return False
    cells.height = view.shape[first_axis]
    cells.row_spacing = view.strides[first_axis]
    cells.data = <const char*>view.buf

    if is_text:
        cells.free = symbols.free
        cells.wall = symbols.wall
        return within_limits(cells)
    cells.free = 0
    cells.wall = pattern_of_one(code)
    return symbols.numbers and cells.wall != 0 and within_limits(cells)


cdef inline uint64_t pattern_of_one(char code) noexcept:
    """Return the bits of the number 1 in an array with this type code, or 0 if the core does not read that type."""
    if code == c'f':
        return FLOAT32_ONE
    if code == c'd':
        return FLOAT64_ONE
    return code == c'?' or is_integer(code)
