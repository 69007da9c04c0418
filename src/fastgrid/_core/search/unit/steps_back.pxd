# Offers the steps that lead back from a state, one after another, to a search that is tracing its route.
#
# The step that was undone last is offered first, as routes run straight more often than not. Every pose of the piece
# must have as many steps, as those of a point, a log and the robot do.

from ...piece.move_tables cimport Mover, Step, StepTable

cdef struct StepsBack:
    StepTable table
    int choice  # The place of the step on offer, among those of its pose.


cdef inline StepsBack steps_back_of(const Mover* mover) noexcept nogil:
    return StepsBack(mover.backward, 0)


cdef inline const Step* offered_step(const StepsBack* back, int pose) noexcept nogil:
    return back.table.steps + back.table.most * pose + back.choice


cdef inline void offer_next(StepsBack* back) noexcept nogil:
    back.choice += 1
    if back.choice == back.table.most:
        back.choice = 0


cdef inline int undone_by(const StepsBack* back, const Step* step) noexcept nogil:
    """Return the index of the forward step that a step back undoes."""
    return back.table.forward_index[step - back.table.steps]
