# Works out what the steps of a piece cost on one map, and the bounds by which a search is chosen and steered.

cimport cython
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, M_SQRT2
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport abs, calloc, free

from .move_tables cimport Step
from .step_costs cimport BYTES, REALS, Tariff, Stencil, as_real, set_cost

cdef enum:
    DEAREST_STEERED_TURN = 256  # In straight steps. Past it, the turns make up most of a route's cost.

cdef PriceTable NO_PRICES = PriceTable(cells=NULL, kind=BYTES, least=1, most=1, is_even=True)


@cython.final
cdef class StepCosts:
    def __cinit__(self, MoveTables tables not None, list by_move, bint whole, bint mean, Py_ssize_t width,
                  bint has_pose_walls):
        """`by_move` is empty; or has one Prices for all moves, whose impassable cells are walls; or one more than the
        piece has moves, each a Prices or None. All are of one kind, and have been surveyed."""
        cdef Costs* costs = &self.costs
        cdef const Mover* mover = &tables.mover
        cdef int count = mover.forward.first[mover.poses], step
        cdef Tariff* tariffs = <Tariff*>calloc(count + 1, sizeof(Tariff) + sizeof(PriceTable*))
        cdef Prices prices
        if tariffs == NULL:
            raise MemoryError
        self.tables, self.by_move, self.by_step = tables, by_move, <const PriceTable**>(tariffs + count + 1)
        costs.tariffs, costs.whole = tariffs, whole
        for step in range(count):
            set_cost(&tariffs[step].weight, tables.weights[step], whole)
            prices = by_move[tables.move_indices[step] if len(by_move) > 1 else 0] if by_move else None
            self.by_step[step] = &NO_PRICES if prices is None else &prices.table
            if prices is not None:
                tariffs[step].prices, costs.kind = prices.table.cells, prices.table.kind
                costs.blended |= mean or tables.crossings[step]
                list_paid(tariffs[step].paid, mover.forward.steps + step, tables.crossings[step], mean, width)
        if costs.kind == BYTES:
            (<uint8_t*>&costs.unit_price)[0] = 1
        else:
            set_cost(&costs.unit_price, 1, costs.kind != REALS)
        if not by_move or (len(by_move) == 1 and not tables.lands_on_walls):  # No step meets an impassable price.
            costs.stencil = stencil_of(mover, costs, tables.guards_corners and not has_pose_walls)
        costs.octile = (
            not by_move and costs.stencil.needs_corners and costs.stencil.down == costs.stencil.across == 1
            and costs.stencil.diagonal == M_SQRT2
        )
        self.find_bounds()

    def __dealloc__(self):
        free(<void*>self.costs.tariffs)

    @property
    def whole(self):
        return self.costs.whole

    @property
    def cheapest(self):
        return self.costs.cheapest

    @property
    def dearest(self):
        return self.costs.dearest

    cdef void find_bounds(self) noexcept nogil:
        """From those of the tables."""
        cdef Costs* costs = &self.costs
        cdef const Step* steps = self.tables.mover.forward.steps
        cdef int count = self.tables.mover.forward.first[self.tables.mover.poses], step, longer, shorter
        cdef double straight = INFINITY, turn = INFINITY, weight, least
        cdef const PriceTable* table
        costs.cheapest, costs.dearest, costs.guides = INFINITY if count else 1, 0, False
        for step in range(count):
            table, weight = self.by_step[step], as_real(costs.tariffs[step].weight, costs.whole)
            least, longer = weight * least_price(costs, table), max(abs(steps[step].rows), abs(steps[step].cols))
            costs.cheapest, costs.dearest = min(costs.cheapest, least), max(costs.dearest, weight * table.most)
            if longer == 0:
                turn = min(turn, least)
            elif least / longer < straight:
                straight, costs.guides = least / longer, table.is_even
        costs.straight = costs.diagonal = straight if straight < INFINITY else 0
        for step in range(count):
            longer = max(abs(steps[step].rows), abs(steps[step].cols))
            shorter = min(abs(steps[step].rows), abs(steps[step].cols))
            if shorter:
                least = as_real(costs.tariffs[step].weight, costs.whole) * least_price(costs, self.by_step[step])
                costs.diagonal = max(0, min(costs.diagonal, (least - straight * longer) / shorter))
        costs.guides &= (turn if turn < INFINITY else 0) < DEAREST_STEERED_TURN * costs.straight


cdef inline double least_price(const Costs* costs, const PriceTable* table) noexcept nogil:
    """A blend is summed from quarters, and that of a subnormal price may be rounded down."""
    return table.least / 4 * 4 if costs.blended else table.least


cdef void list_paid(int32_t* paid, const Step* step, bint crosses, bint mean, Py_ssize_t width) noexcept:
    """A quarter each: the cell left or else the last again, the last, and the two crossed or else those two again."""
    cdef int64_t whole_way = <int64_t>step.rows * width + step.cols
    cdef int64_t half_way = <int64_t>(step.rows >> 1) * width + (step.cols >> 1)
    paid[0], paid[1] = -whole_way if mean else 0, 0
    paid[2], paid[3] = half_way - whole_way if crosses else paid[0], -half_way if crosses else 0


cdef Stencil stencil_of(const Mover* mover, const Costs* costs, bint guards_corners) noexcept:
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
