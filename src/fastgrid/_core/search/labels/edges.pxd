# States and steps as the searches with costs hold them.
#
# An entry is one word, so that a step is one addition. Its low half is the state's bit number, and its high half the
# state's index in a table of labels, which is laid out like a field.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ...base.layout cimport State, bit_of, bit_offset
from ...piece.move_tables cimport Step, StepTable
from ...piece.step_costs cimport BYTES, Tariff, Cost, Costs, PriceKind, real_price
from ..workspace cimport Workspace

# The bits of a Cost. As unsigned numbers, those of either kind are in order, with no route (-1 or infinity) last.
ctypedef uint64_t Label

cdef struct Edge:
    uint64_t to_entry
    int64_t to_gate
    Cost weight
    const void* prices
    size_t to_price, price_mask  # From a cell to the one that is charged. With no prices, the mask leaves a single 1.
    const Tariff* charge
    int opposite  # Its number among the edges of the other direction.

# What a cost is made of. A loop that is given a constant one is specialised for it.
cdef struct Pricing:
    bint whole, blended
    PriceKind kind


cdef inline uint64_t entry_of(const Workspace* space, State state) noexcept nogil:
    cdef uint64_t index = (state.row * space.layout.width + state.col) * space.mover.poses + state.pose
    return bit_of(space.layout, state) | index << 32


cdef inline size_t bit_in(uint64_t entry) noexcept nogil:
    return <uint32_t>entry


cdef inline size_t index_in(uint64_t entry) noexcept nogil:
    return entry >> 32


cdef inline Cost cost_of(Label label) noexcept nogil:
    cdef Cost cost
    cost.whole = label
    return cost


cdef inline Pricing pricing_of(const Costs* costs) noexcept nogil:
    return Pricing(costs.whole, costs.blended, costs.kind)


cdef inline Label extended(Label label, const Edge* edge, size_t cell, Pricing pricing) noexcept nogil:
    """The label after a step from a cell. With an impassable price, it is past every label of a route."""
    cdef Cost cost = cost_of(label)
    cdef double prices[4]
    cdef int64_t price
    cdef int part
    cell += edge.to_price
    if pricing.whole and pricing.kind == BYTES:
        return label + <uint64_t>edge.weight.whole * (<const uint8_t*>edge.prices)[cell & edge.price_mask]
    if pricing.whole:
        price = (<const int64_t*>edge.prices)[cell & edge.price_mask]
        return (label + <uint64_t>edge.weight.whole * <uint64_t>price) | -<uint64_t>(price < 0)
    if pricing.blended:
        for part in range(4):
            prices[part] = real_price(edge.prices, (cell + edge.charge.paid[part]) & edge.price_mask, pricing.kind) / 4
        cost.real += edge.weight.real * ((prices[0] + prices[1]) + (prices[2] + prices[3]))
    else:
        cost.real += edge.weight.real * real_price(edge.prices, cell & edge.price_mask, pricing.kind)
    return cost.whole


cdef inline void list_edges(const Workspace* space, const Costs* costs, bint backward, Edge* edges) noexcept nogil:
    """Either way, a step is charged as it is going forward."""
    cdef const StepTable* table = &space.mover.backward if backward else &space.mover.forward
    cdef const Tariff* charge
    cdef Edge* edge
    cdef int64_t cells
    cdef Step step
    cdef int index, turn
    for index in range(table.first[space.mover.poses]):
        step, charge = table.steps[index], costs.tariffs + table.forward_index[index]
        cells, turn = <int64_t>step.rows * space.layout.width + step.cols, step.to_pose - step.from_pose
        edge = edges + index
        edge.to_entry = bit_offset(space.layout, turn, step.rows, step.cols)
        edge.to_entry += <uint64_t>(cells * space.mover.poses + turn) << 32
        edge.to_gate = bit_offset(space.layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols)
        edge.weight, edge.prices, edge.charge = charge.weight, charge.prices, charge
        edge.to_price, edge.price_mask = 0 if backward else cells, <size_t>-1
        if not step.gate:  # Its own new state serves, as that is open whenever the gate is looked at.
            edge.to_gate = edge.to_entry
        if charge.prices == NULL:
            edge.prices, edge.price_mask = &costs.unit_price, 0
