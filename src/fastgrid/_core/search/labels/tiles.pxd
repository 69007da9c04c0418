# How the tile sweeps cut a map into tiles, and what the vector code is told about the map.
#
# A tile is 16x16 cells. Its ring is its outer border, one or two cells thick, as the piece's longest step is. Tiles
# overlap, so the ring lies in the core of the neighbours, where the core is all that a tile's ring encloses. Every step
# from a cell of the core stays in the tile. When a label on the ring gets lower, a neighbour must pass that on.
#
# The piece has one pose, and no step has a weight of zero. A visit to a tile sweeps it until no label gets lower.

from libc.math cimport INFINITY, floor, nextafter
from libc.stdint cimport INT16_MAX, INT32_MAX, int32_t
from libc.stdlib cimport free, malloc

from ...base.call cimport NO_MEMORY, OK, Call, Status
from ...base.layout cimport top_word
from ...piece.step_costs cimport BYTES, REALS, Costs
from ..box cimport Box
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport Label, cost_of
from .label_table cimport Labels
from .sweeps.kernel cimport (
    BYTE_PRICES, REAL_PRICES, SHARED_TABLES, SIDE, TABLE_ALIGNMENT, TABLE_BYTES, WHOLE_PRICES, Sweeper, Tile,
    sweeper_for,
)
from .tile_steps cimport WeightRange, describe_steps, longest_step, weight_range

cdef struct Tiling:
    Py_ssize_t height, width  # These are the map's.
    Py_ssize_t ring  # The ring is so many cells thick.
    Py_ssize_t spacing  # The cells from one tile to the next.
    Py_ssize_t down, across  # How many tiles the map has along each axis.

# A tile's place among the tiles.
cdef struct TilePlace:
    Py_ssize_t row, col

# The tile that is being visited, and the code that sweeps it.
cdef struct Sweeping:
    Tile tile
    const Sweeper* sweeper
    int lane_bits, vector_bits
    double short_ceiling, int_ceiling  # Whole labels fit in lanes of 16 and of 32 bits while they stay below these.
    WeightRange weights
    void* memory  # It holds the tile's tables: a few that all steps share, and each step's costs for each axis.


# ---- Where the tiles lie

cdef inline Tiling tiling_of(const Workspace* space) noexcept nogil:
    cdef Tiling tiling
    tiling.height = space.layout.height
    tiling.width = space.layout.width
    tiling.ring = longest_step(space.mover)
    tiling.spacing = SIDE - 2 * tiling.ring
    tiling.down = 1 + max(tiling.height - 2 * tiling.ring - 1, 0) // tiling.spacing
    tiling.across = 1 + max(tiling.width - 2 * tiling.ring - 1, 0) // tiling.spacing
    return tiling


cdef inline TilePlace tile_holding(const Tiling* tiling, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Return the tile that holds a cell and every step from it."""
    return TilePlace(
        min(max(row - tiling.ring, 0) // tiling.spacing, tiling.down - 1),
        min(max(col - tiling.ring, 0) // tiling.spacing, tiling.across - 1),
    )


cdef inline Box cells_of(const Tiling* tiling, TilePlace place) noexcept nogil:
    """Return the cells of a tile, with its ring. The last tiles are moved back, so that they lie on the map."""
    cdef Py_ssize_t bottom = min(tiling.spacing * place.row + SIDE, tiling.height) - 1
    cdef Py_ssize_t right = min(tiling.spacing * place.col + SIDE, tiling.width) - 1
    return Box(max(bottom + 1 - SIDE, 0), max(right + 1 - SIDE, 0), bottom, right)


cdef inline Box core_of(const Tiling* tiling, Box cells) noexcept nogil:
    """Return the cells of a tile whose steps all end in the tile or off the map."""
    if cells.top > 0:
        cells.top += tiling.ring
    if cells.left > 0:
        cells.left += tiling.ring
    if cells.bottom < tiling.height - 1:
        cells.bottom -= tiling.ring
    if cells.right < tiling.width - 1:
        cells.right -= tiling.ring
    return cells


# ---- What the vector code is told

cdef inline Status open_sweeping(Sweeping* sweeping, const Workspace* space, const Query* query, const Labels* labels,
                                 const Call* call) noexcept nogil:
    """Set what is the same for every tile. If that succeeds, `close_sweeping` must follow."""
    cdef Tile* tile = &sweeping.tile
    tile.labels = labels.table
    tile.label_size = sizeof(int32_t) if labels.narrow else sizeof(Label)
    tile.flip = labels.flip  # A label is stored XOR this, so that zeroed memory reads as unreached.
    tile.unreached = labels.unreached
    tile.highest = 0  # Each visit raises this to the highest label that it has set.

    tile.fits = space.fits + top_word(space.layout)
    tile.width = space.layout.width
    tile.stride = space.layout.stride
    tile.rows = min(SIDE, space.layout.height)
    tile.cols = min(SIDE, space.layout.width)
    tile.ring = longest_step(space.mover)
    tile.price_kind = price_kind_of(labels.costs)
    describe_steps(tile, space.layout, labels.back.table, labels.costs, query.backward)

    sweeping.vector_bits = call.vector_bits
    sweeping.lane_bits = 0
    sweeping.weights = weight_range(space.mover, labels.costs)
    sweeping.short_ceiling = label_ceiling(sweeping.weights, INT16_MAX)
    sweeping.int_ceiling = label_ceiling(sweeping.weights, INT32_MAX)
    sweeping.memory = malloc((SHARED_TABLES + 2 * tile.step_count) * TABLE_BYTES + TABLE_ALIGNMENT)
    if sweeping.memory == NULL:
        return NO_MEMORY
    tile.tables = <char*>sweeping.memory + -<size_t>sweeping.memory % <size_t>TABLE_ALIGNMENT
    return OK


cdef inline void close_sweeping(Sweeping* sweeping) noexcept nogil:
    free(sweeping.memory)


cdef inline int price_kind_of(const Costs* costs) noexcept nogil:
    if costs.kind == BYTES:
        return BYTE_PRICES
    return REAL_PRICES if costs.kind == REALS else WHOLE_PRICES


cdef inline void move_tile(Sweeping* sweeping, Box cells, const Labels* labels) noexcept nogil:
    """Make ready to visit a tile, with the narrowest lanes that no label can outgrow there.

    One visit adds at most the dearest step for each cell. The search gives up before labels outgrow 32 bits.
    """
    cdef Tile* tile = &sweeping.tile
    tile.top = cells.top
    tile.left = cells.left
    cdef int bits
    if not labels.costs.whole:
        bits = 64
    elif tile.highest + SIDE * SIDE * labels.costs.dearest + 1 < sweeping.short_ceiling:
        bits = 16
    else:
        bits = 32
    if bits != sweeping.lane_bits:
        change_lanes(sweeping, bits, labels)


cdef inline void change_lanes(Sweeping* sweeping, int bits, const Labels* labels) noexcept nogil:
    cdef Tile* tile = &sweeping.tile
    cdef int lane_max = INT16_MAX if bits == 16 else INT32_MAX
    # A label of `far` or more counts as unreached. `labels.last` is the greatest that the query's limit allows.
    if labels.costs.whole:
        tile.far = min(label_ceiling(sweeping.weights, lane_max), labels.last + 1.0)
        tile.wall = wall_price(sweeping.weights, lane_max)
    else:
        tile.far = nextafter(cost_of(labels.last).real, INFINITY)
        tile.wall = INFINITY
    sweeping.lane_bits = bits
    sweeping.sweeper = sweeper_for(bits, sweeping.vector_bits)
    sweeping.sweeper.open(tile)


cdef inline double wall_price(WeightRange weights, int lane_max) noexcept nogil:
    """Return the price that stands for a wall: the greatest that any weight can multiply without overflow."""
    return floor(lane_max / weights.most)


cdef inline double label_ceiling(WeightRange weights, int lane_max) noexcept nogil:
    """Return the least that a step into a wall costs. Whole labels can be swept only while they stay below it."""
    return wall_price(weights, lane_max) * weights.least
