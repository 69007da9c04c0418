# One step from one state. `planes` is always a whole frame, so the gates follow the poses.

from ..base.bits cimport test_bit, word_t
from ..base.layout cimport Layout, State, bit_of
from .move_tables cimport Step


cdef inline State state_after(State state, const Step* step) noexcept nogil:
    return State(state.row + step.rows, state.col + step.cols, step.to_pose)


cdef inline bint gate_is_open(const Layout* layout, const word_t* planes, State state, const Step* step) noexcept nogil:
    """Return whether the gate of a step from a state is open. A step with no gate always passes."""
    cdef State gate = State(state.row + step.gate_rows, state.col + step.gate_cols, step.gate)
    return not step.gate or test_bit(planes, bit_of(layout, gate))


cdef inline bint can_step(const Layout* layout, const word_t* planes, State state, const Step* step) noexcept nogil:
    """Return whether a step from a state passes its gate, and lands where the piece fits."""
    return gate_is_open(layout, planes, state, step) and test_bit(planes, bit_of(layout, state_after(state, step)))
