from libc.stdint cimport int64_t

from ..base.call cimport Call, Status
from .labels.label_table cimport Labels
from .query cimport Query
from .workspace cimport Answering, Workspace

cdef enum Stage:
    TRY  # It costs little, and answers only some queries.
    AIM  # It heads for the goals, and so may see little of the map.
    FLOOD  # It spreads evenly from the starts.

# Which ends must lie close together for a search to aim well. The plan gives it others a group at a time.
cdef enum Ends:
    ANY_ENDS
    CLOSE_GOALS
    CLOSE_GOALS_AND_STARTS

ctypedef bint (*Applying)(const Workspace* space, const Query* query, const Call* call) noexcept nogil
ctypedef bint (*Paying)(const Workspace* space, const Query* query, int64_t spent, const Call* call) noexcept nogil
ctypedef int64_t (*Estimating)(const Workspace* space, const Query* query) noexcept nogil
ctypedef Status (*Preparing)(Workspace* space, Call* call) noexcept nogil
ctypedef Status (*Labelling)(Workspace* space, const Query* query, Labels* labels, int64_t budget,
                             Call* call) noexcept nogil

cdef struct Search:
    const char* name
    Stage stage
    Applying applies  # Whether it can answer a query exactly.
    Paying pays  # Whether it is likely to beat the rows below, once the query has cost `spent`. NULL means always.
    Estimating work  # For a flood: roughly the work of reaching every state.
    Preparing prepare  # Unless it is NULL, it makes ahead of time what the search would on its first query.
    # A search has one of these two. The second leaves labels, from which the plan reads the answer.
    Answering answer
    Labelling label
    Ends ends
    bint is_unsure  # Whether it is a flood that may take longer than the next would, and so must be cut short.


cdef const Search* next_search(const Search* after, Stage stage, const Workspace* space, const Query* query,
                               int64_t spent, const Call* call) noexcept nogil
cdef Status prepare_searches(Workspace* space, const Query* query, Call* call) noexcept nogil
cdef int64_t field_work(const Workspace* space, const Query* query, const Call* call) noexcept nogil
