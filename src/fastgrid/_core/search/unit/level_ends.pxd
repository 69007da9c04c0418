# The starts and the goals of an A* that goes level by level, and a word of states at a time.
#
# The search gives each state an estimate, which one move lowers by `gain` at most. A state's level is
#
#     gain * (the moves to it) + (its estimate) - (the least estimate of any start)
#
# so no move lowers the level, and at any one state the lowest level is the fewest moves. Each start joins the search on
# its own level. A goal with a greater estimate may be nearer though its level is higher, so the search goes on after
# the first goal, as far as `last_level`.
#
# The goals are listed by the word that holds them. The search reports a visit only if its word may hold one, so the
# work does not grow with the number of goals times the number of levels.

from libc.stdint cimport INT32_MAX, INT64_MAX, UINT32_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport free, malloc

from ...base.bits cimport bit, highest_bit, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop, spend
from ...base.layout cimport State
from ...base.min_heap cimport Heap, empty_heap, heap_pop, heap_push, heap_top, release_heap
from ..query cimport Nearest, Query, keep_if_nearer

cdef enum:
    NO_GOAL = -1
    WORK_PER_START = 8
    WORK_PER_GOAL = 2

# Where a search keeps a state, and its estimate there. The search numbers its words as it likes.
cdef struct Location:
    uint32_t word
    int32_t bit
    int32_t estimate

ctypedef Location (*Locating)(const void* search, State state) noexcept nogil

cdef struct ListedGoal:
    Location location
    int32_t next  # The next goal in its chain, or NO_GOAL.

cdef struct LevelEnds:
    const Query* query
    int gain
    int64_t start_estimate  # The least estimate of any start.
    int64_t goal_estimate  # The greatest estimate of any goal.
    Heap starts  # These are still to join. The key is a start's level, and the value is its index in the query.

    ListedGoal* goals  # These are in the query's order.
    int32_t* chains  # This hash table has the first goal of each chain. The goals of one word share a chain.
    int chain_bits
    uint32_t first_goal_word, last_goal_word

    Nearest nearest
    int64_t goal_level  # The nearest goal was reached on this level,
    Py_ssize_t goal_visit  # and by the visit with this number.
    int64_t last_level  # No goal on a later level would count.


cdef inline Status open_ends(LevelEnds* ends, const Query* query, int64_t most_moves, int gain, Locating locate,
                             const void* search, int64_t budget, Call* call) noexcept nogil:
    """List a query's ends, for routes of up to `most_moves`. They must be closed afterwards, whatever this returns."""
    ends.query = query
    ends.gain = gain
    ends.starts = empty_heap()
    ends.nearest.most_moves = most_moves
    ends.nearest.is_found = False
    cdef Status status = list_goals(ends, locate, search, call)
    if status == OK:
        status = list_starts(ends, locate, search, budget, call)
    if status == OK:
        set_last_level(ends)
    return status


cdef inline void close_ends(LevelEnds* ends) noexcept nogil:
    release_heap(&ends.starts)
    free(ends.goals)


cdef inline int64_t least_moves(const LevelEnds* ends) noexcept nogil:
    """Return the fewest moves that the estimates allow from a start to a goal."""
    return moves_to(ends, 0, ends.goal_estimate)


cdef inline int64_t moves_to(const LevelEnds* ends, int64_t level, int64_t estimate) noexcept nogil:
    """Return the moves to a state that has this level and this estimate."""
    return (level + ends.start_estimate - estimate) // ends.gain


cdef inline void set_last_level(LevelEnds* ends) noexcept nogil:
    # No route has more moves than there are states, and that bound keeps the product in range.
    cdef int64_t most_moves = min(ends.nearest.most_moves, <int64_t>UINT32_MAX)
    if most_moves < 0:
        ends.last_level = -1
    else:
        ends.last_level = ends.gain * most_moves + ends.goal_estimate - ends.start_estimate


# ---- Starts

cdef inline Status list_starts(LevelEnds* ends, Locating locate, const void* search, int64_t budget,
                               Call* call) noexcept nogil:
    cdef const Query* query = ends.query
    cdef Py_ssize_t start
    cdef Status status
    ends.start_estimate = INT32_MAX
    for start in range(query.start_count):
        ends.start_estimate = min(ends.start_estimate, locate(search, query.starts[start]).estimate)
    for start in range(query.start_count):
        if not heap_push(&ends.starts, locate(search, query.starts[start]).estimate - ends.start_estimate, start):
            return NO_MEMORY
        status = spend(call, budget, WORK_PER_START)
        if status != OK:
            return status
    return OK


cdef inline int64_t next_start_level(const LevelEnds* ends) noexcept nogil:
    """Return the level on which the next start joins, or INT64_MAX if all have joined."""
    if ends.starts.count == 0:
        return INT64_MAX
    return heap_top(&ends.starts).key


cdef inline State take_start(LevelEnds* ends) noexcept nogil:
    """Remove and return the start that joins next."""
    return ends.query.starts[heap_pop(&ends.starts).value]


# ---- Goals

cdef inline Status list_goals(LevelEnds* ends, Locating locate, const void* search, Call* call) noexcept nogil:
    cdef Py_ssize_t count = ends.query.goal_count
    cdef Py_ssize_t index
    ends.chain_bits = highest_bit(count) + 1
    ends.goals = <ListedGoal*>malloc(count * sizeof(ListedGoal) + (sizeof(int32_t) << ends.chain_bits))
    if ends.goals == NULL:
        return NO_MEMORY
    ends.chains = <int32_t*>(ends.goals + count)
    for index in range(<Py_ssize_t>1 << ends.chain_bits):
        ends.chains[index] = NO_GOAL
    ends.goal_estimate = -INT32_MAX
    ends.first_goal_word = UINT32_MAX
    ends.last_goal_word = 0
    for index in range(count):
        add_goal(ends, index, locate(search, ends.query.goals[index]))
        if must_stop(call, WORK_PER_GOAL):
            return STOPPED
    return OK


cdef inline void add_goal(LevelEnds* ends, int32_t goal, Location location) noexcept nogil:
    cdef int32_t* chain = chain_of(ends, location.word)
    ends.goals[goal].location = location
    ends.goals[goal].next = chain[0]
    chain[0] = goal
    ends.goal_estimate = max(ends.goal_estimate, location.estimate)
    ends.first_goal_word = min(ends.first_goal_word, location.word)
    ends.last_goal_word = max(ends.last_goal_word, location.word)


cdef inline int32_t* chain_of(const LevelEnds* ends, uint32_t word) noexcept nogil:
    # This is Fibonacci hashing, which spreads evenly spaced words, such as those of one column, over all the chains.
    cdef uint32_t mixed = word * <uint32_t>0x9E3779B9U
    return ends.chains + (mixed >> (32 - ends.chain_bits))


cdef inline bint may_hold_goal(const LevelEnds* ends, uint32_t word) noexcept nogil:
    # A word before the first wraps round to a large number, so one comparison tests both bounds.
    return <uint32_t>(word - ends.first_goal_word) <= ends.last_goal_word - ends.first_goal_word


cdef inline void check_goals(LevelEnds* ends, uint32_t word, word_t states, int64_t level, Py_ssize_t visit,
                             Call* call) noexcept nogil:
    """Keep the nearest goal among the states that a visit has just closed in one word."""
    cdef int32_t goal = chain_of(ends, word)[0]
    cdef Location location
    while goal != NO_GOAL:
        location = ends.goals[goal].location
        if location.word == word and states & bit(location.bit):
            if keep_if_nearer(&ends.nearest, ends.query.goals[goal], moves_to(ends, level, location.estimate)):
                ends.goal_level = level
                ends.goal_visit = visit
                set_last_level(ends)
        call.spent += 1
        goal = ends.goals[goal].next
