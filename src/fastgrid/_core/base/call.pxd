# One call into the core: how it is to run, how it is stopped, and what it has cost.

from libc.stdint cimport int64_t

# What a search returns when it has no distance to give.
cdef enum:
    NO_ROUTE = -1
    DECLINED = -2  # The input is not clean; Python reads it instead.
    NO_MEMORY = -3
    STOPPED = -4  # By a signal, whose exception is set, or by Control.cancel.
    GAVE_UP = -5  # Another search suits this board better.
    OVER_BUDGET = -6  # The search has done the work that it was allowed.

cdef enum Strategy:
    AUTO
    QUEUE
    WORDS
    GENERIC_WORDS  # The word search from run-time tables, even for a built-in piece.
    RIPPLE
    WAVES
    INDEX
    EMULATED  # The shark's vector searches, in a build that has only loops for them.

cdef enum:
    POLL_PERIOD = 1 << 20  # Units of work, each a few nanoseconds.

cdef struct Call:
    Strategy strategy
    int vector_path
    const int* cancelled  # Set from another thread, or NULL.
    int64_t until_poll
    int64_t swept, words, bfs_words, waves, states, doors  # Expanded so far.
    int64_t flooded  # Roughly how many states were covered a word at a time, other than by bfs_words.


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
