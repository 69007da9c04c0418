"""Jump point search (Harabor and Grastien, 2011 and 2014).

Applies to a piece that moves like KING or OCTILE, with no arrays of costs.
Spends work on each cell that it takes from the queue, and each word of a run.
Exact, as among the best routes is one that goes diagonally as early as it can. Such a route turns from a straight run
only at the corner of a wall, so a run is one scan for the next stop, and few cells are ever queued.
"""

from libc.stdint cimport INT64_MAX, UINT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free, malloc

from ...base.bits cimport highest_bit, lowest_bit, test_bit, unlikely, word_t
from ...base.call cimport NO_MEMORY, NO_ROUTE, OK, STOPPED, spend, must_stop
from ...base.layout cimport Layout, State
from ...base.route cimport begin_route
from ...base.trail cimport Trail, reserve
from ...piece.move_tables cimport Mover
from ..box cimport Box, Gap, box_around, gap_to
from ..query cimport with_ends_swapped
from ..workspace cimport find_kept_table, kept_table
from .bucket_queue cimport BucketQueue, Item, advance, close_queue, open_queue, push, take
from .stops cimport Stops, find_stops, run_length, stops_in, swap_stops, words_for_stops

cdef enum:
    KEY_SHIFT = 27
    # Two Pell numbers, whose ratio is so near the root of 2 that whole sums compare just as the true lengths do.
    STRAIGHT = 1311738121
    DIAGONAL = 1855077841
    # Tuned: a run stops after so many cells plus twice the way to the goal, and a diagonal once it has strayed so far.
    # The rest waits in the queue in case it is needed, so that a short query on a huge map touches little.
    LONGEST_RUN = 512
    WIDEST_DETOUR = 12

# Directions count anticlockwise from the right, so the odd ones are diagonal.
cdef int[8] DOWN_BY = [0, -1, -1, -1, 0, 1, 1, 1]
cdef int[8] RIGHT_BY = [1, 1, 0, -1, -1, -1, 0, 1]

# A cell that a jump has reached: from its parent, first diagonally and then straight.
cdef struct Node:
    int64_t cost
    int32_t row, col
    uint32_t parent  # A start is its own.
    uint32_t slot, older  # Its slot in `newest`, and the node that had that before.
    uint16_t waiting, taken  # The directions in which to jump from it at this cost, and those that have been jumped.

cdef struct Frontier:
    Stops stops
    const word_t* fits
    Py_ssize_t margin, width, row_bits
    uint32_t* newest  # A hash table. Never cleared, as the node that a slot names shows whether it still holds.
    size_t slot_mask
    Trail* trail
    Node* nodes
    uint32_t count, capacity
    Box goals
    int64_t straight, diagonal, longest_run
    int64_t bound  # No route of this cost or more is wanted.
    int64_t goal  # The node of the best goal found, or -1.
    int64_t scans
    BucketQueue queue

cdef Py_ssize_t NODE_SLOTS = sizeof(Node) // sizeof(uint64_t)


cdef bint jump_points_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    if query.field != NULL or space.layout.frames > 1 or space.masks == NULL:
        return False
    return space.mover.moves_like_a_king if query.costs == NULL else query.costs.octile


cdef Status jump_points(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                        Call* call) noexcept nogil:
    # Each start scans the open ground round it afresh, and a goal is only a stop. These pieces go both ways alike.
    cdef bint squeezes = query.costs == NULL, backward = query.start_count > 8 * query.goal_count
    cdef Query swapped = with_ends_swapped(query)
    cdef Frontier frontier
    query = <const Query*>&swapped if backward else query
    cdef Status status = prepare(&frontier, space, query, squeezes, call)
    cdef Py_ssize_t index
    cdef State cell
    cdef uint8_t* flags = <uint8_t*>malloc(query.goal_count) if status == OK else NULL
    if flags == NULL:
        return NO_MEMORY if status == OK else status
    for index in range(query.goal_count):
        cell = query.goals[index]
        flags[index] = swap_stops(&frontier.stops, cell.row + frontier.margin, cell.col, 0xFF)
    open_queue(&frontier.queue)
    for index in range(query.start_count):
        reach(&frontier, query.starts[index].row, query.starts[index].col, 0, frontier.count, 0xFF)
        status = spend(call, budget, 32)
        if status != OK:
            break
    if status == OK:
        status = explore(&frontier, True, budget, call) if squeezes else explore(&frontier, False, budget, call)
    close_queue(&frontier.queue)
    for index in range(query.goal_count - 1, -1, -1):
        cell = query.goals[index]
        swap_stops(&frontier.stops, cell.row + frontier.margin, cell.col, flags[index])
    free(flags)
    call.work.jump_points += frontier.count
    call.work.scanned += frontier.scans
    return trace(&frontier, space.mover, query, backward, distance, call) if status == OK else status


cdef Status prepare(Frontier* frontier, Workspace* space, const Query* query, bint squeezes, Call* call) noexcept nogil:
    cdef const Layout* layout = space.layout
    cdef word_t* tables = <word_t*>find_kept_table(space, "jump_points")
    cdef bint is_first = tables == NULL
    cdef size_t words = words_for_stops(layout), cells = layout.height * layout.width
    # A slot for each cell while they fit in a cache, and then about as many as the budget allows nodes.
    frontier.slot_mask = (<size_t>2 << highest_bit(min(cells, (1 << 17) + cells // 32))) - 1
    if is_first:
        tables = <word_t*>kept_table(space, "jump_points", words + frontier.slot_mask // 2 + 1, sizeof(word_t))
        if tables == NULL:
            return NO_MEMORY
    frontier.stops, frontier.fits = stops_in(tables, layout), space.masks
    frontier.newest = <uint32_t*>(tables + words)
    frontier.margin, frontier.width, frontier.row_bits = layout.margin, layout.width, 64 * layout.stride
    frontier.trail, frontier.count, frontier.capacity = &space.trail, 0, 0
    frontier.goals, frontier.goal, frontier.scans = box_around(query.goals, query.goal_count), -1, 0
    frontier.longest_run = LONGEST_RUN + 2 * gap_to(&frontier.goals, query.starts[0].row, query.starts[0].col).longer
    frontier.straight = 1 << KEY_SHIFT if squeezes else STRAIGHT
    frontier.diagonal = 1 << KEY_SHIFT if squeezes else DIAGONAL
    cdef double limit = <double>query.limit.whole if squeezes or query.limit.whole == INT64_MAX else query.limit.real
    frontier.bound = <int64_t>(limit * frontier.straight) + (1 << KEY_SHIFT) if limit < 1e9 else INT64_MAX
    # The tables are kept, so they stay off the meter: the first query must end as any later one would.
    cdef int64_t spent = call.spent
    cdef Status status = find_stops(&frontier.stops, layout, space.masks, squeezes, call) if is_first else OK
    call.spent, call.next_poll = spent, call.next_poll - (call.spent - spent)
    return status


cdef inline Status explore(Frontier* frontier, bint squeezes, int64_t budget, Call* call) noexcept nogil:
    """A key spans several costs, so a node may be reached more cheaply after its jumps, which are then made again."""
    cdef BucketQueue* queue = &frontier.queue
    cdef const Item* item
    cdef int64_t scans
    cdef uint32_t index
    cdef int direction
    cdef Status status
    cdef Node node
    while not queue.overflowed and advance(queue) and <int64_t>(queue.key << KEY_SHIFT) < frontier.bound:
        take(queue, 1, &item)
        index, scans = item.value, frontier.scans
        node = frontier.nodes[index]
        frontier.nodes[index].waiting, frontier.nodes[index].taken = 0, node.taken | node.waiting
        while node.waiting:
            direction = lowest_bit(node.waiting)
            node.waiting &= node.waiting - 1
            if direction & 1:
                jump_diagonally(frontier, node, index, direction, squeezes)
            elif direction & 2:
                jump_straight(frontier, node.row, node.col, node.cost, index, direction, True, squeezes)
            else:
                jump_straight(frontier, node.row, node.col, node.cost, index, direction, False, squeezes)
        status = spend(call, budget, 32 + 8 * (frontier.scans - scans))
        if status != OK:
            return status
    return NO_MEMORY if queue.overflowed else OK if frontier.goal >= 0 else NO_ROUTE


cdef inline size_t bit_at(const Frontier* frontier, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row + frontier.margin) * frontier.row_bits + col


cdef inline int64_t estimate(const Frontier* frontier, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    cdef Gap gap = gap_to(&frontier.goals, row, col)
    return (gap.longer - gap.shorter) * frontier.straight + gap.shorter * frontier.diagonal


cdef inline unsigned is_corner(const word_t* fits, size_t cell, Py_ssize_t ahead) noexcept nogil:
    """Whether a wall ends at a cell."""
    return test_bit(fits, cell) < test_bit(fits, cell + ahead)


cdef inline unsigned turned(unsigned directions, int eighths) noexcept nogil:
    return (directions << (eighths & 7) | directions >> (-eighths & 7)) & 0xFF


cdef inline void jump_straight(Frontier* frontier, Py_ssize_t row, Py_ssize_t col, int64_t cost, uint32_t parent,
                               int direction, bint vertical, bint squeezes) noexcept nogil:
    cdef const Stops* stops = &frontier.stops
    cdef Py_ssize_t way = DOWN_BY[direction] + RIGHT_BY[direction], most = frontier.longest_run, length
    cdef Py_ssize_t place = row + frontier.margin if vertical else col
    cdef Py_ssize_t line = col * stops.column_stride if vertical else (row + frontier.margin) * stops.stride
    if way < 0:
        length = run_length((stops.upward if vertical else stops.leftward) + line, place, True, most)
    else:
        length = run_length((stops.downward if vertical else stops.rightward) + line, place, False, most)
    frontier.scans += 1 + (length >> 6)
    row, col = row + way * length * vertical, col + way * length * (not vertical)
    cdef size_t here = bit_at(frontier, row, col)
    if not test_bit(frontier.fits, here):
        return
    cdef Py_ssize_t ahead = way * (frontier.row_bits if vertical else 1)
    cdef Py_ssize_t to_left = way if vertical else -way * frontier.row_bits
    cdef size_t nearer = here if squeezes else here - ahead
    cdef unsigned left = is_corner(frontier.fits, nearer + to_left, ahead)
    cdef unsigned right = is_corner(frontier.fits, nearer - to_left, ahead)
    cdef unsigned onward = 1 | left * (0b10 if squeezes else 0b110) | right * (0b10000000 if squeezes else 0b11000000)
    reach(frontier, row, col, cost + length * frontier.straight, parent, turned(onward, direction))


cdef inline void jump_diagonally(Frontier* frontier, Node node, uint32_t parent, int direction,
                                 bint squeezes) noexcept nogil:
    """From each cell on the way, jump along its row and its column."""
    cdef const word_t* fits = frontier.fits
    cdef Py_ssize_t down = DOWN_BY[direction], right = RIGHT_BY[direction], to_row = down * frontier.row_bits
    cdef Py_ssize_t row = node.row, col = node.col
    cdef size_t here = bit_at(frontier, row, col)
    cdef int64_t cost = node.cost, total
    cdef int64_t too_far = cost + estimate(frontier, row, col) + WIDEST_DETOUR * frontier.straight
    cdef int along_row = 0 if right > 0 else 4, along_col = 6 if down > 0 else 2
    cdef unsigned forced = 0
    while test_bit(fits, here + to_row + right):
        if not squeezes and not (test_bit(fits, here + to_row) & test_bit(fits, here + right)):
            return
        here, row, col, cost = here + to_row + right, row + down, col + right, cost + frontier.diagonal
        total = cost + estimate(frontier, row, col)
        if total >= frontier.bound:
            return
        if squeezes:
            # Past a wall just behind it, the piece may turn to the mirror image of its direction.
            forced = is_corner(fits, here - right, to_row) << (4 - direction & 7)
            forced |= is_corner(fits, here - to_row, right) << (8 - direction)
        if forced or total > too_far or test_bit(frontier.stops.goals, here):
            reach(frontier, row, col, cost, parent, forced | turned(0b10000011, direction))
            return
        jump_straight(frontier, row, col, cost, parent, along_row, False, squeezes)
        jump_straight(frontier, row, col, cost, parent, along_col, True, squeezes)


cdef void reach(Frontier* frontier, Py_ssize_t row, Py_ssize_t col, int64_t cost, uint32_t parent,
                unsigned onward) noexcept nogil:
    """Queue a cell, unless it has been reached as cheaply with these directions onward."""
    cdef int64_t total = cost + estimate(frontier, row, col)
    if total >= frontier.bound or (unlikely(frontier.count == frontier.capacity) and not grow(frontier)):
        return
    cdef uint32_t slot = (row * frontier.width + col) & frontier.slot_mask, index = frontier.newest[slot]
    cdef uint32_t newest = index if index < frontier.count and frontier.nodes[index].slot == slot else UINT32_MAX
    index = newest
    while index != UINT32_MAX and unlikely(frontier.nodes[index].row != row or frontier.nodes[index].col != col):
        index = frontier.nodes[index].older
    cdef Node* node = frontier.nodes + min(index, frontier.count)
    if index == UINT32_MAX:
        index = frontier.newest[slot] = frontier.count
        node.row, node.col, node.slot, node.older, frontier.count = row, col, slot, newest, index + 1
    elif cost > node.cost or (cost == node.cost and not onward & ~(node.waiting | node.taken)):
        return
    elif cost == node.cost:
        node.waiting |= onward & ~node.taken
        push(&frontier.queue, total >> KEY_SHIFT, index)
        return
    node.cost, node.parent, node.waiting, node.taken = cost, parent, onward, 0
    if total == cost and test_bit(frontier.stops.goals, bit_at(frontier, row, col)):
        frontier.goal, frontier.bound = index, cost
    else:
        push(&frontier.queue, total >> KEY_SHIFT, index)


cdef bint grow(Frontier* frontier) noexcept nogil:
    cdef Trail* trail = frontier.trail
    trail.used = NODE_SLOTS * frontier.count
    if reserve(trail, NODE_SLOTS, 0, 0) < 0:
        frontier.queue.overflowed = True
        return False
    frontier.nodes, frontier.capacity = <Node*>trail.slots, trail.capacity // NODE_SLOTS
    return True


cdef Status trace(const Frontier* frontier, const Mover* mover, const Query* query, bint backward, Cost* distance,
                  Call* call) noexcept nogil:
    """Count the moves of each kind, which gives the length with the least rounding, and then write them out."""
    cdef int64_t moves = 0, diagonals = 0
    cdef const Node* node = frontier.nodes + frontier.goal
    cdef const Node* parent
    cdef int step_for[3][3]
    cdef int way = -1 if backward else 1, rows, cols, index, straight_step, diagonal_step
    while node.cost:
        parent = frontier.nodes + node.parent
        rows, cols = abs(node.row - parent.row), abs(node.col - parent.col)
        moves, diagonals, node = moves + max(rows, cols), diagonals + min(rows, cols), parent
        if must_stop(call, 4):
            return STOPPED
    distance.whole = moves
    if query.costs != NULL:
        distance.real = (moves - diagonals) + diagonals * query.costs.dearest
    if distance.whole > query.limit.whole:
        return NO_ROUTE
    if query.route == NULL:
        return OK
    if begin_route(query.route, moves) < 0:
        return NO_MEMORY
    for index in range(8):
        step_for[1 + way * mover.forward.steps[index].rows][1 + way * mover.forward.steps[index].cols] = index
    cdef int32_t* steps = query.route.steps + (moves - 1 if backward else 0)
    parent, node = node, frontier.nodes + frontier.goal
    query.route.start = State(node.row, node.col, 0) if backward else State(parent.row, parent.col, 0)
    while node.cost:
        parent = frontier.nodes + node.parent
        rows, cols = node.row - parent.row, node.col - parent.col
        diagonal_step = step_for[1 + sign(rows)][1 + sign(cols)]
        straight_step = step_for[1 + sign(rows)][1] if abs(rows) > abs(cols) else step_for[1][1 + sign(cols)]
        rows, cols, node = abs(rows), abs(cols), parent
        moves -= max(rows, cols)
        for index in range(max(rows, cols)):
            steps[way * (moves + index)] = diagonal_step if index < min(rows, cols) else straight_step
        if must_stop(call, 4 + rows + cols):
            return STOPPED
    return OK


cdef inline int sign(int number) noexcept nogil:
    return (number > 0) - (number < 0)
