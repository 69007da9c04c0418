# Tells whether one step is legal, as a search would find it.

from libc.math cimport INFINITY

from ..base.layout cimport State
from ..piece.move_tables cimport Step
from ..piece.step_costs cimport Costs, Tariff, real_price
from ..piece.stepping cimport can_step, state_after
from .planes cimport Planes


cdef inline bint is_legal(Planes planes, const Costs* costs, State state, int index) noexcept:
    """Return whether the forward step with this index may be made from a state that fits. `costs` may be NULL."""
    cdef const Step* step = planes.mover.forward.steps + index
    cdef State landing = state_after(state, step)
    if not can_step(&planes.layout, planes.fits, state, step):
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
