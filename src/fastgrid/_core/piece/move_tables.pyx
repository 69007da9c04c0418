"""Owns the C tables of one piece. A plan never changes, so any number of searches may share it."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from fastgrid import pieces
from .lowering import backwards, lower

cdef list ROBOT_RECIPES = lower(pieces.ROBOT).recipes


cdef class MoveTables:
    def __cinit__(self, piece, *, still_walls=True, wait=None):
        tables = lower(piece, still_walls=still_walls, wait=wait)
        cdef Mover* mover = &self.mover
        self.names = tuple(tables.names)
        mover.poses = len(tables.centres)
        mover.planes = len(tables.recipes)
        mover.reach_rows, mover.reach_cols = tables.reach
        mover.floodable = tables.floodable
        mover.reversible = tables.reversible
        for pose, (row, col) in enumerate(tables.centres):
            mover.centre_rows[pose], mover.centre_cols[pose] = row, col
            mover.overhanging[pose] = pose in tables.overhanging
        copy_recipes(mover, tables.recipes)
        copy_steps(&mover.forward, tables.steps, mover.poses)
        copy_steps(&mover.backward, backwards(tables.steps), mover.poses)
        if has_steps(mover, 1, POINT_STEPS, sizeof(POINT_STEPS)):
            mover.kind = POINT
        elif has_steps(mover, 2, LOG_STEPS, sizeof(LOG_STEPS)):
            mover.kind = LOG
        elif has_steps(mover, 2, ROBOT_STEPS, sizeof(ROBOT_STEPS)):
            mover.kind, mover.pivots_in_squares = ROBOT, tables.recipes == ROBOT_RECIPES

    def __dealloc__(self):
        free(self.mover.forward.steps)
        free(self.mover.backward.steps)
        free(self.mover.operations)
        free(self.mover.recipes)

    @property
    def specialised(self):
        """Whether the searches have code compiled for this piece's moves."""
        return self.mover.kind != CUSTOM


cdef void* allocate(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError
    return memory


cdef int copy_recipes(Mover* mover, list recipes) except -1:
    operations = [operation for recipe in recipes for operation in recipe]
    mover.operations = <Operation*>allocate(len(operations), sizeof(Operation))
    mover.recipes = <int*>allocate(len(recipes), sizeof(int))
    for index, operation in enumerate(operations):
        mover.operations[index] = operation._asdict()
    for plane, recipe in enumerate(recipes):
        mover.recipes[plane + 1] = mover.recipes[plane] + len(recipe)
    return 0


cdef int copy_steps(StepTable* table, list steps, int poses) except -1:
    table.steps = <Step*>allocate(len(steps), sizeof(Step))
    for index, step in enumerate(steps):
        table.steps[index] = step._asdict()
    for pose in range(poses):
        gates = [step.gate for step in steps if step.from_pose == pose]
        table.gated[pose] = table.first[pose] + gates.count(NO_GATE)
        table.first[pose + 1] = table.first[pose] + len(gates)
        table.most = max(table.most, len(gates))
    return 0


cdef bint has_steps(const Mover* mover, int poses, const Step* steps, size_t size) noexcept:
    if mover.poses != poses or mover.forward.first[poses] * sizeof(Step) != size:
        return False
    return memcmp(mover.forward.steps, steps, size) == 0
