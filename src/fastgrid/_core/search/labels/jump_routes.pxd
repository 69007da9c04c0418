# Reads the distance and the route from the nodes of a jump point search.

from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.stdlib cimport abs

from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport State
from ...base.route cimport Route, begin_route
from ...piece.move_tables cimport Mover, Step
from ...piece.step_costs cimport Cost, octile_length
from ..query cimport Query
from .jump_nodes cimport NO_NODE, Node

cdef enum:
    WORK_PER_LEG = 4

# The moves from a node's parent to the node. The diagonal ones come first.
cdef struct Leg:
    int rows, cols
    int diagonals, moves


cdef inline Status read_jumps(const Node* nodes, uint32_t goal, const Mover* mover, const Query* query, bint swapped,
                              Cost* distance, Call* call) noexcept nogil:
    """Write the distance to a goal's node, and any route. If the ends were `swapped`, the route runs from that node."""
    cdef int64_t moves = 0
    cdef int64_t diagonals = 0
    cdef uint32_t number = goal
    cdef Leg leg
    while nodes[number].parent != NO_NODE:
        leg = leg_to(nodes, number)
        moves += leg.moves
        diagonals += leg.diagonals
        number = nodes[number].parent
        if must_stop(call, WORK_PER_LEG):
            return STOPPED
    if query.costs == NULL:
        distance.whole = moves
    else:
        distance.real = octile_length(query.costs, moves, diagonals)
    if distance.whole > query.limit.whole:
        return NO_ROUTE
    if query.route == NULL:
        return OK

    if begin_route(query.route, moves) != OK:
        return NO_MEMORY
    cdef const Node* start = &nodes[goal if swapped else number]
    query.route.start = State(start.row, start.col, 0)
    return write_legs(nodes, goal, mover, swapped, query.route, call)


cdef inline Status write_legs(const Node* nodes, uint32_t goal, const Mover* mover, bint swapped, Route* route,
                              Call* call) noexcept nogil:
    # With swapped ends, each step is the opposite one, and the route is written from its last step to its first.
    cdef int sense = -1 if swapped else 1
    cdef int32_t* steps = route.steps + route.length - 1 if swapped else route.steps
    cdef int step_by_shift[3][3]
    cdef const Step* step
    cdef int index
    for index in range(8):
        step = &mover.forward.steps[index]
        step_by_shift[1 + sense * step.rows][1 + sense * step.cols] = index

    cdef int64_t moves_before = route.length
    cdef uint32_t number = goal
    cdef int diagonal, straight
    cdef Leg leg
    while nodes[number].parent != NO_NODE:
        leg = leg_to(nodes, number)
        diagonal = step_by_shift[1 + sign(leg.rows)][1 + sign(leg.cols)]
        if abs(leg.rows) > abs(leg.cols):
            straight = step_by_shift[1 + sign(leg.rows)][1]
        else:
            straight = step_by_shift[1][1 + sign(leg.cols)]
        moves_before -= leg.moves
        for index in range(leg.moves):
            steps[sense * (moves_before + index)] = diagonal if index < leg.diagonals else straight
        number = nodes[number].parent
        if must_stop(call, WORK_PER_LEG + leg.moves + leg.diagonals):
            return STOPPED
    return OK


cdef inline Leg leg_to(const Node* nodes, uint32_t number) noexcept nogil:
    cdef const Node* parent = &nodes[nodes[number].parent]
    cdef int rows = nodes[number].row - parent.row
    cdef int cols = nodes[number].col - parent.col
    return Leg(rows, cols, diagonals=min(abs(rows), abs(cols)), moves=max(abs(rows), abs(cols)))


cdef inline int sign(int number) noexcept nogil:
    return (number > 0) - (number < 0)
