cimport cython
from libc.stdint cimport int64_t, uint64_t


@cython.final
cdef class SeededRandom:
    cdef object _hash
    cdef str _key
    cdef uint64_t _draws
    cdef bytes _block  # It holds little-endian words of 32 bits, which are used from the last to the first.
    cdef Py_ssize_t _bytes_left

    cpdef bytes octets(self, Py_ssize_t count)
    cpdef int64_t below(self, uint64_t limit) except -1
    cpdef int64_t between(self, int64_t lowest, int64_t highest) except? -1
    cpdef pick(self, items)
