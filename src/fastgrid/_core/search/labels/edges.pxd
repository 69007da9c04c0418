# An edge is a step of the piece, worked out for one map: what it adds to an entry, and what it costs.

from libc.stdint cimport SIZE_MAX, int64_t, uint8_t, uint64_t

from ...base.bits cimport test_bit
from ...base.layout cimport bit_offset
from ...piece.move_tables cimport Step, StepTable, count_steps, index_shift
from ...piece.step_costs cimport BYTES, Cost, Costs, PriceKind, Tariff, real_price
from ..workspace cimport Workspace
from .entries cimport Entry, bit_in, entry_from

# A label is the bits of a Cost. As unsigned numbers, whole and real costs are both in order, and "no route" (-1 or
# infinity) comes last.
ctypedef uint64_t Label

cdef struct Edge:
    Entry to_entry  # Added to the entry of a state, it gives that of the next.
    int64_t to_gate  # Added to the same, it gives the number of the gate's bit in the low half.
    int64_t to_index  # Added to the index of a state, it gives that of the next.
    Cost weight
    const void* prices
    size_t to_price  # Added to the number of a cell, it gives the cell that is paid for.
    size_t price_mask  # It is 0 for a step that has no prices, so that every cell reads the one price of 1.
    const Tariff* tariff
    int opposite  # The number of the edge that undoes this one.

# What a cost is made of. The compiler specialises a loop that is given a constant Pricing.
cdef struct Pricing:
    bint whole, blended
    PriceKind kind


cdef inline Cost cost_of(Label label) noexcept nogil:
    cdef Cost cost
    cost.whole = label
    return cost


cdef inline Pricing pricing_of(const Costs* costs) noexcept nogil:
    return Pricing(costs.whole, costs.blended, costs.kind)


cdef inline bint can_step(const Workspace* space, Entry entry, const Edge* edge) noexcept nogil:
    """Return whether an edge leads from a state to one that fits, through a gate that is open."""
    return test_bit(space.fits, bit_in(entry + edge.to_entry)) and test_bit(space.fits, bit_in(entry + edge.to_gate))


cdef inline Label extended(Label label, const Edge* edge, size_t cell, Pricing pricing) noexcept nogil:
    """Return a label plus the cost of an edge from a cell. An impassable price gives more than any route costs."""
    cdef size_t paid = cell + edge.to_price
    cdef Cost cost = cost_of(label)
    cdef int64_t price
    if pricing.whole and pricing.kind == BYTES:
        price = (<const uint8_t*>edge.prices)[paid & edge.price_mask]
        return label + <Label>edge.weight.whole * price
    if pricing.whole:
        price = (<const int64_t*>edge.prices)[paid & edge.price_mask]
        return (label + <Label>edge.weight.whole * <Label>price) | all_ones_if(price < 0)
    if pricing.blended:
        cost.real += edge.weight.real * mean_price(edge, paid, pricing.kind)
    else:
        cost.real += edge.weight.real * real_price(edge.prices, paid & edge.price_mask, pricing.kind)
    return cost.whole


cdef inline Label all_ones_if(bint condition) noexcept nogil:
    """OR this into a label to put it past every route, with no branch."""
    return -<Label>condition


cdef inline double mean_price(const Edge* edge, size_t landing, PriceKind kind) noexcept nogil:
    """Return the mean price of the four cells that a blended step pays for. The sweeps add in the same order."""
    cdef double quarters[4]
    cdef int part
    for part in range(4):
        quarters[part] = real_price(edge.prices, (landing + edge.tariff.paid[part]) & edge.price_mask, kind) / 4
    return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3])


cdef inline void list_edges(const Workspace* space, const Costs* costs, Edge* forward, Edge* backward) noexcept nogil:
    """Write an edge for each of the piece's forward steps, and one for each of its backward steps."""
    cdef const StepTable* undoing = &space.mover.backward
    cdef int back, ahead
    for back in range(count_steps(space.mover)):
        ahead = undoing.forward_index[back]
        describe_edge(&forward[ahead], space, costs, &space.mover.forward.steps[ahead], &costs.tariffs[ahead])
        describe_edge(&backward[back], space, costs, &undoing.steps[back], &costs.tariffs[ahead])
        backward[back].to_price = 0  # It costs what the forward step does, which lands where this one begins.
        backward[back].opposite = ahead
        forward[ahead].opposite = back


cdef inline void describe_edge(Edge* edge, const Workspace* space, const Costs* costs, const Step* step,
                               const Tariff* tariff) noexcept nogil:
    cdef int64_t cells = <int64_t>step.rows * space.layout.width + step.cols
    cdef int turn = step.to_pose - step.from_pose
    edge.to_index = index_shift(step, space.layout.width, space.mover.poses)
    edge.to_entry = entry_from(bit_offset(space.layout, turn, step.rows, step.cols), edge.to_index)
    if step.gate:
        edge.to_gate = bit_offset(space.layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols)
    else:
        edge.to_gate = edge.to_entry  # The next state serves as a gate, as it is open whenever the gate is looked at.
    edge.weight = tariff.weight
    edge.tariff = tariff
    edge.to_price = cells
    if tariff.prices == NULL:
        edge.prices = &costs.unit_price
        edge.price_mask = 0
    else:
        edge.prices = tariff.prices
        edge.price_mask = SIZE_MAX
