# One pass of the monotone search, over the rows from one end of a course to the other.
#
# An AND takes a word of states into the next row, and an addition carries each along that row as far as the next wall.
# The states are kept in layers: one for a point, one for each pose of the robot, and one for each number of turns that
# a log has made.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from ...base.bits cimport bit, fill_right, word_t
from ...base.call cimport NO_MEMORY, OK, STOPPED, Call, Status, must_stop
from ...base.layout cimport State
from ...base.scratch cimport Scratch, grow_scratch
from ...piece.move_tables cimport ROBOT, Kind

cdef enum:
    MOST_LAYERS = 4
    GATE_PLANE = 2  # This plane says where a log can turn, or where the robot has a free block to pivot in.
    ANY_WIDTH = 0
    FRACTION_BITS = 32  # The straight line's columns are fixed-point numbers.

# The rectangle between two ends, which a pass crosses from left to right.
cdef struct Course:
    State start, goal
    bint is_reversed  # Whether its start is the query's goal.
    const word_t* first_word  # This holds the start's cell, in the first plane.
    Py_ssize_t plane  # The number of words in a plane.
    Py_ssize_t rows, words
    Py_ssize_t to_next_row  # In words. It is negative if the goal lies above.
    int layers
    int straight_layer  # A route that wastes no move arrives in this layer.

# The states that have been reached in one word of the current row.
cdef struct Reached:
    word_t layers[MOST_LAYERS]

# Only the words of a row from `first` up to `end` hold states.
cdef struct Span:
    int32_t first, end

# What a pass keeps for a route: a Span for each row of the course, and then the layers of each word in those spans.
cdef struct Record:
    Scratch* scratch
    size_t used  # In bytes.

cdef struct Pass:
    int64_t band  # It keeps within so many columns of the straight line.
    Record* record  # This is NULL unless a route is wanted.
    int arrived  # Afterwards, this has a bit for each layer that reached the goal's cell.


cdef inline Status make_pass(Pass* this_pass, Course course, Kind kind, int layers, int fixed_words, Reached* reached,
                             Call* call) noexcept nogil:
    """Carry the start's state across a course. `reached` must be zero, and have an item for each word of a row.

    `kind`, `layers` and `fixed_words` are constants. Unless the last is ANY_WIDTH, it is the course's count of words,
    which then stay in registers.
    """
    cdef Record* record = this_pass.record
    cdef int64_t band = this_pass.band
    cdef const word_t* row = course.first_word
    cdef Py_ssize_t words = fixed_words
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t end = fixed_words
    cdef int64_t line = <int64_t>(course.start.col & 63) << FRACTION_BITS  # The straight line enters the row here.
    cdef int64_t slope = 0
    if fixed_words == ANY_WIDTH:
        words = course.words
        end = 1
        slope = (<int64_t>(course.goal.col - course.start.col) << FRACTION_BITS) // course.rows
    cdef Py_ssize_t band_end = words
    cdef Py_ssize_t rows_done = 0
    place_start(reached, course.start, kind)
    while rows_done < course.rows:
        if fixed_words == ANY_WIDTH:
            first = max(first, ((line >> FRACTION_BITS) - band) >> 6)
            line += slope
            band_end = min((((line >> FRACTION_BITS) + band) >> 6) + 1, words)
            while first < end and not states_in(reached + first, layers):
                first += 1
            if first >= end:
                break
            end = enter_row(&course, row, kind, layers, rows_done > 0, reached, first, end, band_end)
            if must_stop(call, (end - first) * layers):
                return STOPPED
        else:
            if not states_in(reached, layers) | states_in(reached + words - 1, layers):
                break
            enter_row(&course, row, kind, layers, rows_done > 0, reached, 0, words, words)
        if record != NULL and not record_row(record, rows_done, reached, Span(first, end), layers):
            return NO_MEMORY
        row += course.to_next_row
        rows_done += 1
    this_pass.arrived = 0
    if rows_done == course.rows:
        this_pass.arrived = layers_at(reached + words - 1, course.goal.col, layers)
    return STOPPED if must_stop(call, rows_done * fixed_words * layers) else OK


cdef inline void place_start(Reached* reached, State start, Kind kind) noexcept nogil:
    # The layers are not indexed by a variable, which would keep them out of registers.
    if kind == ROBOT and start.pose == 1:
        reached.layers[1] = bit(start.col)
    else:
        reached.layers[0] = bit(start.col)


cdef inline word_t states_in(const Reached* reached, int layers) noexcept nogil:
    """Return the cells of a word that any layer has reached."""
    cdef word_t states = 0
    cdef int layer
    for layer in range(layers):
        states |= reached.layers[layer]
    return states


cdef inline int layers_at(const Reached* reached, int col, int layers) noexcept nogil:
    """Return a bit for each layer that has reached a column."""
    cdef int found = 0
    cdef int layer
    for layer in range(layers):
        if reached.layers[layer] & bit(col):
            found |= 1 << layer
    return found


# ---- One row

cdef inline Py_ssize_t enter_row(const Course* course, const word_t* row, Kind kind, int layers, bint has_row_before,
                                 Reached* reached, Py_ssize_t first, Py_ssize_t end,
                                 Py_ssize_t band_end) noexcept nogil:
    """Take the states of the words from `first` up to `end` into a row, and along it. Returns their new end."""
    cdef Reached carries  # These states slide out of one word into the next.
    cdef Py_ssize_t index = first
    memset(&carries, 0, sizeof(Reached))
    while index < end or (index < band_end and states_in(&carries, layers)):
        if kind == ROBOT:
            slide_and_pivot(course, row + index, -<word_t>has_row_before, reached + index, &carries)
        else:
            slide_and_turn(course, row + index, layers, reached + index, &carries)
        index += 1
    return index


cdef inline word_t slide(Reached* reached, Reached* carries, int layer, word_t arrivals, word_t fits) noexcept nogil:
    """Bring a layer's states into this row, add the arrivals, slide them all rightwards, and return them."""
    cdef word_t seeds = (reached.layers[layer] | carries.layers[layer] | arrivals) & fits
    cdef word_t states = fill_right(seeds, fits)
    reached.layers[layer] = states
    carries.layers[layer] = states >> 63
    return states


cdef inline void slide_and_turn(const Course* course, const word_t* word, int layers, Reached* reached,
                                Reached* carries) noexcept nogil:
    """Move a point or a log through one word. A turn takes a log's state into the next layer."""
    cdef word_t states = slide(reached, carries, 0, 0, word[course.start.pose * course.plane])
    cdef int turns, pose
    for turns in range(1, layers):
        pose = course.start.pose ^ (turns & 1)
        states = slide(reached, carries, turns, states & word[GATE_PLANE * course.plane], word[pose * course.plane])


cdef inline void slide_and_pivot(const Course* course, const word_t* word, word_t may_enter, Reached* reached,
                                 Reached* carries) noexcept nogil:
    """Move the robot through one word. `may_enter` is zero in the first row, which no pivot enters, and else all ones.

    Two of its pivots head the right way. One of them enters this row, and the other stays within it.
    """
    cdef const word_t* blocks = word + GATE_PLANE * course.plane
    cdef word_t lying_fits = word[0]
    cdef word_t upright_fits = word[course.plane]
    cdef word_t lying_down, standing_up  # These states pivot. Standing up takes a state one column to the right.
    if course.to_next_row > 0:
        lying_down = reached.layers[1] & blocks[-course.to_next_row] & may_enter
        standing_up = blocks[0] & slide(reached, carries, 0, lying_down, lying_fits)
        slide(reached, carries, 1, standing_up << 1, upright_fits)
    else:
        standing_up = reached.layers[0] & blocks[0] & may_enter
        lying_down = blocks[0] & slide(reached, carries, 1, standing_up << 1, upright_fits)
        slide(reached, carries, 0, lying_down, lying_fits)
    carries.layers[1] |= standing_up >> 63


# ---- The record

cdef inline bint begin_record(Record* record, const Course* course) noexcept nogil:
    """Empty a record, and reserve memory for its spans. Returns False if there is no memory."""
    record.used = course.rows * sizeof(Span)
    return grow_scratch(record.scratch, record.used, 0)


cdef inline Span* spans_of(const Record* record) noexcept nogil:
    return <Span*>record.scratch.memory


cdef inline word_t* end_of(const Record* record) noexcept nogil:
    """Return where the recorded states end."""
    return <word_t*>(<char*>record.scratch.memory + record.used)


cdef inline bint record_row(Record* record, Py_ssize_t row, const Reached* reached, Span span,
                            int layers) noexcept nogil:
    """Add the states of one row to a record. Returns False if there is no memory."""
    cdef size_t used = record.used + layers * (span.end - span.first) * sizeof(word_t)
    cdef Py_ssize_t index
    cdef int layer
    if not grow_scratch(record.scratch, used, record.used):
        return False
    spans_of(record)[row] = span
    cdef word_t* states = end_of(record)
    for index in range(span.first, span.end):
        for layer in range(layers):
            states[layer] = reached[index].layers[layer]
        states += layers
    record.used = used
    return True
