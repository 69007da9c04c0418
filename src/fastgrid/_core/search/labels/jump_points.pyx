"""Jump point search (Harabor and Grastien, 2011 and 2014): an A* that queues only the cells where a route may turn.

It applies to a piece that moves like KING or OCTILE, with no arrays of costs.
It spends work on each cell that it takes from the queue, each word that a jump scans, and once on the planes of stops.
It is exact, as among the best routes is one that goes diagonally as early as it can. Such a route turns from a straight
line only at the corner of a wall, so a straight jump is one scan for the next stop (see stops.pxd).
"""

from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free, malloc

from ...base.bits cimport lowest_bit, test_bit, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, UNLIMITED, Call, Status, spend
from ...base.layout cimport State
from ...base.thresholds cimport GAPS_PER_JUMP, LONGEST_JUMP, STARTS_PER_GOAL_TO_SWAP, WIDEST_JUMP_DETOUR
from ...piece.step_costs cimport Cost, as_real
from ..box cimport Box, Gap, box_around, gap_to
from ..query cimport Query, with_ends_swapped
from ..workspace cimport Workspace, derived_table, find_kept_table, mark_goals
from .bucket_queue cimport BucketQueue, Item, advance, close_queue, open_queue, push, take
from .jump_nodes cimport NO_NODE, Node, Nodes, node_for, open_nodes
from .jump_routes cimport read_jumps
from .stops cimport ALL_HEADINGS, Stops, find_stops, scan_back, scan_forward, stops_in, swap_stops, words_for_stops

cdef enum:
    # These are two Pell numbers. Their ratio is so near the root of 2 that whole sums compare as the true lengths do.
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841
    KEY_SHIFT = 27  # A key is a cost without so many low bits, which leaves about ten keys to an octile move.
    KING_MOVE = 1 << KEY_SHIFT
    GREATEST_LIMIT = 1_000_000_000  # No route is this long, and a greater limit might overflow.

cdef enum:
    # The work of taking a node from the queue, of a straight jump, and of each further word that the jump scans.
    WORK_PER_JUMP_NODE = 28
    WORK_PER_JUMP = 7
    WORK_PER_JUMP_WORD = 2
    # With more nodes than this, most look-ups miss the cache, and the work counts so many times.
    JUMP_NODES_IN_CACHE = 1 << 14
    JUMP_WORK_OUT_OF_CACHE = 3

# A direction counts eighths of a turn anticlockwise from the east, so the odd ones are diagonal.
cdef enum:
    EAST = 0
    NORTH = 2
    WEST = 4
    SOUTH = 6

cdef int[8] DOWN_BY = [0, -1, -1, -1, 0, 1, 1, 1]
cdef int[8] RIGHT_BY = [1, 1, 0, -1, -1, -1, 0, 1]

# A set of directions has a bit for each. These are as seen from a piece that heads east; `turned` gives the others.
cdef enum:
    AHEAD = 1 << 0
    HALF_LEFT = 1 << 1
    FULL_LEFT = 1 << 2
    FULL_RIGHT = 1 << 6
    HALF_RIGHT = 1 << 7
    ALL_DIRECTIONS = 0xFF

# A cell that a jump has come to.
cdef struct Place:
    Py_ssize_t row, col
    int64_t cost

cdef struct Frontier:
    Stops stops
    const word_t* fits
    const word_t* goal_marks
    Py_ssize_t margin, row_bits
    Box goals
    int64_t straight, diagonal  # The cost of a move of each kind.
    int64_t longest_jump
    int64_t bound  # No route of this cost or more is wanted.
    uint32_t goal  # The node of the best goal so far, or NO_NODE.
    int64_t work  # The work of the jumps from the present node.
    Nodes nodes
    BucketQueue queue  # It holds the numbers of nodes.


cdef bint jump_points_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    if query.field != NULL or space.layout.frames > 1 or space.fits == NULL:
        return False
    return space.mover.moves_like_a_king if query.costs == NULL else query.costs.octile


cdef Status jump_points(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                        Call* call) noexcept nogil:
    cdef int64_t began = call.spent
    cdef Status status = prepare_stops(space, call)
    if status != OK:
        return status
    if budget != UNLIMITED:
        budget += call.spent - began  # A map's first query must get as far as any later one would.

    # Each start scans the open ground round it afresh, and a goal is only a stop. Every move can be undone.
    cdef bint swapped = query.start_count > STARTS_PER_GOAL_TO_SWAP * query.goal_count
    cdef Query searched = with_ends_swapped(query) if swapped else query[0]
    cdef Frontier frontier
    status = open_frontier(&frontier, space, &searched)
    if status == OK:
        status = search_with_goals_as_stops(&frontier, space, &searched, budget, call)
    close_queue(&frontier.queue)
    if status != OK:
        return status
    return read_jumps(frontier.nodes.items, frontier.goal, space.mover, query, swapped, distance, call)


cdef Status prepare_stops(Workspace* space, Call* call) noexcept nogil:
    """Find the stops of a map on which this search applies, unless the workspace has kept them."""
    if find_kept_table(space, "jump_points") != NULL:
        return OK
    cdef word_t* words = <word_t*>derived_table(space, "jump_points", words_for_stops(space.layout), sizeof(word_t))
    if words == NULL:
        return NO_MEMORY
    cdef Stops stops = stops_in(words, space.layout)
    return find_stops(&stops, space.layout, space.fits, space.mover.moves_like_a_king, call)


cdef Status open_frontier(Frontier* frontier, Workspace* space, const Query* query) noexcept nogil:
    frontier.stops = stops_in(<word_t*>find_kept_table(space, "jump_points"), space.layout)
    frontier.fits = space.fits
    frontier.goal_marks = space.marks
    frontier.margin = space.layout.margin
    frontier.row_bits = 64 * space.layout.stride
    frontier.goals = box_around(query.goals, query.goal_count)
    cdef int64_t gap = gap_to(&frontier.goals, query.starts[0].row, query.starts[0].col).longer
    frontier.longest_jump = LONGEST_JUMP + GAPS_PER_JUMP * gap
    if query.costs == NULL:
        frontier.straight = frontier.diagonal = KING_MOVE
    else:
        frontier.straight = STRAIGHT
        frontier.diagonal = DIAGONAL
    frontier.bound = bound_for_limit(query, frontier.straight)
    frontier.goal = NO_NODE
    open_queue(&frontier.queue)
    return open_nodes(&frontier.nodes, space)


cdef inline int64_t bound_for_limit(const Query* query, int64_t straight) noexcept nogil:
    """Return a cost a little above the query's limit, to allow for rounding. The answer is held to the limit itself."""
    if query.limit.whole == INT64_MAX:
        return INT64_MAX
    cdef double limit = as_real(query.limit, query.costs == NULL)
    if limit >= GREATEST_LIMIT:
        return INT64_MAX
    return <int64_t>(limit * straight) + (1 << KEY_SHIFT)


cdef Status search_with_goals_as_stops(Frontier* frontier, Workspace* space, const Query* query, int64_t budget,
                                       Call* call) noexcept nogil:
    cdef uint8_t* usual_stops = <uint8_t*>malloc(query.goal_count)
    if usual_stops == NULL:
        return NO_MEMORY
    cdef Py_ssize_t number
    cdef State goal
    mark_goals(space, query, True)
    for number in range(query.goal_count):
        goal = query.goals[number]
        usual_stops[number] = swap_stops(&frontier.stops, goal.row + frontier.margin, goal.col, ALL_HEADINGS)

    cdef Status status = search_from_starts(frontier, query, space.mover.moves_like_a_king, budget, call)

    for number in reversed(range(query.goal_count)):  # A goal may be given twice.
        goal = query.goals[number]
        swap_stops(&frontier.stops, goal.row + frontier.margin, goal.col, usual_stops[number])
    mark_goals(space, query, False)
    free(usual_stops)
    return status


cdef inline Status search_from_starts(Frontier* frontier, const Query* query, bint squeezes, int64_t budget,
                                      Call* call) noexcept nogil:
    """Search from all the starts. A piece that `squeezes` may pass diagonally between two walls, as KING does."""
    cdef Py_ssize_t number
    cdef Status status
    for number in range(query.start_count):
        reach(frontier, query.starts[number].row, query.starts[number].col, 0, NO_NODE, ALL_DIRECTIONS)
        status = spend(call, budget, WORK_PER_JUMP_NODE)
        if status != OK:
            return status
    # Each of these calls is compiled for its own constant.
    if squeezes:
        return drain_queue(frontier, budget, call, squeezes=True)
    return drain_queue(frontier, budget, call, squeezes=False)


cdef inline Status drain_queue(Frontier* frontier, int64_t budget, Call* call, bint squeezes) noexcept nogil:
    """Jump from the node with the least key, until no more can beat the best goal.

    A key spans several costs, so a node may be reached more cheaply after its jumps. They are then made again.
    """
    cdef BucketQueue* queue = &frontier.queue
    cdef const Item* item
    cdef Status status
    while not queue.overflowed and advance(queue) and <int64_t>(queue.key << KEY_SHIFT) < frontier.bound:
        take(queue, 1, &item)
        frontier.work = WORK_PER_JUMP_NODE
        jump_from(frontier, item.value, squeezes)
        if frontier.nodes.count > JUMP_NODES_IN_CACHE:
            frontier.work *= JUMP_WORK_OUT_OF_CACHE
        status = spend(call, budget, frontier.work)
        if status != OK:
            return status
    if queue.overflowed:
        return NO_MEMORY
    return NO_ROUTE if frontier.goal == NO_NODE else OK


# ---- Jumps

cdef inline void jump_from(Frontier* frontier, uint32_t number, bint squeezes) noexcept nogil:
    """Jump from a node in each direction that is waiting."""
    cdef Node* node = &frontier.nodes.items[number]  # The first jump may move it.
    cdef Place place = Place(node.row, node.col, node.cost)
    cdef unsigned directions = node.waiting
    node.taken |= node.waiting
    node.waiting = 0
    cdef int direction
    while directions:
        direction = lowest_bit(directions)
        directions &= directions - 1
        if direction & 1:
            jump_diagonally(frontier, place, number, direction, squeezes)
        elif direction == NORTH or direction == SOUTH:
            jump_straight(frontier, place, number, direction, vertical=True, squeezes=squeezes)
        else:
            jump_straight(frontier, place, number, direction, vertical=False, squeezes=squeezes)


cdef inline void jump_straight(Frontier* frontier, Place place, uint32_t parent, int direction, bint vertical,
                               bint squeezes) noexcept nogil:
    """Go to the next stop and, unless it is a wall, queue it with the turns that the corners there allow."""
    cdef Py_ssize_t sense = DOWN_BY[direction] + RIGHT_BY[direction]  # It is 1 or -1.
    cdef Py_ssize_t length = length_of_jump(frontier, place, direction, vertical, sense)
    cdef Py_ssize_t ahead, to_left  # These are offsets between bits.
    frontier.work += WORK_PER_JUMP + WORK_PER_JUMP_WORD * (length >> 6)
    if vertical:
        place.row += sense * length
        ahead = sense * frontier.row_bits
        to_left = sense
    else:
        place.col += sense * length
        ahead = sense
        to_left = -sense * frontier.row_bits
    cdef size_t here = bit_at(frontier, place.row, place.col)
    if not test_bit(frontier.fits, here):
        return

    cdef size_t beside_wall = here if squeezes else here - ahead
    cdef unsigned left_turns = HALF_LEFT if squeezes else HALF_LEFT | FULL_LEFT
    cdef unsigned right_turns = HALF_RIGHT if squeezes else HALF_RIGHT | FULL_RIGHT
    cdef unsigned onward = AHEAD
    onward |= left_turns * wall_ends_at(frontier.fits, beside_wall + to_left, ahead)
    onward |= right_turns * wall_ends_at(frontier.fits, beside_wall - to_left, ahead)
    reach(frontier, place.row, place.col, place.cost + length * frontier.straight, parent, turned(onward, direction))


cdef inline Py_ssize_t length_of_jump(const Frontier* frontier, Place place, int direction, bint vertical,
                                      Py_ssize_t sense) noexcept nogil:
    cdef const word_t* line = frontier.stops.planes[direction >> 1]
    cdef Py_ssize_t along
    if vertical:
        line += place.col * frontier.stops.column_stride
        along = place.row + frontier.margin
    else:
        line += (place.row + frontier.margin) * frontier.stops.stride
        along = place.col
    if sense < 0:
        return scan_back(line, along, frontier.longest_jump)
    return scan_forward(line, along, frontier.longest_jump)


cdef inline void jump_diagonally(Frontier* frontier, Place place, uint32_t parent, int direction,
                                 bint squeezes) noexcept nogil:
    """Go a cell at a time, and jump from each along its row and its column."""
    cdef const word_t* fits = frontier.fits
    cdef Py_ssize_t down = DOWN_BY[direction]
    cdef Py_ssize_t right = RIGHT_BY[direction]
    cdef Py_ssize_t next_row = down * frontier.row_bits
    cdef int along_row = EAST if right > 0 else WEST
    cdef int along_column = SOUTH if down > 0 else NORTH
    cdef size_t here = bit_at(frontier, place.row, place.col)
    cdef int64_t total = place.cost + estimate(frontier, place.row, place.col)
    cdef int64_t widest_detour = total + WIDEST_JUMP_DETOUR * frontier.straight
    cdef unsigned turns = 0
    while test_bit(fits, here + next_row + right):
        if not squeezes and not (test_bit(fits, here + next_row) & test_bit(fits, here + right)):
            return
        here += next_row + right
        place = Place(place.row + down, place.col + right, place.cost + frontier.diagonal)
        total = place.cost + estimate(frontier, place.row, place.col)
        if total >= frontier.bound:
            return
        if squeezes:
            # Past a wall just behind it, the piece may turn to a mirror image of its direction.
            turns = wall_ends_at(fits, here - right, next_row) << ((4 - direction) & 7)
            turns |= wall_ends_at(fits, here - next_row, right) << (8 - direction)
        if turns or total > widest_detour or test_bit(frontier.goal_marks, here):
            turns |= turned(AHEAD | HALF_LEFT | HALF_RIGHT, direction)
            reach(frontier, place.row, place.col, place.cost, parent, turns)
            return
        jump_straight(frontier, place, parent, along_row, vertical=False, squeezes=squeezes)
        jump_straight(frontier, place, parent, along_column, vertical=True, squeezes=squeezes)


cdef void reach(Frontier* frontier, Py_ssize_t row, Py_ssize_t col, int64_t cost, uint32_t parent,
                unsigned onward) noexcept nogil:
    """Queue a cell with the directions in which to go on, unless it has been reached as cheaply with those."""
    cdef int64_t total = cost + estimate(frontier, row, col)
    if total >= frontier.bound:
        return
    cdef uint32_t number = node_for(&frontier.nodes, row, col, cost_if_new=INT64_MAX)
    if number == NO_NODE:
        frontier.queue.overflowed = True
        return
    cdef Node* node = &frontier.nodes.items[number]
    if cost < node.cost:
        node.cost = cost
        node.parent = parent
        node.waiting = onward
        node.taken = 0
    elif cost == node.cost and onward & ~(node.waiting | node.taken):
        node.waiting |= onward & ~node.taken
    else:
        return
    if total == cost and test_bit(frontier.goal_marks, bit_at(frontier, row, col)):
        frontier.goal = number
        frontier.bound = cost
    else:
        push(&frontier.queue, total >> KEY_SHIFT, number)


cdef inline size_t bit_at(const Frontier* frontier, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row + frontier.margin) * frontier.row_bits + col


cdef inline int64_t estimate(const Frontier* frontier, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Return the cost from a cell to the box round the goals, if there were no walls."""
    cdef Gap gap = gap_to(&frontier.goals, row, col)
    return (gap.longer - gap.shorter) * frontier.straight + gap.shorter * frontier.diagonal


cdef inline unsigned wall_ends_at(const word_t* fits, size_t cell, Py_ssize_t ahead) noexcept nogil:
    """Return 1 if a cell is a wall and the one `ahead` bits on is not, and else 0."""
    return test_bit(fits, cell) < test_bit(fits, cell + ahead)


cdef inline unsigned turned(unsigned directions, int eighths) noexcept nogil:
    """Return a set of directions, turned anticlockwise."""
    return (directions << eighths | directions >> (8 - eighths)) & ALL_DIRECTIONS
