cimport cython

from .seeded_random cimport SeededRandom


@cython.final
cdef class Sketch:
    cdef readonly Py_ssize_t height, width
    cdef bytes _symbols
    cdef bytearray _cells  # It has a byte for each cell, row after row.

    cdef scatter(self, SeededRandom rng, Py_ssize_t height, Py_ssize_t width, int wall_percent, bytes symbols)
    cpdef paint(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right, bytes symbol)
    cpdef clear(self, Py_ssize_t top, Py_ssize_t left, Py_ssize_t bottom, Py_ssize_t right)
    cpdef list rows(self)


@cython.final
cdef class CorridorTree:
    cdef readonly tuple start, farthest
    cdef readonly list corridors  # Each runs away from the start, and comes after the one that leads to it.

    cpdef dig(self, Sketch sketch)


cdef Sketch sketch_of(SeededRandom rng, Py_ssize_t height, Py_ssize_t width, int wall_percent)
cpdef Sketch fenced(SeededRandom rng, Py_ssize_t height, Py_ssize_t width)
cpdef list spaced_lines(SeededRandom rng, Py_ssize_t first, Py_ssize_t last, Py_ssize_t gap)
cpdef CorridorTree labyrinth(SeededRandom rng, list rows, list cols, tuple start)
cpdef CorridorTree serpentine(SeededRandom rng, list rows, list cols)
