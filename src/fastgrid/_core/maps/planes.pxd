from libc.stdlib cimport calloc

from ..base.bits cimport word_t
from ..base.call cimport Call
from ..base.layout cimport Layout
from ..piece.move_tables cimport MoveTables, Mover


cdef class Planes:
    cdef MoveTables tables
    cdef const Mover* mover
    cdef Layout layout
    cdef word_t* free_cells  # A plane for each frame.
    cdef word_t* masks  # Each frame's planes: where each pose fits, and where each gate is open.

    cdef int pack_walls(self, walls, Py_ssize_t frame, word_t* plane, Call* call) except -1
    cdef int place_planes(self, word_t* free_cells, word_t* scratch, Py_ssize_t frame, int first, int count,
                          Call* call) except -1


cdef inline word_t* zero_words(Py_ssize_t count) except NULL:
    cdef word_t* words = <word_t*>calloc(count, sizeof(word_t))
    if words == NULL:
        raise MemoryError("there is not enough memory for this map")
    return words
