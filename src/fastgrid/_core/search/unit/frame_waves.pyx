# vector widths: 256 512
"""Searches among moving walls a frame at a time.

The front is the set of states where the piece can be at one time, as bits. A wave makes every step from all of it by
shifts, and keeps what fits in the next frame.

It applies to any piece among moving walls. It gives up where the front is thin, as in a corridor.
It spends work on each word between the front's first and its last, for each step.
It is exact, as the first front that holds a goal gives the earliest arrival.

Once in a period, the front loses the states that it has held in the same frame before, as nothing new can come of them.
So it dies out if there is no route.
"""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from ...base.bits cimport bit, count_bits, lowest_bit, straddle, test_bit, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, must_stop, spend
from ...base.layout cimport Layout, bit_of, bit_offset, cell_word, frame_after, state_at, top_word
from ...base.route cimport Route, begin_route
from ...base.scratch cimport Scratch, grow_scratch
from ...base.thresholds cimport (
    SMALL_FRONT_WORDS, WAVES_PER_DROP, WAVES_PER_RECORD, WAVES_PER_SAMPLE, WAVE_LEAD_OVER_BFS,
)
from ...piece.move_tables cimport Step, StepTable, count_steps
from ...piece.stepping cimport gate_is_open, state_after
from ...simd.copies cimport WIDTHS, load_copies, width_index
from ...simd.vector cimport VECTOR_BITS
from ..query cimport counts_in_frame
from ..workspace cimport kept_table
from .bfs cimport bfs_work

cdef enum:
    WAVE_WORDS_PER_WORK = 3  # This is for one pass of a wave, and for each 128 bits of a vector.

# The words from `first` up to `end`, in each pose's plane.
cdef struct Span:
    Py_ssize_t first, end

# For a route, the scratch memory is a stack of fronts. Each is its words, pose after pose, and then this.
cdef struct RecordedFront:
    Span span
    Py_ssize_t frame
    int64_t time

cdef struct Waves:
    const Layout* layout
    int poses
    # These three are laid out like the poses' planes, and are zero outside their spans.
    word_t* front
    word_t* spare  # All zero between waves.
    word_t* seen  # What the front has held at the start of a period.
    Span span, seen_span, goal_span
    Py_ssize_t frame
    int64_t time
    int64_t work, bfs_work  # What the waves have cost so far, and about what the BFS would have.
    size_t recorded  # In bytes.
    bint lists_survivors

ctypedef int64_t (*WaveMaker)(Waves* waves, const Workspace* space, Span useful) noexcept nogil

cdef WaveMaker WAVE_MAKERS[WIDTHS]  # The compiler turns the loops of a wave into vector code by itself.
WAVE_MAKERS[0] = make_wave
load_copies(WAVE_MAKERS, sizeof(WaveMaker), globals())


cdef bint frame_waves_apply(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return space.layout.frames > 1


cdef Status frame_waves(Workspace* space, const Query* query, Cost* distance, int64_t budget,
                        Call* call) noexcept nogil:
    return waves_with_survivors(space, query, distance, NULL, budget, call)


cdef Status waves_with_survivors(Workspace* space, const Query* query, Cost* distance, Survivors* survivors,
                                 int64_t budget, Call* call) noexcept nogil:
    """Search, and with NO_ROUTE also list the states where the piece can be when the query's limit is reached."""
    cdef Waves waves
    if not open_waves(&waves, space, query):
        return NO_MEMORY
    waves.lists_survivors = survivors != NULL
    cdef State goal
    cdef Status status = explore(&waves, space, query, &goal, budget, call)
    distance.whole = waves.time
    if status == OK and query.route != NULL:
        status = trace(&waves, space, goal, query.route, call)
    cdef Status listing = OK
    if status == NO_ROUTE and survivors != NULL:
        listing = list_front(&waves, survivors, call)
    close_waves(&waves, space, query)
    return status if listing == OK else listing


cdef bint open_waves(Waves* waves, Workspace* space, const Query* query) noexcept nogil:
    """Make the starts the front, and mark the goals in the first frame's marks. Returns False with no memory."""
    cdef Py_ssize_t size = space.mover.poses * space.layout.plane
    cdef word_t* planes = <word_t*>kept_table(space, "frame_waves", 3 * size, sizeof(word_t))
    if planes == NULL:
        return False
    memset(waves, 0, sizeof(Waves))
    waves.layout = space.layout
    waves.poses = space.mover.poses
    waves.front = planes
    waves.spare = planes + size
    waves.seen = planes + 2 * size
    waves.frame = query.start_frame
    waves.bfs_work = bfs_work(space, space.layout.frames * query.goal_count)  # It marks the goals in every frame.
    waves.span = set_states(space.layout, waves.front, query.starts, query.start_count)
    waves.goal_span = set_states(space.layout, space.marks, query.goals, query.goal_count)
    return True


cdef void close_waves(Waves* waves, Workspace* space, const Query* query) noexcept nogil:
    clear_span(waves, waves.front, waves.span)
    clear_span(waves, waves.seen, waves.seen_span)
    clear_span(waves, space.marks, waves.goal_span)


cdef Status explore(Waves* waves, Workspace* space, const Query* query, State* goal, int64_t budget,
                    Call* call) noexcept nogil:
    """Make waves until the front holds a goal."""
    cdef int64_t period = period_of(waves.layout)
    cdef int64_t moves_left = INT64_MAX
    cdef int64_t work
    cdef Status status
    while waves.span.first < waves.span.end:
        if query.route != NULL and is_worth_recording(waves) and not record_front(waves, &space.scratch):
            return NO_MEMORY
        if touches_marks(waves, space.marks):
            call.spent += query.goal_count
            if find_goal(waves, query, goal):
                return OK
        if waves.time >= query.limit.whole:
            break
        if not waves.lists_survivors:  # A state that cannot reach a goal within the limit is of no use.
            moves_left = query.limit.whole - waves.time - 1
        if waves.time % period == 0 and frames_recur(waves):
            drop_seen(waves)

        work = wave_within(waves, space, span_after(space, waves.goal_span, moves_left), call)
        status = spend(call, budget, work)
        if status != OK:
            return status
        waves.work += work
        if budget != UNLIMITED and waves.time % WAVES_PER_SAMPLE == 0 and bfs_is_quicker(waves, space, period):
            return GAVE_UP
    return NO_ROUTE


# ---- Spans

cdef inline Py_ssize_t length_of(Span span) noexcept nogil:
    return span.end - span.first


cdef inline Span span_of_both(Span one, Span other) noexcept nogil:
    if length_of(one) == 0:
        return other
    return Span(min(one.first, other.first), max(one.end, other.end))


cdef inline Span common_span(Span one, Span other) noexcept nogil:
    cdef Py_ssize_t first = max(one.first, other.first)
    return Span(first, max(first, min(one.end, other.end)))


cdef inline Span span_after(const Workspace* space, Span span, int64_t moves) noexcept nogil:
    """Return the part of the board that lies within so many moves of a span."""
    cdef const Layout* layout = space.layout
    cdef int64_t words_per_move = space.mover.reach_rows * layout.stride + (space.mover.reach_cols + 63) // 64
    cdef int64_t reach = min(moves, layout.plane) * words_per_move
    cdef Span board = Span(top_word(layout), top_word(layout) + layout.height * layout.stride)
    return common_span(Span(span.first - reach, span.end + reach), board)


cdef Span set_states(const Layout* layout, word_t* planes, const State* states, Py_ssize_t count) noexcept nogil:
    """Set the bits of some states, and return the span that holds them."""
    cdef Span span = Span(0, 0)
    cdef Py_ssize_t word
    cdef State state
    for state in states[:count]:
        word = cell_word(layout, state)
        planes[state.pose * layout.plane + word] |= bit(state.col)
        span = span_of_both(span, Span(word, word + 1))
    return span


cdef inline void clear_span(const Waves* waves, word_t* planes, Span span) noexcept nogil:
    cdef int pose
    for pose in range(waves.poses):
        memset(planes + pose * waves.layout.plane + span.first, 0, length_of(span) * sizeof(word_t))


cdef inline bint has_states(const Waves* waves, Py_ssize_t word) noexcept nogil:
    cdef int pose
    for pose in range(waves.poses):
        if waves.front[pose * waves.layout.plane + word]:
            return True
    return False


cdef inline void trim_span(Waves* waves) noexcept nogil:
    while waves.span.first < waves.span.end and not has_states(waves, waves.span.first):
        waves.span.first += 1
    while waves.span.first < waves.span.end and not has_states(waves, waves.span.end - 1):
        waves.span.end -= 1


# ---- One wave

cdef inline int64_t wave_within(Waves* waves, const Workspace* space, Span useful, const Call* call) noexcept nogil:
    return WAVE_MAKERS[width_index(call.vector_bits)](waves, space, useful)


cdef int64_t make_wave(Waves* waves, const Workspace* space, Span useful) noexcept nogil:
    """Move the front on by one frame, as far as it stays within a span, and return the work that this took."""
    cdef const Layout* layout = waves.layout
    cdef const StepTable* steps_in = &space.mover.backward
    cdef Span span = common_span(span_after(space, waves.span, 1), useful)
    waves.frame = frame_after(layout, waves.frame)
    waves.time += 1
    cdef const word_t* frame = space.fits + waves.frame * layout.frame
    cdef Py_ssize_t first
    cdef int pose, step
    for pose in range(waves.poses):
        first = pose * layout.plane + span.first
        for step in range(steps_in.first[pose], steps_in.first[pose + 1]):
            add_arrivals(waves, frame, steps_in.steps + step, first, length_of(span))
        keep_common(waves.spare + first, frame + first, length_of(span))

    clear_span(waves, waves.front, waves.span)
    waves.front, waves.spare = waves.spare, waves.front
    waves.span = span
    trim_span(waves)
    cdef int64_t passes = count_steps(space.mover) + 2 * waves.poses
    cdef int64_t words_per_work = WAVE_WORDS_PER_WORK * max(<int>VECTOR_BITS // 128, 1)
    return passes * (1 + length_of(span) // words_per_work)


cdef inline void add_arrivals(Waves* waves, const word_t* frame, const Step* back, Py_ssize_t first,
                              Py_ssize_t count) noexcept nogil:
    """Add to `count` spare words the states from which a backward step leads into the front."""
    cdef word_t* arrivals = waves.spare + first
    cdef int64_t to_origin = bit_offset(waves.layout, back.to_pose - back.from_pose, back.rows, back.cols)
    cdef const word_t* origins = waves.front + first + (to_origin >> 6)
    cdef int shift = to_origin & 63
    cdef Py_ssize_t word
    if not back.gate:
        for word in range(count):
            arrivals[word] |= straddle(origins[word], origins[word + 1], shift)
        return
    cdef int64_t to_gate = bit_offset(waves.layout, back.gate - back.from_pose, back.gate_rows, back.gate_cols)
    cdef const word_t* gates = frame + first + (to_gate >> 6)
    cdef int gate_shift = to_gate & 63
    cdef word_t allowed
    for word in range(count):
        allowed = straddle(gates[word], gates[word + 1], gate_shift)
        arrivals[word] |= straddle(origins[word], origins[word + 1], shift) & allowed


cdef inline void keep_common(word_t* words, const word_t* others, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t word
    for word in range(count):
        words[word] &= others[word]


# ---- The end of the search

cdef inline bint touches_marks(const Waves* waves, const word_t* marks) noexcept nogil:
    cdef Span span = common_span(waves.span, waves.goal_span)
    cdef word_t marked = 0
    cdef Py_ssize_t pose, word
    for pose in range(waves.poses):
        for word in range(pose * waves.layout.plane + span.first, pose * waves.layout.plane + span.end):
            marked |= waves.front[word] & marks[word]
    return marked != 0


cdef bint find_goal(const Waves* waves, const Query* query, State* goal) noexcept nogil:
    """Find a goal in the front that counts at this time."""
    cdef Py_ssize_t index
    for index in range(query.goal_count):
        goal[0] = query.goals[index]
        if test_bit(waves.front, bit_of(waves.layout, goal[0])) and counts_in_frame(query, index, waves.frame):
            return True
    return False


cdef inline int64_t cycle_of(const Layout* layout) noexcept nogil:
    """Return the number of frames that come round again and again."""
    return layout.frames if layout.repeats else 1


cdef inline int64_t period_of(const Layout* layout) noexcept nogil:
    """Return a whole number of cycles that is long enough to make a pass over the front cheap."""
    cdef int64_t cycle = cycle_of(layout)
    return cycle * ((WAVES_PER_DROP + cycle - 1) // cycle)


cdef inline bint frames_recur(const Waves* waves) noexcept nogil:
    return waves.layout.repeats or waves.frame == waves.layout.frames - 1


cdef void drop_seen(Waves* waves) noexcept nogil:
    """Take from the front what it held a whole number of periods ago."""
    cdef Py_ssize_t pose, word
    for pose in range(waves.poses):
        for word in range(pose * waves.layout.plane + waves.span.first, pose * waves.layout.plane + waves.span.end):
            waves.front[word] &= ~waves.seen[word]
            waves.seen[word] |= waves.front[word]
    waves.seen_span = span_of_both(waves.seen_span, waves.span)


cdef int64_t count_front(const Waves* waves) noexcept nogil:
    cdef int64_t count = 0
    cdef Py_ssize_t pose, word
    for pose in range(waves.poses):
        for word in range(pose * waves.layout.plane + waves.span.first, pose * waves.layout.plane + waves.span.end):
            count += count_bits(waves.front[word])
    return count


cdef bint bfs_is_quicker(Waves* waves, const Workspace* space, int64_t period) noexcept nogil:
    """Take a sample of the front, and return whether the waves have lost their lead."""
    cdef int64_t states = WAVES_PER_SAMPLE * count_front(waves)
    if frames_recur(waves):  # The BFS takes a state once in a cycle, where the front holds it for a whole period.
        states = states * cycle_of(waves.layout) // period
    waves.bfs_work += bfs_work(space, states)
    # A front on open ground needs about so many waves to fill the rows that it spans.
    return waves.time >= waves.layout.stride and WAVE_LEAD_OVER_BFS * waves.work > waves.bfs_work


cdef Status list_front(const Waves* waves, Survivors* survivors, Call* call) noexcept nogil:
    """List the states of the front."""
    survivors.count = 0
    survivors.states = <State*>malloc((count_front(waves) + 1) * sizeof(State))
    if survivors.states == NULL:
        return NO_MEMORY
    cdef Py_ssize_t pose, word
    cdef word_t states
    cdef State first
    for pose in range(waves.poses):
        for word in range(pose * waves.layout.plane + waves.span.first, pose * waves.layout.plane + waves.span.end):
            states = waves.front[word]
            first = state_at(waves.layout, 64 * word)
            if must_stop(call, 1 + count_bits(states)):
                return STOPPED
            while states:
                survivors.states[survivors.count] = State(first.row, first.col + lowest_bit(states), pose)
                survivors.count += 1
                states &= states - 1
    return OK


# ---- The route

cdef inline bint is_worth_recording(const Waves* waves) noexcept nogil:
    """Most large fronts are left out. The part of one that a route needs is soon made again from an earlier one."""
    return waves.time % WAVES_PER_RECORD == 0 or length_of(waves.span) <= SMALL_FRONT_WORDS


cdef bint record_front(Waves* waves, Scratch* scratch) noexcept nogil:
    """Add the front to the record. Returns False if there is no memory."""
    cdef size_t plane_bytes = length_of(waves.span) * sizeof(word_t)
    cdef size_t size = waves.poses * plane_bytes + sizeof(RecordedFront)
    if not grow_scratch(scratch, waves.recorded + size, waves.recorded):
        return False
    cdef char* place = <char*>scratch.memory + waves.recorded
    cdef int pose
    for pose in range(waves.poses):
        memcpy(place, waves.front + pose * waves.layout.plane + waves.span.first, plane_bytes)
        place += plane_bytes
    cdef RecordedFront* record = <RecordedFront*>place
    record.span = waves.span
    record.frame = waves.frame
    record.time = waves.time
    waves.recorded += size
    return True


cdef inline const word_t* words_of(const Waves* waves, const RecordedFront* front) noexcept nogil:
    return <const word_t*>front - waves.poses * length_of(front.span)


cdef inline bint holds(const Waves* waves, const RecordedFront* front, State state) noexcept nogil:
    """Return whether a recorded front holds a state, which may lie off the board."""
    cdef Py_ssize_t word = bit_of(waves.layout, State(state.row, state.col, 0)) >> 6
    if word < front.span.first or word >= front.span.end:
        return False
    return words_of(waves, front)[state.pose * length_of(front.span) + word - front.span.first] & bit(state.col) != 0


cdef inline const RecordedFront* last_record(const Waves* waves, const Scratch* scratch) noexcept nogil:
    return <const RecordedFront*>(<char*>scratch.memory + waves.recorded) - 1


cdef Status trace(Waves* waves, Workspace* space, State goal, Route* route, Call* call) noexcept nogil:
    """Walk back from the goal, through one front after another."""
    cdef const RecordedFront* front
    cdef State state = goal
    cdef int64_t time
    if begin_route(route, waves.time) != OK:
        return NO_MEMORY
    for time in range(route.length - 1, -1, -1):
        front = last_record(waves, &space.scratch)
        if front.time > time:
            waves.recorded = <const char*>words_of(waves, front) - <char*>space.scratch.memory
            front = last_record(waves, &space.scratch)
        if front.time < time:
            if not record_again(waves, space, state, time, call):
                return NO_MEMORY
            front = last_record(waves, &space.scratch)
        route.steps[time] = step_back(waves, space, front, &state)
        if must_stop(call, space.mover.backward.most):
            return STOPPED
    route.start = state
    return OK


cdef bint record_again(Waves* waves, Workspace* space, State later, int64_t time, Call* call) noexcept nogil:
    """Record the fronts after the last record up to `time`, as far as they can lead to a state one move after that.

    Returns False if there is no memory.
    """
    cdef const RecordedFront* front = last_record(waves, &space.scratch)
    cdef Py_ssize_t word = cell_word(waves.layout, later)
    cdef Span target = Span(word, word + 1)
    cdef const word_t* words
    cdef int pose
    clear_span(waves, waves.front, waves.span)
    waves.frame = front.frame
    waves.time = front.time
    waves.span = common_span(front.span, span_after(space, target, time + 1 - waves.time))
    cdef size_t plane_bytes = length_of(waves.span) * sizeof(word_t)
    for pose in range(waves.poses):
        words = words_of(waves, front) + pose * length_of(front.span) + waves.span.first - front.span.first
        memcpy(waves.front + pose * waves.layout.plane + waves.span.first, words, plane_bytes)
    while waves.time < time:
        call.spent += wave_within(waves, space, span_after(space, target, time - waves.time), call)
        if not record_front(waves, &space.scratch):
            return False
    return True


cdef int step_back(const Waves* waves, const Workspace* space, const RecordedFront* front, State* state) noexcept nogil:
    """Move a state back to one in the front before it, and return the forward step between the two."""
    cdef const StepTable* steps_in = &space.mover.backward
    cdef const word_t* frame = space.fits + frame_after(waves.layout, front.frame) * waves.layout.frame
    cdef const Step* back
    cdef State origin
    cdef int step
    for step in range(steps_in.first[state.pose], steps_in.first[state.pose + 1]):
        back = steps_in.steps + step
        origin = state_after(state[0], back)
        if holds(waves, front, origin) and gate_is_open(waves.layout, frame, state[0], back):
            state[0] = origin
            return steps_in.forward_index[step]
    return 0  # Every state of a front has come from the one before.
