# What a search is asked, and the memory that it writes.

from libc.stdint cimport int32_t, int64_t, uint64_t

from .bits cimport word_t
from .layout cimport Layout, State
from ..piece.move_tables cimport Mover

# A route, as indices into the mover's forward steps. Whoever asked for it frees `steps`.
cdef struct Path:
    State start
    int32_t* steps
    int64_t length

# Every start and goal is on the board, and fits.
cdef struct Query:
    const State* starts
    const State* goals
    Py_ssize_t start_count, goal_count
    Py_ssize_t start_frame
    Path* path  # Filled in if not NULL.
    int32_t* field  # If not NULL, takes the distance of every state reached, as (row, col, pose).
    bint backward

# An array-backed queue. What has been taken from it stays behind the head, as a record of the search: routes are traced
# through it, and the words that it names are the only ones to restore.
cdef struct Trail:
    uint64_t* slots
    Py_ssize_t capacity, used
    bint on_heap  # False while `slots` is memory lent by the caller.
    bint complete  # False once old slots were dropped to make room.

# Between searches, `open` equals `masks` and `marks` is all zero.
cdef struct Workspace:
    const Layout* layout
    const Mover* mover
    const word_t* masks  # NULL if the workspace serves one query, and need not be restored.
    word_t* open  # Each pose's plane has the states that fit and are unvisited; the gates follow.
    word_t* marks  # Laid out like the poses' planes of `open`.
    Trail trail
    int32_t* lists  # The room search's list heads, all zero; NULL until it first runs.


cdef Py_ssize_t reserve(Trail* trail, Py_ssize_t needed, Py_ssize_t spent, Py_ssize_t worth_keeping) noexcept nogil
cdef void release(Trail* trail) noexcept nogil
cdef Py_ssize_t marks_size(const Layout* layout, const Mover* mover) noexcept nogil
cdef Py_ssize_t worth_keeping(const Workspace* space, const Query* query) noexcept nogil
cdef void mark_goals(Workspace* space, const Query* query, bint marked) noexcept nogil
cdef void restore_all(Workspace* space) noexcept nogil
cdef int begin_path(Path* path, int64_t length) noexcept nogil
cdef list name_steps(const Path* path, tuple names)
