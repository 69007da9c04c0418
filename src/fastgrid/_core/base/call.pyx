"""Options, cancellation and work counts for calls into the core."""

from cpython.exc cimport PyErr_Occurred


cdef extern from "Python.h":
    # Declared without its exception, which must stay set while the search unwinds.
    int PyErr_CheckSignals() noexcept


cdef extern from "simd/simd.h":
    enum: FG_PATHS
    void* fg_find_packer(int path, int cell_size) noexcept


cdef extern from *:
    """
    #define fg_read_flag(flag) (*(const volatile int *)(flag))
    """
    int read_flag "fg_read_flag"(const int* flag) noexcept nogil


STRATEGIES = ("auto", "queue", "words", "generic-words", "ripple", "waves", "index", "emulated")
cdef tuple PATH_NAMES = ("portable", "sse2", "neon", "avx2", "avx512")
VECTOR_PATHS = tuple([PATH_NAMES[path] for path in range(FG_PATHS) if fg_find_packer(path, 1) != NULL])
cdef int BEST_PATH = PATH_NAMES.index(VECTOR_PATHS[len(VECTOR_PATHS) - 1])


class Cancelled(Exception):
    """Raised in a worker whose Control was cancelled."""


cdef class Control:
    """Cancels calls from another thread. Tests also use it to force a path through the core and to count its work."""

    def __init__(self, *, strategy="auto", vector_path=None):
        if vector_path is not None and vector_path not in VECTOR_PATHS:
            raise ValueError(f"this build and CPU have no {vector_path} path")
        self.call.strategy = STRATEGIES.index(strategy)
        self.call.vector_path = BEST_PATH if vector_path is None else PATH_NAMES.index(vector_path)

    def cancel(self):
        self.cancelled = True

    @property
    def swept(self):
        return self.call.swept

    @property
    def words(self):
        return self.call.words

    @property
    def bfs_words(self):
        return self.call.bfs_words

    @property
    def waves(self):
        return self.call.waves

    @property
    def states(self):
        return self.call.states

    @property
    def doors(self):
        return self.call.doors


cdef void begin(Call* call, Control control) noexcept:
    """`control` may be None, and must outlive the call."""
    call[0] = Call(AUTO, BEST_PATH, NULL, POLL_PERIOD, 0, 0, 0, 0, 0, 0, 0)
    if control is not None:
        call.strategy, call.vector_path = control.call.strategy, control.call.vector_path
        call.cancelled = &control.cancelled


cdef void finish(const Call* call, Control control) noexcept:
    if control is not None:
        control.call.swept += call.swept
        control.call.words += call.words
        control.call.bfs_words += call.bfs_words
        control.call.waves += call.waves
        control.call.states += call.states
        control.call.doors += call.doors


cdef bint poll(Call* call) noexcept nogil:
    call.until_poll = POLL_PERIOD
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
    return 0
