# Finds the cells of a clean board inside a Python object, and copies them only if they have gaps or lie unevenly.

from cpython.buffer cimport PyBuffer_Release
from cpython.object cimport PyObject
from libc.stdlib cimport free

from ..base.bits cimport word_t
from ..base.call cimport Call, Status
from .packing cimport CellBuffer, Letters

# These are the characters for a free cell and a wall, and whether the numbers 0 and 1 may stand for them.
cdef struct Symbols:
    char free, wall
    bint numbers

cdef struct BoardView:
    CellBuffer cells
    PyObject* rows  # The list or tuple of rows, borrowed, if `cells.data` is NULL.
    Py_ssize_t items  # The length of `rows`.
    Py_ssize_t first_row  # The index in `rows` of the board's first row.
    bint nested  # Whether those rows are lists or tuples, rather than strings.
    Symbols symbols  # How nested lists spell their cells.
    char* copy  # A copy of the cells that the view owns, or NULL.
    bint exported  # Whether `buffer` must be released.
    Py_buffer buffer


cdef bint open_view(BoardView* view, object board, Symbols symbols, const Call* call) noexcept
cdef Status pack_view(BoardView* view, word_t* out, Py_ssize_t stride, Letters* letters, Call* call) noexcept
cdef bint pack_8x8(const BoardView* view, word_t* out, const Call* call) noexcept
cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, CellBuffer* cells) noexcept
cdef object frozen_copy(object board)


cdef inline void close_view(BoardView* view) noexcept:
    if view.exported:
        PyBuffer_Release(&view.buffer)
    if view.copy != NULL:
        free(view.copy)
