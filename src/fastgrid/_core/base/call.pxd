# One call into the core: how it is to run, how it is stopped, and what it has cost.

from libc.stdint cimport int64_t

# How a piece of work ended. Every failure is negative, so a helper that counts something may return one instead.
cdef enum Status:
    OK = 0
    NO_ROUTE = -1
    DECLINED = -2  # The input is not clean; Python reads it instead.
    NO_MEMORY = -3
    STOPPED = -4  # By a signal, whose exception is set, or by Control.cancel.
    GAVE_UP = -5  # Another search suits this board better.
    OVER_BUDGET = -6  # The search has done the work that it was allowed.
    NOT_APPLICABLE = -7  # A test forced a search that cannot answer this query.

cdef enum:
    POLL_PERIOD = 1 << 20  # Units of work, each a few nanoseconds.

cdef struct Work:
    int64_t swept, words, bfs_words, waves, states, doors, jump_points  # Expanded so far.
    int64_t flooded  # Roughly how many states were covered a word at a time, other than by the word BFS.

cdef struct Call:
    int forced  # Zero unless a test has picked the search, through search/dispatch.pyx.
    int vector_path
    const int* cancelled  # Set from another thread, or NULL.
    int64_t until_poll
    Work work


cdef class Control:
    cdef Call call
    cdef int cancelled


cdef void begin(Call* call, Control control) noexcept
cdef void finish(const Call* call, Control control) noexcept
cdef bint poll(Call* call) noexcept nogil
cdef int raise_for(int64_t status) except -1


cdef inline bint must_stop(Call* call, int64_t work) noexcept nogil:
    """Account for `work`, and now and then look for a signal or a cancellation."""
    call.until_poll -= work
    return call.until_poll < 0 and poll(call)


cdef inline bint has_failed(int64_t status) noexcept nogil:
    return status == NO_MEMORY or status == STOPPED
