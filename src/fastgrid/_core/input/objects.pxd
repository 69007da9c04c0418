# Looks inside Python's strings, lists and arrays without running any Python code.

from cpython.buffer cimport PyBUF_RECORDS_RO
from cpython.exc cimport PyErr_Clear
from cpython.object cimport Py_TYPE, PyObject
from libc.string cimport strchr, strcmp


cdef extern from "Python.h":
    """
    #ifdef Py_GIL_DISABLED
    #define FG_FREE_THREADED 1
    #else
    #define FG_FREE_THREADED 0
    #endif
    """
    const bint FREE_THREADED "FG_FREE_THREADED"
    bint PyUnicode_CheckExact(PyObject* item)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    void* PyUnicode_DATA(PyObject* text)
    bint PyList_CheckExact(PyObject* item)
    bint PyTuple_CheckExact(PyObject* item)
    Py_ssize_t PySequence_Fast_GET_SIZE(PyObject* sequence)
    PyObject** PySequence_Fast_ITEMS(PyObject* sequence)
    int PyObject_GetBuffer(object exporter, Py_buffer* view, int flags) noexcept


cdef inline bint is_ascii(PyObject* item) noexcept:
    return PyUnicode_CheckExact(item) and PyUnicode_IS_COMPACT_ASCII(item)


cdef inline bint is_sequence(PyObject* item) noexcept:
    return PyList_CheckExact(item) or PyTuple_CheckExact(item)


cdef inline bint export_array(object array, Py_buffer* view) noexcept:
    """Get the buffer of a plain NumPy array, which the caller must release. Returns False for any other object."""
    # A subclass may mean more than its buffer shows, as a masked array does.
    if strcmp(Py_TYPE(array).tp_name, b"numpy.ndarray") != 0:
        return False
    if PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) < 0:
        PyErr_Clear()
        return False
    return True


cdef inline char type_code(const Py_buffer* view) noexcept nogil:
    """Return the `struct` module's code for the items of an array, or 0 unless they are in native byte order."""
    cdef const char* code = view.format
    if code[0] == c'=' or code[0] == c'@':
        code += 1
    while c'0' <= code[0] <= c'9':
        code += 1
    if code[0] == 0 or code[1] != 0:
        return 0
    return code[0]


cdef inline bint is_integer(char code) noexcept nogil:
    return code != 0 and strchr(b"BblLqQiIhH", code) != NULL
