from ..base.bits cimport word_t
from ..base.call cimport Call
from ..base.layout cimport Layout
from .move_tables cimport Mover


cdef void clear_margins(const Layout* layout, word_t* planes, Py_ssize_t count) noexcept nogil
cdef void bar(const Layout* layout, word_t* gate, bint has_sweep, const word_t* allowed, int rows,
              int cols) noexcept nogil
cdef int place(const Layout* layout, const Mover* mover, int first, int count, word_t* free, word_t* scratch,
               word_t* frame, Call* call) noexcept nogil
