from libc.stdint cimport uint64_t

# An array-backed queue. What has been taken from it stays behind the head, as a record of the search: routes are traced
# through it, and the words that it names are the only ones to restore.
cdef struct Trail:
    uint64_t* slots
    Py_ssize_t capacity, used
    bint on_heap  # False while `slots` is memory lent by the caller.
    bint complete  # False once old slots were dropped to make room.


cdef Py_ssize_t reserve(Trail* trail, Py_ssize_t needed, Py_ssize_t spent, Py_ssize_t worth_keeping) noexcept nogil
cdef void release(Trail* trail) noexcept nogil
