cimport cython

from ..base.bits cimport word_t
from ..base.call cimport Call, Status
from ..base.layout cimport Layout
from .move_tables cimport Mover, StepTable
from .step_costs cimport Costs, PriceTable
from .survey cimport Bounds


cdef class MoveTables:
    cdef Mover mover
    cdef list arrays  # These own the memory that the pointers lead to.
    cdef readonly tuple arguments  # What it was made from.
    cdef readonly object lowered

    # Each of these has an entry for each forward step.
    cdef readonly tuple names, weights
    cdef int* move_indices
    cdef int* crossings  # Whether the step pays for the two cells that it crosses, where all moves have one array.
    cdef int* named_crossings  # Whether it does so where an array is given under its move's name.

    cdef readonly bint lands_on_walls  # Whether some pose leaves its own (row, col) uncovered.
    cdef readonly bint has_whole_weights, has_unit_weights, has_crossings
    cdef bint guards_corners  # Whether it has the cell, the steps and the swept cells of OCTILE.

    cdef int* keep(self, numbers) except NULL
    cdef int keep_poses(self) except -1
    cdef int keep_steps(self, StepTable* table, list steps, forward_indices) except -1
    cdef int keep_moves(self) except -1
    cdef int recognise(self) except -1


@cython.final
cdef class Prices:
    cdef PriceTable table
    cdef readonly object cells
    cdef size_t count
    cdef Bounds bounds  # These are in force. An update can only widen them.
    # Updates survey the map afresh, a little at a time, so that the bounds narrow again once a price has gone.
    cdef Bounds fresh_bounds  # These hold for the cells that it has passed, and for every new price since it began.
    cdef Py_ssize_t next_segment  # It has passed so many segments of 64 cells.

    cdef bytes packed(self, number)
    cdef Status survey(self, const Layout* layout, word_t* free_cells, bint reads_walls, bint closes,
                       Call* call) noexcept nogil
    cdef void resurvey(self, const Layout* layout, const word_t* unwalled, bint reads_walls,
                       Py_ssize_t segments) noexcept nogil
    cdef void set_bounds(self, Bounds bounds) noexcept nogil
    cdef void end_survey(self, Bounds bounds) noexcept nogil


@cython.final
cdef class StepCosts:
    cdef Costs costs
    cdef MoveTables tables
    cdef object prices  # It keeps the tables of `by_step` alive.
    cdef const PriceTable** by_step
    cdef bint has_pose_walls
    cdef bint closes  # Whether impassable prices have become walls.

    cdef void find_bounds(self) noexcept nogil
    cdef bint bars_moves(self) noexcept nogil
