"""A piece in C: its steps, and what they cost on a map."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY, M_SQRT2
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memcmp

from ..base.bits cimport bits_below, word_t
from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, OK, STOPPED, Call, must_stop
from ..base.layout cimport Layout, top_word
from .move_tables cimport (
    CUSTOM, FREE, LOG, LOG_STEPS, POINT, POINT_STEPS, RESULT, ROBOT, ROBOT_STEPS, SCRATCH, Kind, Mover, Operation, Step,
    StepTable,
)
from .step_costs cimport BYTES, REALS, WHOLES, Cost, Costs, PriceTable, Tariff, as_real, set_cost
from .survey cimport is_even, survey_cells
from .tariffs cimport least_price, list_paid, stencil_of

from array import array
from itertools import chain

from fastgrid import pieces

from .lowering import backwards, lower

cdef list ROBOT_RECIPES = lower(pieces.ROBOT).recipes
cdef list KING_STEPS = lower(pieces.KING).steps
cdef object OCTILE = lower(pieces.OCTILE)
cdef dict PLANES = {"free": <int>FREE, "scratch": <int>SCRATCH, "result": <int>RESULT}


cdef class MoveTables:
    def __cinit__(self, piece, **options):
        """The options are those of `lower`."""
        self.lowered = lowered = lower(piece, **options)
        cdef Mover* mover = &self.mover
        self.arrays, self.names = [], tuple([move.name for move in lowered.moves])
        mover.poses, mover.planes = len(lowered.centres), len(lowered.recipes)
        mover.reach_rows, mover.reach_cols = lowered.reach
        mover.max_shift.down, mover.max_shift.across, mover.max_shift.both = lowered.max_shift
        mover.reversible = lowered.reversible
        mover.centre_rows = self.keep([row for row, _ in lowered.centres])
        mover.centre_cols = self.keep([col for _, col in lowered.centres])
        mover.overhanging = self.keep(lowered.overhanging)
        operations, bounds = [], [0]
        for recipe in lowered.recipes:
            operations += recipe
            bounds.append(len(operations))
        mover.operations = <Operation*>self.keep([PLANES.get(part, part) for part in chain.from_iterable(operations)])
        mover.recipes = self.keep(bounds)
        self.keep_steps(&mover.forward, lowered.steps, range(len(lowered.steps)))
        undone, forward_indices = backwards(lowered.steps)
        self.keep_steps(&mover.backward, undone, forward_indices)
        mover.kind = CUSTOM if lowered.bars else recognise(mover)
        mover.pivots_in_squares = mover.kind == ROBOT and lowered.recipes == ROBOT_RECIPES
        mover.moves_like_a_king = mover.poses == 1 and lowered.steps == KING_STEPS
        self.guards_corners = (lowered.recipes, lowered.steps, lowered.bars) == (OCTILE.recipes, OCTILE.steps, {})
        self.lands_on_walls = any(lowered.overhanging)
        self.weights, self.move_indices = tuple([move.cost for move in lowered.moves]), self.keep(lowered.move_indices)
        self.has_whole_weights, self.has_unit_weights = set(map(type, self.weights)) <= {int}, set(self.weights) <= {1}
        crossings = [move._pays_for_crossing for move in lowered.moves]
        self.crossings, self.has_crossings = self.keep(crossings), any(crossings)

    @property
    def specialised(self):
        """Whether the searches have code compiled for this piece's moves."""
        return self.mover.kind != CUSTOM

    cdef int* keep(self, numbers) except NULL:
        packed = array("i", numbers).tobytes()
        self.arrays.append(packed)
        return <int*>PyBytes_AS_STRING(packed)

    cdef int keep_steps(self, StepTable* table, list steps, forward_indices) except -1:
        cdef int poses = self.mover.poses, pose, index = 0, count = len(steps)
        table.steps, table.forward_index = <Step*>self.keep(chain.from_iterable(steps)), self.keep(forward_indices)
        table.first, table.gated = self.keep([0] * (poses + 1)), self.keep([0] * poses)
        for pose in range(poses):
            table.gated[pose] = index
            while index < count and table.steps[index].from_pose == pose:
                table.gated[pose] += not table.steps[index].gate
                index += 1
            table.first[pose + 1] = index
            table.most = max(table.most, index - table.first[pose])
        return 0


cdef Kind recognise(const Mover* mover) noexcept:
    if has_steps(mover, 1, POINT_STEPS, sizeof(POINT_STEPS)):
        return POINT
    if has_steps(mover, 2, LOG_STEPS, sizeof(LOG_STEPS)):
        return LOG
    return ROBOT if has_steps(mover, 2, ROBOT_STEPS, sizeof(ROBOT_STEPS)) else CUSTOM


cdef bint has_steps(const Mover* mover, int poses, const Step* steps, size_t size) noexcept:
    if mover.poses != poses or mover.forward.first[poses] * sizeof(Step) != size:
        return False
    return memcmp(mover.forward.steps, steps, size) == 0


@cython.final
cdef class Prices:
    def __cinit__(self, cells):
        """It takes over a C-contiguous array of uint8, int64 or float64."""
        self.cells, self.table.cells = cells, address_of(cells)
        self.table.kind = BYTES if cells.itemsize == 1 else REALS if cells.dtype.kind == "f" else WHOLES

    cdef int survey(self, const Layout* layout, word_t* free_cells, bint reads_walls, bint closes,
                    Call* call) noexcept nogil:
        """Find the bounds, and if it `closes`, make walls of the impassable cells. DECLINED for one that is no cost."""
        cdef PriceTable* table = &self.table
        cdef Py_ssize_t row, word, count
        cdef int64_t bounds[2]
        cdef word_t* free_word
        cdef word_t read, impassable
        cdef Cost least, most
        bounds[0], bounds[1] = INT64_MAX, 0
        for row in range(layout.height):
            for word in range((layout.width + 63) >> 6):
                free_word, count = free_cells + top_word(layout) + row * layout.stride + word, layout.width - 64 * word
                read, impassable = bits_below(count) if reads_walls else free_word[0], 0
                if not survey_cells(table, row * layout.width + 64 * word, min(count, 64), read, bounds, &impassable):
                    return DECLINED
                free_word[0] &= ~impassable if closes else ~<word_t>0
            if must_stop(call, layout.width):
                return STOPPED
        least.whole, most.whole = min(bounds[0], bounds[1]), bounds[1]
        table.least, table.most = as_real(least, table.kind != REALS), as_real(most, table.kind != REALS)
        table.is_even = is_even(table, layout.height * layout.width)
        return OK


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
