# How the searches that label states name one state.
#
# An entry is one word, so that a step is one addition. Its low half is the number of the state's bit in the planes.
# Its high half is the state's index in a table that is laid out like a field, by (row, col, pose).

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ...base.layout cimport State, bit_of
from ...base.scratch cimport Scratch, grow_scratch, release_scratch
from ..workspace cimport Workspace

ctypedef uint64_t Entry

cdef enum:
    NO_ENTRY = 0  # Bit 0 lies in the margin above the map, so it belongs to no state.

cdef struct EntryList:
    Scratch scratch
    Py_ssize_t count


cdef inline Entry entry_from(int64_t bit_number, int64_t index) noexcept nogil:
    """Join the two halves. Given two differences, it returns what must be added to an entry to make a step."""
    return <Entry>bit_number + (<Entry>index << 32)


cdef inline Entry entry_of(const Workspace* space, State state) noexcept nogil:
    cdef int64_t cell = state.row * space.layout.width + state.col
    return entry_from(bit_of(space.layout, state), cell * space.mover.poses + state.pose)


cdef inline size_t bit_in(Entry entry) noexcept nogil:
    return <uint32_t>entry


cdef inline size_t index_in(Entry entry) noexcept nogil:
    return entry >> 32


cdef inline State state_of(const Workspace* space, uint32_t index) noexcept nogil:
    """Return the state that has an index."""
    cdef uint32_t poses = space.mover.poses
    cdef uint32_t width = space.layout.width
    cdef uint32_t cell = index // poses
    return State(cell // width, cell % width, index % poses)


cdef inline EntryList no_entries() noexcept nogil:
    return EntryList(Scratch(NULL, 0, False), 0)


cdef inline Entry entry_at(const EntryList* entries, Py_ssize_t place) noexcept nogil:
    return (<const Entry*>entries.scratch.memory)[place]


cdef inline bint add_entry(EntryList* entries, Entry entry) noexcept nogil:
    """Add an entry to the end of a list. Returns False if there is no memory."""
    cdef size_t used = entries.count * sizeof(Entry)
    if not grow_scratch(&entries.scratch, used + sizeof(Entry), used):
        return False
    (<Entry*>entries.scratch.memory)[entries.count] = entry
    entries.count += 1
    return True


cdef inline void release_entries(EntryList* entries) noexcept nogil:
    release_scratch(&entries.scratch)
    entries.count = 0
