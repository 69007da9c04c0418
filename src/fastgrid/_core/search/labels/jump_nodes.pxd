# The cells that the jump point search has reached, in a hash table.

from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t

from ...base.bits cimport highest_bit, unlikely
from ...base.call cimport NO_MEMORY, OK, Status
from ...base.scratch cimport Scratch, grow_scratch
from ...base.thresholds cimport CELLS_PER_JUMP_SLOT, JUMP_SLOTS_IN_CACHE
from ..workspace cimport Workspace, kept_table


cdef extern from "<stdint.h>":
    const uint32_t NO_NODE "UINT32_MAX"

# The route from a node's parent to the node goes first diagonally and then straight.
cdef struct Node:
    int64_t cost
    int32_t row, col
    uint32_t parent  # It is NO_NODE for a start.
    uint32_t slot  # The node's slot in the table.
    uint32_t older  # The node that had that slot before, or NO_NODE.
    uint8_t waiting  # The directions in which the search has yet to jump from here at this cost.
    uint8_t taken  # The directions in which it has.

cdef struct Nodes:
    Node* items
    uint32_t count, capacity
    Scratch* scratch  # It owns the items.
    # Each slot names its newest node. They are never cleared, as the node that one names shows whether it still holds.
    uint32_t* slots
    size_t slot_mask
    size_t width


cdef inline Status open_nodes(Nodes* nodes, Workspace* space) noexcept nogil:
    cdef size_t cells = space.layout.height * space.layout.width
    cdef size_t wanted = min(cells, JUMP_SLOTS_IN_CACHE + cells // CELLS_PER_JUMP_SLOT)
    cdef size_t slot_count = <size_t>2 << highest_bit(wanted)
    nodes.items = NULL
    nodes.count = nodes.capacity = 0
    nodes.scratch = &space.scratch
    nodes.slots = <uint32_t*>kept_table(space, "jump_slots", slot_count, sizeof(uint32_t))
    nodes.slot_mask = slot_count - 1
    nodes.width = space.layout.width
    return NO_MEMORY if nodes.slots == NULL else OK


cdef inline uint32_t node_for(Nodes* nodes, int32_t row, int32_t col, int64_t cost_if_new) noexcept nogil:
    """Return the number of a cell's node, which is added if there is none. NO_NODE means that there is no memory."""
    cdef uint32_t slot = (row * nodes.width + col) & nodes.slot_mask
    cdef uint32_t newest = nodes.slots[slot]
    if newest >= nodes.count or nodes.items[newest].slot != slot:
        newest = NO_NODE
    cdef uint32_t number = newest
    while number != NO_NODE:
        if nodes.items[number].row == row and nodes.items[number].col == col:
            return number
        number = nodes.items[number].older

    if unlikely(nodes.count == nodes.capacity) and not grow_nodes(nodes):
        return NO_NODE
    number = nodes.count
    nodes.count += 1
    nodes.items[number] = Node(cost_if_new, row, col, parent=NO_NODE, slot=slot, older=newest, waiting=0, taken=0)
    nodes.slots[slot] = number
    return number


cdef inline bint grow_nodes(Nodes* nodes) noexcept nogil:
    cdef size_t used = nodes.count * sizeof(Node)
    if not grow_scratch(nodes.scratch, used + sizeof(Node), used):
        return False
    nodes.items = <Node*>nodes.scratch.memory
    nodes.capacity = min(nodes.scratch.size // sizeof(Node), <size_t>UINT32_MAX)
    return True
