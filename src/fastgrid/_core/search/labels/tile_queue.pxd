# The tiles that wait to be swept. The first is the one through which a route to a goal might cost the least.
#
# A tile's key is the least of its labels that have fallen since it was swept, plus an estimate of the cost from the
# tile to the goals. It is held as the upper half of a double, since those halves are in the order of the doubles.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ...base.call cimport NO_MEMORY, OK, Status
from ...base.min_heap cimport Heap, HeapItem, heap_pop, heap_push, heap_top, release_heap
from ...base.scratch cimport lent_scratch
from ...piece.step_costs cimport Cost, Costs
from ..box cimport Box, Gap, box_around, gap_between
from ..query cimport Query
from ..workspace cimport Workspace, kept_table
from .edges cimport Label
from .goals cimport seeks_nearest_goal
from .tiles cimport TilePlace, Tiling, cells_of, tiling_of

cdef enum:
    FIRST_HEAP_ITEMS = 64  # So many need no allocation.
    ROUNDING_KEYS = 2  # So many keys are about a millionth of a cost, which is more than the estimate's rounding.

cdef struct TileStatus:
    uint32_t key
    uint8_t is_waiting
    uint8_t sideways  # Whether the tile that woke it lies to its left or right.

cdef struct TileQueue:
    Tiling tiling
    TileStatus* tiles  # The workspace keeps these. No tile is waiting between searches.
    Heap heap  # It holds keys and tiles' numbers. An item is stale unless its tile is waiting under that key.
    uint64_t first_heap_items[FIRST_HEAP_ITEMS]
    bint overflowed  # Whether a tile was lost for lack of memory.
    # The estimate is the cost at these rates to the box round the goals. They are 0 if there is nothing to aim at.
    Box goals
    double straight, diagonal


cdef inline Status open_tile_queue(TileQueue* queue, Workspace* space, const Query* query,
                                   const Costs* costs) noexcept nogil:
    queue.tiling = tiling_of(space)
    queue.heap = Heap(lent_scratch(queue.first_heap_items, sizeof(queue.first_heap_items)), 0)
    queue.overflowed = False
    if seeks_nearest_goal(query):
        queue.goals = box_around(query.goals, query.goal_count)
        queue.straight = costs.straight
        queue.diagonal = costs.diagonal
    else:
        queue.goals = box_around(NULL, 0)
        queue.straight = queue.diagonal = 0
    cdef size_t count = queue.tiling.down * queue.tiling.across
    queue.tiles = <TileStatus*>kept_table(space, "tile_statuses", count, sizeof(TileStatus))
    return NO_MEMORY if queue.tiles == NULL else OK


cdef inline void close_tile_queue(TileQueue* queue) noexcept nogil:
    while queue.heap.count > 0:
        queue.tiles[heap_pop(&queue.heap).value].is_waiting = False
    release_heap(&queue.heap)


cdef inline void wake_tile(TileQueue* queue, TilePlace place, double label, bint sideways) noexcept nogil:
    """Queue a tile, one of whose cells has fallen to `label`, unless it waits under as low a key already."""
    cdef Gap gap = gap_between(cells_of(&queue.tiling, place), queue.goals)
    cdef Cost total
    total.real = label + queue.straight * gap.longer + queue.diagonal * gap.shorter
    cdef uint32_t key = <uint64_t>total.whole >> 32
    cdef uint32_t number = place.row * queue.tiling.across + place.col
    cdef TileStatus* status = &queue.tiles[number]
    if status.is_waiting and status.key <= key:
        return
    status[0] = TileStatus(key, True, sideways)
    if not heap_push(&queue.heap, key, number):
        queue.overflowed = True


cdef inline bint has_waiting_tile(TileQueue* queue) noexcept nogil:
    """Drop the stale items from the top of the heap, and return whether any item is left."""
    cdef HeapItem top
    while queue.heap.count > 0:
        top = heap_top(&queue.heap)
        if queue.tiles[top.value].is_waiting and queue.tiles[top.value].key == top.key:
            return True
        heap_pop(&queue.heap)
    return False


cdef inline TilePlace first_tile(const TileQueue* queue) noexcept nogil:
    """Return the tile at the top of the heap, which must not be empty."""
    cdef uint32_t number = heap_top(&queue.heap).value
    cdef uint32_t across = queue.tiling.across
    return TilePlace(number // across, number % across)


cdef inline bint remove_first_tile(TileQueue* queue) noexcept nogil:
    """Take that tile from the queue, and return whether it was woken from the side."""
    cdef TileStatus* status = &queue.tiles[heap_pop(&queue.heap).value]
    status.is_waiting = False
    return status.sideways


cdef inline Label least_cost_to_come(const TileQueue* queue, bint whole) noexcept nogil:
    """Return a bound below the cost of every route that is still to be found. The heap must not be empty."""
    cdef uint64_t key = max(heap_top(&queue.heap).key, <uint32_t>ROUNDING_KEYS) - ROUNDING_KEYS
    cdef Cost bound
    bound.whole = key << 32
    return <int64_t>bound.real if whole else bound.whole
