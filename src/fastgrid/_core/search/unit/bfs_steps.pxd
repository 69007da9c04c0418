# The BFS's queue entries, and its inner loop, which makes every step from each of them.
#
# An entry is one word rather than a struct, so that a step is one addition. From the low end, it holds the number of
# the state's bit in the planes (32 bits), its pose (16 bits), and its depth (16 bits, which wrap round).

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport malloc

from ...base.bits cimport claim, test_bit, word_t
from ...base.layout cimport Layout, State, bit_of, bit_offset
from ...piece.move_tables cimport Step, StepTable, count_steps
from ..workspace cimport Workspace

ctypedef uint64_t entry_t

cdef enum:
    POSE_SHIFT = 32
    DEPTH_SHIFT = 48
    MOST_UNROLLED_STEPS = 8

# What to add to an entry to make one step, and to find the bit of that step's gate.
cdef struct StepOffsets:
    entry_t to_landing
    int64_t to_gate

# All that it takes to make a step from an entry.
cdef struct Stepper:
    word_t* open
    const word_t* goals
    const StepTable* table
    StepOffsets* offsets  # There is one for each step of the table.
    # How many steps each pose has, without a gate and with one. Both are 0 if the poses differ or the walls move.
    int plain_steps, gated_steps
    uint64_t last_frame  # The bit at which the last frame begins.
    entry_t to_next_frame, from_last_frame

# The entries from `head` up to `tail` wait to be expanded.
cdef struct Waiting:
    entry_t* entries
    uint64_t head, tail


cdef inline entry_t entry_of(const Layout* layout, State state, Py_ssize_t frame) noexcept nogil:
    """Return the entry of a state at depth 0."""
    cdef uint64_t index = 64 * <uint64_t>layout.frame * frame + bit_of(layout, state)
    return index | <entry_t>state.pose << POSE_SHIFT


cdef inline size_t index_of(entry_t entry) noexcept nogil:
    return <uint32_t>entry


cdef inline int pose_of(entry_t entry) noexcept nogil:
    return <uint16_t>(entry >> POSE_SHIFT)


cdef inline int64_t depth_of(entry_t entry, int64_t recent_depth) noexcept nogil:
    """Return an entry's whole depth, which must be `recent_depth` or less than 65,536 more."""
    return recent_depth + <uint16_t>((entry >> DEPTH_SHIFT) - recent_depth)


cdef inline bint open_stepper(Stepper* stepper, const Workspace* space, bint backward) noexcept nogil:
    """Set a stepper up, or return False if there is no memory. The caller frees its offsets."""
    cdef const Layout* layout = space.layout
    cdef int step_count = count_steps(space.mover)
    cdef int step
    stepper.offsets = <StepOffsets*>malloc((step_count + 1) * sizeof(StepOffsets))
    if stepper.offsets == NULL:
        return False
    stepper.open = space.open
    stepper.goals = space.marks
    stepper.table = &space.mover.backward if backward else &space.mover.forward
    for step in range(step_count):
        stepper.offsets[step] = offsets_of(layout, stepper.table.steps[step])
    stepper.plain_steps = stepper.gated_steps = 0
    if layout.frames == 1 and poses_are_alike(stepper.table, space.mover.poses):
        stepper.plain_steps = stepper.table.gated[0]
        stepper.gated_steps = stepper.table.first[1] - stepper.table.gated[0]
    stepper.to_next_frame = 64 * <uint64_t>layout.frame
    stepper.last_frame = stepper.to_next_frame * (layout.frames - 1)
    stepper.from_last_frame = -stepper.last_frame if layout.repeats else 0
    return True


cdef inline StepOffsets offsets_of(const Layout* layout, Step step) noexcept nogil:
    cdef int poses_on = step.to_pose - step.from_pose
    cdef entry_t to_landing = bit_offset(layout, poses_on, step.rows, step.cols)
    to_landing += <entry_t>poses_on << POSE_SHIFT
    to_landing += <entry_t>1 << DEPTH_SHIFT
    return StepOffsets(to_landing, bit_offset(layout, step.gate - step.from_pose, step.gate_rows, step.gate_cols))


cdef inline bint poses_are_alike(const StepTable* table, int poses) noexcept nogil:
    """Return whether every pose has as many steps as the first, and as many of them with a gate."""
    cdef int pose
    for pose in range(1, poses):
        if table.first[pose + 1] - table.first[pose] != table.first[1]:
            return False
        if table.gated[pose] - table.first[pose] != table.gated[0]:
            return False
    return True


cdef inline entry_t in_next_frame(const Stepper* stepper, entry_t entry) noexcept nogil:
    """Return the entry of the same state one frame later."""
    if index_of(entry) < stepper.last_frame:
        return entry + stepper.to_next_frame
    return entry + stepper.from_last_frame


cdef inline entry_t make_step(const Stepper* stepper, entry_t entry, const StepOffsets* offsets,
                              bint is_gated) noexcept nogil:
    """Return the entry at which a step lands. A barred step lands on bit 0, which lies in the margin and is closed."""
    cdef entry_t landing = entry + offsets.to_landing
    if is_gated:
        landing &= -test_bit(stepper.open, index_of(entry + offsets.to_gate))
    return landing


cdef inline void expand_by_table(const Stepper* stepper, Waiting* waiting, entry_t entry) noexcept nogil:
    """Queue each open state that one step from an entry reaches, and close it."""
    cdef const StepTable* table = stepper.table
    cdef int pose = pose_of(entry)
    cdef entry_t origin = in_next_frame(stepper, entry)
    cdef entry_t landing
    cdef int step
    for step in range(table.first[pose], table.first[pose + 1]):
        landing = make_step(stepper, origin, stepper.offsets + step, step >= table.gated[pose])
        waiting.entries[claim(stepper.open, landing, &waiting.tail)] = landing


cdef inline void expand_unrolled(const Stepper* stepper, Waiting* waiting, entry_t entry, int plain_steps,
                                 int gated_steps) noexcept nogil:
    """Do what `expand_by_table` does, where the walls stand still and the counts of steps are constants."""
    cdef int count = plain_steps + gated_steps
    cdef const StepOffsets* offsets = stepper.offsets + pose_of(entry) * count
    cdef entry_t landings[MOST_UNROLLED_STEPS]
    cdef uint64_t slots[MOST_UNROLLED_STEPS]
    cdef int step
    for step in range(count):
        landings[step] = make_step(stepper, entry, offsets + step, step >= plain_steps)
    for step in range(count):
        slots[step] = claim(stepper.open, landings[step], &waiting.tail)
    # These stores come last, as a load waits for the address of every store before it, and these depend on loads.
    for step in range(count):
        waiting.entries[slots[step]] = landings[step]


cdef inline bint expand_until(Stepper stepper, Waiting* shared, uint64_t stop, int plain_steps,
                              int gated_steps) noexcept nogil:
    """Expand the entries before `stop`, as far as the first goal. Returns whether the head is now at a goal."""
    cdef Waiting waiting = shared[0]  # A local copy stays in registers.
    cdef bint is_at_goal = False
    cdef entry_t entry
    while waiting.head < min(waiting.tail, stop):
        entry = waiting.entries[waiting.head]
        if test_bit(stepper.goals, index_of(entry)):
            is_at_goal = True
            break
        waiting.head += 1
        if plain_steps:
            expand_unrolled(&stepper, &waiting, entry, plain_steps, gated_steps)
        else:
            expand_by_table(&stepper, &waiting, entry)
    shared[0] = waiting
    return is_at_goal
