from .solve cimport Shoal


cdef bint read_shoal(object board, Shoal* shoal) noexcept
cdef bint array_shoal(const Py_buffer* view, int first_axis, const char* data, Shoal* shoal) noexcept nogil
