# States and steps as the bucket search holds them.
#
# An entry is one word, so that a step is one addition. Its low half is the state's bit number, and its high half the
# state's index in a table of labels, which is laid out like a field.
#
# A label is the cost of the best way found to a state, with the top bit set. As signed numbers, labels of either kind
# are then in the order of their costs, and all come before zero, so that fresh memory reads as unreached.

from libc.stdint cimport INT64_MIN, int64_t, uint8_t, uint32_t, uint64_t

from ...base.layout cimport State, bit_of, bit_offset
from ...piece.move_tables cimport Step, StepTable
from ...piece.step_costs cimport Charge, Cost, Costs
from ..workspace cimport Workspace

cdef struct Edge:
    uint64_t to_entry
    int64_t to_gate
    Cost weight
    const void* prices
    size_t to_price, price_mask  # From a cell to the one that is charged. With no prices, the mask leaves a single 1.


cdef inline uint64_t entry_of(const Workspace* space, State state) noexcept nogil:
    cdef uint64_t index = (state.row * space.layout.width + state.col) * space.mover.poses + state.pose
    return bit_of(space.layout, state) | index << 32


cdef inline size_t bit_in(uint64_t entry) noexcept nogil:
    return <uint32_t>entry


cdef inline size_t label_in(uint64_t entry) noexcept nogil:
    return entry >> 32


cdef inline Cost toggled(Cost value) noexcept nogil:
    """From a cost to its label, or back."""
    value.whole ^= INT64_MIN
    return value


cdef inline Cost extended(Cost label, const Edge* edge, size_t cell, bint whole, bint byte_prices) noexcept nogil:
    """The label after a step from a cell."""
    cell = (cell + edge.to_price) & edge.price_mask
    if whole and byte_prices:
        label.whole += edge.weight.whole * (<const uint8_t*>edge.prices)[cell]
    elif whole:
        label.whole += edge.weight.whole * (<const int64_t*>edge.prices)[cell]
    elif byte_prices:
        label.real -= edge.weight.real * (<const uint8_t*>edge.prices)[cell]
    else:
        label.real -= edge.weight.real * (<const double*>edge.prices)[cell]
    return label


cdef inline void list_edges(const Workspace* space, const Costs* costs, bint backward, Edge* edges) noexcept nogil:
    """Either way, a step is charged where it lands going forward."""
    cdef const StepTable* table = &space.mover.backward if backward else &space.mover.forward
    cdef const Charge* charge
    cdef Edge* edge
    cdef int64_t cells
    cdef Step step
    cdef int index, turn
    for index in range(table.first[space.mover.poses]):
        step, charge = table.steps[index], costs.charges + table.forward_index[index]
        cells, turn = <int64_t>step.rows * space.layout.width + step.cols, step.to_pose - step.from_pose
        edge = edges + index
        edge.to_entry = bit_offset(space.layout, turn, step.rows, step.cols)
        edge.to_entry += <uint64_t>(cells * space.mover.poses + turn) << 32
        edge.to_gate = bit_offset(space.layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols)
        edge.weight, edge.prices = charge.weight, charge.prices
        edge.to_price, edge.price_mask = 0 if backward else cells, <size_t>-1
        if not step.gate:  # Its own new state serves, as that is open whenever the gate is looked at.
            edge.to_gate = edge.to_entry
        if charge.prices == NULL:
            edge.prices, edge.price_mask = &costs.unit_price, 0
