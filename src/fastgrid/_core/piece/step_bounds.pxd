# From the bounds on a map's prices, works out those on its steps, by which a search is chosen and steered.

from libc.math cimport INFINITY
from libc.stdlib cimport abs

from ..base.thresholds cimport DEAREST_STEERED_TURN
from .move_tables cimport Step
from .step_costs cimport Costs, PriceTable, as_real


cdef inline void bound_steps(Costs* costs, const Step* steps, const PriceTable** tables, int count) noexcept nogil:
    """Set `cheapest`, `dearest`, `straight`, `diagonal` and `guides`. Each step has its own entry in `tables`."""
    cdef double cheapest_turn = INFINITY
    cdef double least
    cdef int step, length
    costs.cheapest = INFINITY if count else 1
    costs.dearest = 0
    costs.straight = INFINITY
    costs.guides = False
    for step in range(count):
        least = least_cost(costs, step, tables[step])
        costs.cheapest = min(costs.cheapest, least)
        costs.dearest = max(costs.dearest, as_real(costs.tariffs[step].weight, costs.whole) * tables[step].most)
        length = longer_side(steps + step)
        if length == 0:
            cheapest_turn = min(cheapest_turn, least)
        elif least / length < costs.straight:
            costs.straight = least / length
            costs.guides = tables[step].is_even
    if costs.straight == INFINITY:
        costs.straight = 0
    if cheapest_turn == INFINITY:
        cheapest_turn = 0
    if cheapest_turn >= DEAREST_STEERED_TURN * costs.straight:
        costs.guides = False
    costs.diagonal = least_extra_for_a_diagonal(costs, steps, tables, count)


cdef inline double least_extra_for_a_diagonal(const Costs* costs, const Step* steps, const PriceTable** tables,
                                              int count) noexcept nogil:
    """Return the least that a step costs for each cell of its shorter side, beyond `straight` for its longer one."""
    cdef double least_extra = costs.straight
    cdef double extra
    cdef int step, shorter
    for step in range(count):
        shorter = min(abs(steps[step].rows), abs(steps[step].cols))
        if shorter:
            extra = least_cost(costs, step, tables[step]) - costs.straight * longer_side(steps + step)
            least_extra = min(least_extra, extra / shorter)
    return max(least_extra, 0)


cdef inline int longer_side(const Step* step) noexcept nogil:
    return max(abs(step.rows), abs(step.cols))


cdef inline double least_cost(const Costs* costs, int step, const PriceTable* table) noexcept nogil:
    cdef double price = table.least
    if costs.blended:  # A blend is summed from quarters, and that of a subnormal price may be rounded down.
        price = price / 4 * 4
    return as_real(costs.tariffs[step].weight, costs.whole) * price
