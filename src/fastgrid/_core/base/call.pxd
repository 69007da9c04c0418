# One call into the core: how it is to run, how it is stopped, and what it has cost.

from libc.stdint cimport int64_t


cdef extern from "<stdint.h>" nogil:
    const int64_t UNLIMITED "INT64_MAX"  # A budget that is never passed.
    const int64_t AMPLE "(INT64_MAX - 1)"  # Nor is this, but a search may still give way to a quicker one.

# How a piece of work ended. Every failure is negative, so a helper that counts something may return one instead.
cdef enum Status:
    OK = 0
    NO_ROUTE = -1
    DECLINED = -2  # The input is not clean; Python reads it instead.
    NO_MEMORY = -3
    STOPPED = -4  # By a signal, whose exception is set, or by Control.cancel.
    GAVE_UP = -5  # The search is past its budget, or another suits this board better. The workspace is as it was.
    NOT_APPLICABLE = -6  # A test forced a search that cannot answer this query.

cdef enum:
    POLL_PERIOD = 1 << 21

# Work that takes turns with a search. It returns how far the meter may advance before its next turn, or 0 to end.
ctypedef int64_t (*Errand)(void* state, Call* call) noexcept nogil

# `spent` is the one meter of all work. Its unit is about one step tried from one state, which takes a nanosecond or so.
cdef struct Call:
    int vector_bits
    int forced  # Zero, unless a test has picked one row of search/registry.pyx, which alone reads this.
    bint skips_shortcuts  # For tests: small boards then take the code for any size.
    bint builds_index  # For tests: a map then builds its index of rooms at once.
    const int* cancelled  # Set from another thread, or NULL.
    int64_t spent
    int64_t next_poll  # The reading at which the errand or the check for a signal is due, whichever comes first.
    int64_t next_signal_check
    Errand errand  # NULL for none.
    void* errand_state
    bint is_settled  # Set once the errand has answered the query, so that the search gives up.


cdef class Control:
    cdef Call call
    cdef int cancelled


cdef int vector_bits_in_use() noexcept
cdef void begin(Call* call, Control control) noexcept
cdef void finish(const Call* call, Control control) noexcept
cdef bint poll(Call* call) noexcept nogil
cdef int raise_for(int64_t status) except -1


cdef inline bint must_stop(Call* call, int64_t work) noexcept nogil:
    """Put `work` on the meter, and return whether a signal or a cancellation has come."""
    call.spent += work
    return call.spent > call.next_poll and poll(call)


cdef inline bint is_past(const Call* call, int64_t budget) noexcept nogil:
    """Return whether a search must give up."""
    return call.spent > budget or call.is_settled


cdef inline Status spend(Call* call, int64_t budget, int64_t work) noexcept nogil:
    """Put `work` on the meter, at a point where a search can give up. It must, once the meter has passed `budget`."""
    if must_stop(call, work):
        return STOPPED
    if is_past(call, budget):
        return GAVE_UP
    return OK


cdef inline void start_errand(Call* call, Errand errand, void* state, int64_t first_turn_after) noexcept nogil:
    call.errand = errand
    call.errand_state = state
    call.next_poll = min(call.next_signal_check, call.spent + first_turn_after)


cdef inline void stop_errand(Call* call) noexcept nogil:
    call.errand = NULL
    call.is_settled = False
    call.next_poll = call.next_signal_check


cdef inline bint has_failed(int64_t status) noexcept nogil:
    return status == NO_MEMORY or status == STOPPED
