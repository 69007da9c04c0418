/* Moves labels and prices between the map and the tables of a tile. This is a part of lanes.h. */

#ifndef FASTGRID_SWEEPS_COPYING_H
#define FASTGRID_SWEEPS_COPYING_H
#define FG_LESSER(a, b) ((a) < (b) ? (a) : (b))

/* The tile's part of an array. On a narrow map it is a copy, with rows so long that whole vectors can be read. */
typedef struct {
    char *first;
    ptrdiff_t row_bytes;
} fg_rows;

FG_INLINE fg_rows fg_rows_on_map(const fg_tile *tile, const void *array, int size) {
    return (fg_rows){(char *)array + (tile->top * tile->width + tile->left) * size, tile->width * size};
}

static void fg_copy_rows(const fg_tile *tile, fg_rows to, fg_rows from, int size) {
    for (int row = 0; row < tile->rows; row++) {
        memcpy(to.first + row * to.row_bytes, from.first + row * from.row_bytes, tile->cols * size);
    }
}

FG_INLINE fg_rows fg_spare_rows(const fg_tile *tile, int size) {
    return (fg_rows){tile->tables, FG_SIDE * size};
}

FG_INLINE fg_rows fg_rows_to_read(const fg_tile *tile, const void *array, int size, uint64_t padding) {
    if (tile->cols == FG_SIDE) return fg_rows_on_map(tile, array, size);
    const fg_rows copy = fg_spare_rows(tile, size);
    for (int word = 0; word < FG_SIDE * FG_SIDE * size / 8; word++) memcpy(copy.first + 8 * word, &padding, 8);
    fg_copy_rows(tile, copy, fg_rows_on_map(tile, array, size), size);
    return copy;
}

/* The bits of a row's cells, or with an offset those of another plane. */
FG_INLINE uint32_t fg_bits_of_row(const fg_tile *tile, int row, ptrdiff_t offset) {
    const ptrdiff_t bit = tile->left + offset;
    const uint64_t *words = tile->fits + (tile->top + row) * tile->stride + (bit >> 6);
    return (words[0] >> (bit & 63) | words[1] << 1 << (~bit & 63)) & ((1u << tile->cols) - 1);
}

FG_INLINE void fg_fetch_row(const fg_tile *tile, const void *array, int size, int row) {
    const uintptr_t first = (uintptr_t)array + (uintptr_t)((tile->next_cell + row * tile->width) * size);
    for (int col = 0; col <= FG_SIDE; col += FG_SIDE / 2) fg_prefetch((const void *)(first + col * size));
}

FG_INLINE int fg_price_size(const fg_tile *tile) { return tile->price_kind == FG_BYTE_PRICES ? 1 : 8; }
#endif

FG_INLINE LANE *V(labels_of)(const fg_tile *tile) { return (LANE *)(tile->tables + FG_TABLE_BYTES) + BORDER; }

static void V(transpose_table)(LANE *to, const LANE *from) {
    for (int row = 0; row < FG_SIDE; row += LANES) {
        for (int col = 0; col < FG_SIDE; col += LANES) {
            V(transpose)(to + col * PITCH + row, from + row * PITCH + col, PITCH);
        }
    }
}

/* ---- Between lanes and the map's numbers, of `size` bytes. A whole number is small enough for a lane, or negative. */

#if IS_REAL
FG_INLINE VECTOR V(read)(const char *from, int size, uint64_t flip) {
    const fg_words_t bits = fg_words_load(from) ^ flip;
    return V(load)(&bits);
}

FG_INLINE void V(write)(char *to, int size, uint64_t flip, VECTOR a) { fg_words_store(to, fg_words_load(&a) ^ flip); }
#else
/* A number is read as its low half, and written as that and its sign. Shorts go by way of ints. */
FG_INLINE VECTOR V(read)(const char *from, int size, uint64_t flip) {
    if (size == sizeof(LANE)) return V(load)(from);
#if LANE_BITS == 16
    if (size == 8) {
        return V(evens)((VECTOR)fg_ints_read(from, 8, flip), (VECTOR)fg_ints_read(from + 2 * sizeof(VECTOR), 8, flip));
    }
#endif
    return V(evens)(V(load)(from), V(load)(from + sizeof(VECTOR))) ^ (LANE)flip;
}

FG_INLINE void V(write)(char *to, int size, uint64_t flip, VECTOR a) {
    a ^= (LANE)flip;
    const VECTOR sign = -(a >> (LANE_BITS - 1));
    if (size == sizeof(LANE)) {
        V(store)(to, a);
    } else if (size == 2 * sizeof(LANE)) {
        V(store)(to, V(zip_low)(a, sign));
        V(store)(to + sizeof(VECTOR), V(zip_high)(a, sign));
#if LANE_BITS == 16
    } else {
        fg_ints_write(to, 8, 0, (fg_ints_t)V(zip_low)(a, sign));
        fg_ints_write(to + 2 * sizeof(VECTOR), 8, 0, (fg_ints_t)V(zip_high)(a, sign));
#endif
    }
}
#endif

/* An impassable price is read as `wall`. */
FG_INLINE VECTOR V(read_prices)(const char *from, int kind, VECTOR wall) {
#if IS_REAL
    if (kind == FG_REAL_PRICES) return V(load)(from);
    if (kind == FG_BYTE_PRICES) return V(load_bytes)((const uint8_t *)from);
    LANE prices[LANES];
    for (int lane = 0; lane < LANES; lane++) prices[lane] = (LANE)((const int64_t *)from)[lane];
    return V(choose)(V(less)(V(load)(prices), V(repeat)(0)), wall, V(load)(prices));
#else
    if (kind == FG_BYTE_PRICES) return V(load_bytes)((const uint8_t *)from);
    uint64_t prices[LANES];
    for (int lane = 0; lane < LANES; lane += fg_words_lanes) {
        const fg_words_t wide = fg_words_load(from + 8 * lane);
        fg_words_store(prices + lane, wide | -(wide >> 63));
    }
    return V(least)(V(read)((const char *)prices, 8, 0), wall);
#endif
}

/* ---- Loading */

/* With `marks_walls`, a cell that does not fit gets the price `wall`. Otherwise its price may be anything. */
FG_INLINE void V(load_prices_of_kind)(const fg_tile *tile, const void *prices, int kind, int marks_walls) {
    const int size = kind == FG_BYTE_PRICES ? 1 : 8, rows = tile->rows;
    const fg_rows from = fg_rows_to_read(tile, prices, size, 0);
    const VECTOR wall = V(repeat)((LANE)tile->wall), scale = V(repeat)(IS_REAL ? (LANE)tile->price_scale : 1);
    LANE *table = V(labels_of)(tile) + PRICES;
    for (int row = 0; row < rows; row++) {
        const uint32_t fits = tile->fits_in_row[row];
        for (int col = 0; col < FG_SIDE; col += LANES) {
            VECTOR price = V(read_prices)(from.first + row * from.row_bytes + col * size, kind, wall) * scale;
            if (marks_walls) price = V(choose)(V(from_bits)(fits >> col), price, wall);
            V(store)(table + row * PITCH + col, price);
        }
    }
}

FG_INLINE void V(load_prices)(const fg_tile *tile, const void *prices, int marks_walls) {
    if (tile->price_kind == FG_BYTE_PRICES) {
        V(load_prices_of_kind)(tile, prices, FG_BYTE_PRICES, marks_walls);
    } else if (IS_REAL && tile->price_kind == FG_REAL_PRICES) {
        V(load_prices_of_kind)(tile, prices, FG_REAL_PRICES, marks_walls);
    } else {
        V(load_prices_of_kind)(tile, prices, FG_WHOLE_PRICES, marks_walls);
    }
}

FG_INLINE void V(load_labels_of_size)(fg_tile *tile, int size) {
    const uint64_t flip = size == 8 ? tile->flip : 0;
    const fg_rows from = fg_rows_to_read(tile, tile->labels, size, tile->unreached ^ flip);
    const VECTOR far = V(repeat)((LANE)tile->far);
    const int rows = tile->rows;
    LANE *labels = V(labels_of)(tile);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < FG_SIDE; col += LANES) {
            const VECTOR label = V(read)(from.first + row * from.row_bytes + col * size, size, flip);
            V(store)(labels + LOADED + row * PITCH + col, label);
            V(store)(labels + row * PITCH + col, V(least)(label, far));
        }
    }
}

static void V(load_labels)(fg_tile *tile) {
    uint32_t fits[FG_SIDE] = {0};
    for (int row = 0; row < tile->rows; row++) fits[row] = fg_bits_of_row(tile, row, 0);
    memcpy(tile->fits_in_row, fits, sizeof(fits));
    if (!IS_REAL && tile->label_size == 4) {
        V(load_labels_of_size)(tile, 4);
    } else {
        V(load_labels_of_size)(tile, 8);
    }
}

/* ---- Storing */

/* Note the least of some lanes, of which each stands for a column, at the left, over all, and at the right. */
FG_INLINE void V(note_least)(double *noted, const VECTOR *parts, int ring) {
    LANE columns[FG_SIDE], lanes[LANES];
    VECTOR overall = parts[0];
    for (int part = 0; part < PARTS; part++) {
        V(store)(columns + part * LANES, parts[part]);
        overall = V(least)(overall, parts[part]);
    }
    V(store)(lanes, overall);
    LANE least = lanes[0];
    for (int lane = 1; lane < LANES; lane++) least = FG_LESSER(least, lanes[lane]);
    noted[0] = FG_LESSER(columns[0], columns[ring - 1]);
    noted[1] = least;
    noted[2] = FG_LESSER(columns[FG_SIDE - 1], columns[FG_SIDE - ring]);
}

/* Write the labels to the map, and report on those that fell. */
FG_INLINE void V(store_labels_of_size)(fg_tile *tile, int size) {
    const uint64_t flip = size == 8 ? tile->flip : 0;
    const fg_rows on_map = fg_rows_on_map(tile, tile->labels, size);
    const fg_rows to = tile->cols == FG_SIDE ? on_map : fg_spare_rows(tile, size);
    const VECTOR far = V(repeat)((LANE)tile->far);
    const int rows = tile->rows, ring = tile->ring;
    LANE *labels = V(labels_of)(tile);
    VECTOR highest = V(repeat)(0), upper[PARTS], lower[PARTS], overall[PARTS];
    for (int part = 0; part < PARTS; part++) overall[part] = far;
    for (int row = 0; row < rows; row++) {
        uint32_t fell_in_row = 0;
        for (int part = 0; part < PARTS; part++) {
            LANE *here = labels + row * PITCH + part * LANES;
            const VECTOR label = V(load)(here), loaded = V(load)(here + LOADED);
            const MASK stayed = V(equal)(label, V(least)(loaded, far));
            const VECTOR fallen = V(choose)(stayed, far, label);
            V(write)(to.first + row * to.row_bytes + part * LANES * size, size, flip, V(choose)(stayed, loaded, label));
            V(store)(here, fallen);
            overall[part] = V(least)(overall[part], fallen);
            if (!IS_REAL) highest = V(most)(highest, V(choose)(stayed, V(repeat)(0), label));
            fell_in_row |= (uint32_t)V(as_bits)(stayed) << part * LANES;
        }
        tile->fell_in_row[row] = (uint16_t)~fell_in_row;
    }
    if (tile->cols < FG_SIDE) fg_copy_rows(tile, on_map, to, size);
    for (int part = 0; part < PARTS; part++) {
        const LANE *top = labels + part * LANES, *bottom = top + (FG_SIDE - 1) * PITCH;
        upper[part] = V(least)(V(load)(top), V(load)(top + (ring - 1) * PITCH));
        lower[part] = V(least)(V(load)(bottom), V(load)(bottom - (ring - 1) * PITCH));
    }
    V(note_least)(tile->least_fallen[0], upper, ring);
    V(note_least)(tile->least_fallen[1], overall, ring);
    V(note_least)(tile->least_fallen[2], lower, ring);
    tile->least_fallen[1][1] = tile->far;
    if (!IS_REAL) {
        LANE lanes[LANES], most = 0;
        V(store)(lanes, highest);
        for (int lane = 0; lane < LANES; lane++) most = lanes[lane] > most ? lanes[lane] : most;
        if (most > tile->highest) tile->highest = most;
    }
}

static void V(store_labels)(fg_tile *tile) {
    if (!IS_REAL && tile->label_size == 4) {
        V(store_labels_of_size)(tile, 4);
    } else {
        V(store_labels_of_size)(tile, 8);
    }
}
