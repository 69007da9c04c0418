# The memory of an array, without the code that Cython generates for a typed memoryview, which is slow to compile.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer


cdef inline void* address_of(object array) except? NULL:
    """Only for an array that the package made: it must be contiguous, and outlive the use with its size unchanged."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* address = view.buf
    PyBuffer_Release(&view)
    return address
