# A tile of 16x16 cells on a table of labels, and the sweeps that lower them. tile.h describes each member.

from libc.stdint cimport int8_t, uint32_t, uint64_t


cdef extern from "search/labels/sweeps/tile.h" nogil:
    enum:
        SIDE "FG_SIDE"
        MOST_REACH "FG_MOST_REACH"
        MOST_STEPS "FG_MOST_STEPS"
        TABLE_BYTES "FG_TABLE_BYTES"
        TABLE_ALIGNMENT "FG_TABLE_ALIGNMENT"
        SHARED_TABLES "FG_SHARED_TABLES"
        BYTE_PRICES "FG_BYTE_PRICES"
        WHOLE_PRICES "FG_WHOLE_PRICES"
        REAL_PRICES "FG_REAL_PRICES"
        CELL_ENTERED "FG_CELL_ENTERED"
        CELL_LEFT "FG_CELL_LEFT"
        BOTH_CELLS "FG_BOTH_CELLS"
        ANY_STEPS "FG_ANY_STEPS"
        FOUR "FG_FOUR"
        SIX "FG_SIX"
        EIGHT "FG_EIGHT"
        EIGHT_WITH_CORNERS "FG_EIGHT_WITH_CORNERS"

    ctypedef struct SweepStep "fg_sweep_step":
        int rows, cols, paid_count
        Py_ssize_t to_gate
        double weight
        const void* prices
        int paid_rows[4]
        int paid_cols[4]

    ctypedef struct Neighbours "fg_neighbours":
        int shape, paid, slant
        double down, across, diagonal

    ctypedef struct Tile "fg_tile":
        void* labels
        uint64_t flip, unreached
        const uint64_t* fits
        Py_ssize_t width, stride, top, left, next_cell
        int label_size, price_kind, step_count, ring, rows, cols
        SweepStep steps[MOST_STEPS]
        Neighbours neighbours
        double price_scale, far, wall, highest
        char* tables
        double least_fallen[3][3]
        uint32_t fell_in_row[SIDE]

    ctypedef struct Sweeper "fg_sweeper":
        # This must come first, and again whenever the type of lane changes.
        void (*open)(Tile* tile) noexcept nogil
        # Lowers the labels until no step within the tile lowers any, and returns the number of sweeps.
        int (*visit)(Tile* tile, bint across_first) noexcept nogil
        # Writes SIDE links for each row: the first step from a lower label that accounts for the cell's own. Those of
        # the ring hold only at the edge of the map.
        void (*find_links)(Tile* tile, int8_t* links) noexcept nogil

cdef const Sweeper* sweeper_for(int lane_bits, int vector_bits) noexcept nogil
