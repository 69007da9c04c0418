# Reads a route back from the word A*'s visits.
#
# A state was offered by its own visit or by an earlier one, so one pass back along the queue finds every step.

from libc.stdint cimport int32_t, int64_t

from ...base.bits cimport bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport Layout, State, cell_word
from ...base.route cimport Route, begin_route
from ...piece.move_tables cimport Mover, Step, StepTable, count_steps
from ...piece.stepping cimport gate_is_open, state_after
from ..workspace cimport Workspace
from .level_ends cimport LevelEnds
from .steps_back cimport StepsBack, offer_next, offered_step, steps_back_of, undone_by
from .word_astar_steps cimport Visit
from .word_astar_target cimport Target, estimate

cdef enum:
    MOST_STEPS = 16  # The robot has so many, and the other pieces fewer.

cdef struct Tracer:
    const word_t* planes
    const Target* target
    Layout layout
    StepsBack back
    const Visit* visits
    const Py_ssize_t* visits_up_to
    const Visit* visit  # No later visit holds the state before.
    State state  # The route is known from this state on.
    int64_t level  # The state was reached on this level,
    int64_t moves  # and by so many moves.


cdef inline Status trace_visits(const Workspace* space, const Target* target, const LevelEnds* ends,
                                const Visit* visits, const Py_ssize_t* visits_up_to, Route* route,
                                Call* call) noexcept nogil:
    """Write the route to the nearest goal. `visits_up_to` has the count of visits at the end of each level."""
    cdef Tracer tracer
    tracer.planes = space.open
    tracer.target = target
    tracer.layout = space.layout[0]
    tracer.back = steps_back_of(space.mover)
    tracer.visits = visits
    tracer.visits_up_to = visits_up_to
    tracer.visit = visits + ends.goal_visit
    tracer.state = ends.nearest.goal
    tracer.level = ends.goal_level
    tracer.moves = ends.nearest.moves
    cdef const Visit* last_tried
    if begin_route(route, tracer.moves) != OK:
        return NO_MEMORY
    while tracer.moves:
        last_tried = tracer.visit
        while not is_within_a_row(&tracer.layout, tracer.visit, tracer.state):
            tracer.visit -= 1
        if not undo_step(&tracer, route):
            tracer.visit -= 1
        if must_stop(call, tracer.back.table.most + (last_tried - tracer.visit)):
            return STOPPED
    route.start = tracer.state
    return OK


cdef inline bint is_within_a_row(const Layout* layout, const Visit* visit, State state) noexcept nogil:
    """Return whether a visit's word is near enough to a state's for one step to join them."""
    cdef size_t reach = layout.stride + 1
    # A word that lies too far before wraps round to a large number, so one comparison tests both bounds.
    return visit.place.word - cell_word(layout, state) + reach <= 2 * reach


cdef inline bint undo_step(Tracer* tracer, Route* route) noexcept nogil:
    """Go back to a state of the current visit, if the search came from there. Returns whether it did."""
    cdef State state = tracer.state
    cdef State before
    cdef const Step* step
    cdef int64_t level_before
    cdef bint is_in_time
    cdef int _tried
    for _tried in range(tracer.back.table.most):
        step = offered_step(&tracer.back, state.pose)
        before = state_after(state, step)
        if holds(&tracer.layout, tracer.visit, before):
            level_before = tracer.level - 1 - estimate(tracer.target, state) + estimate(tracer.target, before)
            is_in_time = visit_is_no_later_than(tracer, level_before)
            if is_in_time and gate_is_open(&tracer.layout, tracer.planes, state, step):
                tracer.moves -= 1
                route.steps[tracer.moves] = undone_by(&tracer.back, step)
                tracer.state = before
                if level_before == tracer.level and step.rows == 0 and not step.gate:
                    undo_more_slides(tracer, step.cols, route)
                tracer.level = level_before
                return True
        offer_next(&tracer.back)
    return False


cdef inline bint holds(const Layout* layout, const Visit* visit, State state) noexcept nogil:
    return (cell_word(layout, state) == visit.place.word) & (visit.states[state.pose] >> (state.col & 63))


cdef inline bint visit_is_no_later_than(const Tracer* tracer, int64_t level) noexcept nogil:
    """Return whether the current visit lies on a level or before it."""
    if level == tracer.level:
        return True
    return level >= 0 and tracer.visit - tracer.visits < tracer.visits_up_to[level]


cdef inline void undo_more_slides(Tracer* tracer, int cols, Route* route) noexcept nogil:
    """Undo the last slide again, as far as the visit's states go. It added no detour, so nor do those before it."""
    cdef int col = (tracer.state.col & 63) + cols
    while 0 <= col < 64 and tracer.visit.states[tracer.state.pose] & bit(col):
        tracer.moves -= 1
        route.steps[tracer.moves] = route.steps[tracer.moves + 1]
        tracer.state.col += cols
        col += cols


cdef inline void reverse_route(Route* route, const Mover* mover, State end) noexcept nogil:
    """Turn round a route that ends at `end`. Each of the mover's steps must have an opposite."""
    cdef int32_t opposites[MOST_STEPS]
    cdef int step
    cdef int64_t index, mirror
    for step in range(count_steps(mover)):
        opposites[step] = opposite_of(&mover.forward, mover.forward.steps[step])
    for index in range((route.length + 1) // 2):
        mirror = route.length - 1 - index
        route.steps[index], route.steps[mirror] = opposites[route.steps[mirror]], opposites[route.steps[index]]
    route.start = end


cdef inline int opposite_of(const StepTable* table, Step step) noexcept nogil:
    """Return the index of the step that takes the piece back. Its centre tells it from every other of its pose."""
    cdef int index = table.first[step.to_pose]
    while table.steps[index].down != -step.down or table.steps[index].across != -step.across:
        index += 1
    return index
