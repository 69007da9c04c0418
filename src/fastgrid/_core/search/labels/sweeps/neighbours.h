/* Sweeps for the commonest pieces, which fg_neighbours describes. This is a part of lanes.h.

   Each function is compiled for a constant `shape` and `paid`. They need no table for each step, and keep the row
   before in registers, so they are a few times as fast as those of any_steps.h. */

/* The weights of a sweep, for the tile as it lies then. */
typedef struct {
    VECTOR down, across, diagonal, far;
    int slant;
} V(weights);

/* What the labels `from`, of the cells at `offset`, give to the cells `here`. */
FG_INLINE VECTOR V(step)(const LANE *here, int offset, VECTOR from, VECTOR weight, int paid) {
    VECTOR price = V(load)(here + PRICES + (paid == FG_CELL_LEFT ? offset : 0));
    if (paid == FG_BOTH_CELLS) price += V(load)(here + PRICES + offset);
    return from + weight * price;
}

/* The better of the steps from the two sides of the cells at `offset`. */
FG_INLINE VECTOR V(step_from_sides)(const LANE *here, int offset, VECTOR left, VECTOR right, VECTOR weight, int paid) {
    if (paid == FG_CELL_ENTERED) return V(step)(here, 0, V(least)(left, right), weight, paid);
    return V(least)(V(step)(here, offset - 1, left, weight, paid), V(step)(here, offset + 1, right, weight, paid));
}

FG_INLINE VECTOR V(step_diagonally)(const LANE *here, int offset, VECTOR left, VECTOR right, V(weights) weights,
                                    int shape, int paid) {
    if (shape == FG_SIX) {
        const int side = offset > 0 ? weights.slant : -weights.slant;
        return V(step)(here, offset + side, side < 0 ? left : right, weights.diagonal, paid);
    }
    if (shape == FG_EIGHT) return V(step_from_sides)(here, offset, left, right, weights.diagonal, paid);
    left = V(most)(left, V(load)(here + WALLS - 1));
    right = V(most)(right, V(load)(here + WALLS + 1));
    const VECTOR best = V(step_from_sides)(here, offset, left, right, weights.diagonal, paid);
    return V(most)(best, V(load)(here + WALLS + offset));
}

/* Lower a row from the one at `offset`. That is held in `last`, as reading it back would take longer than the sums. */
FG_INLINE void V(lower_row)(LANE *row, int offset, VECTOR *last, V(weights) weights, int shape, int paid) {
    VECTOR before = weights.far;
    for (int part = 0; part < PARTS; part++) {
        LANE *here = row + part * LANES;
        const VECTOR middle = last[part];
        VECTOR best = V(least)(V(step)(here, offset, middle, weights.down, paid), V(load)(here));
        if (shape != FG_FOUR) {
            const VECTOR left = V(from_previous_lane)(before, middle);
            const VECTOR right = V(from_next_lane)(middle, part + 1 < PARTS ? last[part + 1] : weights.far);
            best = V(least)(best, V(step_diagonally)(here, offset, left, right, weights, shape, paid));
        }
        V(store)(here, best);
        before = middle;
        last[part] = best;
    }
}

FG_INLINE int V(is_settled)(const LANE *labels, V(weights) weights, int shape, int paid) {
    for (const LANE *row = labels; row < labels + FG_SIDE * PITCH; row += PITCH) {
        MASK falls = {0};
        for (const LANE *here = row; here < row + FG_SIDE; here += LANES) {
            VECTOR best = V(step_from_sides)(here, 0, V(load)(here - 1), V(load)(here + 1), weights.across, paid);
            /* With no diagonals, a sweep leaves its own axis settled. With them, it can open a route back. */
            if (shape != FG_FOUR) {
                for (int offset = -PITCH; offset <= PITCH; offset += 2 * PITCH) {
                    const VECTOR left = V(load)(here + offset - 1), right = V(load)(here + offset + 1);
                    best = V(least)(best, V(step)(here, offset, V(load)(here + offset), weights.down, paid));
                    best = V(least)(best, V(step_diagonally)(here, offset, left, right, weights, shape, paid));
                }
            }
            falls |= V(less)(best, V(load)(here));
        }
        if (V(any)(falls)) return 0;
    }
    return 1;
}

FG_INLINE int V(settle)(const fg_tile *tile, int transposed, int shape, int paid) {
    const fg_neighbours *piece = &tile->neighbours;
    const void *prices = tile->steps[0].prices;
    LANE *upright = V(labels_of)(tile);
    for (int sweeps = 1;; sweeps++, transposed = !transposed) {
        const V(weights) weights = {
            .down = V(repeat)((LANE)(transposed ? piece->across : piece->down)),
            .across = V(repeat)((LANE)(transposed ? piece->down : piece->across)),
            .diagonal = V(repeat)((LANE)piece->diagonal),
            .far = V(repeat)((LANE)tile->far),
            .slant = piece->slant,
        };
        LANE *labels = upright + transposed * TRANSPOSED;
        if (transposed && sweeps <= 2) {
            V(transpose_table)(labels + PRICES, upright + PRICES);
            if (shape == FG_EIGHT_WITH_CORNERS) V(transpose_table)(labels + WALLS, upright + WALLS);
        }
        if (transposed || sweeps > 1) V(transpose_table)(labels, upright + !transposed * TRANSPOSED);
        VECTOR above[PARTS], below[PARTS];
        for (int part = 0; part < PARTS; part++) {
            above[part] = V(load)(labels + part * LANES);
            below[part] = V(load)(labels + (FG_SIDE - 1) * PITCH + part * LANES);
        }
        /* It goes down and up at once, so that each hides the other's wait for its last row. */
        for (int row = 1; row < FG_SIDE; row++) {
            if (sweeps == 1) fg_fetch_row(tile, tile->labels, tile->label_size, row);
            if (sweeps == 1 && prices) fg_fetch_row(tile, prices, fg_price_size(tile), row);
            V(lower_row)(labels + row * PITCH, -PITCH, above, weights, shape, paid);
            V(lower_row)(labels + (FG_SIDE - 1 - row) * PITCH, PITCH, below, weights, shape, paid);
        }
        if (V(is_settled)(labels, weights, shape, paid)) {
            if (transposed) V(transpose_table)(upright, labels);
            return sweeps;
        }
    }
}

FG_INLINE int V(settle_any_shape)(const fg_tile *tile, int across_first, int paid) {
    switch (tile->neighbours.shape) {
    case FG_FOUR: return V(settle)(tile, across_first, FG_FOUR, paid);
    case FG_SIX: return V(settle)(tile, across_first, FG_SIX, paid);
    case FG_EIGHT: return V(settle)(tile, across_first, FG_EIGHT, paid);
    default: return V(settle)(tile, across_first, FG_EIGHT_WITH_CORNERS, paid);
    }
}

/* Fill a table with one value for the cells that fit, and another for the rest. */
FG_INLINE void V(fill_by_fit)(const fg_tile *tile, LANE *table, LANE if_fits, LANE otherwise) {
    for (int row = 0; row < FG_SIDE; row++) {
        for (int col = 0; col < FG_SIDE; col += LANES) {
            const MASK fits = V(from_bits)(tile->fits_in_row[row] >> col);
            V(store)(table + row * PITCH + col, V(choose)(fits, V(repeat)(if_fits), V(repeat)(otherwise)));
        }
    }
}

/* Returns the number of sweeps. */
static int V(settle_neighbours)(const fg_tile *tile, int across_first) {
    LANE *labels = V(labels_of)(tile);
    if (tile->steps[0].prices) {
        V(load_prices)(tile, tile->steps[0].prices, 1);
    } else {
        V(fill_by_fit)(tile, labels + PRICES, 1, (LANE)tile->wall);
    }
    if (tile->neighbours.shape == FG_EIGHT_WITH_CORNERS) V(fill_by_fit)(tile, labels + WALLS, 0, (LANE)tile->far);
    const int paid = tile->neighbours.paid;
    if (paid == FG_CELL_ENTERED) return V(settle_any_shape)(tile, across_first, FG_CELL_ENTERED);
    if (IS_REAL && paid == FG_BOTH_CELLS) return V(settle_any_shape)(tile, across_first, FG_BOTH_CELLS);

    /* Where only the cell that is left is paid for, a wall can be entered but never left. It must lose its label. */
    const int sweeps = V(settle_any_shape)(tile, across_first, FG_CELL_LEFT);
    const VECTOR far = V(repeat)((LANE)tile->far);
    for (int row = 0; row < FG_SIDE; row++) {
        for (int col = 0; col < FG_SIDE; col += LANES) {
            LANE *here = labels + row * PITCH + col;
            V(store)(here, V(choose)(V(from_bits)(tile->fits_in_row[row] >> col), V(load)(here), far));
        }
    }
    return sweeps;
}
