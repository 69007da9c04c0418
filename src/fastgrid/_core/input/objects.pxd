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
    # Only plain arrays: a subclass may mean more than its buffer shows, as a masked array does.
    if strcmp(Py_TYPE(array).tp_name, b"numpy.ndarray") != 0:
        return False
    if PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO) < 0:
        PyErr_Clear()
        return False
    return True


cdef inline char type_code(const Py_buffer* view) noexcept nogil:
    """The struct code of an array in native byte order, or 0."""
    cdef const char* code = view.format
    code += code[0] == c'=' or code[0] == c'@'
    while c'0' <= code[0] <= c'9':
        code += 1
    return code[0] if code[0] and not code[1] else 0


cdef inline bint is_integer(char code) noexcept nogil:
    return code != 0 and strchr(b"BblLqQiIhH", code) != NULL
