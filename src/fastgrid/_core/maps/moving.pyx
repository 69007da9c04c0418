"""The queries on a map whose walls move.

A route comes back as its start, its steps (as native int32) and its time. Unless it is `routed`, only the time counts.
Starts and goals are StateLists in which every state has its pose.
"""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..base.bits cimport test_bit, word_t
from ..base.buffers cimport address_of
from ..base.call cimport (
    AMPLE, GAVE_UP, NO_ROUTE, OK, POLL_PERIOD, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop, raise_for,
)
from ..base.layout cimport Layout, State, bit_of, frame_after, frame_at, top_word
from ..base.route cimport Route, start_as_tuple, steps_as_bytes
from ..base.thresholds cimport (
    DODGE_GROWTH, FEW_READS, LONGEST_DODGE, LOOK_WORK_PER_WORD, SHORTEST_DODGE, WORDS_PER_READ,
)
from ..piece.move_tables cimport Step
from ..piece.step_costs cimport Cost
from ..piece.stepping cimport can_step, state_after
from ..search.box cimport Box
from ..search.query cimport Query, plain_query
from ..search.reach cimport SHUT_IN, UNDECIDED, Finding, Reach, close_reach, open_reach, spread
from ..search.unit.frame_waves cimport Survivors, frame_waves, waves_with_survivors
from ..search.workspace cimport Workspace
from .planes cimport Planes, whole_map
from .prepared_map cimport Lease, PreparedMap
from .segments cimport (
    Segment, Selection, Window, before_first_segment, include_window, next_segment, no_window, window_of,
)
from .states cimport StateList, exact_states, reserve_states
from .updating cimport merge_with_previous, selection_from

cdef enum:
    WORK_PER_FOLLOWED_STEP = 2

# Where the piece is at one time of a route.
cdef struct Moment:
    State state
    Py_ssize_t time


def fitting_ends(Planes planes not None, start, goal, Py_ssize_t start_frame):
    """Return the starts and the goals in each pose that fits, or None if either is declined."""
    cdef StateList starts = exact_states(planes, start, start_frame, start_frame + 1)
    cdef StateList goals = exact_states(planes, goal, 0, planes.layout.frames)
    if starts is None or goals is None:
        return None
    return starts, goals


def lasting_goals(Planes planes not None, StateList goals not None):
    """Return the goals that fit from some frame on for good, and that frame for each (as native int32)."""
    cdef const Layout* layout = &planes.layout
    cdef StateList lasting = reserve_states(goals.count)
    cdef bytearray first_frames = bytearray(goals.count * sizeof(int32_t))
    cdef Py_ssize_t first
    cdef State goal
    cdef Call call
    begin(&call, None)
    for goal in goals.items[:goals.count]:
        first = layout.frames
        while first > 0 and test_bit(planes.fits + (first - 1) * layout.frame, bit_of(layout, goal)):
            first -= 1
        if first == 0 or (first < layout.frames and not layout.repeats):
            lasting.items[lasting.count] = goal
            (<int32_t*><char*>first_frames)[lasting.count] = first
            lasting.count += 1
        if must_stop(&call, 1 + layout.frames - first):
            raise_for(STOPPED)
    return lasting, bytes(first_frames[:lasting.count * sizeof(int32_t)])


def fitting_in_last_frame(Planes planes not None, StateList states not None):
    """Return those of some states that fit in the last frame."""
    cdef const word_t* frame = planes.fits + (planes.layout.frames - 1) * planes.layout.frame
    cdef StateList fitting = reserve_states(states.count)
    cdef State state
    for state in states.items[:states.count]:
        if test_bit(frame, bit_of(&planes.layout, state)):
            fitting.items[fitting.count] = state
            fitting.count += 1
    return fitting


def merge_frames(Planes planes not None, Planes merged not None):
    """Give each frame of a map with no walls all those that a move into it must miss: its own, and those just before.

    Unless the frames repeat, no move leads into the first, and `merged` has one more, as the last follows itself.
    """
    cdef Py_ssize_t first = 0 if planes.layout.repeats else 1
    cdef Py_ssize_t frame
    cdef Call call
    begin(&call, None)
    for frame in range(first, merged.layout.frames):
        merge_with_previous(planes, merged, frame, whole_map(&planes.layout))
        raise_for(merged.derive_frame(frame, &call))
        if must_stop(&call, planes.layout.plane):
            raise_for(STOPPED)


# ---- The cells that are free in some frame

def write_ever_free(Planes planes not None, out):
    """Set a bit in an (H, stride) array of zeroed words for each cell that is free in some frame."""
    cdef const Layout* layout = &planes.layout
    cdef word_t* ever_free = <word_t*>address_of(out)
    cdef const word_t* cells
    cdef Py_ssize_t frame, word
    cdef Call call
    begin(&call, None)
    for frame in range(layout.frames):
        cells = planes.free_cells + frame * layout.plane + top_word(layout)
        for word in range(layout.height * layout.stride):
            ever_free[word] |= cells[word]
        if must_stop(&call, layout.plane):
            raise_for(STOPPED)


def mend_ever_free(Planes planes not None, out, cells):
    """Bring the array of `write_ever_free` up to date, after `PreparedMap.patch` has changed these cells.

    Returns ranges of rows and of columns that hold its changes, or None if it is quicker to write all of it afresh.
    """
    cdef const Layout* layout = &planes.layout
    cdef const word_t* first_frame = planes.free_cells + top_word(layout)
    cdef word_t* ever_free = <word_t*>address_of(out)
    cdef Selection selection = selection_from(cells)
    cdef Segment segment = before_first_segment(&selection)
    cdef Py_ssize_t reads_left = FEW_READS + layout.frames * layout.plane // WORDS_PER_READ
    cdef Py_ssize_t frame = 0  # The frame in which a cell was last found free is the best to read first.
    cdef Window changes = no_window()
    cdef Segment changed
    cdef Py_ssize_t word, _
    cdef word_t free_cells, doubtful
    while next_segment(&selection, &segment):
        word = segment.row * layout.stride + segment.word
        free_cells = first_frame[segment.frame * layout.plane + word] & segment.cells
        doubtful = ever_free[word] & segment.cells & ~free_cells
        for _ in range(layout.frames):
            reads_left -= 1
            doubtful &= ~first_frame[frame * layout.plane + word]
            if doubtful == 0:
                break
            frame = (frame + 1) % layout.frames
        if reads_left < 0:
            return None
        changed = segment
        changed.cells = doubtful | (free_cells & ~ever_free[word])
        if changed.cells:
            ever_free[word] ^= changed.cells
            include_window(&changes, window_of(&changed))
    cdef Box box = changes.box
    return range(box.top, box.bottom + 1), range(box.left, box.right + 1)


# ---- Searching through the frames

cdef Query moving_query(StateList starts, StateList goals, bytes goal_frames, Py_ssize_t start_frame, Route* route):
    cdef Query query = plain_query(starts.items, starts.count, goals.items, goals.count, route)
    query.start_frame = start_frame
    if goal_frames is not None:
        query.goal_frames = <const int32_t*><const char*>goal_frames
    return query


cdef tuple as_found(const Route* route, int64_t time):
    if route.steps == NULL:
        return (0, 0, 0), b"", time
    return start_as_tuple(route), steps_as_bytes(route), time


def soonest(PreparedMap prepared not None, StateList starts not None, StateList goals not None, bytes goal_frames,
            Py_ssize_t start_frame, bint routed, Control control):
    """Return a route that arrives soonest, or None. `goal_frames` is None, or as from `lasting_goals`."""
    cdef Route route = Route(State(0, 0, 0), NULL, 0)
    cdef Query query = moving_query(starts, goals, goal_frames, start_frame, &route if routed else NULL)
    cdef Cost time
    try:
        if prepared.run(&query, &time, control) == NO_ROUTE:
            return None
        return as_found(&route, time.whole)
    finally:
        free(route.steps)


def until_last_frame(PreparedMap prepared not None, StateList starts not None, StateList goals not None,
                     bytes goal_frames, Py_ssize_t start_frame, bint routed, Control control):
    """Return a route that arrives by the last frame, or else a StateList of where the piece can then be.

    Returns None if the waves that find those do not suit the map.
    """
    cdef Route route = Route(State(0, 0, 0), NULL, 0)
    cdef Query query = moving_query(starts, goals, goal_frames, start_frame, &route if routed else NULL)
    query.limit.whole = prepared.planes.layout.frames - 1 - start_frame
    cdef Survivors survivors = Survivors(NULL, 0)
    cdef StateList listed
    cdef Status status
    cdef Cost time
    cdef Call call
    begin(&call, control)
    cdef Lease lease = prepared.borrow()
    with nogil:
        status = waves_with_survivors(&lease.space, &query, &time, &survivors, AMPLE, &call)
    try:
        prepared.give_back(lease, status, &call, control)
        if status == GAVE_UP:
            return None
        if status == OK:
            return as_found(&route, time.whole)
        listed = reserve_states(survivors.count)
        memcpy(listed.items, survivors.states, survivors.count * sizeof(State))
        listed.count = survivors.count
        return listed
    finally:
        free(route.steps)
        free(survivors.states)


# ---- Following a route that was found without the moving walls

def goals_are_shut_in(PreparedMap still not None, StateList starts not None, StateList goals not None,
                      Control control):
    """Return whether a short look on a still map finds a wall all round the goals."""
    cdef Query query = plain_query(starts.items, starts.count, goals.items, goals.count, NULL)
    cdef Finding finding
    cdef Status status
    cdef Call call
    begin(&call, control)
    cdef Lease lease = still.borrow()
    with nogil:
        status = look_from_goals(&lease.space, &query, &finding, &call)
    still.give_back(lease, status, &call, control)
    return finding == SHUT_IN


cdef Status look_from_goals(Workspace* space, const Query* query, Finding* finding, Call* call) noexcept nogil:
    """Flood from the goals for as long as a few waves would take, in turns that are short enough for a signal."""
    cdef int64_t most_work = LOOK_WORK_PER_WORD * space.layout.frame
    cdef int64_t work_before
    cdef Status status = OK
    cdef Reach reach
    open_reach(&reach, space, query, True, space.marks)
    finding[0] = UNDECIDED
    while status == OK and finding[0] == UNDECIDED and reach.work < most_work:
        work_before = reach.work
        finding[0] = spread(&reach, min(most_work, work_before + POLL_PERIOD + query.start_count))
        if must_stop(call, reach.work - work_before):
            status = STOPPED
    close_reach(&reach)
    return status


def renumber_steps(bytes steps not None, bytes numbers not None):
    """Return some steps with each replaced by its number in a table. Both hold native int32."""
    cdef bytearray renumbered = bytearray(steps)
    cdef int32_t* items = <int32_t*><char*>renumbered
    cdef Py_ssize_t index
    for index in range(len(steps) // <Py_ssize_t>sizeof(int32_t)):
        items[index] = (<const int32_t*><const char*>numbers)[items[index]]
    return bytes(renumbered)


def dodge_walls(PreparedMap prepared not None, tuple start, bytes steps not None, Py_ssize_t start_frame,
                Control control):
    """Return as many steps that lead to the same end and meet no moving wall, or None if short dodges give none.

    No route between the ends of `steps` may be shorter than they are.
    """
    cdef bytearray dodged = bytearray(steps)
    cdef Py_ssize_t length = len(steps) // sizeof(int32_t)
    cdef Route route = Route(State(start[0], start[1], start[2]), <int32_t*><char*>dodged, length)
    cdef Status status
    cdef Call call
    begin(&call, control)
    cdef Lease lease = prepared.borrow()
    with nogil:
        status = follow_route(&lease.space, &route, start_frame, &call)
    if prepared.give_back(lease, status, &call, control) == OK:
        return bytes(dodged)
    return None


cdef Status follow_route(Workspace* space, Route* route, Py_ssize_t start_frame, Call* call) noexcept nogil:
    """Walk along a route, and rewrite it wherever a wall is in the way."""
    cdef Moment now
    now.state = route.start
    now.time = 0
    cdef Py_ssize_t frame = start_frame
    cdef const Step* step
    cdef Py_ssize_t span
    cdef Status status
    while now.time < route.length:
        frame = frame_after(space.layout, frame)
        step = space.mover.forward.steps + route.steps[now.time]
        if can_step(space.layout, space.fits + frame * space.layout.frame, now.state, step):
            now = moment_at(space, route, now, now.time + 1)
            if must_stop(call, WORK_PER_FOLLOWED_STEP):
                return STOPPED
            continue
        span = SHORTEST_DODGE
        status = NO_ROUTE
        while status == NO_ROUTE and span <= LONGEST_DODGE:
            status = make_dodge(space, route, &now, span, start_frame, call)
            span *= DODGE_GROWTH
        if status != OK:
            return status
        frame = frame_at(space.layout, start_frame + now.time)
    return OK


cdef Status make_dodge(Workspace* space, Route* route, Moment* now, Py_ssize_t span, Py_ssize_t start_frame,
                       Call* call) noexcept nogil:
    """Replace about `span` steps round a moment by as many others. With OK, the moment moves on to their end."""
    cdef Moment leaving = moment_at(space, route, now[0], max(now.time - span // 2, 0))
    cdef Moment rejoining = moment_at(space, route, now[0], min(now.time + span // 2, route.length))
    cdef Route dodge = Route(State(0, 0, 0), NULL, 0)
    cdef Query query = plain_query(&leaving.state, 1, &rejoining.state, 1, &dodge)
    query.start_frame = frame_at(space.layout, start_frame + leaving.time)
    query.limit.whole = rejoining.time - leaving.time
    cdef Cost unused
    cdef Status status = frame_waves(space, &query, &unused, UNLIMITED, call)
    if status == OK:  # It cannot arrive early, as the route is a shortest one.
        memcpy(route.steps + leaving.time, dodge.steps, dodge.length * sizeof(int32_t))
        now[0] = rejoining
    free(dodge.steps)
    return status


cdef inline Moment moment_at(const Workspace* space, const Route* route, Moment known, Py_ssize_t time) noexcept nogil:
    """Find where a route is at some time, by walking from a moment that is known."""
    cdef const Step* step
    while known.time < time:
        step = space.mover.forward.steps + route.steps[known.time]
        known.state = state_after(known.state, step)
        known.time += 1
    while known.time > time:
        step = space.mover.forward.steps + route.steps[known.time - 1]
        known.state = State(known.state.row - step.rows, known.state.col - step.cols, step.from_pose)
        known.time -= 1
    return known
