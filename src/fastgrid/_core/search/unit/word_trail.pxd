# The word A*'s trail, which is read to find the route and to undo the search.
#
# An item is a place and then, for each pose, the states in that place's word. A place is one number, so that a step is
# one addition: the word's index in its plane, above that its column of words, and then the level, which wraps round.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...base.bits cimport bit
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, State, cell_word
from ...base.route cimport Route, begin_route
from ...piece.move_tables cimport Step, StepTable
from ..query cimport Nearest
from ..workspace cimport Workspace, is_clear, marks_size, restore_all
from .target cimport Target, estimate

cdef enum:
    COLUMN_SHIFT = 32
    LEVEL_SHIFT = 62


cdef inline Py_ssize_t word_of(uint64_t place) noexcept nogil:
    return <uint32_t>place


cdef inline Py_ssize_t column_of(uint64_t place) noexcept nogil:
    return (place >> COLUMN_SHIFT) & 0xFFFFFF


cdef inline uint64_t place_of(int64_t word, int64_t column, int64_t level) noexcept nogil:
    """Linear in each part, so it also gives the difference between two places."""
    return <uint64_t>word + (<uint64_t>column << COLUMN_SHIFT) + (<uint64_t>level << LEVEL_SHIFT)


cdef inline int64_t trace_items(const Workspace* space, const Target* target, Py_ssize_t end, Nearest nearest,
                                int64_t level, Route* route, Call* call) noexcept nogil:
    """Walk back from a goal before slot `end`. A state's predecessor is in no later item, so one pass finds all."""
    cdef Layout layout = space.layout[0]
    cdef StepTable back = space.mover.backward
    cdef Py_ssize_t size = 1 + space.mover.poses
    cdef int64_t left = nearest.moves, earlier_level
    cdef const uint64_t* item = space.trail.slots + end - size
    cdef const uint64_t* polled = item
    cdef int choice = 0, _tries
    cdef const Step* step
    cdef State state = nearest.goal, before
    if begin_route(route, left) < 0:
        return NO_MEMORY
    while left:
        while word_of(item[0]) - cell_word(&layout, state) + layout.stride + 1 > <size_t>(2 * layout.stride + 2):
            item -= size
        # The step taken last is tried first, as routes run straight more often than not.
        for _tries in range(back.most):
            step = back.steps + back.first[state.pose] + choice
            before = State(state.row + step.rows, state.col + step.cols, step.to_pose)
            if (cell_word(&layout, before) == <uint32_t>item[0]) & (item[1 + before.pose] >> (before.col & 63)):
                earlier_level = level - 1 - ((estimate(target, state) - estimate(target, before)) >> 1)
                if ((item[0] >> LEVEL_SHIFT) - earlier_level) & 3 == 0 and is_clear(space, step, state):
                    left -= 1
                    route.steps[left], state = back.forward_index[step - back.steps], before
                    if earlier_level == level and step.rows == 0 and not step.gate:
                        # A slide that cost nothing also costs nothing from further back, as far as the item goes.
                        while <unsigned>((state.col & 63) + step.cols) < 64 and item[1 + state.pose] & bit(
                            state.col + step.cols
                        ):
                            left, state.col = left - 1, state.col + step.cols
                            route.steps[left] = route.steps[left + 1]
                    level = earlier_level
                    break
            choice = choice + 1 if choice + 1 < back.most else 0
        else:
            item -= size
        if must_stop(call, back.most + (polled - item) // 2):
            return STOPPED
        polled = item
    route.start = state
    return nearest.moves


cdef inline Status restore_items(Workspace* space, Py_ssize_t settled, Call* call) noexcept nogil:
    """The states of the items past the first `settled` slots are waiting in the marks."""
    cdef Py_ssize_t size = 1 + space.mover.poses, index, pose
    cdef const uint64_t* item
    if space.masks != NULL and (not space.trail.complete or settled > marks_size(space.layout, space.mover) // 2):
        return restore_all(space, call)
    for index in range(space.trail.used // size):
        item = space.trail.slots + index * size
        for pose in range(size - 1):
            if index * size < settled:
                space.open[pose * space.layout.plane + word_of(item[0])] |= item[1 + pose]
            else:
                space.marks[pose * space.layout.plane + word_of(item[0])] = 0
        if index & 0xFFFF == 0xFFFF and must_stop(call, 0xFFFF):
            return STOPPED
    return OK
