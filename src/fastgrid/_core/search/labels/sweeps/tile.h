/* What the tile sweeps are told about a map and a piece, and what they report. kernel.pyx says how they work. */
#ifndef FASTGRID_SWEEPS_TILE_H
#define FASTGRID_SWEEPS_TILE_H

#include <stddef.h>
#include <stdint.h>

enum { FG_SIDE = 16, FG_MOST_REACH = 2, FG_MOST_STEPS = 32 };
enum { FG_TABLE_BYTES = 4096, FG_TABLE_ALIGNMENT = 64 };
enum { FG_SHARED_TABLES = 8 }; /* Two more tables follow those for each step. */
enum { FG_SOURCE = -1, FG_UNREACHED = -2, FG_ON_PLATEAU = -3, FG_NON_LINK_VALUES = 3 }; /* See link_table.pxd. */
enum { FG_BYTE_PRICES, FG_WHOLE_PRICES, FG_REAL_PRICES };
enum { FG_CELL_ENTERED, FG_CELL_LEFT, FG_BOTH_CELLS };
enum { FG_ANY_STEPS, FG_FOUR, FG_SIX, FG_EIGHT, FG_EIGHT_WITH_CORNERS };

/* A step into a cell, as the search makes it. Every offset is from that cell. */
typedef struct {
    int rows, cols;     /* The step comes from here. */
    ptrdiff_t to_gate;  /* The bits from the cell's own in `fits` to that of the gate, or 0 if there is none. */
    double weight;      /* It multiplies the sum of the prices paid. */
    const void *prices; /* If it is NULL, the weight is the cost. */
    int paid_count;     /* It is 1, 2 or 4. */
    int paid_rows[4], paid_cols[4];
} fg_sweep_step;

/* A piece that has no gates but corners, and steps to its neighbours as dearly one way as the other, by one array. */
typedef struct {
    int shape, paid;
    int slant; /* Of a hexagon's one diagonal: the columns that it goes across for each row down. */
    double down, across, diagonal;
} fg_neighbours;

typedef struct {
    /* The map. Its labels and prices lie row after row, and `fits` has a bit for each cell. */
    void *labels;
    int label_size; /* A label is an int32, or else the bits of an int64 or a double, XOR `flip`. */
    uint64_t flip, unreached;
    int price_kind;
    double price_scale; /* In real lanes, it multiplies each price before any is added to another. */
    const uint64_t *fits;
    ptrdiff_t width, stride;
    /* The piece. */
    fg_sweep_step steps[FG_MOST_STEPS];
    int step_count;
    fg_neighbours neighbours;
    /* The tile. It is smaller than FG_SIDE only on a smaller map. */
    ptrdiff_t top, left;
    int rows, cols;
    int ring; /* So many cells along each edge lie inside other tiles too. */
    ptrdiff_t next_cell; /* The first of the tile that is to be fetched meanwhile. */
    double far;          /* No label from this on is written. */
    double wall;         /* At this price, any step costs `far` or more, but still fits in a lane. */
    char *tables;
    uint32_t fits_in_row[FG_SIDE];
    /* What a visit found. */
    double highest;            /* No whole label that has been written is higher. */
    double least_fallen[3][3]; /* The least label that fell in each corner and along each side of the ring, or `far`. */
    uint32_t fell_in_row[FG_SIDE];
} fg_tile;

typedef struct {
    void (*open)(fg_tile *tile);
    int (*visit)(fg_tile *tile, int across_first);
    void (*find_links)(fg_tile *tile, int8_t *links);
} fg_sweeper;

#endif
