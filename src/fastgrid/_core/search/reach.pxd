from libc.stdint cimport int64_t, uint32_t

from ..base.bits cimport word_t
from ..base.layout cimport Layout, State
from ..base.scratch cimport Scratch
from ..piece.move_tables cimport StepTable
from ..piece.step_costs cimport Costs
from .query cimport Query
from .workspace cimport Workspace

cdef enum Finding:
    UNDECIDED  # The flood has more to do.
    MET  # It has reached a state at the other end.
    SHUT_IN  # It has reached all that it can, and no state at the other end.
    OUT_OF_MEMORY

cdef enum:
    FEW_VISITS = 128  # So many fit in the struct, and need no allocation.

# A word that has gained states.
cdef struct Visit:
    uint32_t word, pose

# A flood in progress. It points into itself, so it must not be copied.
cdef struct Reach:
    const Layout* layout
    const StepTable* table
    bint backward
    const Costs* barriers  # NULL unless a price may bar one step from a cell that the piece fits.
    const word_t* fits  # The poses' planes, and then the gates.
    word_t* seen  # The poses' planes.
    const State* seeds  # Those that are still to be added.
    Py_ssize_t seed_count
    const State* others  # The states at the other end.
    Py_ssize_t other_count
    # The queue. What was taken stays before the head, and so names every word of `seen` that is set.
    Scratch queue
    Py_ssize_t head, tail
    int64_t work  # So far, in the units of the meter.
    Visit few_visits[FEW_VISITS]


cdef void open_reach(Reach* reach, const Workspace* space, const Query* query, bint from_goals,
                     word_t* seen) noexcept nogil
cdef Finding spread(Reach* reach, int64_t most_work) noexcept nogil
cdef Finding spread_in_pocket(Reach* reach) noexcept nogil
cdef void close_reach(Reach* reach) noexcept nogil
