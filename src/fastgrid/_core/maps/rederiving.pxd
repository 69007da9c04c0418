# Derives a map's planes afresh round a box of cells that have changed.
#
# A state or a gate depends only on the cells within the piece's reach. So those within one reach of the box may have
# changed, and the cells within two reaches decide them. That part of the map is copied out, and derived as a small map.

from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from ..base.bits cimport bits_below, word_t
from ..base.call cimport Call
from ..base.layout cimport Layout, lay_out, top_word
from ..base.thresholds cimport WORK_TO_BEGIN_A_PART
from ..piece.move_tables cimport Mover
from ..search.box cimport Box
from .planes cimport SCRATCH_PLANES, Planes


cdef inline Box within_reach(Planes planes, Box box, int reaches) noexcept nogil:
    """Widen a box by so many times the piece's reach, as far as the map goes."""
    cdef int rows = reaches * planes.mover.reach_rows
    cdef int cols = reaches * planes.mover.reach_cols
    return Box(
        max(box.top - rows, 0), max(box.left - cols, 0),
        min(box.bottom + rows, planes.layout.height - 1), min(box.right + cols, planes.layout.width - 1),
    )


cdef inline Layout part_layout(Planes planes, Py_ssize_t height, Py_ssize_t width) noexcept nogil:
    """Lay out a part of the map. That cannot fail, as the whole map was laid out."""
    cdef const Mover* mover = planes.mover
    cdef Layout part = planes.layout
    height = min(height, part.height)
    width = min(width, part.width)
    lay_out(&part, height, width, mover.reach_rows, mover.reach_cols, mover.planes, 1)
    return part


cdef inline Layout largest_part(Planes planes, Py_ssize_t height, Py_ssize_t width) noexcept nogil:
    """Lay out the largest part that a box of this size can need, wherever it lies. A part is made of whole words."""
    return part_layout(planes, height + 4 * planes.mover.reach_rows, width + 4 * planes.mover.reach_cols + 128)


cdef inline Py_ssize_t words_for(Planes planes, const Layout* part) noexcept nogil:
    """Return how many words a part needs: for its free cells, its masks, its scratch and its frame, in that order."""
    return (1 + planes.mask_count + SCRATCH_PLANES) * part.plane + part.frame


cdef inline int64_t work_for(Planes planes, const Layout* part) noexcept nogil:
    cdef int64_t operations = planes.mover.recipes[planes.mover.planes]
    return WORK_TO_BEGIN_A_PART + words_for(planes, part) + operations * part.plane


cdef inline Box rederive(Planes planes, Py_ssize_t frame, Box changed, word_t* words, Call* call) noexcept nogil:
    """Bring one frame's planes up to date, and return the box of the states and the gates that may have changed.

    `words` is scratch for the largest part that such a box can need. The call must be one that cannot be stopped.
    """
    cdef Box affected = within_reach(planes, changed, 1)
    cdef Box deciding = within_reach(planes, changed, 2)
    deciding.left &= ~63
    deciding.right = min(deciding.right | 63, planes.layout.width - 1)
    cdef Layout part = part_layout(planes, deciding.bottom + 1 - deciding.top, deciding.right + 1 - deciding.left)
    cdef word_t* scratch = words + (1 + planes.mask_count) * part.plane
    cdef word_t* derived = scratch + SCRATCH_PLANES * part.plane
    memset(words, 0, words_for(planes, &part) * sizeof(word_t))
    copy_part_out(planes, frame, deciding, &part, words)
    planes.derive(&part, words, scratch, derived, call)
    if frame == 0:
        planes.add_to_counts(affected, -1)
    copy_part_back(planes, frame, deciding, &part, derived, affected)
    if frame == 0:
        planes.add_to_counts(affected, 1)
    return affected


cdef inline void copy_part_out(Planes planes, Py_ssize_t frame, Box box, const Layout* part,
                               word_t* words) noexcept nogil:
    """Copy a box of a frame's free cells, and of the masks. Only a map with one frame has masks."""
    cdef const Layout* layout = &planes.layout
    cdef size_t row_bytes = (part.width + 63) // 64 * sizeof(word_t)
    cdef const word_t* source
    cdef word_t* target
    cdef Py_ssize_t plane, row
    for plane in range(1 + planes.mask_count):
        source = planes.free_cells + (frame + plane) * layout.plane + top_word(layout) + (box.left >> 6)
        target = words + plane * part.plane + top_word(part)
        for row in range(part.height):
            memcpy(target + row * part.stride, source + (box.top + row) * layout.stride, row_bytes)


cdef inline void copy_part_back(Planes planes, Py_ssize_t frame, Box box, const Layout* part, const word_t* derived,
                                Box affected) noexcept nogil:
    """Copy the affected bits from the planes that were derived for a box. The others are wrong near the box's edge."""
    cdef const Layout* layout = &planes.layout
    cdef const word_t* source
    cdef word_t* target
    cdef word_t wanted
    cdef Py_ssize_t plane, row, word
    for plane in range(planes.mover.planes):
        for row in range(affected.top, affected.bottom + 1):
            source = derived + plane * part.plane + top_word(part) + (row - box.top) * part.stride
            target = planes.fits + frame * layout.frame + plane * layout.plane + top_word(layout) + row * layout.stride
            for word in range(affected.left >> 6, (affected.right >> 6) + 1):
                wanted = bits_below(affected.right + 1 - 64 * word) & ~bits_below(affected.left - 64 * word)
                target[word] = (target[word] & ~wanted) | (source[word - (box.left >> 6)] & wanted)
