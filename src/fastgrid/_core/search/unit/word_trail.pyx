"""Reads a trail of items: to find the route, and to undo the search."""

from ...base.bits cimport bit, test_bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, must_stop
from ...base.layout cimport Layout, bit_of, cell_word
from ...base.path cimport begin_path
from ...piece.move_tables cimport Mover, Step
from ..workspace cimport marks_size, restore_all
from .target cimport estimate


cdef int64_t trace_items(const Workspace* space, const Target* target, const uint64_t* item, State state, int64_t level,
                         int64_t distance, Path* path, Call* call) noexcept nogil:
    """Walk back from a state in `item`: its predecessor is in the same item or an earlier one, so one pass finds all.

    Without a target, a level is a depth.
    """
    cdef const Layout* layout = space.layout
    cdef const Mover* mover = space.mover
    cdef Py_ssize_t size = 1 + mover.poses, stride = layout.stride, margin = layout.margin
    cdef const Step* steps = mover.forward.steps
    cdef int shift = DEPTH_SHIFT if target == NULL else LEVEL_SHIFT, count = mover.forward.first[mover.poses]
    cdef int index = 0, _tries
    cdef size_t word = word_of(item[0]), earlier_word
    cdef int64_t left = distance, earlier_level
    cdef const Step* step
    cdef State before
    if begin_path(path, distance) < 0:
        return NO_MEMORY
    while left:
        while word_of(item[0]) - word + stride + 1 > <size_t>(2 * stride + 2):
            item -= size
        # The step taken last is tried first, as routes run straight more often than not.
        for _tries in range(count):
            step = steps + index
            before = State(state.row - step.rows, state.col - step.cols, step.from_pose)
            earlier_word = cell_word(layout, before)
            if (
                earlier_word == word_of(item[0]) and step.to_pose == state.pose
                and item[1 + before.pose] & bit(before.col)
            ):
                earlier_level = level - 1
                if target != NULL:
                    earlier_level -= (estimate(target, state, margin) - estimate(target, before, margin)) >> 1
                if ((item[0] >> shift) - earlier_level) & 3 == 0 and is_clear(space, step, before):
                    left -= 1
                    path.steps[left], state, word = index, before, earlier_word
                    if earlier_level == level and step.rows == 0 and step.from_pose == step.to_pose:
                        left = retrace_slide(step, index, item[1 + state.pose], &state, left, path)
                    level = earlier_level
                    break
            index = index + 1 if index + 1 < count else 0
        else:
            item -= size
        if must_stop(call, count):
            return STOPPED
    path.start = state
    return distance


cdef inline int64_t retrace_slide(const Step* step, int index, word_t states, State* state, int64_t left,
                                  Path* path) noexcept nogil:
    """A slide that cost nothing also costs nothing from further back, as far as the item's states go."""
    cdef int cols = step.cols, col = state.col
    while not step.gate and (col - cols) >> 6 == col >> 6 and states & bit(col - cols):
        left -= 1
        col -= cols
        path.steps[left] = index
    state.col = col
    return left


cdef inline bint is_clear(const Workspace* space, const Step* step, State before) noexcept nogil:
    cdef State gate = State(before.row + step.gate_rows, before.col, step.gate)
    return not step.gate or test_bit(space.open, bit_of(space.layout, gate))


cdef void toggle_items(Workspace* space, Py_ssize_t settled) noexcept nogil:
    """Open the states in the first `settled` slots again, or close them once more."""
    cdef const uint64_t* slots = space.trail.slots
    cdef Py_ssize_t size = 1 + space.mover.poses, index, pose
    cdef word_t* plane
    for pose in range(size - 1):
        plane = space.open + pose * space.layout.plane
        for index in range(settled // size):
            plane[word_of(slots[index * size])] ^= slots[index * size + 1 + pose]


cdef Status restore_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil:
    """The states of the items past the first `settled` slots are waiting in the marks."""
    cdef Py_ssize_t size = 1 + space.mover.poses, index, pose
    if space.masks != NULL and (not space.trail.complete or settled > marks_size(space.layout, space.mover) // 2):
        return restore_all(space, call)
    toggle_items(space, settled)
    for index in range(settled // size, space.trail.used // size):
        for pose in range(size - 1):
            space.marks[pose * space.layout.plane + word_of(space.trail.slots[index * size])] = 0
    return OK
