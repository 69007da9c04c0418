"""Sets up each puzzle for its search, in memory that lasts for the one call."""

from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..base.bits cimport test_bit, word_t
from ..base.call cimport AUTO, DECLINED, NO_MEMORY, NO_ROUTE
from ..base.layout cimport Layout, State, bit_of, lay_out, top_word
from .maze cimport WORD_SIDE, escape, survivors
from ..input.packing cimport Mark, Marks, pack
from ..piece.placement cimport clear_margins, place
from ..piece.move_tables cimport Mover, Plan
from ..search.dispatch cimport search
from .shark.solve cimport Shoal, hunt, trace_hunt
from .shark.reading cimport read_shoal
from ..input.board_view cimport Source, close_source, open_source, pack_8x8, pack_source
from ..base.workspace cimport Query, Trail, Workspace, release

from fastgrid import pieces

cdef enum:
    STACK_WORDS = 4096  # Enough for the judges' boards and a short trail, so that most never call malloc.
    TINY_CELLS = 1 << 14  # Up to here, letting go of the GIL would cost more than it gives.
    TINY_FISH = 20

PUZZLE_NAMES = ("log", "robot", "maze", "shark")
cdef Plan LOG_PLAN = Plan(pieces.log()), ROBOT_PLAN = Plan(pieces.ROBOT)
cdef const Mover* LOG_MOVER = &LOG_PLAN.mover
cdef const Mover* ROBOT_MOVER = &ROBOT_PLAN.mover
cdef tuple MAZE_MOVES = ("UL", "U", "UR", "L", "W", "R", "DL", "D", "DR")
cdef tuple SHARK_MOVES = ("1", "2", "3", "4", "5")

# The memory of one board: the free cells, a scratch plane, the piece's planes, and then the start of the trail.
cdef struct Sheet:
    Layout layout
    const Mover* mover  # NULL for the maze.
    Marks marks
    word_t* words
    Py_ssize_t size
    word_t local[STACK_WORDS]


cdef Puzzle find_puzzle(str name) except *:
    return <Puzzle><int>PUZZLE_NAMES.index(name)


cdef Symbols symbols_of(Puzzle puzzle) noexcept nogil:
    return Symbols(c'.', c'#', True) if puzzle == MAZE else Symbols(c'0', c'1', puzzle == ROBOT)


cdef tuple move_names(Puzzle puzzle):
    """The names of the steps in a puzzle's paths."""
    return (LOG_PLAN.names, ROBOT_PLAN.names, MAZE_MOVES, SHARK_MOVES)[puzzle]


cdef int64_t solve_walls(Puzzle puzzle, object board, Path* path, Job* job) noexcept:
    """Any puzzle but the shark. `board` must be steady."""
    cdef Source source
    cdef Sheet sheet
    cdef int64_t result = DECLINED
    cdef word_t maze
    sheet.words = NULL
    if open_source(&source, board, symbols_of(puzzle)):
        if puzzle == MAZE and path == NULL and job.strategy == AUTO and pack_8x8(&source, &maze):
            close_source(&source)
            return solve_word_maze(maze, WORD_SIDE, WORD_SIDE)
        result = open_sheet(&sheet, puzzle, &source.cells)
        if result == 0:
            result = pack_source(&source, sheet.words + top_word(&sheet.layout), sheet.layout.stride, &sheet.marks, job)
    close_source(&source)
    if result == 0 and sheet.layout.height * sheet.layout.width <= TINY_CELLS:
        result = solve_sheet(&sheet, puzzle, path, job)
    elif result == 0:
        with nogil:
            result = solve_sheet(&sheet, puzzle, path, job)
    close_sheet(&sheet)
    return result


cdef int64_t solve_cells(Puzzle puzzle, const Cells* cells, Job* job) noexcept nogil:
    """The same for evenly spaced cells, which need no GIL. Not for the shark."""
    cdef Sheet sheet
    cdef int64_t result = open_sheet(&sheet, puzzle, cells)
    if result == 0:
        result = pack(cells, sheet.words + top_word(&sheet.layout), sheet.layout.stride, &sheet.marks, job)
    if result == 0:
        result = solve_sheet(&sheet, puzzle, NULL, job)
    close_sheet(&sheet)
    return result


cdef int64_t solve_shark(object board, Path* path, Job* job) noexcept:
    cdef Shoal shoal
    if not read_shoal(board, &shoal):
        return DECLINED
    if shoal.height * shoal.width <= TINY_FISH:
        return score_shoal(&shoal, path, job)
    with nogil:
        return score_shoal(&shoal, path, job)


cdef int64_t score_shoal(const Shoal* shoal, Path* path, Job* job) noexcept nogil:
    cdef int32_t score
    cdef int status = hunt(shoal, 1, &score, job)
    if status == 0 and score != DECLINED and path != NULL:
        status = trace_hunt(shoal, score, path, job)
    return score if status == 0 else status


cdef inline int open_sheet(Sheet* sheet, Puzzle puzzle, const Cells* cells) noexcept nogil:
    cdef const Mover* mover = LOG_MOVER if puzzle == LOG else ROBOT_MOVER if puzzle == ROBOT else NULL
    cdef Layout* layout = &sheet.layout
    cdef Py_ssize_t row
    sheet.mover, sheet.marks.count, sheet.words = mover, 0, NULL
    if not lay_out(layout, cells.height, cells.width, 2, 1, 1 if mover == NULL else mover.planes, 1):
        return DECLINED
    sheet.size = 2 * layout.plane + (0 if mover == NULL else layout.frame + 2 * layout.plane)
    if sheet.size <= STACK_WORDS:
        sheet.words, sheet.size = sheet.local, STACK_WORDS
    else:
        sheet.words = <word_t*>malloc(sheet.size * sizeof(word_t))
        if sheet.words == NULL:
            return NO_MEMORY
    if layout.width & 63 == 0:  # The spare column then has a word to itself, which packing never writes.
        for row in range(1, layout.height + 1):
            sheet.words[top_word(layout) + row * layout.stride - 1] = 0
    return 0


cdef inline void close_sheet(Sheet* sheet) noexcept nogil:
    if sheet.words != &sheet.local[0]:
        free(sheet.words)


cdef inline int64_t solve_sheet(Sheet* sheet, Puzzle puzzle, Path* path, Job* job) noexcept nogil:
    if puzzle != LOG and sheet.marks.count:
        return DECLINED
    return solve_maze(sheet, path, job) if puzzle == MAZE else solve_piece(sheet, puzzle, path, job)


cdef inline int64_t solve_maze(Sheet* sheet, Path* path, Job* job) noexcept nogil:
    cdef const Layout* layout = &sheet.layout
    cdef int height = layout.height, width = layout.width, row
    cdef word_t whole = 0
    if height <= WORD_SIDE and width <= WORD_SIDE and path == NULL and job.strategy == AUTO:
        for row in range(height):
            whole |= sheet.words[layout.margin + row] << (row * width)
        return solve_word_maze(whole, height, width)
    if not test_bit(sheet.words, bit_of(layout, State(height - 1, 0, 0))):
        return DECLINED
    clear_margins(layout, sheet.words, 1)
    return escape(layout, sheet.words, sheet.words + layout.plane, path, job)


cdef inline int64_t solve_word_maze(word_t cells, int height, int width) noexcept nogil:
    if not test_bit(&cells, (height - 1) * width):
        return DECLINED
    # Arithmetic, as the answer is a branch that cannot be predicted.
    return NO_ROUTE + (survivors(cells, height, width) != 0)


cdef int64_t solve_piece(Sheet* sheet, Puzzle puzzle, Path* path, Job* job) noexcept nogil:
    cdef const Layout* layout = &sheet.layout
    cdef word_t* planes = sheet.words + 2 * layout.plane
    cdef Py_ssize_t used = 2 * layout.plane + layout.frame
    cdef Trail trail = Trail(<uint64_t*>sheet.words + used, sheet.size - used, 0, False, True)
    cdef Workspace space = Workspace(layout, sheet.mover, NULL, planes, sheet.words, trail, NULL)
    cdef State start = State(0, 0, 0)
    cdef State goals[2]
    cdef Query query = Query(&start, &goals[0], 1, 0, 0, path, NULL, False)
    cdef int64_t result
    cdef int pose
    clear_margins(layout, sheet.words, 2 + sheet.mover.planes)
    result = place(layout, sheet.mover, 0, sheet.mover.planes, sheet.words, sheet.words + layout.plane, planes, job)
    if result < 0:
        return result
    if puzzle == LOG:
        if not (find_log(&sheet.marks, c'B', &start) and find_log(&sheet.marks, c'E', goals)):
            return DECLINED
        query.goal_count = 1
    else:
        if not test_bit(planes, bit_of(layout, start)):
            return DECLINED
        for pose in range(2):
            goals[query.goal_count] = State(layout.height - 1 - pose, layout.width - 2 + pose, pose)
            query.goal_count += test_bit(planes, bit_of(layout, goals[query.goal_count]))

    # The free cells and the scratch plane have served, and become the marks of the two poses.
    memset(sheet.words, 0, 2 * layout.plane * sizeof(word_t))
    result = search(&space, NULL, &query, job)
    release(&space.trail)
    return result


cdef bint find_log(const Marks* marks, uint64_t letter, State* log) noexcept nogil:
    """Whether exactly three marks are `letter`, side by side in a line."""
    cdef Mark cells[3]
    cdef Py_ssize_t row, col
    cdef int count = 0, index, upright
    for index in range(marks.count):
        if marks.found[index].value == letter:
            if count == 3:
                return False
            cells[count] = marks.found[index]
            count += 1
    if count < 3:
        return False
    upright = cells[0].col == cells[1].col
    log[0] = State(cells[1].row, cells[1].col, upright)
    for index in range(1, 3):
        row, col = cells[0].row + index * upright, cells[0].col + index * (1 - upright)
        if cells[index].row != row or cells[index].col != col:
            return False
    return True
