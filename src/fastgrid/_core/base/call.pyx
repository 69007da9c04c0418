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
        self.job.strategy = STRATEGIES.index(strategy)
        self.job.vector_path = BEST_PATH if vector_path is None else PATH_NAMES.index(vector_path)

    def cancel(self):
        self.cancelled = True

    @property
    def swept(self):
        return self.job.swept

    @property
    def words(self):
        return self.job.words

    @property
    def ripples(self):
        return self.job.ripples

    @property
    def waves(self):
        return self.job.waves

    @property
    def states(self):
        return self.job.states

    @property
    def doors(self):
        return self.job.doors


cdef void begin(Job* job, Control control) noexcept:
    """`control` may be None, and must outlive the job."""
    job[0] = Job(AUTO, BEST_PATH, NULL, POLL_PERIOD, 0, 0, 0, 0, 0, 0, 0)
    if control is not None:
        job.strategy, job.vector_path, job.cancelled = control.job.strategy, control.job.vector_path, &control.cancelled


cdef void finish(const Job* job, Control control) noexcept:
    if control is not None:
        control.job.swept += job.swept
        control.job.words += job.words
        control.job.ripples += job.ripples
        control.job.waves += job.waves
        control.job.states += job.states
        control.job.doors += job.doors


cdef bint poll(Job* job) noexcept nogil:
    job.until_poll = POLL_PERIOD
    if job.cancelled != NULL and read_flag(job.cancelled):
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
