# Finds the cells of a clean board inside a Python object, and copies them only if they have gaps or lie unevenly.

from cpython.object cimport PyObject

from ..base.bits cimport word_t
from ..base.call cimport Call
from .packing cimport CellBuffer, Marks

# The characters for a free cell and a wall, and whether the numbers 0 and 1 may stand for them.
cdef struct Symbols:
    char free, wall
    bint numbers

cdef struct BoardView:
    CellBuffer cells
    PyObject* rows  # Borrowed: the list or tuple of rows, if `cells.data` is NULL.
    Py_ssize_t first_row, items  # The index in `rows` of the board's first row, and their number.
    Symbols symbols  # As nested lists spell them.
    char* copy  # Owned, or NULL.
    bint nested  # Whether those rows are lists or tuples, rather than strings.
    bint exported  # Whether `buffer` must be released.
    Py_buffer buffer


cdef bint open_view(BoardView* view, object board, Symbols symbols, const Call* call) noexcept
cdef void close_view(BoardView* view) noexcept
cdef int pack_view(BoardView* view, word_t* out, Py_ssize_t stride, Marks* marks, Call* call) noexcept
cdef bint pack_8x8(const BoardView* view, word_t* out) noexcept
cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, CellBuffer* cells) noexcept
cdef object frozen_copy(object board)
