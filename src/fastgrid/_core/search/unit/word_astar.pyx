"""Hadlock's minimum-detour search, 64 states at a time.

It applies to a piece that moves like a point, a log or the robot. It gives up in corridors.
It spends work on each word of states that it visits.
It is exact, as it is an A* whose estimate is the Manhattan distance from the piece's centre to a target. A state's
detour is the moves made, plus its estimate, less the first estimate. No step shifts the centre by more than one cell,
so each adds 0, 1 or 2 to the detour. A level is all the states of one detour. The steps that add 1 or 2 seed it from
the two levels before, and the free steps then fill it, so every state is first reached by a shortest route.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport INT64_MAX, int64_t, uint32_t

from ...base.bits cimport bit, count_bits, unlikely, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, NO_ROUTE, OK, STOPPED, UNLIMITED, has_failed, must_stop, spend
from ...base.layout cimport Layout, State, cell_word
from ...base.scratch cimport Scratch, grow_scratch, release_scratch
from ...base.thresholds cimport (
    CORRIDOR_VISITS_PER_LEVEL, CROOKED_LEVEL, FAR_APART_PERCENT, LEAD_TO_CHANGE_ENDS, LONGEST_WORD_BURST,
    MOST_ENDS_TO_PROBE, MOVES_PER_PROBE_VISIT, NEAR_ENDS_FACTOR, SHORTEST_PROBE, SHORTEST_WORD_BURST,
    SPARSE_STATES_PER_TEN_VISITS, VISITS_PER_ADDED_VISIT, VISITS_PER_SAMPLE, WORDS_PER_FAIR_VISIT,
)
from ...piece.move_tables cimport LOG, POINT, Mover, count_steps
from ..box cimport Box
from ..query cimport with_ends_swapped
from ..workspace cimport has_compiled_moves, restore_all
from .centres cimport centre_of, moves_between
from .kept_queue cimport KeptQueue, empty_queue, has_every_item, reserve, should_copy_planes
from .level_ends cimport (
    LevelEnds, Location, check_goals, close_ends, least_moves, may_hold_goal, next_start_level, open_ends, take_start,
)
from .word_astar_route cimport reverse_route, trace_visits
from .word_astar_steps cimport (
    Log, Place, Point, Robot, Stepper, Visit, add_waiting, piece_t, poses_of, queue_if, step_from,
)
from .word_astar_target cimport MOST_POSES, Target, aim, estimate

cdef enum:
    MOST_OFFERS = 9  # The steps of one visit can queue its own word and the eight round it.
    WORK_PER_VISIT = 4  # Each step of each pose adds one.

# One search, from the starts or from the goals.
cdef struct Attempt:
    bint is_backward
    Py_ssize_t probe_end  # Once it has queued so many visits,
    int64_t level_to_match  # it goes on only if it has come to this level.
    int64_t far_level  # A probe from the other end has come to this level.
    int64_t level  # Afterwards, this is the level that it had come to.

# A position in the queue is the number of a visit.
cdef struct WordAStar:
    Target target
    LevelEnds ends
    KeptQueue queue
    Attempt attempt
    int64_t level
    bint is_exhausted  # Every state that a start can reach has been visited.
    Py_ssize_t two_back, one_back, current  # The current level, and the two before it, begin here.
    Py_ssize_t seeding  # This is the next visit of those two levels to seed the current one.
    Py_ssize_t head  # This is the next visit to settle.
    Py_ssize_t pause  # The next checkpoint comes when the tail gets here.
    Py_ssize_t counted  # The visits before this one are on the meter.
    int64_t states  # Those visits hold about so many states.
    Scratch visits_up_to  # For a route, this has the count of visits at the end of each level.


cdef bint word_astar_applies(const Workspace* space, const Query* query, const Call* call) noexcept nogil:
    return has_compiled_moves(space, query)


cdef Status word_astar(Workspace* space, const Query* query, Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Set out from the end that is more hemmed in, where a route is as good in either direction.

    Walls round the end from which the search sets out cost it a few visits. Walls round the other end cost it a pass
    over all the ground between the two for each level. So it probes each end, and sees which comes to the higher level.
    """
    cdef Attempt attempt = whole_search(False)
    if not space.mover.reversible or query.start_count + query.goal_count > MOST_ENDS_TO_PROBE:
        return make_attempt(&attempt, space, query, distance, budget, call)

    # Rows fill faster rightwards, so the left end is taken unless the right end is much worse.
    cdef bint goal_is_left = query.goals[0].col < query.starts[0].col
    cdef Py_ssize_t visits = probe_length(space, query)
    attempt.is_backward = goal_is_left
    if visits < SHORTEST_PROBE:
        return make_attempt(&attempt, space, query, distance, budget, call)
    return probe_both_ends(goal_is_left, visits, space, query, distance, budget, call)


cdef inline Status probe_both_ends(bint goal_is_left, Py_ssize_t visits, Workspace* space, const Query* query,
                                   Cost* distance, int64_t budget, Call* call) noexcept nogil:
    """Probe the right end, and search from the left end unless that falls far behind. A probe may find the answer."""
    cdef Attempt right = whole_search(not goal_is_left)
    right.probe_end = visits
    right.level_to_match = INT64_MAX
    cdef Status status = make_attempt(&right, space, query, distance, budget, call)
    if status != GAVE_UP:
        return status
    cdef Attempt left = whole_search(goal_is_left)
    left.probe_end = visits
    left.level_to_match = right.level // LEAD_TO_CHANGE_ENDS
    left.far_level = right.level
    status = make_attempt(&left, space, query, distance, budget, call)
    if status != GAVE_UP or left.level >= left.level_to_match:
        return status
    right = whole_search(not goal_is_left)
    right.far_level = left.level
    return make_attempt(&right, space, query, distance, budget, call)


cdef inline Attempt whole_search(bint is_backward) noexcept nogil:
    return Attempt(is_backward=is_backward, probe_end=PY_SSIZE_T_MAX, level_to_match=0, far_level=0, level=0)


cdef inline Py_ssize_t probe_length(const Workspace* space, const Query* query) noexcept nogil:
    """Return how many visits a probe makes, which are few beside those of even the straightest search."""
    cdef Box start = centre_of(space.mover, query.starts[0])
    cdef Box goal = centre_of(space.mover, query.goals[0])
    return moves_between(space.mover, start, goal) // MOVES_PER_PROBE_VISIT


cdef Status make_attempt(Attempt* attempt, Workspace* space, const Query* query, Cost* distance, int64_t budget,
                         Call* call) noexcept nogil:
    """Search from one end, and leave the workspace fit for whatever follows."""
    cdef Query ends = with_ends_swapped(query) if attempt.is_backward else query[0]
    cdef WordAStar search
    search.attempt = attempt[0]
    cdef Status status = open_search(&search, space, &ends, budget, call)
    if status == OK:
        status = explore(&search, space, budget, call)
    attempt.level = search.level
    if status == OK:
        distance.whole = search.ends.nearest.moves
    if status == OK and query.route != NULL:
        status = trace_visits(
            space, &search.target, &search.ends, visit_at(&search, 0), <Py_ssize_t*>search.visits_up_to.memory,
            query.route, call,
        )
        if status == OK and attempt.is_backward:
            reverse_route(query.route, space.mover, search.ends.nearest.goal)
    close_ends(&search.ends)
    release_scratch(&search.visits_up_to)
    # A workspace that serves one query is restored only if another search is to follow.
    if status == GAVE_UP or (space.fits != NULL and not has_failed(status)):
        if restore(&search, space, call) != OK:
            return STOPPED
    return status


cdef inline Status open_search(WordAStar* search, Workspace* space, const Query* query, int64_t budget,
                               Call* call) noexcept nogil:
    aim(&search.target, space.layout, space.mover, query)
    search.queue = empty_queue(space, query, sizeof(Visit))
    # With no `fits`, only a whole queue can restore the workspace, so it is kept for as long as giving up is likely.
    search.queue.most_kept = max(search.queue.most_kept, fair_sample(space.layout) + 2 * LONGEST_WORD_BURST)
    search.level = 0
    search.is_exhausted = False
    search.two_back = 0
    search.one_back = 0
    search.current = 0
    search.seeding = 0
    search.head = 0
    search.counted = 0
    search.states = 0
    search.visits_up_to = Scratch(NULL, 0, False)
    return open_ends(&search.ends, query, query.limit.whole, 1, locate, &search.target, budget, call)


cdef Location locate(const void* context, State state) noexcept nogil:
    cdef const Target* target = <const Target*>context
    cdef uint32_t word = word_of_pose(cell_word(target.layout, state), state.pose)
    return Location(word, state.col & 63, estimate(target, state))


cdef inline uint32_t word_of_pose(uint32_t word, int pose) noexcept nogil:
    """Return the number under which goals are listed. The poses of one word are numbered together."""
    return MOST_POSES * word + pose


cdef inline Visit* visit_at(const WordAStar* search, Py_ssize_t number) noexcept nogil:
    return <Visit*>search.queue.scratch.memory + (number - search.queue.first)


cdef inline Py_ssize_t number_of(const WordAStar* search, const Visit* visit) noexcept nogil:
    return search.queue.first + (visit - <const Visit*>search.queue.scratch.memory)


cdef inline bint is_over(const WordAStar* search) noexcept nogil:
    return search.is_exhausted or search.level > search.ends.last_level


cdef inline int64_t known_detour(const WordAStar* search) noexcept nogil:
    """Return roughly the detour that the walls round both ends are known to force."""
    return search.level + search.attempt.far_level


# ---- Levels

cdef inline Status explore(WordAStar* search, Workspace* space, int64_t budget, Call* call) noexcept nogil:
    """Search from one checkpoint to the next, until the nearest goal is certain or there is none."""
    cdef Status status = OK
    while not is_over(search):
        status = checkpoint(search, space, budget, call)
        if status != OK:
            return status
        if space.mover.kind == POINT:
            status = run_levels(search, space, <const Point*>NULL, budget, call)
        elif space.mover.kind == LOG:
            status = run_levels(search, space, <const Log*>NULL, budget, call)
        else:
            status = run_levels(search, space, <const Robot*>NULL, budget, call)
        if status != OK:
            return status
    call.spent += count_new_visits(search, space.mover)
    return OK if search.ends.nearest.is_found else NO_ROUTE


cdef Status run_levels(WordAStar* search, Workspace* space, const piece_t* piece, int64_t budget,
                       Call* call) noexcept nogil:
    """Go on from where the search paused, until it is over or a checkpoint is due."""
    cdef Stepper stepper = Stepper(
        open=space.open, waiting=space.marks, target=&search.target, stride=space.layout.stride,
        plane=space.layout.plane, tail=visit_at(search, search.queue.tail),
    )
    cdef const Visit* pause = visit_at(search, search.pause)
    cdef bint detours_are_even = piece_t is Point or search.target.counts_turn
    while seed_level(search, &stepper, pause, piece, detours_are_even):
        if not fill_level(search, &stepper, pause, piece, call):
            break
        if not finish_level(search, detours_are_even):
            return NO_MEMORY
        call.spent += 1
        if is_over(search) or known_detour(search) == CROOKED_LEVEL or call.spent > min(budget, call.next_poll):
            break
    search.queue.tail = number_of(search, stepper.tail)
    return OK


cdef inline bint seed_level(WordAStar* search, Stepper* stepper, const Visit* pause, const piece_t* piece,
                            bint detours_are_even) noexcept nogil:
    """Offer the states that enter the level from earlier ones, and its starts. Returns False if it must pause."""
    cdef Visit* visit = visit_at(search, search.seeding)
    cdef const Visit* end = visit_at(search, search.one_back)
    while visit < end and stepper.tail < pause:
        step_from(stepper, visit, piece, 2)
        visit += 1
    if not detours_are_even:
        end = visit_at(search, search.current)
        while visit < end and stepper.tail < pause:
            step_from(stepper, visit, piece, 1)
            visit += 1
    search.seeding = number_of(search, visit)
    while unlikely(next_start_level(&search.ends) == search.level) and stepper.tail < pause:
        offer_start(stepper, search.target.layout, take_start(&search.ends), poses_of(piece))
    return stepper.tail < pause


cdef inline void offer_start(Stepper* stepper, const Layout* layout, State start, int poses) noexcept nogil:
    cdef Place place = Place(cell_word(layout, start), start.col >> 6)
    cdef word_t states[MOST_POSES]
    states[start.pose] = bit(start.col)
    states[1 - start.pose] = 0
    queue_if(stepper, place, add_waiting(stepper, place, states, poses))


cdef inline bint fill_level(WordAStar* search, Stepper* stepper, const Visit* pause, const piece_t* piece,
                            Call* call) noexcept nogil:
    """Settle the visits that wait, and those that they queue. Returns False if it must pause, or the search is over."""
    cdef Visit* visit = visit_at(search, search.head)
    cdef bint is_decided = False
    while visit < stepper.tail < pause and not is_decided:
        step_from(stepper, visit, piece, 0)
        if unlikely(is_near_goals(&search.ends, visit, poses_of(piece))):
            check_visit(search, visit, poses_of(piece), call)
            is_decided = is_over(search)
        visit += 1
    search.head = number_of(search, visit)
    return visit == stepper.tail and not is_decided


cdef inline bint is_near_goals(const LevelEnds* ends, const Visit* visit, int poses) noexcept nogil:
    cdef uint32_t word = visit.place.word
    return may_hold_goal(ends, word_of_pose(word, 0)) or may_hold_goal(ends, word_of_pose(word, poses - 1))


cdef void check_visit(WordAStar* search, const Visit* visit, int poses, Call* call) noexcept nogil:
    cdef Py_ssize_t number = number_of(search, visit)
    cdef uint32_t word
    cdef int pose
    for pose in range(poses):
        word = word_of_pose(visit.place.word, pose)
        check_goals(&search.ends, word, visit.states[pose], search.level, number, call)


cdef inline bint finish_level(WordAStar* search, bint detours_are_even) noexcept nogil:
    """Go on to the next level that can hold states. Returns False if there is no memory."""
    if next_start_level(&search.ends) == INT64_MAX:
        search.is_exhausted = search.one_back == search.head
        # With even detours, the level after this one is empty if the one before it was.
        if detours_are_even and search.one_back == search.current and not begin_next_level(search):
            return False
    return begin_next_level(search)


cdef inline bint begin_next_level(WordAStar* search) noexcept nogil:
    """Move every position on by one level. Returns False if there is no memory."""
    cdef size_t used = search.level * sizeof(Py_ssize_t)
    if search.ends.query.route != NULL:
        if not grow_scratch(&search.visits_up_to, used + sizeof(Py_ssize_t), used):
            return False
        (<Py_ssize_t*>search.visits_up_to.memory)[search.level] = search.head
    search.two_back = search.one_back
    search.one_back = search.current
    search.current = search.head
    search.seeding = search.two_back
    search.level += 1
    return True


# ---- Checkpoints

cdef Status checkpoint(WordAStar* search, Workspace* space, int64_t budget, Call* call) noexcept nogil:
    """Put the work on the meter, decide whether to give up, and reserve memory for the next burst."""
    cdef Status status = spend(call, budget, count_new_visits(search, space.mover))
    if status == STOPPED:
        return STOPPED
    cdef bint can_restore = space.fits != NULL or has_every_item(&search.queue)
    if search.queue.tail >= search.attempt.probe_end:
        if search.level < search.attempt.level_to_match:
            status = GAVE_UP
        search.attempt.probe_end = PY_SSIZE_T_MAX
    if can_restore and status == GAVE_UP:
        return GAVE_UP
    if can_restore and budget != UNLIMITED and flood_is_better(search, space):
        return GAVE_UP
    if not reserve(&search.queue, 2 * MOST_OFFERS, search.two_back):
        return NO_MEMORY
    search.pause = min(search.queue.tail + burst_length(search, space.layout), search.queue.end - MOST_OFFERS)
    search.pause = min(search.pause, search.attempt.probe_end)
    return OK


cdef inline int64_t count_new_visits(WordAStar* search, const Mover* mover) noexcept nogil:
    """Count the states in the visits that were settled since the last count, and return the work of those visits."""
    cdef const Visit* visits = visit_at(search, search.counted)
    cdef Py_ssize_t count = search.head - search.counted
    cdef Py_ssize_t sample
    cdef int pose
    for sample in range(count // VISITS_PER_SAMPLE):
        for pose in range(mover.poses):
            search.states += VISITS_PER_SAMPLE * count_bits(visits[sample * VISITS_PER_SAMPLE].states[pose])
    search.counted = search.head
    return count * (WORK_PER_VISIT + count_steps(mover))


cdef inline Py_ssize_t fair_sample(const Layout* layout) noexcept nogil:
    """Return how many visits it takes to judge a map."""
    return layout.plane // WORDS_PER_FAIR_VISIT


cdef inline Py_ssize_t burst_length(const WordAStar* search, const Layout* layout) noexcept nogil:
    """Return how many visits may be queued before the next checkpoint."""
    cdef Py_ssize_t length = min(SHORTEST_WORD_BURST + search.head // VISITS_PER_ADDED_VISIT, LONGEST_WORD_BURST)
    if search.head <= fair_sample(layout):  # In a corridor, every visit past the fair sample is wasted.
        return min(length, fair_sample(layout) + VISITS_PER_SAMPLE - search.head)
    return length


cdef inline bint flood_is_better(const WordAStar* search, const Workspace* space) noexcept nogil:
    """Return whether the words are nearly empty, and the detour grows so fast that the estimate rules out little."""
    cdef const Layout* layout = space.layout
    cdef int64_t visits = search.head
    cdef int64_t detour = known_detour(search)
    if detour < CROOKED_LEVEL or visits <= fair_sample(layout):
        return False
    if 10 * search.states >= SPARSE_STATES_PER_TEN_VISITS * space.mover.poses * visits:
        return False
    if visits < CORRIDOR_VISITS_PER_LEVEL * detour:
        return True
    if visits >= layout.plane:  # So much has been done that only a corridor justifies a new start.
        return False
    # A search that is getting somewhere spreads out, and its visits grow at least with the square of the detour.
    cdef int64_t expected_visits = detour * detour
    if 100 * least_moves(&search.ends) < FAR_APART_PERCENT * (layout.height + layout.width):
        expected_visits //= NEAR_ENDS_FACTOR
    return visits < expected_visits


cdef Status restore(const WordAStar* search, Workspace* space, Call* call) noexcept nogil:
    """Reopen the states of the visits that were settled, and clear those that still wait in the marks."""
    cdef Py_ssize_t plane = space.layout.plane
    cdef Py_ssize_t number
    cdef const Visit* visit
    cdef int pose
    if should_copy_planes(&search.queue, space):
        return restore_all(space, call)
    for number in range(search.queue.tail):
        visit = visit_at(search, number)
        for pose in range(space.mover.poses):
            if number < search.head:
                space.open[pose * plane + visit.place.word] |= visit.states[pose]
            else:
                space.marks[pose * plane + visit.place.word] = 0
    return STOPPED if must_stop(call, search.queue.tail) else OK
