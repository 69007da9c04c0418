# The life of a workspace in a map's pool: it is opened once, lent to one query at a time, and freed with the map.

from libc.stdlib cimport free
from libc.string cimport memcpy

from ..base.bits cimport word_t
from ..base.layout cimport Layout, State, cell_word
from ..base.memory cimport raw_table, zeroed_table
from ..base.scratch cimport release_scratch
from ..base.thresholds cimport MENDED_SHARE, SCRATCH_ALWAYS_KEPT, SCRATCH_KEPT_PER_WORD
from ..piece.step_costs cimport Costs
from ..search.box cimport Box
from ..search.labels.stops cimport Stops, repair_stops, stops_in
from ..search.workspace cimport Workspace, close_workspace, drop_derived_tables, find_kept_table, marks_size
from .planes cimport Planes


cdef inline int open_workspace(Workspace* space, Planes planes, const Costs* unit_costs) except -1:
    """Set up a zeroed workspace for searches on these planes."""
    space.layout = &planes.layout
    space.mover = planes.mover
    space.fits = planes.fits
    space.unit_costs = unit_costs
    space.open = <word_t*>raw_table(planes.layout.frames * planes.layout.frame, sizeof(word_t))
    space.marks = <word_t*>zeroed_table(marks_size(space.layout, space.mover), sizeof(word_t))
    if space.open == NULL or space.marks == NULL:
        raise MemoryError("there is not enough memory to search this map")
    copy_planes(space, planes)
    return 0


cdef inline void copy_planes(Workspace* space, Planes planes) noexcept nogil:
    """Make a workspace agree with planes that are new, or that have been loaded with another map."""
    memcpy(space.open, planes.fits, planes.layout.frames * planes.layout.frame * sizeof(word_t))
    copy_counts(space, planes)
    drop_derived_tables(space, NULL)


cdef inline void copy_changes(Workspace* space, Py_ssize_t frame, Box box) noexcept nogil:
    """Make an idle workspace agree with a frame's planes where they have changed, and mend or drop what it keeps."""
    cdef const Layout* layout = space.layout
    cdef size_t row_bytes = ((box.right >> 6) + 1 - (box.left >> 6)) * sizeof(word_t)
    cdef Py_ssize_t plane, row, first
    for plane in range(space.mover.planes):
        for row in range(box.top, box.bottom + 1):
            first = frame * layout.frame + plane * layout.plane + cell_word(layout, State(row, box.left, 0))
            memcpy(space.open + first, space.fits + first, row_bytes)
    drop_derived_tables(space, mend_stops(space, box))


cdef inline const word_t* mend_stops(Workspace* space, Box box) noexcept nogil:
    """Mend the table of the jump points, and return it. Returns NULL if there is none, or too much has changed."""
    cdef word_t* table = <word_t*>find_kept_table(space, "jump_points")
    cdef Py_ssize_t cells = <Py_ssize_t>(box.bottom + 1 - box.top) * (box.right + 1 - box.left)
    if table == NULL or cells * MENDED_SHARE > space.layout.height * space.layout.width:
        return NULL
    cdef Stops stops = stops_in(table, space.layout)
    repair_stops(&stops, space.layout, space.fits, space.mover.moves_like_a_king, box)
    return table


cdef inline void copy_counts(Workspace* space, Planes planes) noexcept nogil:
    """Give a workspace the counts by which searches are chosen."""
    space.states = planes.states
    space.corners = planes.corners


cdef inline void trim_workspace(Workspace* space) noexcept nogil:
    """Free the scratch memory of a long search, which can outweigh the map many times over."""
    cdef size_t kept = max(SCRATCH_ALWAYS_KEPT, SCRATCH_KEPT_PER_WORD * marks_size(space.layout, space.mover))
    if space.scratch.size > kept:
        release_scratch(&space.scratch)


cdef inline void free_workspace(Workspace* space) noexcept nogil:
    free(space.open)
    free(space.marks)
    close_workspace(space)
