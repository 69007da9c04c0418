# The memory of a queue that keeps its items after they have been taken.
#
# The spent items are a record of the search. A route is traced back through them, and they name the only words of the
# workspace that must be restored. When they serve neither end, they are dropped, and their memory is used again.
#
# Items are numbered from the first that was ever added, so dropping some changes no number. Each search has its own
# type of item, and keeps its own head.

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.string cimport memmove

from ...base.scratch cimport Scratch, grow_scratch
from ...base.thresholds cimport UNDO_SHARE
from ..query cimport Query
from ..workspace cimport Workspace, marks_size

cdef struct KeptQueue:
    Scratch* scratch
    size_t item_size
    Py_ssize_t first  # The number of the item at the start of the memory. All before it have been dropped.
    Py_ssize_t tail  # The number that the next item will have.
    Py_ssize_t end  # The number of the first item that its memory cannot hold.
    Py_ssize_t most_kept  # So many spent items are never dropped.


cdef inline KeptQueue empty_queue(Workspace* space, const Query* query, size_t item_size) noexcept nogil:
    """Return a queue in the workspace's scratch memory. For a route, it keeps every item."""
    cdef Py_ssize_t most_kept = most_worth_undoing(space)
    if query.route != NULL:
        most_kept = PY_SSIZE_T_MAX
    return KeptQueue(&space.scratch, item_size, 0, 0, space.scratch.size // item_size, most_kept)


cdef inline bint reserve(KeptQueue* queue, Py_ssize_t count, Py_ssize_t first_needed) noexcept nogil:
    """Reserve memory for `count` more items, which may move them all. Returns False if there is no memory.

    The items before the one numbered `first_needed` may be dropped.
    """
    if queue.tail + count <= queue.end:
        return True
    cdef char* memory = <char*>queue.scratch.memory
    cdef Py_ssize_t spent = first_needed - queue.first
    # Moving the rest down pays only if it frees half of the memory.
    if spent > queue.most_kept and 2 * spent >= queue.end - queue.first and spent >= count:
        memmove(memory, memory + spent * queue.item_size, (queue.tail - first_needed) * queue.item_size)
        queue.first += spent
        queue.end += spent
        return True
    cdef size_t used = (queue.tail - queue.first) * queue.item_size
    if not grow_scratch(queue.scratch, used + count * queue.item_size, used):
        return False
    queue.end = queue.first + queue.scratch.size // queue.item_size
    return True


cdef inline bint has_every_item(const KeptQueue* queue) noexcept nogil:
    return queue.first == 0


cdef inline Py_ssize_t most_worth_undoing(const Workspace* space) noexcept nogil:
    """Return the count of items beyond which copying the planes is quicker than undoing each item."""
    return marks_size(space.layout, space.mover) // UNDO_SHARE


cdef inline bint should_copy_planes(const KeptQueue* queue, const Workspace* space) noexcept nogil:
    """Return whether to restore the workspace from `fits`, rather than by undoing each item."""
    if space.fits == NULL:
        return False
    return not has_every_item(queue) or queue.tail > most_worth_undoing(space)
