# A piece's steps as the linear A* makes them in a crop: from 64 states at once, and grouped by what they waste.
#
# A step's gain is how far it takes the piece's centre along the heading, in half cells. Its waste is what that falls
# short of the greatest gain.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport abs, malloc

from ...base.bits cimport bits_below, fill_left, fill_right, rotated, straddle, word_t
from ...piece.move_tables cimport Mover, Step, count_steps
from ..box cimport Offset
from .linear_astar_crop cimport Crop, Spot, Word, plane_of, spot_offset

cdef enum:
    # These two groups waste nothing. A slide goes one cell along a line, and keeps its pose and its word.
    SLIDES
    FREE_STEPS
    FIRST_WASTEFUL_GROUP
    MOST_GROUPS = 16

cdef enum:
    MOST_PARTS = 3  # A step may have a part for each of two words, and be listed again as a slide.

# The part of a step that takes a word's states into one other word. A step that shifts along a line has two parts.
cdef struct WordStep:
    word_t kept  # Once the states are rotated, these land in that word.
    int32_t to_word
    int32_t to_gate  # This is 0 if the step has no gate.
    int32_t step  # Its index in the mover's forward table.
    int rotation, gate_shift

cdef struct StepRange:
    const WordStep* first
    const WordStep* end

cdef struct WordSteps:
    Offset heading  # Each part is -1, 0 or 1.
    int max_gain
    int groups, poses
    int wastes[MOST_GROUPS]  # These rise from group to group.
    WordStep* steps  # These go by group, and within a group by pose.
    int* first  # Group g of pose p is steps[first[g * poses + p]:first[g * poses + p + 1]].
    int64_t reach_back  # The most by which a free step lowers a word's index.

# The states of one word that were closed together.
cdef struct Visit:
    uint32_t word
    int32_t level
    word_t states


cdef inline int64_t along(Offset heading, int64_t down, int64_t across) noexcept nogil:
    """Return how far a shift goes along a heading."""
    return heading.down * down + heading.across * across


cdef inline StepRange steps_from(const WordSteps* table, const Crop* crop, int64_t word, int group) noexcept nogil:
    """Return the steps of one group that the states of a word can make."""
    cdef const int* first = table.first + group * table.poses + plane_of(crop, word)
    return StepRange(table.steps + first[0], table.steps + first[1])


# ---- The table

cdef inline bint group_by_waste(WordSteps* table, const Mover* mover, Offset heading) noexcept nogil:
    """Find what each group of steps wastes along a heading. Returns False if there are too many different wastes."""
    cdef const Step* steps = mover.forward.steps
    cdef int index
    table.heading = heading
    table.poses = mover.poses
    table.max_gain = 1
    for index in range(count_steps(mover)):
        table.max_gain = max(table.max_gain, along(heading, steps[index].down, steps[index].across))
    table.wastes[<int>SLIDES] = table.wastes[<int>FREE_STEPS] = 0
    table.groups = FIRST_WASTEFUL_GROUP
    cdef int waste = least_waste_above(table, mover, 0)
    while waste != INT32_MAX:
        if table.groups == MOST_GROUPS:
            return False
        table.wastes[table.groups] = waste
        table.groups += 1
        waste = least_waste_above(table, mover, waste)
    return True


cdef inline int waste_of(const WordSteps* table, const Step* step) noexcept nogil:
    return table.max_gain - along(table.heading, step.down, step.across)


cdef inline int least_waste_above(const WordSteps* table, const Mover* mover, int bound) noexcept nogil:
    """Return the least waste of any step that wastes more than `bound`, or INT32_MAX if none does."""
    cdef int least = INT32_MAX
    cdef int index, waste
    for index in range(count_steps(mover)):
        waste = waste_of(table, mover.forward.steps + index)
        if bound < waste < least:
            least = waste
    return least


cdef inline bint list_steps(WordSteps* table, const Mover* mover, const Crop* crop) noexcept nogil:
    """List each group's steps for one crop, or return False if there is no memory. The caller frees the steps."""
    cdef size_t most_parts = MOST_PARTS * count_steps(mover)
    cdef size_t ranges = table.groups * mover.poses
    cdef int group, pose, index
    cdef int count = 0
    table.steps = <WordStep*>malloc(most_parts * sizeof(WordStep) + (ranges + 1) * sizeof(int))
    if table.steps == NULL:
        return False
    table.first = <int*>(table.steps + most_parts)
    for group in range(table.groups):
        for pose in range(mover.poses):
            table.first[group * mover.poses + pose] = count
            for index in range(mover.forward.first[pose], mover.forward.first[pose + 1]):
                if waste_of(table, mover.forward.steps + index) == table.wastes[group]:
                    count += write_parts(table.steps + count, mover.forward.steps + index, index, crop, group)
    table.first[ranges] = count
    table.reach_back = 0
    for index in range(table.first[FREE_STEPS * mover.poses], table.first[FIRST_WASTEFUL_GROUP * mover.poses]):
        table.reach_back = max(table.reach_back, -table.steps[index].to_word)
    return True


cdef inline int write_parts(WordStep* parts, const Step* step, int index, const Crop* crop, int group) noexcept nogil:
    """Write the parts that a step has in a group, and return how many there are."""
    cdef Spot landing = spot_offset(crop, step.rows, step.cols, step.to_pose - step.from_pose)
    cdef Spot gate = Spot(0, 0)
    if step.gate:
        gate = spot_offset(crop, step.gate_rows, step.gate_cols, step.gate - step.from_pose)
    cdef WordStep first = WordStep(
        kept=~bits_below(landing.bit), to_word=landing.index, to_gate=gate.index, step=index, rotation=landing.bit,
        gate_shift=gate.bit,
    )
    cdef WordStep second = first  # This takes the states that the rotation carries past the end of the first word.
    second.to_word += crop.per_word
    second.kept = ~first.kept
    if group == SLIDES:
        if crop.is_transposed or step.rows != 0 or abs(step.cols) != 1 or step.to_pose != step.from_pose:
            return 0
        parts[0] = first if first.to_word == 0 else second
        return 1
    parts[0] = first
    if landing.bit == 0:
        return 1
    parts[1] = second
    return 2


# ---- Making steps

cdef inline word_t make_step(const WordStep* step, const Crop* crop, int64_t word, word_t states) noexcept nogil:
    """Return where some states of a word land, whether or not they are open there."""
    cdef const Word* gate
    if step.to_gate:
        gate = crop.words + word + step.to_gate
        states &= straddle(gate.open, gate[crop.per_word].open, step.gate_shift)
    return rotated(states, step.rotation) & step.kept


cdef inline void offer(const Crop* crop, size_t word, word_t states) noexcept nogil:
    """Add the open ones among `states` to those that wait in a word."""
    states &= crop.words[word].open
    crop.words[word].waiting |= states
    crop.pending[word >> 6] |= <word_t>(states != 0) << (word & 63)


cdef inline void make_steps(const WordSteps* table, const Crop* crop, Visit visit, int group) noexcept nogil:
    """Offer what a visit's states reach by the steps of one group."""
    cdef StepRange steps = steps_from(table, crop, visit.word, group)
    cdef const WordStep* step = steps.first
    while step < steps.end:
        offer(crop, <int64_t>visit.word + step.to_word, make_step(step, crop, visit.word, visit.states))
        step += 1


cdef inline word_t settle(const WordSteps* table, const Crop* crop, int64_t index) noexcept nogil:
    """Close a word's waiting states, and all that they reach by sliding, and return them."""
    cdef Word* word = crop.words + index
    cdef StepRange slides = steps_from(table, crop, index, SLIDES)
    cdef word_t states = word.waiting
    cdef word_t enterable
    if slides.first < slides.end:
        enterable = make_step(slides.first, crop, index, ~<word_t>0) & word.open
        if slides.first.rotation == 1:
            states |= fill_right((states << 1) & enterable, enterable)
        else:
            states |= fill_left((states >> 1) & enterable, enterable)
    word[0] = Word(word.open ^ states, 0)
    return states
