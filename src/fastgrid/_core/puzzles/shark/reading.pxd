from .solve cimport SharkBoard


cdef bint read_shark_board(object board, SharkBoard* given) noexcept
cdef bint array_shark_board(const Py_buffer* view, int first_axis, const char* data, SharkBoard* given) noexcept nogil
