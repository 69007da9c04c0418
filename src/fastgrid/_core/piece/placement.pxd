from libc.string cimport memset

from ..base.bits cimport word_t
from ..base.call cimport Call, Status
from ..base.layout cimport Layout, top_word
from .move_tables cimport Mover


cdef Status place(const Layout* layout, const Mover* mover, int first, int count, word_t* free, word_t* scratch,
                  word_t* frame, Call* call) noexcept nogil
cdef void bar(const Layout* layout, word_t* gate, bint has_swept_cells, const word_t* allowed, int rows,
              int cols) noexcept nogil


cdef inline void clear_margins(const Layout* layout, word_t* planes, Py_ssize_t count) noexcept nogil:
    """Zero the rows above and below the board in `count` planes."""
    cdef Py_ssize_t margin = top_word(layout)
    cdef Py_ssize_t index
    for index in range(count):
        memset(planes + index * layout.plane, 0, margin * sizeof(word_t))
        memset(planes + (index + 1) * layout.plane - margin, 0, margin * sizeof(word_t))
