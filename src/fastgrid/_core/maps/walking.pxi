# From a route's steps to its moves and its states.

from libc.stdint cimport int32_t

from ..base.buffers cimport address_of
from ..base.call cimport STOPPED, Call, begin, must_stop, raise_for
from ..base.layout cimport State
from ..base.route cimport Route, name_steps
from ..piece.move_tables cimport Step
from ..piece.tables cimport MoveTables


def name_moves(MoveTables tables not None, bytes steps not None):
    cdef Route route = Route(State(0, 0, 0), <int32_t*><char*>steps, len(steps) // sizeof(int32_t))
    return name_steps(&route, tables.names)


def write_states(MoveTables tables not None, tuple start, bytes steps not None, out):
    """Fill an int32 array that has a row for each state, with a column for the pose only if there are several."""
    cdef const int32_t* indices = <const int32_t*><char*>steps
    cdef int32_t* numbers = <int32_t*>address_of(out)
    cdef State state = State(start[0], start[1], start[2])
    cdef Py_ssize_t count = len(steps) // sizeof(int32_t), index
    cdef bint has_poses = tables.mover.poses > 1
    cdef const Step* step
    cdef Call call
    begin(&call, None)
    for index in range(count + 1):
        numbers[0], numbers[1] = state.row, state.col
        if has_poses:
            numbers[2] = state.pose
        numbers += 2 + has_poses
        if index < count:
            step = tables.mover.forward.steps + indices[index]
            state = State(state.row + step.rows, state.col + step.cols, step.to_pose)
        if must_stop(&call, 1):
            raise_for(STOPPED)


def as_tuples(array):
    """The rows of such an array, as tuples."""
    cdef const int32_t* row = <const int32_t*>address_of(array)
    cdef Py_ssize_t count = array.shape[0], length = array.shape[1], index
    cdef list states = [None] * count
    cdef Call call
    begin(&call, None)
    for index in range(count):
        if length == 3:
            states[index] = row[0], row[1], row[2]
        else:
            states[index] = row[0], row[1]
        row += length
        if must_stop(&call, 32):
            raise_for(STOPPED)
    return states
