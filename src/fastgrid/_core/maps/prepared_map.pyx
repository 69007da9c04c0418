"""A map prepared for one piece: immutable masks, and a pool of workspaces that queries borrow."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from ..base.bits cimport test_bit, word_t
from ..search.unit.lazy_index cimport LazyIndex
from ..base.call cimport NO_ROUTE, STOPPED, Control, Call, begin, finish, must_stop, raise_for
from ..base.layout cimport Layout, State, bit_of, lay_out, top_word
from ..input.packing cimport CellBuffer, pack
from ..piece.placement cimport place
from ..piece.move_tables cimport MAX_POSES, POINT, Mover, MoveTables
from ..search.unit.rooms cimport RoomIndex
from ..search.dispatch cimport search
from ..base.workspace cimport Path, Query, Workspace, marks_size, name_steps, release

cdef enum:
    ANY_POSE = -1
    TINY_WORDS = 64  # Up to here, letting go of the GIL would cost more than it gives.


cdef word_t* zero_words(Py_ssize_t count) except NULL:
    cdef word_t* words = <word_t*>calloc(count, sizeof(word_t))
    if words == NULL:
        raise MemoryError("there is not enough memory for this map")
    return words


@cython.final
@cython.internal
cdef class Lease:
    """Owns one workspace."""
    cdef Workspace space

    def __dealloc__(self):
        free(self.space.open)
        free(self.space.marks)
        free(self.space.lists)
        release(&self.space.trail)


@cython.final
cdef class PreparedMap:
    """States are int32 rows of (row, col, pose). Unless a method says otherwise, each is on the board and fits."""
    cdef MoveTables tables
    cdef const Mover* mover
    cdef Layout layout
    cdef word_t* free_cells  # A plane for each frame.
    cdef word_t* masks
    cdef LazyIndex index  # None unless the piece only slides, among still walls.
    cdef list idle  # Of leases. A list's pop and append are atomic, so there is no lock for a fork to strand.

    def __cinit__(self, MoveTables tables not None, const uint8_t[:, :, :] frames not None, dict pose_walls,
                  bint repeats):
        """Nonzero is a wall. `pose_walls` maps a pose to a (1, H, W) array of all the walls that it meets."""
        cdef const Mover* mover = &tables.mover
        cdef Layout* layout = &self.layout
        cdef word_t* scratch
        cdef Py_ssize_t frame
        cdef Call call
        self.tables, self.mover, self.idle = tables, mover, []
        if not lay_out(layout, frames.shape[1], frames.shape[2], mover.reach_rows, mover.reach_cols, mover.planes,
                       frames.shape[0]):
            raise OverflowError
        layout.repeats = repeats
        self.free_cells = zero_words(layout.frames * layout.plane)
        self.masks = zero_words(layout.frames * layout.frame)
        scratch = zero_words((2 if pose_walls else 1) * layout.plane)
        begin(&call, None)
        try:
            for frame in range(layout.frames):
                self.prepare(frames, frame, self.free_cells + frame * layout.plane, scratch, 0, mover.planes, &call)
            for pose, walls in pose_walls.items():
                self.prepare(walls, 0, scratch + layout.plane, scratch, pose, 1, &call)
        finally:
            free(scratch)
        if mover.kind == POINT and layout.frames == 1:
            self.index = LazyIndex()
            self.index.layout, self.index.fits = layout, self.masks

    def __dealloc__(self):
        free(self.free_cells)
        free(self.masks)

    cdef int prepare(self, const uint8_t[:, :, :] walls, Py_ssize_t frame, word_t* free_cells, word_t* scratch,
                     int first_plane, int planes, Call* call) except -1:
        cdef const Layout* layout = &self.layout
        cdef CellBuffer cells = CellBuffer(
            layout.height, layout.width, <const char*>&walls[frame, 0, 0], walls.strides[1], walls.strides[2], 1, 0, 1
        )
        cdef int status
        with nogil:
            status = pack(&cells, free_cells + top_word(layout), layout.stride, NULL, call)
            if status == 0:
                status = place(layout, self.mover, first_plane, planes, free_cells, scratch,
                               self.masks + frame * layout.frame, call)
        return raise_for(status)

    def free_words(self, Py_ssize_t frame):
        """The free cells of a frame: its rows, each a whole number of native 64-bit words."""
        cdef const Layout* layout = &self.layout
        if not 0 <= frame < layout.frames:
            raise IndexError(frame)
        cdef const char* start = <char*>(self.free_cells + frame * layout.plane + top_word(layout))
        return start[:layout.height * layout.stride * sizeof(word_t)]

    def index_bytes(self):
        return 0 if self.index is None else self.index.size()

    # ---- States

    cdef int fitting(self, State state, Py_ssize_t first_frame, Py_ssize_t end_frame, State* found) noexcept nogil:
        """Write the poses of any state that fit in one of the frames, and return how many there are."""
        cdef const Layout* layout = &self.layout
        cdef int count = 0, first = state.pose, end = state.pose + 1, pose
        cdef Py_ssize_t frame
        if state.pose == ANY_POSE:
            first, end = 0, self.mover.poses
        if not (0 <= state.row < layout.height and 0 <= state.col < layout.width and 0 <= first < self.mover.poses):
            return 0
        for pose in range(first, end):
            state.pose = pose
            for frame in range(first_frame, end_frame):
                if test_bit(self.masks + frame * layout.frame, bit_of(layout, state)):
                    found[count] = state
                    count += 1
                    break
        return count

    def first_misfit(self, const int32_t[:, ::1] states, Py_ssize_t first_frame, Py_ssize_t end_frame):
        """The index of the first state that fits in none of the frames, or -1. Pose -1 is any pose."""
        cdef State found[MAX_POSES]
        cdef Py_ssize_t index
        cdef Call call
        begin(&call, None)
        for index in range(states.shape[0]):
            if self.fitting(as_states(states)[index], first_frame, end_frame, found) == 0:
                return index
            if must_stop(&call, 4 * (end_frame - first_frame)):
                raise_for(STOPPED)
        return -1

    def spell_out(self, const int32_t[:, ::1] states, Py_ssize_t first_frame, Py_ssize_t end_frame,
                  int32_t[:, ::1] out):
        """Write the states to `out` with pose -1 replaced by each pose that fits, and return their number."""
        cdef Py_ssize_t index, count = 0
        cdef Call call
        begin(&call, None)
        for index in range(states.shape[0]):
            count += self.fitting(as_states(states)[index], first_frame, end_frame, <State*>&out[count, 0])
            if must_stop(&call, 4 * (end_frame - first_frame)):
                raise_for(STOPPED)
        return count

    cdef int read_state(self, object state, State* found) noexcept:
        """Like `fitting`, for a tuple of plain ints; 0 for anything else."""
        cdef int32_t numbers[3]
        cdef Py_ssize_t index
        cdef int overflow = 0
        cdef long number
        if type(state) is not tuple or not 2 <= len(<tuple>state) <= 2 + (self.mover.poses > 1):
            return 0
        numbers[2] = ANY_POSE
        for index in range(len(<tuple>state)):
            if type((<tuple>state)[index]) is not int:
                return 0
            number = PyLong_AsLongAndOverflow((<tuple>state)[index], &overflow)
            if not 0 <= number < 1 << 30:
                return 0
            numbers[index] = number
        return self.fitting(State(numbers[0], numbers[1], numbers[2]), 0, 1, found)

    cdef int read_few_states(self, object states, State* found) except -1:
        """The same for one such tuple, or for a list of them, all of one length, that has at most MAX_POSES states."""
        cdef int count = 0, fitting
        if type(states) is not list:
            return self.read_state(states, found)
        cdef tuple few = tuple(states[:MAX_POSES + 1])
        if len(few) * self.mover.poses > MAX_POSES:
            return 0
        for state in few:
            fitting = self.read_state(state, found + count)
            if fitting == 0 or len(state) != len(few[0]):
                return 0
            count += fitting
        return count

    def few_states(self, states):
        """What `read_few_states` finds, as native int32 rows; empty if it declines."""
        cdef State found[MAX_POSES]
        cdef int count = self.read_few_states(states, found)
        return (<const char*>found)[:count * sizeof(State)]

    # ---- Queries

    cdef Lease borrow(self):
        cdef const Layout* layout = &self.layout
        cdef size_t size = layout.frames * layout.frame * sizeof(word_t)
        cdef Lease lease
        try:
            return self.idle.pop()
        except IndexError:
            lease = Lease()
        lease.space.layout, lease.space.mover, lease.space.masks = layout, self.mover, self.masks
        lease.space.open = <word_t*>malloc(size)
        if lease.space.open == NULL:
            raise MemoryError("there is not enough memory to search this map")
        lease.space.marks = zero_words(marks_size(layout, self.mover))
        memcpy(lease.space.open, self.masks, size)
        return lease

    cdef int give_back(self, Lease lease) except -1:
        # A long route's trail can outweigh the map many times over.
        if lease.space.trail.capacity > max(1 << 20, 2 * self.layout.frames * self.layout.frame):
            release(&lease.space.trail)
        self.idle.append(lease)
        return 0

    cdef int64_t run(self, const Query* query, Control control) except? -9:
        cdef bint indexable = self.index is not None and query.start_count == 1 and query.goal_count == 1
        cdef int64_t result
        cdef Call call
        begin(&call, control)
        cdef const RoomIndex* rooms = self.index.rooms_for(&call) if indexable else NULL
        cdef Lease lease = self.borrow()
        if self.layout.frames * self.layout.frame <= TINY_WORDS:
            result = search(&lease.space, rooms, query, &call)
        else:
            with nogil:
                result = search(&lease.space, rooms, query, &call)
        finish(&call, control)
        self.give_back(lease)
        raise_for(result)
        if indexable:
            self.index.record(&call)
        return result

    cdef object answer(self, Query* query, bint routed, Control control):
        cdef Path path
        cdef int64_t result
        path.steps = NULL
        query.path = &path if routed else NULL
        try:
            result = self.run(query, control)
            if result == NO_ROUTE:
                return None
            if not routed:
                return result
            return (path.start.row, path.start.col, path.start.pose), name_steps(&path, self.tables.names)
        finally:
            free(path.steps)

    def between(self, start, goal, bint routed, Control control):
        """`search` for a few tuples on still walls. Returns NotImplemented unless all are states that fit."""
        cdef State starts[MAX_POSES]
        cdef State goals[MAX_POSES]
        cdef Query query = Query(&starts[0], &goals[0], 0, 0, 0, NULL, NULL, False)
        query.start_count, query.goal_count = self.read_few_states(start, starts), self.read_few_states(goal, goals)
        if query.start_count == 0 or query.goal_count == 0:
            return NotImplemented
        return self.answer(&query, routed, control)

    def search(self, const int32_t[:, ::1] starts, const int32_t[:, ::1] goals, Py_ssize_t start_frame, bint routed,
               Control control):
        """The distance, or if `routed` the start taken and the names of the moves; None if there is no route."""
        cdef Query query = Query(
            as_states(starts), as_states(goals), starts.shape[0], goals.shape[0], start_frame, NULL, NULL, False
        )
        return self.answer(&query, routed, control)

    def fill_field(self, const int32_t[:, ::1] sources, bint backward, int32_t[:, :, ::1] field, Control control):
        """Write the distance of every state, or -1."""
        cdef Query query = Query(as_states(sources), NULL, sources.shape[0], 0, 0, NULL, &field[0, 0, 0], backward)
        cdef Py_ssize_t row, row_size = field.shape[1] * field.shape[2]
        cdef Call call
        begin(&call, control)
        for row in range(field.shape[0]):
            memset(query.field + row * row_size, -1, row_size * sizeof(int32_t))
            if must_stop(&call, row_size // 4 + 1):
                raise_for(STOPPED)
        self.run(&query, control)

    def pairwise(self, const int32_t[:, ::1] starts, const int32_t[:, ::1] goals, int32_t[::1] out, Control control):
        """The distance of each pair, or -1. Pose -1 is any pose."""
        cdef State start_poses[MAX_POSES]
        cdef State goal_poses[MAX_POSES]
        cdef Query query = Query(&start_poses[0], &goal_poses[0], 0, 0, 0, NULL, NULL, False)
        cdef Py_ssize_t index
        cdef int64_t result = 0
        cdef Call call
        begin(&call, control)
        cdef const RoomIndex* rooms = self.index.rooms_for(&call) if self.index is not None else NULL
        cdef Lease lease = self.borrow()
        with nogil:
            for index in range(out.shape[0]):
                query.start_count = self.fitting(as_states(starts)[index], 0, 1, start_poses)
                query.goal_count = self.fitting(as_states(goals)[index], 0, 1, goal_poses)
                result = STOPPED if must_stop(&call, 64) else search(&lease.space, rooms, &query, &call)
                if result < NO_ROUTE:
                    break
                out[index] = result
        finish(&call, control)
        self.give_back(lease)
        raise_for(result)
        if self.index is not None:
            self.index.record(&call)


cdef inline const State* as_states(const int32_t[:, ::1] states) noexcept nogil:
    return <const State*>&states[0, 0] if states.shape[0] else NULL


cdef extern from "Python.h":
    long PyLong_AsLongAndOverflow(object number, int* overflow) noexcept
