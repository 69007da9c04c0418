# Looks from the goals for a wall all round them. Without that, a goal in a shut room would cost the whole map.
#
# The look takes turns with whichever search is running, and does a fixed share of its work. So a query with no route
# costs about its smaller side, and one with a route loses no more than that share.

from libc.stdint cimport int64_t

from ..base.bits cimport word_t
from ..base.call cimport (
    GAVE_UP, NO_MEMORY, NO_ROUTE, POLL_PERIOD, STOPPED, Call, Status, must_stop, start_errand, stop_errand,
)
from ..base.thresholds cimport FIRST_LOOK_AFTER, LOOK_PAUSE_SHARE, LOOK_SHARE, LOOK_SHARE_WITH_PRICES
from ..piece.step_costs cimport Cost
from .query cimport Query, keeps_labels
from .reach cimport OUT_OF_MEMORY, SHUT_IN, UNDECIDED, Finding, Reach, close_reach, open_reach, spread, spread_in_pocket
from .workspace cimport Workspace, kept_table

cdef struct Look:
    Workspace* space
    const Query* query
    int64_t began  # The reading of the meter.
    bint is_open  # Most queries end before the look's first turn, and never set up its flood.
    Reach reach


cdef inline void start_look(Look* look, Workspace* space, const Query* query, Call* call) noexcept nogil:
    """Have the meter give the look its turns. `end_look` must follow."""
    look.space = space
    look.query = query
    look.began = call.spent
    look.is_open = False
    # Without `fits`, a running search has the only copy of the map.
    if space.fits != NULL and space.layout.frames == 1:
        start_errand(call, take_turn, look, FIRST_LOOK_AFTER)


cdef inline Status end_look(Look* look, Status status, Call* call) noexcept nogil:
    """Return the query's status, given that of the search which ran last."""
    if look.is_open:
        close_reach(&look.reach)
    if call.is_settled and status == GAVE_UP:
        status = NO_ROUTE
    stop_errand(call)
    return status


cdef inline int64_t take_turn(void* state, Call* call) noexcept nogil:
    """Catch up with the search. Returns how much work the search may do before the next turn, or 0 for no more."""
    cdef Look* look = <Look*>state
    cdef Workspace* space = look.space
    cdef word_t* seen
    if not look.is_open:
        seen = <word_t*>kept_table(space, "goal_look", space.mover.poses * space.layout.plane, sizeof(word_t))
        if seen == NULL:  # The search can do without.
            return 0
        open_reach(&look.reach, space, look.query, True, seen)
        look.is_open = True

    cdef int64_t searched = call.spent - look.began
    cdef bint has_prices = look.query.costs != NULL and look.query.costs.tariffs[0].prices != NULL
    cdef int64_t share = LOOK_SHARE_WITH_PRICES if has_prices else LOOK_SHARE
    cdef int64_t work_before = look.reach.work
    cdef int64_t due = searched // share
    # A turn must end in time for the next check for a signal, yet outweigh the pass over the starts that ends it.
    cdef Finding finding = spread(&look.reach, min(due, work_before + POLL_PERIOD + look.query.start_count))
    call.spent += look.reach.work - work_before
    call.is_settled = finding == SHUT_IN
    if finding != UNDECIDED:
        return 0
    return searched // LOOK_PAUSE_SHARE if look.reach.work >= due else 1


# ---- One short look, before a search that gives it no turns

cdef inline bint goal_pocket_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return query.field == NULL and not keeps_labels(query) and space.layout.frames == 1


cdef inline Status goal_pocket(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                               Call* call) noexcept nogil:
    """Return NO_ROUTE if the goals lie in a pocket of a few states, and otherwise give up."""
    cdef Reach reach
    open_reach(&reach, space, query, True, space.marks)
    cdef Finding finding = spread_in_pocket(&reach)
    close_reach(&reach)
    if must_stop(call, reach.work):
        return STOPPED
    if finding == OUT_OF_MEMORY:
        return NO_MEMORY
    return NO_ROUTE if finding == SHUT_IN else GAVE_UP
