# Tells whether one step is legal, as a search would find it.

from libc.math cimport INFINITY

from ..base.bits cimport test_bit
from ..base.layout cimport State, bit_of
from ..piece.move_tables cimport Step
from ..piece.step_costs cimport Costs, Tariff, real_price
from .planes cimport Planes


cdef inline State state_after(State state, const Step* step) noexcept nogil:
    return State(state.row + step.rows, state.col + step.cols, step.to_pose)


cdef inline bint is_legal(Planes planes, const Costs* costs, State state, int index) noexcept:
    """Return whether the forward step with this index may be made from a state that fits. `costs` may be NULL."""
    cdef const Step* step = planes.mover.forward.steps + index
    cdef State landing = state_after(state, step)
    cdef State gate = State(state.row + step.gate_rows, state.col + step.gate_cols, step.gate)
    if not test_bit(planes.masks, bit_of(&planes.layout, landing)):
        return False
    if step.gate and not test_bit(planes.masks, bit_of(&planes.layout, gate)):
        return False
    return costs == NULL or is_passable(costs, costs.tariffs + index, landing.row * planes.layout.width + landing.col)


cdef inline bint is_passable(const Costs* costs, const Tariff* tariff, Py_ssize_t landing) noexcept:
    cdef int part
    if tariff.prices == NULL:
        return True
    for part in range(4):
        if real_price(tariff.prices, landing + tariff.paid[part], costs.kind) == INFINITY:
            return False
    return True
