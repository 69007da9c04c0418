# A piece's steps as the linear A* makes them in a window: from 64 states at once, and grouped by what they waste.
#
# A place is a word's index, with a level in its high half, so that a step is one addition.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport malloc

from ...base.bits cimport bits_below, rotated, straddle, word_t
from ...base.call cimport GAVE_UP, NO_MEMORY, OK, Status
from ...piece.move_tables cimport Mover, Step
from ..box cimport Offset
from .window cimport Spot, Window, spot_from

cdef enum:
    WASTE_SHIFT = 32
    MOST_GROUPS = 16

cdef enum:  # The first two groups waste nothing.
    SLIDES  # One cell along a line in the same pose, as far as that stays in the word. A run of them is one addition.
    FREE_STEPS

# A step takes a word's states into one or two words, and has one of these for each.
cdef struct WordStep:
    uint64_t to_place
    word_t kept  # Of the states, once they are rotated.
    int32_t to_gate  # 0 for none.
    int32_t step  # In the mover's forward table.
    int rotation, gate_shift

cdef struct WordSteps:
    Offset heading  # Signs.
    int max_gain  # The most that any step gains along the heading. What it falls short of this by, it wastes.
    int groups, poses
    int wastes[MOST_GROUPS]
    WordStep* steps
    int* first  # Group g of pose p is steps[first[g * poses + p]:first[g * poses + p + 1]].
    int64_t reach_back  # The most that a free step lowers an index by.


cdef inline int64_t along(Offset heading, int64_t down, int64_t across) noexcept nogil:
    return heading.down * down + heading.across * across


cdef inline Status list_steps(WordSteps* table, const Mover* mover, const Window* window) noexcept nogil:
    """The heading must be set, and the steps freed afterwards. Gives up if there are too many different wastes."""
    cdef const Step* steps = mover.forward.steps
    cdef int count = mover.forward.first[mover.poses], waste = 0, group, pose, index, own
    table.steps = <WordStep*>malloc(3 * count * sizeof(WordStep) + (mover.poses * MOST_GROUPS + 1) * sizeof(int))
    if table.steps == NULL:
        return NO_MEMORY
    table.first, table.poses = <int*>(table.steps + 3 * count), mover.poses
    table.max_gain, table.reach_back, table.first[0] = 1, 0, 0
    for index in range(count):
        table.max_gain = max(table.max_gain, along(table.heading, steps[index].down, steps[index].across))
    cdef int* end = table.first
    for group in range(MOST_GROUPS):
        table.wastes[group], table.groups, waste = waste, group + 1, 0 if group == SLIDES else INT32_MAX
        for pose in range(mover.poses):
            end += 1
            end[0] = (end - 1)[0]
            for index in range(mover.forward.first[pose], mover.forward.first[pose + 1]):
                own = table.max_gain - along(table.heading, steps[index].down, steps[index].across)
                if own == table.wastes[group]:
                    end[0] += split(table, table.steps + end[0], steps + index, index, window, group)
                elif own > table.wastes[group]:
                    waste = min(waste, own)
        if waste == INT32_MAX:
            return OK
    return GAVE_UP


cdef inline int split(WordSteps* table, WordStep* parts, const Step* step, int index, const Window* window,
                      int group) noexcept nogil:
    """Write a step's parts, and return how many there are."""
    cdef Spot landing = spot_from(window, 0, step.rows, step.cols, step.to_pose - step.from_pose)
    cdef Spot gate = spot_from(window, 0, step.gate_rows, step.gate_cols, step.gate - step.from_pose)
    cdef uint64_t to_place = landing.index + (<uint64_t>table.wastes[group] << WASTE_SHIFT)
    parts[0] = parts[1] = WordStep(
        to_place, ~bits_below(landing.bit), gate.index if step.gate else 0, index, landing.bit, gate.bit
    )
    parts[1].to_place, parts[1].kept = to_place + window.per_word, ~parts[0].kept
    if group == FREE_STEPS:
        table.reach_back = max(table.reach_back, -landing.index, -landing.index - window.per_word * (landing.bit != 0))
    if group != SLIDES:
        return 1 + (landing.bit != 0)
    parts[0] = parts[step.cols < 0]
    return step.rows == 0 and step.cols in (-1, 1) and parts[0].to_place == 0


cdef inline word_t make_step(const WordStep* step, const Window* window, int64_t index, word_t states) noexcept nogil:
    """Where some states of a word land, open or not."""
    if step.to_gate:
        index += step.to_gate
        states &= straddle(window.words[index].open, window.words[index + window.per_word].open, step.gate_shift)
    return rotated(states, step.rotation) & step.kept
