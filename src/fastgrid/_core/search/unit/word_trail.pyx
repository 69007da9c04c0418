"""Reads a trail of items: to find the route, and to undo the search."""

from ...base.bits cimport bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, must_stop
from ...base.layout cimport cell_word
from ...base.path cimport begin_path
from ...piece.move_tables cimport StepTable
from ..workspace cimport marks_size, restore_all
from .target cimport estimate
from .weaving cimport WORDS_PER_POLL


cdef int64_t trace_items(const Workspace* space, const Target* target, Form form, const uint64_t* item, State state,
                         int64_t level, int64_t distance, Path* path, Call* call) noexcept nogil:
    """Walk back from a state in `item`: its predecessor is in the same item or an earlier one, so one pass finds all.

    Without a target, a level is a depth. Only then may the form be other than PLAIN.
    """
    if begin_path(path, distance) < 0:
        return NO_MEMORY
    if target != NULL:
        return trace(space, target, PLAIN, item, state, level, path, call)
    if form == BRAIDED:
        return trace(space, NULL, BRAIDED, item, state, level, path, call)
    return trace(space, NULL, form, item, state, level, path, call)


cdef inline int64_t trace(const Workspace* space, const Target* target, Form form, const uint64_t* item, State state,
                          int64_t level, Path* path, Call* call) noexcept nogil:
    cdef Layout layout = space.layout[0]
    cdef StepTable back = space.mover.backward
    cdef Py_ssize_t size = 1 + (space.mover.poses if form == PLAIN else 1), margin = layout.margin
    cdef int64_t left = path.length, earlier_level
    cdef const uint64_t* polled = item
    cdef int choice = 0, choices, _tries
    cdef const Step* step
    cdef State before
    while left:
        while not is_near(&layout, form, item, state) or (target == NULL and depth_of(item[0]) >= level):
            item -= size
        choices = back.first[state.pose + 1] - back.first[state.pose]
        # The step taken last is tried first, as routes run straight more often than not.
        for _tries in range(choices):
            choice = choice if choice < choices else 0
            step = back.steps + back.first[state.pose] + choice
            before = State(state.row + step.rows, state.col + step.cols, step.to_pose)
            if holds(&layout, form, item, before) and is_clear(space, form, step, state):
                earlier_level = level - 1
                if target != NULL:
                    earlier_level -= (estimate(target, state, margin) - estimate(target, before, margin)) >> 1
                if target == NULL or ((item[0] >> LEVEL_SHIFT) - earlier_level) & 3 == 0:
                    left -= 1
                    path.steps[left], state = back.forward_index[step - back.steps], before
                    if earlier_level == level and step.rows == 0 and step.from_pose == step.to_pose:
                        left = retrace_slide(step, item[1 + state.pose], &state, left, path)
                    level = earlier_level
                    break
            choice += 1
        else:
            item -= size
        if must_stop(call, choices + (polled - item)):
            return STOPPED
        polled = item
    path.start = state
    return path.length


cdef inline bint is_near(const Layout* layout, Form form, const uint64_t* item, State state) noexcept nogil:
    """Whether an item's word is at most a row and a column of words from a state's."""
    cdef Py_ssize_t word = word_of(item[0])
    if form == BRAIDED and word >= layout.plane:
        word -= layout.plane
    return word - cell_word(layout, state) + layout.stride + 1 <= <size_t>(2 * layout.stride + 2)


cdef inline int64_t retrace_slide(const Step* back, word_t states, State* state, int64_t left,
                                  Path* path) noexcept nogil:
    """A slide that cost nothing also costs nothing from further back, as far as the item's states go."""
    cdef int cols = back.cols, col = state.col, index = path.steps[left]
    while not back.gate and (col + cols) >> 6 == col >> 6 and states & bit(col + cols):
        left -= 1
        col += cols
        path.steps[left] = index
    state.col = col
    return left


cdef Status toggle_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil:
    """Open the states in the first `settled` slots again, or close them once more."""
    cdef const uint64_t* slots = space.trail.slots
    cdef Py_ssize_t size = 1 + space.mover.poses, items = settled // size, done = 0, end, index, pose
    cdef word_t* plane
    while done < items:
        end = min(done + WORDS_PER_POLL, items)
        for pose in range(size - 1):
            plane = space.open + pose * space.layout.plane
            for index in range(done, end):
                plane[word_of(slots[index * size])] ^= slots[index * size + 1 + pose]
        if must_stop(call, end - done):
            return STOPPED
        done = end
    return OK


cdef Status restore_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil:
    """The states of the items past the first `settled` slots are waiting in the marks."""
    cdef Py_ssize_t size = 1 + space.mover.poses, index, pose
    if space.masks != NULL and (not space.trail.complete or settled > marks_size(space.layout, space.mover) // 2):
        return restore_all(space, call)
    for index in range(settled // size, space.trail.used // size):
        for pose in range(size - 1):
            space.marks[pose * space.layout.plane + word_of(space.trail.slots[index * size])] = 0
    return toggle_items(space, settled, call)
