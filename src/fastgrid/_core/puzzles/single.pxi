# Sets up each puzzle for its search, in memory that lasts for the one call.

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.bits cimport bits_below, test_bit, word_t
from ..base.call cimport DECLINED, NO_MEMORY, OK, UNLIMITED
from ..base.layout cimport Layout, State, bit_of, lay_out, top_word
from ..base.memory cimport raw_table
from ..base.scratch cimport lent_scratch
from ..input.board_view cimport BoardView
from ..input.cells cimport close_view, open_view, pack, pack_8x8, pack_view
from ..input.packing cimport Mark, Marks
from ..piece.move_tables cimport Mover
from ..piece.step_costs cimport Cost
from ..piece.tables cimport MoveTables, clear_margins, place
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from ..search.workspace cimport Workspace, close_workspace, workspace_for_one_query
from .judge_text cimport Spelling, shark_text, spell, walls_text
from .maze cimport WORD_SIDE, escape_in_one_word
from .packed cimport ROBOT, PackedBoard, is_free
from .replay cimport replay_shark, replay_walls
from .shark.solve cimport SharkBoard, is_legal, read_shark_board, score_board

from fastgrid import pieces

cdef enum:
    STACK_WORDS = 4096  # Enough for the judges' boards and a short trail, so that most never call malloc.
    TINY_CELLS = 1 << 14  # Up to here, letting go of the GIL would cost more than it gives.
    TINY_FISH = 20

cdef dict IDS = {"log": LOG, "robot": ROBOT, "maze": MAZE, "shark": SHARK}
PUZZLE_NAMES = frozenset(IDS)
cdef MoveTables LOG_TABLES = MoveTables(pieces.log()), ROBOT_TABLES = MoveTables(pieces.ROBOT)
cdef const Mover* LOG_MOVER = &LOG_TABLES.mover
cdef const Mover* ROBOT_MOVER = &ROBOT_TABLES.mover
cdef tuple MAZE_MOVES = ("UL", "U", "UR", "L", "W", "R", "DL", "D", "DR")
cdef tuple SHARK_MOVES = ("1", "2", "3", "4", "5")
cdef tuple MOVE_NAMES = (LOG_TABLES.names, ROBOT_TABLES.names, MAZE_MOVES, SHARK_MOVES)
cdef Spelling SPELLINGS[3]
spell(&SPELLINGS[<int>LOG], c'0', c'1', 1)
spell(&SPELLINGS[<int>ROBOT], c'0', c'1', 2)
spell(&SPELLINGS[<int>MAZE], c'.', c'#', 1)

# The memory of one board: the free cells, a scratch plane, the piece's planes, and then the start of the trail.
cdef struct Arena:
    Layout layout
    const Mover* mover  # NULL for the maze.
    Marks marks
    PackedBoard board
    word_t* words
    Py_ssize_t size
    word_t local[STACK_WORDS]


@cython.no_gc
@cython.freelist(1)
cdef class Request:
    def __dealloc__(self):
        free(self.route.steps)


cdef class PackedCopy:
    """A copy of a packed board. For a large board, the text would cost ten times the search, and may never be read."""
    cdef PuzzleId puzzle
    cdef PackedBoard board
    cdef bytes words

    def __str__(self):
        return walls_text(self.puzzle, &self.board, &SPELLINGS[<int>self.puzzle])


cdef object text_or_copy(PuzzleId puzzle, const PackedBoard* board):
    if board.height * board.width <= TINY_CELLS:
        return walls_text(puzzle, board, &SPELLINGS[<int>puzzle])
    cdef PackedCopy copy = PackedCopy()
    copy.puzzle, copy.board = puzzle, board[0]
    copy.words = (<const char*>board.free)[:board.height * board.stride * sizeof(word_t)]
    copy.board.free = <const word_t*><char*>copy.words
    return copy


cdef inline Route* route_for(Request request) noexcept:
    return &request.route if request is not None and request.wants_route else NULL


cdef PuzzleId find_puzzle(str name) except *:
    return IDS[name]


cdef Symbols symbols_of(PuzzleId puzzle) noexcept nogil:
    return Symbols(c'.', c'#', True) if puzzle == MAZE else Symbols(c'0', c'1', puzzle == ROBOT)


cdef tuple move_names(PuzzleId puzzle):
    """The names of the steps in a puzzle's routes."""
    return MOVE_NAMES[<int>puzzle]


cdef int64_t solve_walls(PuzzleId puzzle, object board, Request request, Call* call) except? -9:
    """Any puzzle but the shark. `board` must be steady."""
    cdef Route* route = route_for(request)
    cdef BoardView view
    cdef Arena arena
    cdef int64_t status = DECLINED
    cdef word_t maze
    arena.words = NULL
    if open_view(&view, board, symbols_of(puzzle), call):
        if puzzle == MAZE and not call.skips_shortcuts and pack_8x8(&view, &maze):
            close_view(&view)
            return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE) if request is None else serve_8x8(request, maze)
        status = open_arena(&arena, puzzle, &view.cells)
        if status == 0:
            status = pack_view(&view, arena.words + top_word(&arena.layout), arena.layout.stride, &arena.marks, call)
    close_view(&view)
    try:
        if status < 0 or not accept(&arena, puzzle):
            return status or DECLINED
        if request is not None:  # Before the search, which overwrites the board.
            replay_and_write(request, puzzle, &arena.board)
            if request.skips_search:
                return 0
        if arena.layout.height * arena.layout.width <= TINY_CELLS:
            return solve_packed(&arena, puzzle, route, call)
        with nogil:
            return solve_packed(&arena, puzzle, route, call)
    finally:
        close_arena(&arena)


cdef inline replay_and_write(Request request, PuzzleId puzzle, const PackedBoard* board):
    if request.moves is not None:
        request.achieved = replay_walls(puzzle, board, request.moves)
    if request.wants_text or request.achieved < 0:
        request.text = text_or_copy(puzzle, board)


cdef int64_t serve_8x8(Request request, word_t maze) except? -9:
    """The judge's maze needs no arena."""
    cdef word_t rows[WORD_SIDE]
    cdef PackedBoard board
    cdef int row
    for row in range(WORD_SIDE):
        rows[row] = maze >> (WORD_SIDE * row) & bits_below(WORD_SIDE)
    board.height, board.width, board.stride, board.free = WORD_SIDE, WORD_SIDE, 1, rows
    if not is_free(&board, WORD_SIDE - 1, 0):
        return DECLINED
    replay_and_write(request, MAZE, &board)
    if request.wants_route:
        return route_in_one_word(maze, WORD_SIDE, WORD_SIDE, &request.route)
    return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE)


cdef int64_t solve_cells(PuzzleId puzzle, const CellBuffer* cells, Call* call) noexcept nogil:
    """The same for evenly spaced cells, which need no GIL. Not for the shark."""
    cdef Arena arena
    cdef int64_t result = open_arena(&arena, puzzle, cells)
    if result == 0:
        result = pack(cells, arena.words + top_word(&arena.layout), arena.layout.stride, &arena.marks, call)
    if result == 0:
        result = solve_packed(&arena, puzzle, NULL, call) if accept(&arena, puzzle) else DECLINED
    close_arena(&arena)
    return result


cdef int64_t solve_shark(object board, Request request, Call* call) except? -9:
    cdef Route* route = route_for(request)
    cdef SharkBoard given
    if not read_shark_board(board, &given):
        return DECLINED
    if request is not None:
        if not is_legal(&given):
            return DECLINED
        if request.moves is not None:
            request.achieved = replay_shark(&given, request.moves)
        if request.wants_text or request.achieved < 0:
            request.text = shark_text(&given)
        if request.skips_search:
            return 0
    if given.height * given.width <= TINY_FISH:
        return score_board(&given, route, call)
    with nogil:
        return score_board(&given, route, call)


cdef inline int open_arena(Arena* arena, PuzzleId puzzle, const CellBuffer* cells) noexcept nogil:
    cdef const Mover* mover = LOG_MOVER if puzzle == LOG else ROBOT_MOVER if puzzle == ROBOT else NULL
    cdef Layout* layout = &arena.layout
    cdef Py_ssize_t row
    arena.mover, arena.marks.count, arena.words = mover, 0, NULL
    if not lay_out(layout, cells.height, cells.width, 2, 1, 1 if mover == NULL else mover.planes, 1):
        return DECLINED
    arena.size = 2 * layout.plane + (0 if mover == NULL else layout.frame + 2 * layout.plane)
    if arena.size <= STACK_WORDS:
        arena.words, arena.size = arena.local, STACK_WORDS
    else:
        arena.words = <word_t*>raw_table(arena.size, sizeof(word_t))
        if arena.words == NULL:
            return NO_MEMORY
    if layout.width & 63 == 0:  # The spare column then has a word to itself, which packing never writes.
        for row in range(1, layout.height + 1):
            arena.words[top_word(layout) + row * layout.stride - 1] = 0
    return 0


cdef inline void close_arena(Arena* arena) noexcept nogil:
    if arena.words != &arena.local[0]:
        free(arena.words)


cdef inline bint accept(Arena* arena, PuzzleId puzzle) noexcept nogil:
    """Whether the packed cells are a legal board, which `arena.board` then describes."""
    cdef PackedBoard* board = &arena.board
    board.height, board.width, board.stride = arena.layout.height, arena.layout.width, arena.layout.stride
    board.free = arena.words + top_word(&arena.layout)
    if puzzle == LOG:
        return find_log(&arena.marks, c'B', &board.start) and find_log(&arena.marks, c'E', &board.goal)
    if arena.marks.count:
        return False
    return is_free(board, board.height - 1, 0) if puzzle == MAZE else is_free(board, 0, 0) and is_free(board, 0, 1)


cdef inline int64_t solve_packed(Arena* arena, PuzzleId puzzle, Route* route, Call* call) noexcept nogil:
    if puzzle == MAZE:
        return escape(&arena.layout, arena.words, arena.words + arena.layout.plane, route, call)
    return solve_piece(arena, puzzle, route, call)


cdef int64_t solve_piece(Arena* arena, PuzzleId puzzle, Route* route, Call* call) noexcept nogil:
    cdef const Layout* layout = &arena.layout
    cdef word_t* planes = arena.words + 2 * layout.plane
    cdef Py_ssize_t used = 2 * layout.plane + layout.frame
    cdef Workspace space = workspace_for_one_query(
        layout, arena.mover, planes, arena.words, lent_scratch(arena.words + used, (arena.size - used) * sizeof(word_t))
    )
    cdef State start = arena.board.start if puzzle == LOG else State(0, 0, 0)
    cdef State goals[2]
    cdef Query query = plain_query(&start, 1, goals, 0, route)
    cdef Cost distance
    cdef int64_t result
    cdef int pose
    clear_margins(layout, arena.words, 2 + arena.mover.planes)
    result = place(layout, arena.mover, 0, arena.mover.planes, arena.words, arena.words + layout.plane, planes, call)
    if result < 0:
        return result
    if puzzle == LOG:
        goals[0], query.goal_count = arena.board.goal, 1
    else:
        for pose in range(2):
            goals[query.goal_count] = State(layout.height - 1 - pose, layout.width - 2 + pose, pose)
            query.goal_count += test_bit(planes, bit_of(layout, goals[query.goal_count]))

    # The free cells and the scratch plane have served, and become the marks of the two poses.
    memset(arena.words, 0, 2 * layout.plane * sizeof(word_t))
    result = search(&space, &query, &distance, UNLIMITED, call)
    close_workspace(&space)
    return distance.whole if result == OK else result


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
