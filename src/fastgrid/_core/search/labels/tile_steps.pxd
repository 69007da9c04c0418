# Which pieces the tile sweeps can take, and how their steps are described to the vector code.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdlib cimport abs

from ...base.layout cimport Layout, bit_offset
from ...piece.move_tables cimport Mover, Step, StepTable
from ...piece.step_costs cimport Costs, Tariff, as_real
from .sweeps.kernel cimport (
    ANY_STEPS, BOTH_CELLS, CELL_ENTERED, CELL_LEFT, EIGHT, EIGHT_WITH_CORNERS, FOUR, MOST_REACH, MOST_STEPS, SIX,
    Neighbours, SweepStep, Tile,
)

cdef enum:
    # These are sets of a cell's neighbours, with a bit for each of the 3x3 cells.
    STRAIGHT_NEIGHBOURS = 0b010_101_010
    FALLING_DIAGONAL = 0b100_000_001
    RISING_DIAGONAL = 0b001_000_100
    ALL_NEIGHBOURS = 0b111_101_111
    # A blended price is the sum of so many equal shares of the prices of cells.
    SHARES = 4

cdef struct WeightRange:
    double least, most


cdef inline bint can_be_swept(const Mover* mover, const Costs* costs) noexcept nogil:
    """Return whether a piece has one pose, and few enough steps that are short enough."""
    if mover.poses > 1 or not 0 < mover.forward.most <= MOST_STEPS or longest_step(mover) > MOST_REACH:
        return False
    # With a weight of 0, a step into a wall would be free. A weight may be multiplied by the shares.
    cdef WeightRange weights = weight_range(mover, costs)
    return 0 < weights.least and weights.most <= DBL_MAX / SHARES


cdef inline int longest_step(const Mover* mover) noexcept nogil:
    """Return the most rows or columns that a step of the first pose crosses, or 1 if none crosses any."""
    cdef int longest = 1
    cdef Step step
    for step in mover.forward.steps[:mover.forward.first[1]]:
        longest = max(longest, abs(step.rows), abs(step.cols))
    return longest


cdef inline WeightRange weight_range(const Mover* mover, const Costs* costs) noexcept nogil:
    cdef WeightRange weights = WeightRange(INFINITY, 0)
    cdef double weight
    cdef int index
    for index in range(mover.forward.first[1]):
        weight = as_real(costs.tariffs[index].weight, costs.whole)
        weights.least = min(weights.least, weight)
        weights.most = max(weights.most, weight)
    return weights


cdef inline void describe_steps(Tile* tile, const Layout* layout, const StepTable* back, const Costs* costs,
                                bint backward) noexcept nogil:
    """Describe a piece that can be swept. `back` has the steps that undo those of the search."""
    cdef const Tariff* tariff
    cdef const Step* step
    cdef SweepStep* described
    cdef int index
    tile.step_count = back.most
    tile.price_scale = 1.0 / SHARES if costs.blended else 1.0
    for index in range(back.most):
        step = &back.steps[index]
        tariff = &costs.tariffs[back.forward_index[index]]
        described = &tile.steps[index]
        described.rows = step.rows
        described.cols = step.cols
        described.to_gate = bit_offset(layout, step.gate, step.gate_rows, step.gate_cols) if step.gate else 0
        described.weight = as_real(tariff.weight, costs.whole)
        described.prices = tariff.prices
        list_paid_cells(described, tariff, layout.width, backward)
        if costs.blended and tariff.prices != NULL:
            described.weight *= SHARES // described.paid_count
    tile.neighbours = as_neighbours(tile, costs, backward)


cdef inline void list_paid_cells(SweepStep* step, const Tariff* tariff, Py_ssize_t width, bint backward) noexcept nogil:
    """Turn a tariff's offsets along the map into rows and columns, and leave out those that repeat."""
    cdef int index
    if tariff.paid[2] != tariff.paid[0] or tariff.paid[3] != tariff.paid[1]:
        step.paid_count = 4
    elif tariff.paid[0] != tariff.paid[1]:
        step.paid_count = 2
    else:
        step.paid_count = 1
    # Each cell lies in the box round the step's two ends. Counted from its top left, an offset can be divided up.
    cdef int top = min(step.rows, 0)
    cdef int left = min(step.cols, 0)
    cdef Py_ssize_t to_landing = step.rows * width + step.cols if backward else 0
    cdef Py_ssize_t from_corner
    for index in range(step.paid_count):
        from_corner = to_landing + tariff.paid[index] - (top * width + left)
        if abs(step.cols) >= width:  # The step cannot be made on so narrow a map.
            from_corner = 0
        step.paid_rows[index] = top + from_corner // width
        step.paid_cols[index] = left + from_corner % width


cdef inline Neighbours as_neighbours(const Tile* tile, const Costs* costs, bint backward) noexcept nogil:
    """Describe a piece for the faster sweeps. The shape is ANY_STEPS if they cannot take it."""
    cdef Neighbours piece = Neighbours(shape=ANY_STEPS, paid=CELL_ENTERED, slant=0, down=0, across=0, diagonal=0)
    cdef const SweepStep* first = &tile.steps[0]
    cdef const SweepStep* step
    cdef double* weight
    cdef int neighbours = 0
    cdef int index
    for index in range(tile.step_count):
        step = &tile.steps[index]
        if abs(step.rows) > 1 or abs(step.cols) > 1 or (step.to_gate and not costs.guards_corners):
            return piece
        if step.prices != first.prices or step.paid_count != first.paid_count:
            return piece
        weight = weight_for(&piece, step)
        if weight[0] != 0 and weight[0] != step.weight:
            return piece
        weight[0] = step.weight
        piece.paid = cells_paid(step, backward)
        neighbours |= 1 << (3 * (step.rows + 1) + step.cols + 1)

    if neighbours == STRAIGHT_NEIGHBOURS:
        piece.shape = FOUR
    elif neighbours == ALL_NEIGHBOURS:
        piece.shape = EIGHT_WITH_CORNERS if costs.guards_corners else EIGHT
    elif neighbours ^ STRAIGHT_NEIGHBOURS in (FALLING_DIAGONAL, RISING_DIAGONAL):
        piece.shape = SIX
        piece.slant = 1 if neighbours & FALLING_DIAGONAL else -1
    return piece


cdef inline int cells_paid(const SweepStep* step, bint backward) noexcept nogil:
    if step.paid_count == 2:
        return BOTH_CELLS
    return CELL_LEFT if backward and step.prices != NULL else CELL_ENTERED


cdef inline double* weight_for(Neighbours* piece, const SweepStep* step) noexcept nogil:
    if step.cols == 0:
        return &piece.down
    if step.rows == 0:
        return &piece.across
    return &piece.diagonal
