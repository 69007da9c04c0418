"""A* for any piece whose moves all cost 1, 64 states at a time. Its estimate is linear: the way left along one heading.

A step then wastes the same wherever it is made, so whole words can make it.

Such an estimate does not hold the search back beyond the goal. A window does, which has room for every route of up to
some length. If there is none so short, the search begins again in a larger one.
"""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport abs

from ...base.call cimport GAVE_UP, NO_ROUTE, OK
from ...piece.move_tables cimport Mover, Pace
from ..bfs cimport bfs
from ..box cimport Box, Offset, offset_between
from ..query cimport report_moves
from ..workspace cimport asks_fewest_moves
from .centres cimport centres_of, moves_between
from .window cimport frame_window
from .window_flood cimport Flood, search_window
from .word_steps cimport free_steps, group_steps

cdef enum:
    MOST_ENDS = 1 << 16
    FIRST_SLACK = 4  # In moves,
    MOVES_PER_SLACK = 4  # and one more for every so many of the fewest that there can be.
    SLACK_GROWTH = 4
    WORDS_PER_TRIED = 8  # Before a window is copied, the BFS may try a state for every so many of its words.
    STATES_PER_STAKE = 8  # It may fall behind the BFS by one state for every so many within its bound.


cdef bint linear_astar_applies(const Workspace* space, const Query* query) noexcept nogil:
    return asks_fewest_moves(space, query) and max(query.start_count, query.goal_count) <= MOST_ENDS


cdef Status linear_astar(Workspace* space, const Query* query, bint persists, Cost* distance,
                         Call* call) noexcept nogil:
    """Unless it `persists`, it gives up where the BFS would be quicker."""
    cdef const Mover* mover = space.mover
    cdef Box starts = centres_of(mover, query.starts, query.start_count)
    cdef Box goals = centres_of(mover, query.goals, query.goal_count)
    cdef int64_t least = moves_between(mover, starts, goals), slack = FIRST_SLACK + least // MOVES_PER_SLACK
    cdef int64_t bound, result, stake = 0
    cdef Flood flood
    cdef Box cells
    if least > query.limit.whole:
        return report_moves(least, query, distance)
    cdef Status status = group_steps(&flood.table, mover, heading_for(mover.pace, offset_between(starts, goals)))
    if status != OK:
        return status
    flood.mover, flood.trail, flood.credit = mover, &space.trail, INT64_MAX // 2 if persists else 0
    while True:
        bound = min(least + slack, query.limit.whole)
        cells = cells_within(space, starts, goals, bound)
        flood.credit -= stake
        stake = states_within(space, bound) // STATES_PER_STAKE
        flood.credit += stake
        flood.most_moves = query.limit.whole if is_whole_map(space, cells) else bound
        frame_window(&flood.window, mover, cells, flood.table.heading)
        if not persists:  # A start in a pocket, or a goal a few long steps away, is not worth a window.
            status = bfs(space, query, flood.window.size // WORDS_PER_TRIED, distance, call)
            if status != GAVE_UP:
                free_steps(&flood.table)
                return status
        result = search_window(&flood, space, query, call)
        if result == NO_ROUTE and not is_whole_map(space, cells):
            result = bound + 1
        if result <= bound or result > query.limit.whole or is_whole_map(space, cells):
            break
        slack *= SLACK_GROWTH
    free_steps(&flood.table)
    return report_moves(result, query, distance)


cdef inline Offset heading_for(Pace pace, Offset way) noexcept nogil:
    """Of the eight, the one along which the way takes the most moves."""
    cdef double down = max(abs(way.down), 0.5), across = max(abs(way.across), 0.5)
    cdef Offset heading = Offset(-1 if way.down < 0 else 1, -1 if way.across < 0 else 1)
    if (down + across) / pace.both > max(down / pace.down, across / pace.across):
        return heading
    return Offset(heading.down, 0) if down / pace.down >= across / pace.across else Offset(0, heading.across)


cdef inline Box cells_within(const Workspace* space, Box starts, Box goals, int64_t moves) noexcept nogil:
    """Where the states of a route of so many moves can lie, and the gates that they test."""
    cdef const Mover* mover = space.mover
    cdef Offset way = offset_between(starts, goals)
    cdef int64_t spare = moves * mover.pace.both - abs(way.down) - abs(way.across)
    # Whatever a route strays beyond its ends, it must come back, and these are half cells.
    cdef int64_t rows = min(spare, moves * mover.pace.down - abs(way.down)) // 4 + mover.reach_rows + 2
    cdef int64_t cols = min(spare, moves * mover.pace.across - abs(way.across)) // 4 + mover.reach_cols + 2
    rows += mover.reach_rows
    return Box(
        max(0, (min(starts.top, goals.top) >> 1) - rows),
        max(0, (min(starts.left, goals.left) >> 1) - cols),
        min(space.layout.height - 1, (max(starts.bottom, goals.bottom) >> 1) + rows),
        min(space.layout.width - 1, (max(starts.right, goals.right) >> 1) + cols),
    )


cdef inline bint is_whole_map(const Workspace* space, Box cells) noexcept nogil:
    return cells.bottom - cells.top + 1 == space.layout.height and cells.right - cells.left + 1 == space.layout.width


cdef inline int64_t states_within(const Workspace* space, int64_t moves) noexcept nogil:
    """Roughly."""
    cdef int64_t rows = min(space.layout.height, moves * space.mover.pace.down)
    return rows * min(space.layout.width, moves * space.mover.pace.across) * space.mover.poses
