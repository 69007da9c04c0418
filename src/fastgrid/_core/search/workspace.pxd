# The memory that a search writes, and how it is put back. It also leads to the map's own tables.

from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset, strcmp

from ..base.bits cimport bit, straddle, word_t
from ..base.call cimport OK, STOPPED, Call, Status, must_stop
from ..base.layout cimport Layout, State, bit_of
from ..base.memory cimport zeroed_table
from ..base.scratch cimport Scratch, release_scratch
from ..base.thresholds cimport WORDS_COPIED_PER_MARK
from ..piece.move_tables cimport CUSTOM, ROBOT, Mover
from ..piece.step_costs cimport Cost, Costs
from .query cimport Query, counts_in_frame, keeps_labels
from .unit.rooms cimport RoomIndex

cdef enum:
    WORDS_PER_COPY = 1 << 16  # A long copy is made in parts, so that a signal need not wait for all of it.
    WORDS_COPIED_PER_WORK = 4

# A table that one search keeps under a name of its own, which must be a literal.
cdef struct KeptTable:
    const char* name
    void* table
    bint is_derived  # Whether it holds only for the present walls.
    KeptTable* next

# Between searches, `open` equals `fits` and `marks` is all zero. A search that fails need not see to that, as its
# workspace is never used again.
cdef struct Workspace:
    const Layout* layout
    const Mover* mover
    const word_t* fits  # The map's own planes. NULL if the workspace serves one query, and need not be restored.
    word_t* open  # Each pose's plane has the states that fit and are unvisited; the gates follow.
    word_t* marks  # A search flags states here, most often its goals. It is laid out like `open`.
    Scratch scratch  # For the search that is running. It holds nothing between searches.
    int64_t states  # How many states fit. A workspace for one query counts those that do not fit too.
    int64_t corners  # About how many corners the walls have, for a piece of one pose. It measures clutter.
    const Costs* unit_costs  # A cost of 1 for each step, or NULL if the walls move or the workspace serves one query.
    const RoomIndex* rooms  # The map's index, once it has one.
    KeptTable* kept  # A list of the tables that searches keep from one query to the next.

# How a search answers a query. Only OK comes with a distance. The search gives up once the meter has passed `budget`,
# or sooner if it sees that another would be quicker. With an UNLIMITED budget no other follows, so it goes on.
ctypedef Status (*Answering)(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                             Call* call) noexcept nogil


cdef inline Workspace workspace_for_one_query(const Layout* layout, const Mover* mover, word_t* open_states,
                                              word_t* marks, Scratch scratch) noexcept nogil:
    cdef int64_t states = layout.height * layout.width * mover.poses
    return Workspace(layout, mover, NULL, open_states, marks, scratch, states, 0, NULL, NULL, NULL)


cdef inline void close_workspace(Workspace* space) noexcept nogil:
    """Free what the searches have allocated. The planes and the marks belong to whoever made the workspace."""
    release_scratch(&space.scratch)
    while space.kept != NULL:
        drop_kept_table(space, space.kept.name)


cdef inline void* find_kept_table(const Workspace* space, const char* name) noexcept nogil:
    """Return the table that is kept under a name, or NULL if there is none."""
    cdef KeptTable* kept = space.kept
    while kept != NULL:
        if strcmp(kept.name, name) == 0:
            return kept.table
        kept = kept.next
    return NULL


cdef inline void* kept_table(Workspace* space, const char* name, size_t count, size_t size) noexcept nogil:
    """Return the table that is kept under a name. A new one holds `count` zeroed items. NULL means no memory.

    It outlives a change of the walls, so neither its size nor what it holds between queries may depend on them.
    """
    return find_or_add_table(space, name, count, size, False)


cdef inline void* derived_table(Workspace* space, const char* name, size_t count, size_t size) noexcept nogil:
    """Return a table as `kept_table` does, but one that is dropped when the walls change."""
    return find_or_add_table(space, name, count, size, True)


cdef inline void* find_or_add_table(Workspace* space, const char* name, size_t count, size_t size,
                                    bint is_derived) noexcept nogil:
    cdef void* table = find_kept_table(space, name)
    if table != NULL:
        return table
    cdef KeptTable* kept = <KeptTable*>malloc(sizeof(KeptTable))
    table = zeroed_table(count, size)
    if kept == NULL or table == NULL:
        free(kept)
        free(table)
        return NULL
    kept[0] = KeptTable(name, table, is_derived, space.kept)
    space.kept = kept
    return table


cdef inline void drop_kept_table(Workspace* space, const char* name) noexcept nogil:
    """Free the table that is kept under a name, if there is one."""
    cdef KeptTable** place = &space.kept
    while place[0] != NULL and strcmp(place[0].name, name) != 0:
        place = &place[0].next
    cdef KeptTable* dropped = place[0]
    if dropped != NULL:
        place[0] = dropped.next
        free(dropped.table)
        free(dropped)


cdef inline void drop_derived_tables(Workspace* space, const void* mended) noexcept nogil:
    """Free every table that depends on the walls, except for one that has been mended. That may be NULL."""
    cdef KeptTable* kept = space.kept
    cdef KeptTable* following
    while kept != NULL:
        following = kept.next
        if kept.is_derived and kept.table != mended:
            drop_kept_table(space, kept.name)
        kept = following


cdef inline bint asks_fewest_moves(const Workspace* space, const Query* query) noexcept nogil:
    """Return whether the query is for one distance or route, in moves that all cost 1, among still walls."""
    return query.costs == NULL and query.field == NULL and not keeps_labels(query) and space.layout.frames == 1


cdef inline bint has_compiled_moves(const Workspace* space, const Query* query) noexcept nogil:
    """Return whether the query asks for the fewest moves of a piece that moves like a point, a log or the robot."""
    return asks_fewest_moves(space, query) and space.mover.kind != CUSTOM


cdef inline bint has_compiled_waves(const Workspace* space, const Query* query) noexcept nogil:
    """Return whether the query has compiled moves, each of which can be made from a whole plane at once."""
    return has_compiled_moves(space, query) and (space.mover.kind != ROBOT or space.mover.pivots_in_blocks)


cdef inline bint has_rooms(const Workspace* space, const Query* query) noexcept nogil:
    return space.rooms != NULL and asks_fewest_moves(space, query)


cdef inline size_t count_states(const Workspace* space) noexcept nogil:
    """Return how many states the map has, whether they fit or not."""
    return space.layout.height * space.layout.width * space.mover.poses


cdef inline Py_ssize_t marks_size(const Layout* layout, const Mover* mover) noexcept nogil:
    """Return the words in the marks, which end with the last frame's poses."""
    return (layout.frames - 1) * layout.frame + mover.poses * layout.plane


cdef inline void mark_goals(Workspace* space, const Query* query, bint marked) noexcept nogil:
    """Set the goals' marks, or clear them again. The walls must stand still."""
    mark_goals_in_frame(space, query, 0, marked)


cdef inline void mark_goals_in_frame(Workspace* space, const Query* query, Py_ssize_t frame,
                                     bint marked) noexcept nogil:
    cdef word_t* marks = space.marks + frame * space.layout.frame
    cdef Py_ssize_t goal
    cdef size_t index
    for goal in range(query.goal_count):
        index = bit_of(space.layout, query.goals[goal])
        if not marked:
            marks[index >> 6] = 0
        elif counts_in_frame(query, goal, frame):
            marks[index >> 6] |= bit(index)


cdef inline Status mark_goals_in_every_frame(Workspace* space, const Query* query, bint marked,
                                             Call* call) noexcept nogil:
    """Set the goals' marks in every frame in which they count, or clear them again."""
    cdef Py_ssize_t words = space.mover.poses * space.layout.plane
    cdef bint frames_are_alike = query.goal_frames == NULL or not marked
    cdef bint copies = frames_are_alike and query.goal_count > words // WORDS_COPIED_PER_MARK
    cdef int64_t work_per_frame = words // WORDS_COPIED_PER_WORK if copies else query.goal_count
    cdef Py_ssize_t frame
    mark_goals_in_frame(space, query, 0, marked)
    for frame in range(1, space.layout.frames):
        if copies:
            memcpy(space.marks + frame * space.layout.frame, space.marks, words * sizeof(word_t))
        else:
            mark_goals_in_frame(space, query, frame, marked)
        if must_stop(call, work_per_frame):
            return STOPPED
    return OK


cdef inline word_t marks_from(const Workspace* space, State state) noexcept nogil:
    """Return the marks of a state and of the 63 to its right."""
    cdef size_t index = bit_of(space.layout, state)
    return straddle(space.marks[index >> 6], space.marks[(index >> 6) + 1], index & 63)


cdef inline Status restore_all(Workspace* space, Call* call) noexcept nogil:
    """Reopen every state, and clear every mark."""
    cdef Py_ssize_t size = marks_size(space.layout, space.mover)
    cdef Py_ssize_t done = 0
    cdef Py_ssize_t count
    while done < size:
        count = min(size - done, WORDS_PER_COPY)
        memcpy(space.open + done, space.fits + done, count * sizeof(word_t))
        memset(space.marks + done, 0, count * sizeof(word_t))
        done += count
        if must_stop(call, count // WORDS_COPIED_PER_WORK):
            return STOPPED
    return OK
