# Reads a route back from the linear A*'s visits.
#
# A state was offered by its own visit or by an earlier one, so one pass back along the visits finds every step.

from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

from ...base.bits cimport bit
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.route cimport Route, begin_route
from .level_ends cimport LevelEnds
from .linear_astar_crop cimport Crop, Spot, spot_of, state_in
from .linear_astar_steps cimport StepRange, Visit, WordStep, WordSteps, make_step, steps_from


cdef inline Status trace_visits(const WordSteps* table, const Crop* crop, const LevelEnds* ends, const Visit* visits,
                                Route* route, Call* call) noexcept nogil:
    """Write the route to the nearest goal."""
    cdef const Visit* visit = visits + ends.goal_visit
    cdef Spot spot = spot_of(crop, ends.nearest.goal)
    cdef int64_t level = ends.goal_level
    cdef int64_t moves = ends.nearest.moves
    cdef const WordStep* step
    if begin_route(route, moves) != OK:
        return NO_MEMORY
    while moves:
        step = step_into(table, crop, visit[0], spot, level)
        if step == NULL:
            visit -= 1
        else:
            moves -= 1
            route.steps[moves] = step.step
            spot = Spot(visit.word, (spot.bit - step.rotation) & 63)
            level = visit.level
        if must_stop(call, table.groups):
            return STOPPED
    route.start = state_in(crop, spot)
    return OK


cdef inline const WordStep* step_into(const WordSteps* table, const Crop* crop, Visit visit, Spot spot,
                                      int64_t level) noexcept nogil:
    """Return the first step that takes a state of a visit to a spot on a level, or NULL if none does."""
    cdef int64_t to_word = spot.index - visit.word
    cdef StepRange steps
    cdef const WordStep* step
    cdef int group
    if llabs(to_word) > crop.margin * llabs(crop.per_line):
        return NULL
    for group in range(table.groups):
        if table.wastes[group] != level - visit.level:
            continue
        steps = steps_from(table, crop, visit.word, group)
        step = steps.first
        while step < steps.end:
            if step.to_word == to_word and make_step(step, crop, visit.word, visit.states) & bit(spot.bit):
                return step
            step += 1
    return NULL
