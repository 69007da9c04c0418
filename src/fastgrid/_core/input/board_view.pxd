# Finds the cells of a clean board inside a Python object, without copying them.

from cpython.object cimport PyObject

from ..base.bits cimport word_t
from ..base.call cimport Job
from .packing cimport Cells, Marks

# The characters for a free cell and a wall, and whether the numbers 0 and 1 may stand for them.
cdef struct Symbols:
    char free, wall
    bint numbers

cdef struct Source:
    Cells cells
    PyObject* rows  # Borrowed: the list or tuple of rows, if `cells.data` is NULL.
    bint nested  # Whether those rows are lists or tuples, rather than strings.
    bint exported  # Whether `view` must be released.
    Py_buffer view


cdef bint open_source(Source* source, object board, Symbols symbols) noexcept
cdef void close_source(Source* source) noexcept
cdef int pack_source(Source* source, word_t* out, Py_ssize_t stride, Marks* marks, Job* job) noexcept
cdef bint pack_8x8(const Source* source, word_t* out) noexcept
cdef bint array_cells(const Py_buffer* view, int first_axis, Symbols symbols, Cells* cells) noexcept
