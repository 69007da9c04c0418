"""A piece in C: its steps, a map's prices, and what the steps cost at those prices."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport M_SQRT2
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from ..base.bits cimport bits_below, word_t
from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, OK, STOPPED, Call, must_stop
from ..base.layout cimport Layout, top_word
from .move_tables cimport (
    CUSTOM, FREE, LOG, LOG_STEPS, POINT, POINT_STEPS, RESULT, ROBOT, ROBOT_STEPS, SCRATCH, Kind, Mover, Operation, Step,
    StepTable, count_steps,
)
from .step_bounds cimport bound_steps
from .step_costs cimport BYTES, REALS, WHOLES, Cost, Costs, PriceTable, Tariff, as_real, price_size, set_cost
from .survey cimport Bounds, is_even, no_bounds, survey_cells

from array import array
from itertools import chain

from fastgrid import pieces

from .lowering import backwards, lower, names_with_several_shifts

cdef object LOWERED_ROBOT = lower(pieces.ROBOT)
cdef object LOWERED_KING = lower(pieces.KING)
cdef object LOWERED_OCTILE = lower(pieces.OCTILE)
cdef dict PLANE_NUMBERS = {"free": <int>FREE, "scratch": <int>SCRATCH, "result": <int>RESULT}

# A step that has no array of costs pays 1 everywhere.
cdef PriceTable NO_PRICES = PriceTable(cells=NULL, kind=BYTES, least=1, most=1, has_impassable=False, is_even=True)


cdef class MoveTables:
    """Owns the C tables of one piece. They never change, so any number of searches may share them."""

    def __cinit__(self, piece, *, still_walls=True, wait=None, barred=()):
        """Take the arguments of `lower`."""
        self.arguments = (piece, still_walls, wait, barred)
        self.lowered = lower(piece, still_walls=still_walls, wait=wait, barred=barred)
        self.arrays = []
        self.keep_poses()
        steps = self.lowered.steps
        self.keep_steps(&self.mover.forward, steps, range(len(steps)))
        backward_steps, forward_indices = backwards(steps)
        self.keep_steps(&self.mover.backward, backward_steps, forward_indices)
        self.keep_moves()
        self.recognise()

    @property
    def specialised(self):
        """Whether the searches have code compiled for this piece's moves."""
        return self.mover.kind != CUSTOM

    cdef int* keep(self, numbers) except NULL:
        """Return the numbers as a C array that lives as long as this object."""
        packed = array("i", numbers).tobytes()
        self.arrays.append(packed)
        return <int*>PyBytes_AS_STRING(packed)

    cdef int keep_poses(self) except -1:
        """Fill in the shapes of the poses, and the recipe for each plane."""
        cdef Mover* mover = &self.mover
        lowered = self.lowered
        mover.poses = len(lowered.centres)
        mover.planes = len(lowered.recipes)
        mover.reach_rows, mover.reach_cols = lowered.reach
        mover.centre_rows = self.keep([row for row, _ in lowered.centres])
        mover.centre_cols = self.keep([col for _, col in lowered.centres])
        mover.overhanging = self.keep(lowered.overhanging)
        self.lands_on_walls = any(lowered.overhanging)
        operations = []
        firsts = [0]
        for recipe in lowered.recipes:
            operations += recipe
            firsts.append(len(operations))
        numbers = [PLANE_NUMBERS.get(part, part) for part in chain.from_iterable(operations)]
        mover.operations = <Operation*>self.keep(numbers)
        mover.recipes = self.keep(firsts)
        return 0

    cdef int keep_steps(self, StepTable* table, list steps, forward_indices) except -1:
        """Fill a table from steps that are sorted by pose, with each pose's gated steps last."""
        cdef int count = len(steps)
        cdef int index = 0
        cdef int pose
        table.steps = <Step*>self.keep(chain.from_iterable(steps))
        table.forward_index = self.keep(forward_indices)
        table.first = self.keep([0] * (self.mover.poses + 1))
        table.gated = self.keep([0] * self.mover.poses)
        for pose in range(self.mover.poses):
            table.gated[pose] = index
            while index < count and table.steps[index].from_pose == pose:
                if not table.steps[index].gate:
                    table.gated[pose] += 1
                index += 1
            table.first[pose + 1] = index
            table.most = max(table.most, index - table.first[pose])
        return 0

    cdef int keep_moves(self) except -1:
        """Note the move that each step makes, and how that is paid for."""
        moves = self.lowered.moves
        self.names = tuple([move.name for move in moves])
        self.move_indices = self.keep(self.lowered.move_indices)
        self.weights = tuple([move.cost for move in moves])
        self.has_whole_weights = set(map(type, self.weights)) <= {int}
        self.has_unit_weights = set(self.weights) <= {1}
        crossings = [move._pays_for_crossing for move in moves]
        self.crossings = self.keep(crossings)
        self.has_crossings = any(crossings)
        # An array for a name with one shift is that step's own price, so the caller has counted what it crosses.
        varied = names_with_several_shifts(moves)
        self.named_crossings = self.keep([move._pays_for_crossing and move.name in varied for move in moves])
        return 0

    cdef int recognise(self) except -1:
        """Note what the searches may assume of the moves, and which built-in piece they match."""
        cdef Mover* mover = &self.mover
        lowered = self.lowered
        mover.max_shift.down = lowered.max_shift.down
        mover.max_shift.across = lowered.max_shift.across
        mover.max_shift.both = lowered.max_shift.both
        mover.reversible = lowered.reversible
        mover.kind = CUSTOM if lowered.bars else kind_of(mover)
        mover.pivots_in_blocks = mover.kind == ROBOT and lowered.recipes == LOWERED_ROBOT.recipes
        mover.moves_like_a_king = mover.poses == 1 and lowered.steps == LOWERED_KING.steps
        self.guards_corners = (
            lowered.recipes == LOWERED_OCTILE.recipes and lowered.steps == LOWERED_OCTILE.steps and not lowered.bars
        )
        return 0


cdef Kind kind_of(const Mover* mover) noexcept:
    if has_steps(mover, 1, POINT_STEPS, sizeof(POINT_STEPS)):
        return POINT
    if has_steps(mover, 2, LOG_STEPS, sizeof(LOG_STEPS)):
        return LOG
    if has_steps(mover, 2, ROBOT_STEPS, sizeof(ROBOT_STEPS)):
        return ROBOT
    return CUSTOM


cdef bint has_steps(const Mover* mover, int poses, const Step* steps, size_t size) noexcept:
    if mover.poses != poses or count_steps(mover) * sizeof(Step) != size:
        return False
    return memcmp(mover.forward.steps, steps, size) == 0


@cython.final
cdef class Prices:
    """Owns one array of prices, and keeps the bounds on it."""

    def __cinit__(self, cells):
        """Take over a C-contiguous array of uint8, int64 or float64."""
        self.cells = cells
        self.table.cells = address_of(cells)
        dtype = cells.dtype
        if dtype.kind == "f":
            self.table.kind = REALS
        elif dtype.itemsize == 1:
            self.table.kind = BYTES
        else:
            self.table.kind = WHOLES

    cdef bytes packed(self, number):
        """Return a Python int or float as the bytes of one price, or None if this table would need it converted."""
        cdef bint is_small_int = type(number) is int and 0 <= number < 1 << 53
        cdef Cost price
        cdef uint8_t byte
        if self.table.kind == BYTES:
            if not is_small_int or number > 255:
                return None
            byte = number
            return (<const char*>&byte)[:1]
        if is_small_int or (type(number) is float and self.table.kind == REALS):
            set_cost(&price, number, self.table.kind == WHOLES)
            return (<const char*>&price)[:sizeof(Cost)]
        return None

    cdef Status survey(self, const Layout* layout, word_t* free_cells, bint reads_walls, bint closes,
                       Call* call) noexcept nogil:
        """Find the bounds on the prices of the free cells, or with `reads_walls` of all the cells.

        If it `closes`, the impassable cells cease to be free. Returns DECLINED if a price is no cost.
        """
        cdef Bounds bounds = no_bounds()
        cdef word_t* free_row
        cdef word_t read, impassable
        cdef Py_ssize_t row, word
        self.count = layout.height * layout.width
        for row in range(layout.height):
            free_row = free_cells + top_word(layout) + row * layout.stride
            for word in range(segments_in_a_row(layout)):
                read = ~<word_t>0 if reads_walls else free_row[word]
                if not survey_segment(&self.table, layout, row, word, read, &bounds, &impassable):
                    return DECLINED
                if closes:
                    free_row[word] &= ~impassable
            if must_stop(call, layout.width):
                return STOPPED
        self.end_survey(bounds)
        return OK

    cdef void resurvey(self, const Layout* layout, const word_t* unwalled, bint reads_walls,
                       Py_ssize_t segments) noexcept nogil:
        """Survey so many more segments. At the end of the map, put the bounds that were found in force."""
        cdef Py_ssize_t all_segments = layout.height * segments_in_a_row(layout)
        cdef Py_ssize_t row = self.next_segment // segments_in_a_row(layout)
        cdef Py_ssize_t word = self.next_segment % segments_in_a_row(layout)
        cdef Py_ssize_t end = min(self.next_segment + segments, all_segments)
        cdef word_t read, impassable
        while self.next_segment < end:
            read = ~<word_t>0 if reads_walls else unwalled[top_word(layout) + row * layout.stride + word]
            survey_segment(&self.table, layout, row, word, read, &self.fresh_bounds, &impassable)
            self.next_segment += 1
            word += 1
            if word == segments_in_a_row(layout):
                word = 0
                row += 1
        if end == all_segments:
            self.end_survey(self.fresh_bounds)

    cdef void end_survey(self, Bounds bounds) noexcept nogil:
        """Put the bounds of the whole map in force, and begin the next survey."""
        self.set_bounds(bounds)
        self.table.is_even = is_even(&self.table, self.count)
        self.fresh_bounds = no_bounds()
        self.next_segment = 0

    cdef void set_bounds(self, Bounds bounds) noexcept nogil:
        cdef bint whole = self.table.kind != REALS
        cdef Cost least, most
        least.whole = min(bounds.least, bounds.most)  # With no passable price, both are zero.
        most.whole = bounds.most
        self.bounds = bounds
        self.table.least = as_real(least, whole)
        self.table.most = as_real(most, whole)
        self.table.has_impassable = bounds.has_impassable


cdef inline Py_ssize_t segments_in_a_row(const Layout* layout) noexcept nogil:
    """Return how many segments a row has. A segment is the cells whose bits share a word."""
    return (layout.width + 63) >> 6


cdef inline bint survey_segment(const PriceTable* table, const Layout* layout, Py_ssize_t row, Py_ssize_t word,
                                word_t read, Bounds* bounds, word_t* impassable) noexcept nogil:
    cdef const char* first = <const char*>table.cells + (row * layout.width + 64 * word) * price_size(table.kind)
    cdef Py_ssize_t count = min(layout.width - 64 * word, 64)
    return survey_cells(first, table.kind, count, read & bits_below(count), bounds, impassable)


@cython.final
cdef class StepCosts:
    """Owns what each step of a piece costs on one map."""

    def __cinit__(self, MoveTables tables not None, prices, bint whole, bint mean, Py_ssize_t width,
                  bint has_pose_walls):
        """`prices` is None, or one Prices whose impassable cells are walls, or a dict of Prices by the moves' names.

        All must be of one kind, and have been surveyed.
        """
        cdef Costs* costs = &self.costs
        cdef int count = count_steps(&tables.mover)
        cdef Tariff* tariffs = <Tariff*>calloc(count + 1, sizeof(Tariff) + sizeof(PriceTable*))
        if tariffs == NULL:
            raise MemoryError
        costs.tariffs = tariffs
        costs.whole = whole
        self.by_step = <const PriceTable**>(tariffs + count + 1)
        self.tables = tables
        self.prices = prices
        self.has_pose_walls = has_pose_walls

        cdef bint is_by_name = type(prices) is dict
        self.closes = not is_by_name
        cdef const int* crossings = tables.named_crossings if is_by_name else tables.crossings
        cdef Prices own
        cdef int step
        for step in range(count):
            set_cost(&tariffs[step].weight, tables.weights[step], whole)
            own = (<dict>prices).get(tables.names[step]) if is_by_name else prices
            if own is None:
                self.by_step[step] = &NO_PRICES
                continue
            self.by_step[step] = &own.table
            tariffs[step].prices = own.table.cells
            list_paid(tariffs[step].paid, tables.mover.forward.steps + step, crossings[step], mean, width)
            costs.kind = own.table.kind
            if mean or crossings[step]:
                costs.blended = True

        if costs.kind == BYTES:
            (<uint8_t*>&costs.unit_price)[0] = 1
        else:
            set_cost(&costs.unit_price, 1, costs.kind == WHOLES)
        self.find_bounds()
        costs.octile = prices is None and costs.guards_corners and has_octile_weights(costs, &tables.mover)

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
        """Work out all that follows from the bounds on the prices, which may have changed."""
        cdef const Mover* mover = &self.tables.mover
        bound_steps(&self.costs, mover.forward.steps, self.by_step, count_steps(mover))
        self.costs.guards_corners = self.tables.guards_corners and not self.has_pose_walls and not self.bars_moves()

    cdef bint bars_moves(self) noexcept nogil:
        """Return whether some cell may be impassable to a move without being a wall."""
        cdef int step
        if self.closes:
            return False
        for step in range(count_steps(&self.tables.mover)):
            if self.by_step[step].has_impassable:
                return True
        return False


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


cdef bint has_octile_weights(const Costs* costs, const Mover* mover) noexcept:
    cdef const Step* step
    cdef int index
    for index in range(count_steps(mover)):
        step = mover.forward.steps + index
        if as_real(costs.tariffs[index].weight, costs.whole) != (M_SQRT2 if step.rows and step.cols else 1):
            return False
    return True
