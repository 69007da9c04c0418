# A lowered piece in C arrays. See lowering.py for the meaning of each table.

from libc.stdint cimport int64_t


cdef extern from "piece/steps.h":
    ctypedef struct Step "fg_step":
        int from_pose, to_pose, rows, cols
        int gate, gate_rows, gate_cols
        int down, across

    const Step POINT_STEPS "FG_POINT_STEPS"[4]
    const Step LOG_STEPS "FG_LOG_STEPS"[10]
    const Step ROBOT_STEPS "FG_ROBOT_STEPS"[16]

cdef enum:  # The planes that an operation can name.
    FREE
    SCRATCH
    RESULT

cdef enum:  # A point's steps, by their place in POINT_STEPS. Opposite ones differ in the lowest bit.
    LEFT
    RIGHT
    UP
    DOWN

cdef enum Kind:
    CUSTOM
    POINT
    LOG
    ROBOT

cdef struct Operation:
    int target, first, first_rows, first_cols, second, second_rows, second_cols

# Pose p owns steps[first[p]:first[p + 1]], and those from gated[p] on have a gate.
cdef struct StepTable:
    Step* steps
    int* first
    int* gated
    int* forward_index  # For each step, the index of the forward step that it is, or undoes.
    int most  # The most steps that one pose has.

# The furthest that one step shifts the centre, in half cells and at least 1: down or up, across, and the two summed.
cdef struct MaxShift:
    int down, across, both

# Only a piece whose steps are those in steps.h, with no move barred anywhere, has a `kind` other than CUSTOM.
cdef struct Mover:
    Kind kind
    int poses, planes  # A plane for each pose, then one for each gate.
    int reach_rows, reach_cols
    MaxShift max_shift
    bint reversible
    bint pivots_in_blocks  # It has the robot's shapes and swept cells, as well as its steps.
    bint moves_like_a_king
    StepTable forward, backward
    Operation* operations
    int* recipes  # Plane p is made by operations[recipes[p]:recipes[p + 1]].
    int* centre_rows  # These three have an entry for each pose.
    int* centre_cols
    int* overhanging


cdef inline int count_steps(const Mover* mover) noexcept nogil:
    return mover.forward.first[mover.poses]


cdef inline int64_t index_shift(const Step* step, Py_ssize_t width, int poses) noexcept nogil:
    """Return what a step adds to the index of a state, in a table by (row, col, pose)."""
    return (<int64_t>step.rows * width + step.cols) * poses + step.to_pose - step.from_pose
