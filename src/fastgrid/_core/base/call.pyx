"""Options, cancellation and the meter for calls into the core."""

import os

from cpython.exc cimport PyErr_Occurred

from .cpu cimport widest_vector_bits


cdef extern from "Python.h":
    # Declared without its exception, which must stay set while the search unwinds.
    int PyErr_CheckSignals() noexcept


cdef extern from *:
    """
    #define fg_read_flag(flag) (*(const volatile int *)(flag))
    """
    int read_flag "fg_read_flag"(const int* flag) noexcept nogil


cdef tuple list_vector_widths():
    """List the vector widths that the build and the processor have, as far as FASTGRID_VECTOR_BITS allows."""
    cap = os.environ.get("FASTGRID_VECTOR_BITS", "").strip() or "512"
    if cap not in ("0", "128", "256", "512"):
        raise ValueError(f"FASTGRID_VECTOR_BITS is {cap!r}; use 0, 128, 256 or 512")
    widest = min(int(cap), widest_vector_bits())
    return tuple([bits for bits in (0, 128, 256, 512) if bits <= widest])


VECTOR_WIDTHS = list_vector_widths()
VECTOR_BITS = max(VECTOR_WIDTHS)
cdef int WIDEST = VECTOR_BITS


cdef int vector_bits_in_use() noexcept:
    return WIDEST


def require_vector_bits(int bits):
    """Refuse the import of a module's copy whose instructions may not be run."""
    if bits > WIDEST:
        raise ImportError(f"this module needs vectors of {bits} bits, and fastgrid.VECTOR_BITS is {WIDEST}")


class Cancelled(Exception):
    """Raised in a worker whose Control was cancelled."""


class NotApplicable(Exception):
    """Raised when a forced search cannot answer the query."""


cdef class Control:
    """Cancels calls from another thread. Tests also use it to pick a vector width, and to read the meter."""

    def __init__(self, *, vector_bits=None):
        if vector_bits not in (None, *VECTOR_WIDTHS):
            raise ValueError(f"this build and processor have no vectors of {vector_bits} bits")
        self.call.vector_bits = WIDEST if vector_bits is None else vector_bits

    def cancel(self):
        self.cancelled = True

    @property
    def spent(self):
        return self.call.spent


cdef void begin(Call* call, Control control) noexcept:
    """Set up a call. `control` may be None, and otherwise must outlive the call."""
    call.vector_bits = WIDEST
    call.forced = 0
    call.skips_shortcuts = False
    call.builds_index = False
    call.cancelled = NULL
    call.spent = 0
    call.next_signal_check = POLL_PERIOD
    stop_errand(call)
    if control is not None:
        call.vector_bits = control.call.vector_bits
        call.forced = control.call.forced
        call.skips_shortcuts = control.call.skips_shortcuts
        call.builds_index = control.call.builds_index
        call.cancelled = &control.cancelled


cdef void finish(const Call* call, Control control) noexcept:
    if control is not None:
        control.call.spent += call.spent


cdef bint poll(Call* call) noexcept nogil:
    """Give the errand its turn, and return whether the call must stop."""
    cdef int64_t pause = 0
    if call.errand != NULL:
        pause = call.errand(call.errand_state, call)
    cdef bint checks_signals = call.spent > call.next_signal_check
    if checks_signals:
        call.next_signal_check = call.spent + POLL_PERIOD
    call.next_poll = call.next_signal_check
    if pause == 0:
        call.errand = NULL
    else:
        call.next_poll = min(call.next_poll, call.spent + pause)
    return checks_signals and is_interrupted(call)


cdef bint is_interrupted(const Call* call) noexcept nogil:
    if call.cancelled != NULL and read_flag(call.cancelled):
        return True
    with gil:
        return PyErr_CheckSignals() < 0


cdef int raise_for(int64_t status) except -1:
    """Raise if `status` is a failure, as opposed to an answer or a refusal."""
    if status == NO_MEMORY:
        raise MemoryError("there is not enough memory to search this board")
    if status == STOPPED:
        if PyErr_Occurred() != NULL:
            return -1
        raise Cancelled
    if status == NOT_APPLICABLE:
        raise NotApplicable
    return 0
