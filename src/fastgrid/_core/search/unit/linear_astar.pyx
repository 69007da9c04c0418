"""A* with a linear estimate, the way left along one heading, 64 states at a time.

Applies to any piece whose moves all cost 1.
Spends work on each window that it copies, each step from each word, and a look at each goal after each level.
Exact, as a step wastes the same wherever it is made, and the states are reached in order of what they have wasted.

Such an estimate does not hold the search back beyond the goal. A window does, which has room for every route of up to
some length. If there is none so short, the search begins again in a larger one.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from ...base.call cimport NO_ROUTE
from ...piece.move_tables cimport MaxShift, Mover
from ..box cimport Box, Offset, offset_between
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .centres cimport centres_of, moves_between
from .window cimport frame_window
from .window_flood cimport Scan, search_window

cdef enum:
    SLACK = 4  # Tuned: the first window allows so many spare moves, and one in so many; each next, so many times more.


cdef bint linear_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return asks_fewest_moves(space, query)


cdef Status linear_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                         Call* call) noexcept nogil:
    cdef Box starts = centres_of(space.mover, query.starts, query.start_count), cells
    cdef Box goals = centres_of(space.mover, query.goals, query.goal_count)
    cdef int64_t least = moves_between(space.mover, starts, goals), slack = SLACK + least // SLACK
    cdef int64_t searched = least - 1, moves = NO_ROUTE
    cdef Scan scan
    scan.table.heading = heading_for(space.mover.max_shift, offset_between(starts, goals))
    while moves == NO_ROUTE and searched < query.limit.whole:
        searched, slack = min(least + slack, query.limit.whole), slack * SLACK
        cells = cells_within(space, starts, goals, searched)
        if cells.bottom - cells.top + cells.right - cells.left + 2 == space.layout.height + space.layout.width:
            searched = query.limit.whole
        scan.nearest.most_moves, scan.nearest.moves = searched, NO_ROUTE
        frame_window(&scan.window, space.mover, cells, scan.table.heading)
        moves = search_window(&scan, space, query, budget, call)
    return report_moves(moves, query, distance)


cdef inline Offset heading_for(MaxShift max_shift, Offset way) noexcept nogil:
    """Of the eight, the one along which the way takes the most moves."""
    cdef double down = max(abs(way.down), 0.5), across = max(abs(way.across), 0.5)
    cdef Offset heading = Offset(-1 if way.down < 0 else 1, -1 if way.across < 0 else 1)
    if (down + across) / max_shift.both > max(down / max_shift.down, across / max_shift.across):
        return heading
    return Offset(heading.down, 0) if down / max_shift.down >= across / max_shift.across else Offset(0, heading.across)


cdef inline Box cells_within(const Workspace* space, Box starts, Box goals, int64_t moves) noexcept nogil:
    """Where the states of a route of so many moves can lie, and the gates that they test."""
    cdef const Mover* mover = space.mover
    cdef Offset way = offset_between(starts, goals)
    cdef int64_t spare = moves * mover.max_shift.both - abs(way.down) - abs(way.across)
    # Whatever a route strays beyond its ends, it must come back, and these are half cells.
    cdef int64_t rows = min(spare, moves * mover.max_shift.down - abs(way.down)) // 4 + mover.reach_rows + 2
    cdef int64_t cols = min(spare, moves * mover.max_shift.across - abs(way.across)) // 4 + mover.reach_cols + 2
    rows += mover.reach_rows
    return Box(
        max(0, (min(starts.top, goals.top) >> 1) - rows),
        max(0, (min(starts.left, goals.left) >> 1) - cols),
        min(space.layout.height - 1, (max(starts.bottom, goals.bottom) >> 1) + rows),
        min(space.layout.width - 1, (max(starts.right, goals.right) >> 1) + cols),
    )
