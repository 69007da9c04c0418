# What each step of a piece costs on one map: its weight, times the price of the cells that it pays for.

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MIN, int32_t, int64_t, uint8_t

# A cost is never negative, so costs of either kind are in order when they are read as `whole`.
cdef union Cost:
    int64_t whole
    double real

cdef enum PriceKind:
    BYTES
    WHOLES  # An int64, whose least value is impassable.
    REALS  # A double, whose infinity is impassable.

# A price for each cell, row after row. What is said of them holds for those that a step can pay for.
cdef struct PriceTable:
    void* cells
    PriceKind kind
    double least, most  # Bounds on those that are passable.
    bint has_impassable  # False only if none is.
    bint is_even  # Whether most are near the least.

cdef struct Tariff:
    Cost weight
    const void* prices  # NULL if the weight is all.
    int32_t paid[4]  # For blended costs: the cells whose mean is the price, as offsets from where the step lands.

cdef struct Costs:
    bint whole  # Which member of every Cost counts.
    PriceKind kind  # Every table has this kind.
    bint blended  # Whether some step pays for other cells than its last. Such costs are never whole.
    const Tariff* tariffs  # For each of the mover's forward steps.
    Cost unit_price  # 1, in the form of a price.
    double cheapest, dearest  # No step costs less, or more.
    # A step costs at least `straight` for each cell of its longer side, plus `diagonal` for each of its shorter.
    double straight, diagonal
    bint guides  # Whether those bounds are close enough to be worth steering by.
    bint guards_corners  # Whether it has OCTILE's steps, and a diagonal needs just that the states beside it fit.
    bint octile  # Whether the steps, their gates and their costs are just those of pieces.OCTILE.


cdef inline int set_cost(Cost* cost, object number, bint whole) except -1:
    if whole:
        cost.whole = number
    else:
        cost.real = number
    return 0


cdef inline double as_real(Cost cost, bint whole) noexcept nogil:
    return <double>cost.whole if whole else cost.real


cdef inline bint is_cost(Cost price, PriceKind kind) noexcept nogil:
    return 0 <= price.real < INFINITY if kind == REALS else price.whole >= 0


cdef inline bint is_impassable(Cost price, PriceKind kind) noexcept nogil:
    return price.real == INFINITY if kind == REALS else price.whole == INT64_MIN


cdef inline size_t price_size(PriceKind kind) noexcept nogil:
    return 1 if kind == BYTES else sizeof(Cost)


cdef inline Cost stored_price(const void* prices, size_t cell, PriceKind kind) noexcept nogil:
    """Return a cell's price, which is real if the table's are, and otherwise whole."""
    cdef Cost price
    if kind == BYTES:
        price.whole = (<const uint8_t*>prices)[cell]
    else:
        price.whole = (<const int64_t*>prices)[cell]
    return price


cdef inline double real_price(const void* prices, size_t cell, PriceKind kind) noexcept nogil:
    """Return a cell's price as a double, which is infinite if the cell is impassable."""
    if kind == BYTES:
        return (<const uint8_t*>prices)[cell]
    if kind == REALS:
        return (<const double*>prices)[cell]
    return INFINITY if (<const int64_t*>prices)[cell] < 0 else <double>(<const int64_t*>prices)[cell]


cdef inline bint could_overflow(double dearest, double states, bint whole) noexcept nogil:
    """Return whether a route through every state could cost too much. `Ground.refuse_overflow` words the error."""
    return not dearest * states < (<double>(1LL << 62) if whole else 1e308)


cdef inline double octile_length(const Costs* costs, int64_t moves, int64_t diagonals) noexcept nogil:
    """Return the cost of an octile route. Counting the moves of each kind gives it with the least rounding."""
    return (moves - diagonals) + diagonals * costs.dearest
