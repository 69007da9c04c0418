from libc.stdint cimport int64_t

from ..base.call cimport Call
from ..base.layout cimport Layout
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport Costs, PriceKind
from .stack cimport Stack

cdef enum:
    MAPS_SIDE_BY_SIDE = 8  # One call takes up to so many maps. No vector has more lanes.

# What is the same for every map of a stack.
cdef struct SideBySide:
    Py_ssize_t height, width
    PriceKind kind
    bint whole  # Whether the distances are int64.
    int paid  # It is CELL_ENTERED, CELL_LEFT or BOTH_CELLS, as in the tile sweeps.
    bint has_diagonals
    bint needs_corners  # Whether a diagonal step needs both cells beside it free.
    double weights[3][3]  # The weight of the step into a cell from each neighbour, or infinity.
    double least_weight, most_weight
    int link_count
    int link_rows[8]  # These two give the neighbour to which each link leads.
    int link_cols[8]
    void* memory


cdef bint open_side_by_side(SideBySide* search, const Layout* layout, const Mover* mover, const Costs* costs,
                            bint backward, const Call* call) noexcept nogil
cdef int64_t search_side_by_side(const SideBySide* search, const Stack* stack, Py_ssize_t first, int count,
                                 bint* is_done, int vector_bits) noexcept nogil
cdef void close_side_by_side(SideBySide* search) noexcept nogil
