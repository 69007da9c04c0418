"""Grows and restores the memory of a search."""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memmove, memset

from .bits cimport bit
from .call cimport NO_MEMORY, STOPPED, Call, begin, must_stop, raise_for
from .layout cimport bit_of


cdef Py_ssize_t reserve(Trail* trail, Py_ssize_t needed, Py_ssize_t spent, Py_ssize_t worth_keeping) noexcept nogil:
    """Make room for `needed` more slots. The first `spent` may be dropped, if that is more than is worth keeping.

    Returns how many were dropped, by which the rest have moved down, or NO_MEMORY with the trail as it was.
    """
    cdef Py_ssize_t capacity = max(2 * trail.capacity, trail.used + needed, 4096)
    cdef uint64_t* slots
    if trail.used + needed <= trail.capacity:
        return 0
    if spent > worth_keeping and spent >= trail.capacity // 2 and spent >= needed:
        trail.used -= spent
        trail.complete = False
        memmove(trail.slots, trail.slots + spent, trail.used * sizeof(uint64_t))
        return spent
    slots = <uint64_t*>realloc(trail.slots if trail.on_heap else NULL, capacity * sizeof(uint64_t))
    if slots == NULL:
        return NO_MEMORY
    if trail.used and not trail.on_heap:
        memcpy(slots, trail.slots, trail.used * sizeof(uint64_t))
    trail.slots, trail.capacity, trail.on_heap = slots, capacity, True
    return 0


cdef void release(Trail* trail) noexcept nogil:
    if trail.on_heap:
        free(trail.slots)
    trail[0] = Trail(NULL, 0, 0, False, True)


cdef Py_ssize_t marks_size(const Layout* layout, const Mover* mover) noexcept nogil:
    return (layout.frames - 1) * layout.frame + mover.poses * layout.plane


cdef Py_ssize_t worth_keeping(const Workspace* space, const Query* query) noexcept nogil:
    """A route needs the whole trail. Otherwise it serves to restore the workspace, until copying that is cheaper."""
    return PY_SSIZE_T_MAX if query.path != NULL else marks_size(space.layout, space.mover) // 4


cdef void mark_goals(Workspace* space, const Query* query, bint marked) noexcept nogil:
    cdef Py_ssize_t words = space.mover.poses * space.layout.plane, goal, frame
    cdef word_t* marks
    cdef size_t index
    for frame in range(space.layout.frames):
        marks = space.marks + frame * space.layout.frame
        if frame and query.goal_count > words // 4:
            memcpy(marks, space.marks, words * sizeof(word_t))
            continue
        for goal in range(query.goal_count):
            index = bit_of(space.layout, query.goals[goal])
            marks[index >> 6] = marks[index >> 6] | bit(index) if marked else 0


cdef void restore_all(Workspace* space) noexcept nogil:
    cdef size_t size = marks_size(space.layout, space.mover) * sizeof(word_t)
    memcpy(space.open, space.masks, size)
    memset(space.marks, 0, size)


cdef int begin_path(Path* path, int64_t length) noexcept nogil:
    path.length = length
    path.steps = <int32_t*>malloc((length + 1) * sizeof(int32_t))
    return NO_MEMORY if path.steps == NULL else 0


cdef list name_steps(const Path* path, tuple names):
    cdef list moves = [None] * <Py_ssize_t>path.length
    cdef int64_t index
    cdef Call call
    begin(&call, None)
    for index in range(path.length):
        moves[index] = names[path.steps[index]]
        if must_stop(&call, 1):
            raise_for(STOPPED)
    return moves
