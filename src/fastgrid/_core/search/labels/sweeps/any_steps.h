/* Sweeps and links for any steps, each with its own weight, prices and gate. This is a part of lanes.h.

   Each step gets a table of what it costs to enter each cell by it, which is `far` or more where it is not allowed. */

#ifndef FASTGRID_SWEEPS_ANY_STEPS_H
#define FASTGRID_SWEEPS_ANY_STEPS_H
enum { FG_WHOLE_ROW = (1 << FG_SIDE) - 1 };

/* Find the cells of each row that a step may enter, and return whether that is all of them. A step from outside the
   tile counts as allowed, as it comes from the label `far`. */
static int fg_find_allowed(const fg_tile *tile, const fg_sweep_step *step, uint32_t *restrict allowed) {
    uint32_t blocked[FG_SIDE + 2 * FG_MOST_REACH] = {0}, in_all = FG_WHOLE_ROW;
    for (int row = 0; row < FG_SIDE; row++) {
        blocked[FG_MOST_REACH + row] = (tile->fits_in_row[row] ^ FG_WHOLE_ROW) << FG_MOST_REACH;
    }
    for (int row = 0; row < FG_SIDE; row++) {
        const uint32_t from_blocked = blocked[FG_MOST_REACH + row + step->rows] >> (FG_MOST_REACH + step->cols);
        allowed[row] = tile->fits_in_row[row] & ~from_blocked;
    }
    if (step->to_gate) {
        for (int row = 0; row < tile->rows; row++) allowed[row] &= fg_bits_of_row(tile, row, step->to_gate);
    }
    for (int row = 0; row < FG_SIDE; row++) in_all &= allowed[row];
    return in_all == FG_WHOLE_ROW;
}

/* The steps of one sweep that come from above, or from below, as offsets from the cell that they enter. */
typedef struct {
    int count, to_label[FG_MOST_STEPS], to_cost[FG_MOST_STEPS];
} fg_offsets;

FG_INLINE void fg_add_offsets(fg_offsets *list, int to_label, int to_cost) {
    list->to_label[list->count] = to_label;
    list->to_cost[list->count] = to_cost;
    list->count++;
}
#endif

FG_INLINE void V(fill_costs)(const fg_tile *tile, const fg_sweep_step *step, LANE *costs, int paid_count) {
    const VECTOR weight = V(repeat)((LANE)step->weight), far = V(repeat)((LANE)tile->far);
    const LANE *paid[4];
    uint32_t allowed[FG_SIDE];
    const int all_allowed = fg_find_allowed(tile, step, allowed);
    for (int index = 0; index < paid_count; index++) {
        paid[index] = V(labels_of)(tile) + PRICES + step->paid_rows[index] * PITCH + step->paid_cols[index];
    }
    for (int row = 0; row < FG_SIDE; row++) {
        for (int col = 0; col < FG_SIDE; col += LANES) {
            const int cell = row * PITCH + col;
            VECTOR price = paid_count ? V(load)(paid[0] + cell) : V(repeat)(1);
            if (paid_count >= 2) price += V(load)(paid[1] + cell);
            if (paid_count == 4) price += V(load)(paid[2] + cell) + V(load)(paid[3] + cell);
            VECTOR cost = weight * price;
            if (!all_allowed) cost = V(choose)(V(from_bits)(allowed[row] >> col), cost, far);
            V(store)(costs + cell, cost);
        }
    }
}

/* Make a step's table. `loaded` names the prices that the tile holds, which the next step may share. */
static void V(find_costs)(const fg_tile *tile, const fg_sweep_step *step, LANE *costs, const void **loaded) {
    if (step->prices && step->prices != *loaded) {
        V(load_prices)(tile, step->prices, 0);
        for (int row = 0; row < FG_SIDE; row++) fg_fetch_row(tile, step->prices, fg_price_size(tile), row);
        *loaded = step->prices;
    }
    if (!step->prices) {
        V(fill_costs)(tile, step, costs, 0);
    } else if (!IS_REAL || step->paid_count == 1) {
        V(fill_costs)(tile, step, costs, 1);
    } else if (step->paid_count == 2) {
        V(fill_costs)(tile, step, costs, 2);
    } else {
        V(fill_costs)(tile, step, costs, 4);
    }
}

/* Find the least that some steps, or staying, give to each cell of a row. */
FG_INLINE void V(best_of_steps)(const LANE *row, const fg_offsets *steps, VECTOR *best) {
    for (int part = 0; part < PARTS; part++) best[part] = V(load)(row + part * LANES);
    for (int step = 0; step < steps->count; step++) {
        const LANE *from = row + steps->to_label[step], *costs = row + steps->to_cost[step];
        for (int part = 0; part < PARTS; part++) {
            best[part] = V(least)(best[part], V(load)(from + part * LANES) + V(load)(costs + part * LANES));
        }
    }
}

FG_INLINE void V(lower_by_steps)(LANE *row, const fg_offsets *steps) {
    VECTOR best[PARTS];
    V(best_of_steps)(row, steps, best);
    for (int part = 0; part < PARTS; part++) V(store)(row + part * LANES, best[part]);
}

FG_INLINE int V(no_step_lowers)(const LANE *labels, const fg_offsets *steps) {
    for (const LANE *row = labels; row < labels + FG_SIDE * PITCH; row += PITCH) {
        VECTOR best[PARTS];
        MASK falls = {0};
        V(best_of_steps)(row, steps, best);
        for (int part = 0; part < PARTS; part++) falls |= V(less)(best[part], V(load)(row + part * LANES));
        if (V(any)(falls)) return 0;
    }
    return 1;
}

/* Returns the number of sweeps. A step is swept along the axis on which it goes further, and a diagonal along both. */
static int V(settle_any_steps)(const fg_tile *tile, int transposed) {
    LANE *upright = V(labels_of)(tile);
    const void *loaded = NULL;
    fg_offsets all, by_sweep[2][2]; /* They go by whether the tile is transposed, and whether they come from below. */
    all.count = 0;
    for (int sweep = 0; sweep < 4; sweep++) by_sweep[sweep / 2][sweep % 2].count = 0;
    for (int row = 0; row < FG_SIDE; row++) fg_fetch_row(tile, tile->labels, tile->label_size, row);
    for (int index = 0; index < tile->step_count; index++) {
        const int rows = tile->steps[index].rows, cols = tile->steps[index].cols;
        V(find_costs)(tile, tile->steps + index, upright + COSTS(index), &loaded);
        fg_add_offsets(&all, rows * PITCH + cols, COSTS(index));
        if (rows * rows >= cols * cols) fg_add_offsets(&by_sweep[0][rows > 0], rows * PITCH + cols, COSTS(index));
        if (cols * cols >= rows * rows) {
            fg_add_offsets(&by_sweep[1][cols > 0], cols * PITCH + rows, COSTS(index));
            V(transpose_table)(upright + COSTS(index) + TRANSPOSED, upright + COSTS(index));
        }
    }
    for (int sweeps = 1;; sweeps++, transposed = !transposed) {
        LANE *labels = upright + transposed * TRANSPOSED;
        if (transposed) V(transpose_table)(labels, upright);
        for (int row = 1; row < FG_SIDE; row++) {
            V(lower_by_steps)(labels + row * PITCH, &by_sweep[transposed][0]);
            V(lower_by_steps)(labels + (FG_SIDE - 1 - row) * PITCH, &by_sweep[transposed][1]);
        }
        if (transposed) V(transpose_table)(upright, labels);
        if (V(no_step_lowers)(upright, &all)) return sweeps;
    }
}

FG_INLINE void V(set_links)(MASK *links, MASK where, int link) {
    *links = (*links & ~where) | (where & (V(whole_t))link);
}

/* The steps are tried from the last to the first, and each overwrites the links of those after it. */
static void V(find_links)(fg_tile *tile, int8_t *restrict links) {
    const LANE *labels = V(labels_of)(tile);
    LANE *costs = V(labels_of)(tile) + COSTS(0);
    const VECTOR far = V(repeat)((LANE)tile->far);
    const void *loaded = NULL;
    MASK found[FG_SIDE][PARTS];
    V(load_labels)(tile);
    for (int row = 0; row < FG_SIDE; row++) {
        fg_fetch_row(tile, tile->labels, tile->label_size, row);
        for (int part = 0; part < PARTS; part++) found[row][part] = (MASK){0} + (V(whole_t))FG_ON_PLATEAU;
    }
    for (int step = tile->step_count - 1; step >= 0; step--) {
        const int offset = tile->steps[step].rows * PITCH + tile->steps[step].cols;
        V(find_costs)(tile, tile->steps + step, costs, &loaded);
        for (int row = 0; row < FG_SIDE; row++) {
            for (int part = 0; part < PARTS; part++) {
                const int cell = row * PITCH + part * LANES;
                const VECTOR label = V(load)(labels + cell), other = V(load)(labels + cell + offset);
                const MASK accounts = V(less)(other, label) & ~V(less)(label, other + V(load)(costs + cell));
                V(set_links)(&found[row][part], accounts, step);
            }
        }
    }
    for (int row = 0; row < FG_SIDE; row++) {
        for (int part = 0; part < PARTS; part++) {
            const MASK is_unreached = V(equal)(V(load)(labels + row * PITCH + part * LANES), far);
            V(set_links)(&found[row][part], is_unreached, FG_UNREACHED);
        }
    }
    for (int cell = 0; cell < FG_SIDE * FG_SIDE; cell++) links[cell] = (int8_t)((const V(whole_t) *)found)[cell];
}
