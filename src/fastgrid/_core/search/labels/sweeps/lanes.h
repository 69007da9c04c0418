/* The sweeps in one type of lane, which V and LANE_BITS name. */

#define LANE V(lane_t)
#define VECTOR V(t)
#define MASK V(mask_t)
#define LANES ((int)V(lanes))
#define PARTS (FG_SIDE / LANES) /* The vectors in a row. */
#define IS_REAL (LANE_BITS == 64)

/* A table has a lane for each cell of the tile, and a border, so that no step needs a test for the edge. */
#define PITCH (FG_SIDE + LANES)
#define BORDER (FG_MOST_REACH * PITCH + LANES)
#define TABLE (2 * BORDER + FG_SIDE * PITCH)
/* These lead from a cell's label to the same place in another table. Each is followed by its transposed copy. */
#define TRANSPOSED TABLE
#define PRICES (2 * TABLE)
#define WALLS (4 * TABLE) /* It holds `far` for a wall, and else 0. */
#define LOADED (6 * TABLE) /* It holds the labels as they were on the map. */
#define COSTS(step) ((7 + 2 * (step)) * TABLE)
_Static_assert(TABLE * sizeof(LANE) <= FG_TABLE_BYTES, "a table must fit in the memory that it is given");

#include "copying.h"
#include "neighbours.h"
#include "any_steps.h"

static void V(open)(fg_tile *tile) {
    LANE *first = V(labels_of)(tile) - BORDER;
    const int tables = tile->neighbours.shape == FG_EIGHT_WITH_CORNERS ? 6 : 4;
    for (int table = 0; table < tables; table++) {
        const int holds_prices = table * TABLE == PRICES || table * TABLE == PRICES + TRANSPOSED;
        const VECTOR value = V(repeat)((LANE)(holds_prices ? tile->wall : tile->far));
        for (int cell = 0; cell < TABLE; cell += LANES) {
            V(store)(first + table * TABLE + cell, value);
        }
    }
}

static int V(visit)(fg_tile *tile, int across_first) {
    int sweeps;
    V(load_labels)(tile);
    if (tile->neighbours.shape == FG_ANY_STEPS) {
        sweeps = V(settle_any_steps)(tile, across_first);
    } else {
        sweeps = V(settle_neighbours)(tile, across_first);
    }
    V(store_labels)(tile);
    return sweeps;
}

static const fg_sweeper V(sweeper) = {V(open), V(visit), V(find_links)};

#undef V
#undef LANE_BITS
