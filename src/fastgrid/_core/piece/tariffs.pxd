# Works out which cells a step pays for, and whether a piece's steps suit the tile sweeps.

from libc.float cimport DBL_MAX
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from .move_tables cimport Mover, Step
from .step_costs cimport Costs, Stencil, as_real


cdef inline void list_paid(int32_t* paid, const Step* step, bint crosses, bint mean, Py_ssize_t width) noexcept:
    """List the four cells that each make a quarter of a step's price, as offsets from where it lands."""
    cdef int64_t whole_shift = <int64_t>step.rows * width + step.cols
    cdef int64_t half_shift = <int64_t>(step.rows >> 1) * width + (step.cols >> 1)
    paid[0] = -whole_shift if mean else 0
    paid[1] = 0
    if crosses:
        paid[2] = half_shift - whole_shift
        paid[3] = -half_shift
    else:
        paid[2] = paid[0]
        paid[3] = paid[1]


cdef inline Stencil stencil_of(const Mover* mover, const Costs* costs, bint guards_corners) noexcept nogil:
    cdef Stencil none = Stencil(0, False, 0, 0, 0)
    cdef double weights[4]
    cdef const Step* step
    cdef int count = mover.forward.most, seen = 0, index, kind
    if mover.poses > 1 or count not in (4, 8) or (mover.planes > 1 and not guards_corners):
        return none
    weights[:] = [0, 0, 0, 0]
    for index in range(count):
        step = mover.forward.steps + index
        if abs(step.rows) > 1 or abs(step.cols) > 1:
            return none
        seen, kind = seen | 1 << (3 * step.rows + step.cols + 4), abs(step.rows) + 2 * abs(step.cols)
        weights[kind] = weights[kind] or as_real(costs.tariffs[index].weight, costs.whole)
        if not 0 < as_real(costs.tariffs[index].weight, costs.whole) == weights[kind] <= DBL_MAX / 2:
            return none  # The sweeps double a weight to charge the mean.
    if seen != (0b010_101_010 if count == 4 else 0b111_101_111):
        return none
    return Stencil(count, mover.planes > 1, weights[1], weights[2], weights[3] or weights[1])
