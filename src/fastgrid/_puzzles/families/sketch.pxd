cdef class Sketch:
    cdef readonly Py_ssize_t height, width
    cdef bytes _free
    cdef bytearray _cells  # One byte a cell, row after row.

    cpdef paint(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right, bytes symbol)
    cpdef clear(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right)
    cpdef list rows(self)
