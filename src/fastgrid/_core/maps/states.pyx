"""Reads the states that a query is given, and writes those of a route. Python tidies any that are declined."""

cimport cython
from cpython.buffer cimport PyBuffer_Release
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check
from cpython.object cimport PyObject
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ..base.bits cimport bit, count_bits, word_t
from ..base.buffers cimport address_of
from ..base.call cimport STOPPED, Call, begin, must_stop, raise_for
from ..base.layout cimport ANY_POSE, State
from ..base.route cimport Route, name_steps
from ..input.objects cimport export_array, is_integer, is_sequence, type_code
from ..piece.move_tables cimport Step
from ..piece.stepping cimport state_after
from ..piece.tables cimport MoveTables
from ..simd.packers cimport load_cell
from .planes cimport Planes

cdef enum:
    WORK_PER_STATE = 4
    WORK_PER_TUPLE = 32

import numpy as np

from fastgrid._base.limits import MAX_BATCH

cdef object empty_array = np.empty
cdef object INT32 = np.dtype(np.int32)


@cython.final
@cython.freelist(8)
cdef class StateList:
    def __cinit__(self):
        self.items = self.few
        self.capacity = FEW_STATES

    def __dealloc__(self):
        if self.items != &self.few[0]:
            free(self.items)

    def __len__(self):
        return self.count

    @property
    def has_poses(self):
        return self.count > 0 and self.items[0].pose != ANY_POSE

    def at(self, Py_ssize_t index):
        if not 0 <= index < self.count:
            raise IndexError(index)
        cdef State state = self.items[index]
        if state.pose == ANY_POSE:
            return state.row, state.col
        return state.row, state.col, state.pose

    def as_array(self):
        """Return the states as an (N, 3) array, with -1 for any pose."""
        array = empty_array((self.count, 3), INT32)
        memcpy(address_of(array), self.items, self.count * sizeof(State))
        return array

    def __reduce__(self):
        columns = 3 if self.has_poses else 2
        return parse, (self.as_array()[:, :columns],)

    cdef int reserve(self, Py_ssize_t more) except -1:
        """Reserve memory for so many more states. Those that it has may move."""
        cdef Py_ssize_t capacity = max(2 * self.capacity, self.count + more)
        cdef bint is_few = self.items == &self.few[0]
        if self.count + more <= self.capacity:
            return 0
        cdef State* items = <State*>realloc(NULL if is_few else self.items, capacity * sizeof(State))
        if items == NULL:
            raise MemoryError("there is not enough memory for these states")
        if is_few:
            memcpy(items, self.few, sizeof(self.few))
        self.items = items
        self.capacity = capacity
        return 0

    cdef int add_numbers(self, numbers) except -1:
        """Add a list or a tuple of two or three integers. Returns how many it has, or 0 if it is anything else."""
        cdef int32_t parts[3]
        cdef int count = 0
        cdef int overflow
        if not is_sequence(<PyObject*>numbers):
            return 0
        parts[2] = ANY_POSE
        if type(numbers) is not tuple:  # Another thread may change a list. Four items are enough to refuse it.
            numbers = tuple((<list>numbers)[:4])
        for number in <tuple>numbers:
            if count == 3 or (type(number) is not int and not is_numpy_integer(number)):
                return 0
            parts[count] = clamped(PyLong_AsLongLongAndOverflow(number, &overflow))
            count += 1
        if count < 2:
            return 0
        self.reserve(1)
        self.items[self.count] = State(parts[0], parts[1], parts[2])
        self.count += 1
        return count

    cdef bint add_array(self, const Py_buffer* view) except -1:
        """Fill an empty list from an array of one state or of many. Returns False if it is any other array."""
        cdef char code = type_code(view)
        if view.ndim not in (1, 2) or not is_integer(code):
            return False
        cdef Py_ssize_t rows = view.shape[0] if view.ndim == 2 else 1
        cdef Py_ssize_t length = view.shape[view.ndim - 1]
        if length not in (2, 3) or rows > MAX_BATCH:
            return False
        cdef bint is_signed = code >= c'a'
        cdef uint64_t sign = bit(8 * view.itemsize - 1) if is_signed else 0
        cdef Py_ssize_t row, part, offset
        cdef int32_t parts[3]
        cdef uint64_t number
        cdef Call call
        self.reserve(rows)
        parts[2] = ANY_POSE
        begin(&call, None)
        for row in range(rows):
            for part in range(length):
                offset = row * view.strides[0] + part * view.strides[view.ndim - 1]
                number = load_cell(<const char*>view.buf + offset, view.itemsize)
                parts[part] = clamped(-1 if number & sign else <int64_t>number)
            self.items[row] = State(parts[0], parts[1], parts[2])
            if must_stop(&call, WORK_PER_STATE):
                raise_for(STOPPED)
        self.count = rows
        return True


cdef inline bint is_numpy_integer(number) except -1:
    return PyIndex_Check(number) and type(number).__module__ == "numpy" and "int" in type(number).__name__


cdef inline int32_t clamped(int64_t number) noexcept:
    """Turn any number that is off every board into the same one."""
    return number if 0 <= number < INT32_MAX else INT32_MAX


cdef StateList parse_states(given):
    """Read one state, or a list, tuple, set or array of states of one length. Returns None for anything else."""
    if type(given) is StateList:
        return given
    cdef StateList states = StateList.__new__(StateList)
    cdef Py_buffer view
    cdef int length = 0
    cdef int found
    cdef Call call
    if states.add_numbers(given):
        return states
    if export_array(given, &view):
        try:
            return states if states.add_array(&view) else None
        finally:
            PyBuffer_Release(&view)
    if not (is_sequence(<PyObject*>given) or type(given) is set or type(given) is frozenset):
        return None
    begin(&call, None)
    for numbers in given:
        found = states.add_numbers(numbers)
        if found == 0 or length not in (0, found):
            return None
        length = found
        if must_stop(&call, WORK_PER_TUPLE):
            raise_for(STOPPED)
    return states


cdef StateList reserve_states(Py_ssize_t count):
    """Return an empty list that can hold so many states."""
    cdef StateList states = StateList.__new__(StateList)
    states.reserve(count)
    return states


cdef StateList exact_states(Planes planes, given, Py_ssize_t first_frame, Py_ssize_t end_frame):
    """Return each state in each pose that fits in one of the frames, or None if one has no such pose or is declined."""
    cdef StateList states = parse_states(given)
    cdef StateList exact
    if states is None:
        return None
    cdef const word_t* fits = planes.fits + first_frame * planes.layout.frame
    cdef Py_ssize_t frames = end_frame - first_frame
    cdef Py_ssize_t index
    cdef int poses = planes.mover.poses
    cdef int found
    cdef Py_ssize_t count = states.count
    cdef Call call
    begin(&call, None)
    # With one pose each state stands for one, so a list that nobody else holds can be rewritten in place.
    exact = states if poses == 1 and states is not given else StateList.__new__(StateList)
    exact.count = 0
    for index in range(count):
        exact.reserve(poses)
        found = fitting_poses(&planes.layout, fits, poses, states.items[index], frames, exact.items + exact.count)
        if found == 0:
            return None
        exact.count += found
        if must_stop(&call, WORK_PER_STATE * frames * found):
            raise_for(STOPPED)
    return exact


def count_set_bits(words):
    """Return how many bits are set in an array of uint64."""
    cdef const word_t* stream = <const word_t*>address_of(words)
    cdef Py_ssize_t count = 0
    cdef Py_ssize_t index
    for index in range(len(words)):
        count += count_bits(stream[index])
    return count


def parse(given):
    """Return a StateList, or None if Python must tidy the states first."""
    return parse_states(given)


def count_fitting(Planes planes not None, StateList states not None, Py_ssize_t first_frame, Py_ssize_t end_frame,
                  counts):
    """Write to an int32 array how many of each state's poses fit in one of the frames."""
    cdef const word_t* fits = planes.fits + first_frame * planes.layout.frame
    cdef int32_t* out = <int32_t*>address_of(counts)
    cdef StateList found = StateList.__new__(StateList)
    cdef Py_ssize_t frames = end_frame - first_frame
    cdef Py_ssize_t index
    cdef Call call
    begin(&call, None)
    found.reserve(planes.mover.poses)
    for index in range(states.count):
        out[index] = fitting_poses(&planes.layout, fits, planes.mover.poses, states.items[index], frames, found.items)
        if must_stop(&call, frames * (WORK_PER_STATE + out[index])):
            raise_for(STOPPED)


def name_moves(MoveTables tables not None, bytes steps not None):
    cdef Route route = Route(State(0, 0, 0), <int32_t*><char*>steps, len(steps) // sizeof(int32_t))
    return name_steps(&route, tables.names)


def route_states(MoveTables tables not None, tuple start, bytes steps not None):
    """Return an int32 array with a row for each state. It has a column for the pose only if there are several."""
    cdef const int32_t* indices = <const int32_t*><char*>steps
    cdef State state = State(start[0], start[1], start[2])
    cdef Py_ssize_t count = len(steps) // sizeof(int32_t)
    cdef Py_ssize_t index
    cdef bint has_poses = tables.mover.poses > 1
    states = empty_array((count + 1, 2 + has_poses), INT32)
    cdef int32_t* numbers = <int32_t*>address_of(states)
    cdef const Step* step
    cdef Call call
    begin(&call, None)
    for index in range(count + 1):
        numbers[0] = state.row
        numbers[1] = state.col
        if has_poses:
            numbers[2] = state.pose
        numbers += 2 + has_poses
        if index < count:
            step = tables.mover.forward.steps + indices[index]
            state = state_after(state, step)
        if must_stop(&call, 1):
            raise_for(STOPPED)
    return states


def as_tuples(array):
    """Return the rows of an int32 array of states as tuples."""
    cdef const int32_t* row = <const int32_t*>address_of(array)
    cdef Py_ssize_t count = array.shape[0]
    cdef Py_ssize_t length = array.shape[1]
    cdef Py_ssize_t index
    cdef list states = [None] * count
    cdef Call call
    begin(&call, None)
    for index in range(count):
        if length == 3:
            states[index] = row[0], row[1], row[2]
        else:
            states[index] = row[0], row[1]
        row += length
        if must_stop(&call, WORK_PER_TUPLE):
            raise_for(STOPPED)
    return states
