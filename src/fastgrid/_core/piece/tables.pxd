cimport cython

from ..base.bits cimport word_t
from ..base.call cimport Call
from ..base.layout cimport Layout
from .move_tables cimport Mover, StepTable
from .placement cimport clear_margins, place
from .step_costs cimport Costs, PriceTable


cdef class MoveTables:
    cdef Mover mover
    cdef list arrays  # Own the mover's memory.
    cdef readonly tuple names, weights  # These four go by step.
    cdef int* move_indices
    cdef int* crossings  # Whether it pays for the two cells that a knight's move crosses.
    cdef readonly object lowered
    cdef readonly bint lands_on_walls  # Whether some pose leaves its own (row, col) uncovered.
    cdef readonly bint has_whole_weights, has_unit_weights, has_crossings
    cdef bint guards_corners  # Whether it has the cell, the steps and the sweeps of OCTILE.

    cdef int* keep(self, numbers) except NULL
    cdef int keep_steps(self, StepTable* table, list steps, forward_indices) except -1


@cython.final
cdef class Prices:
    cdef PriceTable table
    cdef readonly object cells

    cdef int survey(self, const Layout* layout, word_t* free_cells, bint reads_walls, bint closes,
                    Call* call) noexcept nogil


@cython.final
cdef class StepCosts:
    cdef Costs costs
    cdef MoveTables tables
    cdef list by_move
    cdef const PriceTable** by_step

    cdef void find_bounds(self) noexcept nogil
