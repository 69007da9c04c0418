# How a map is cut into tiles, and how the vector code in simd/sweeps.h is told about the map.
#
# A tile has SIDE cells a side. Its outermost cells, the ring, lie inside its neighbours too. So a label that falls on
# the ring is one that a neighbour must pass on.

from libc.math cimport INFINITY, nextafter
from libc.stdint cimport INT16_MAX, INT32_MAX, int64_t

from ...base.call cimport Call
from ...base.cpu cimport AVX2
from ...base.layout cimport Layout, top_word
from ...piece.step_costs cimport BYTES, REALS, Costs, Stencil
from ...simd.sweeps cimport BOTH_ENDS, CELL_ENTERED, CELL_LEFT, SIDE, Window, open_window
from ..box cimport Box
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport cost_of
from .label_table cimport Labels

cdef enum:
    TILE_SPACING = SIDE - 2  # The cells from one tile to the next.

# A tile's place among the tiles.
cdef struct TilePlace:
    Py_ssize_t row, col


# ---- Where the tiles lie

cdef inline Py_ssize_t count_tiles(Py_ssize_t cells) noexcept nogil:
    """Return how many tiles it takes to cover a side of the map."""
    return 1 + max(cells - 3, 0) // TILE_SPACING


cdef inline Py_ssize_t tile_holding(Py_ssize_t cell, Py_ssize_t tiles) noexcept nogil:
    """Return the tile, of so many along one axis, that has a cell inside its ring or on the edge of the map."""
    return min(max(cell - 1, 0) // TILE_SPACING, tiles - 1)


cdef inline Box cells_of(const Layout* layout, TilePlace place) noexcept nogil:
    """Return the cells of a tile, with its ring. The last tiles are moved back, so that they lie on the map."""
    cdef Py_ssize_t bottom = min(TILE_SPACING * place.row + SIDE, layout.height) - 1
    cdef Py_ssize_t right = min(TILE_SPACING * place.col + SIDE, layout.width) - 1
    return Box(max(bottom + 1 - SIDE, 0), max(right + 1 - SIDE, 0), bottom, right)


cdef inline Box inside_ring(const Layout* layout, Box cells) noexcept nogil:
    """Return the cells of a tile whose neighbours all lie in the tile or off the map."""
    if cells.top > 0:
        cells.top += 1
    if cells.left > 0:
        cells.left += 1
    if cells.bottom < layout.height - 1:
        cells.bottom -= 1
    if cells.right < layout.width - 1:
        cells.right -= 1
    return cells


# ---- What the vector code is told

cdef inline void describe_map(Window* tile, const Workspace* space, const Query* query, const Labels* labels,
                              const Call* call) noexcept nogil:
    """Set what is the same for every tile. `choose_lanes` must follow before one is swept."""
    tile.with_avx2 = call.vector_bits >= AVX2
    tile.labels = labels.table
    tile.flip = labels.flip
    tile.narrow = labels.narrow
    tile.highest = 0
    tile.lane_bits = 0

    tile.fits = space.masks + top_word(space.layout)
    tile.width = space.layout.width
    tile.stride = space.layout.stride
    tile.rows = min(SIDE, space.layout.height)
    tile.cols = min(SIDE, space.layout.width)

    cdef const Costs* costs = labels.costs
    tile.prices = costs.tariffs[0].prices
    tile.real_prices = costs.kind == REALS
    if tile.prices == NULL:
        tile.price_size = 0
    else:
        tile.price_size = 1 if costs.kind == BYTES else 8
    if costs.blended:
        tile.paid = BOTH_ENDS
    elif query.backward and tile.prices != NULL:
        tile.paid = CELL_LEFT
    else:
        tile.paid = CELL_ENTERED

    cdef Stencil stencil = costs.stencil
    cdef double scale = 2 if costs.blended else 1  # The vector code adds a quarter of the price of each end.
    tile.neighbours = stencil.neighbours
    tile.needs_corners = stencil.needs_corners
    tile.weights[:] = [scale * stencil.down, scale * stencil.across, scale * stencil.diagonal]


cdef inline void choose_lanes(Window* tile, const Labels* labels) noexcept nogil:
    """Pick the narrowest lanes that no label can outgrow in one visit to a tile."""
    cdef const Costs* costs = labels.costs
    cdef int bits
    if not costs.whole:
        bits = 64
    elif tile.highest + SIDE * SIDE * costs.dearest + 1 < label_ceiling(costs, INT16_MAX):
        bits = 16
    else:
        bits = 32
    if bits == tile.lane_bits:
        return

    cdef int lane_max = INT16_MAX if bits == 16 else INT32_MAX
    tile.lane_bits = bits
    if costs.whole:
        tile.far = min(label_ceiling(costs, lane_max), labels.last + 1.0)
        tile.wall = wall_price(costs, lane_max)
    else:
        tile.far = nextafter(cost_of(labels.last).real, INFINITY)
        tile.wall = INFINITY
    open_window(tile)


cdef inline double wall_price(const Costs* costs, int lane_max) noexcept nogil:
    """Return the price that stands for a wall: the greatest that any weight can multiply within a whole lane."""
    return <int64_t>(lane_max / max(costs.stencil.down, costs.stencil.across, costs.stencil.diagonal))


cdef inline double label_ceiling(const Costs* costs, int lane_max) noexcept nogil:
    """Return the least that a step into a wall costs. Whole labels can be swept only while they stay below it."""
    return wall_price(costs, lane_max) * min(costs.stencil.down, costs.stencil.across, costs.stencil.diagonal)
