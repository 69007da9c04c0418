# The memory of an array, without the code that Cython generates for a typed memoryview, which is slow to compile.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer


cdef inline void* address_of(object array) except? NULL:
    """Return where an array of the package's own lies. It must be contiguous, and keep its size while it is used."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* address = view.buf
    PyBuffer_Release(&view)
    return address
