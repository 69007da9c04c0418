"""Solves one board of any of the four puzzles, and does on the way whatever else the caller has requested."""

cimport cython
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from ..base.bits cimport bits_below, word_t
from ..base.call cimport DECLINED, OK, Status
from ..base.thresholds cimport MOST_CELLS_AS_TEXT, TINY_CELLS, TINY_FISH
from ..input.board_view cimport BoardView, close_view, open_view, pack_8x8, pack_view
from ..input.packing cimport pack
from ..piece.move_tables cimport Mover
from ..piece.tables cimport MoveTables
from .arena cimport Arena, accept, close_arena, fewest_moves, first_row, open_arena
from .judge_text cimport Spelling, shark_text, spell, walls_text
from .maze.escape cimport escape
from .maze.one_word cimport WORD_SIDE, escape_in_one_word, route_in_one_word
from .packed cimport PackedBoard, is_free
from .replay cimport FAULTY, replay_shark, replay_walls
from .shark.board cimport MAX_FISH, SharkBoard, is_legal
from .shark.reading cimport read_shark_board
from .shark.solve cimport score_board

from fastgrid import pieces

cdef dict IDS = {"log": LOG_PUZZLE, "robot": ROBOT_PUZZLE, "maze": MAZE_PUZZLE, "shark": SHARK_PUZZLE}
cdef tuple SMALL_INTS = tuple(range(MAX_FISH + 1))
cdef MoveTables LOG_TABLES = MoveTables(pieces.log())
cdef MoveTables ROBOT_TABLES = MoveTables(pieces.ROBOT)
cdef tuple MAZE_MOVES = ("UL", "U", "UR", "L", "W", "R", "DL", "D", "DR")
cdef tuple SHARK_MOVES = ("1", "2", "3", "4", "5")

# These three go by PuzzleId.
cdef tuple MOVE_NAMES = (LOG_TABLES.names, ROBOT_TABLES.names, MAZE_MOVES, SHARK_MOVES)
cdef const Mover* MOVERS[3]
MOVERS[:] = [&LOG_TABLES.mover, &ROBOT_TABLES.mover, NULL]
cdef Spelling SPELLINGS[3]
spell(&SPELLINGS[<int>LOG_PUZZLE], c'0', c'1', 1)
spell(&SPELLINGS[<int>ROBOT_PUZZLE], c'0', c'1', 2)
spell(&SPELLINGS[<int>MAZE_PUZZLE], c'.', c'#', 1)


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


cdef PuzzleId find_puzzle(str name) except *:
    return IDS[name]


cdef tuple move_names(PuzzleId puzzle):
    """Return the names of the steps in a puzzle's routes."""
    return MOVE_NAMES[<int>puzzle]


cdef inline Route* route_for(Request request) noexcept:
    if request is not None and request.wants_route:
        return &request.route
    return NULL


# ---- The log, the robot and the maze

cdef int64_t solve_walls(PuzzleId puzzle, object board, Request request, Call* call) except RAISED:
    """Solve any puzzle but the shark. No other thread may change the board meanwhile."""
    cdef BoardView view
    cdef word_t maze
    if not open_view(&view, board, symbols_of(puzzle), call):
        close_view(&view)
        return DECLINED
    if puzzle == MAZE_PUZZLE and not call.skips_shortcuts and pack_8x8(&view, &maze, call):
        close_view(&view)
        if request is None:
            return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE)
        return serve_8x8(maze, request)

    cdef Arena arena
    cdef Status status = open_arena(&arena, MOVERS[<int>puzzle], &view.cells)
    if status == OK:
        status = pack_view(&view, first_row(&arena), arena.layout.stride, &arena.letters, call)
    close_view(&view)
    try:
        if status != OK:
            return status
        return serve_packed(&arena, puzzle, request, call)
    finally:
        close_arena(&arena)


cdef inline int64_t serve_packed(Arena* arena, PuzzleId puzzle, Request request, Call* call) except RAISED:
    cdef Route* route = route_for(request)
    if not accept(arena, puzzle):
        return DECLINED
    if request is not None:  # This comes before the search, which overwrites the board.
        replay_and_write(puzzle, &arena.board, request)
        if request.skips_search:
            return OK
    cdef int64_t moves = 0
    cdef Status status
    if arena.layout.height * arena.layout.width <= TINY_CELLS:
        status = search_arena(arena, puzzle, &moves, route, call)
    else:
        with nogil:
            status = search_arena(arena, puzzle, &moves, route, call)
    return result_of(status, moves)


cdef int64_t serve_8x8(word_t maze, Request request) except RAISED:
    """Serve a request for a maze of the judge's size, which needs no arena."""
    cdef word_t rows[WORD_SIDE]
    cdef int row
    for row in range(WORD_SIDE):
        rows[row] = (maze >> (WORD_SIDE * row)) & bits_below(WORD_SIDE)
    cdef PackedBoard board
    board.height = board.width = WORD_SIDE
    board.stride = 1
    board.free = rows
    if not is_free(&board, WORD_SIDE - 1, 0):
        return DECLINED
    replay_and_write(MAZE_PUZZLE, &board, request)
    if not request.wants_route:
        return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE)
    cdef Status status = route_in_one_word(maze, WORD_SIDE, WORD_SIDE, &request.route)
    return result_of(status, request.route.length)


cdef inline int replay_and_write(PuzzleId puzzle, const PackedBoard* board, Request request) except -1:
    if request.moves is not None:
        request.achieved = replay_walls(puzzle, board, request.moves)
    if request.wants_text or request.achieved == FAULTY:
        request.text = text_or_copy(puzzle, board)
    return 0


cdef object text_or_copy(PuzzleId puzzle, const PackedBoard* board):
    if board.height * board.width <= MOST_CELLS_AS_TEXT:
        return walls_text(puzzle, board, &SPELLINGS[<int>puzzle])
    cdef PackedCopy copy = PackedCopy()
    copy.puzzle = puzzle
    copy.words = (<const char*>board.free)[:board.height * board.stride * sizeof(word_t)]
    copy.board = board[0]
    copy.board.free = <const word_t*><char*>copy.words
    return copy


cdef Status solve_cells(PuzzleId puzzle, const CellBuffer* cells, int64_t* moves, Call* call) noexcept nogil:
    """Solve any puzzle but the shark from evenly spaced cells, which need no GIL."""
    cdef Arena arena
    cdef Status status = open_arena(&arena, MOVERS[<int>puzzle], cells)
    if status == OK:
        status = pack(cells, first_row(&arena), arena.layout.stride, &arena.letters, call)
    if status == OK and not accept(&arena, puzzle):
        status = DECLINED
    if status == OK:
        status = search_arena(&arena, puzzle, moves, NULL, call)
    close_arena(&arena)
    return status


cdef Status search_arena(Arena* arena, PuzzleId puzzle, int64_t* moves, Route* route, Call* call) noexcept nogil:
    """Search an accepted board. Only OK comes with `moves`, which for the maze is 0 unless a route is asked for."""
    if puzzle != MAZE_PUZZLE:
        return fewest_moves(arena, puzzle, moves, route, call)
    cdef Status status = escape(&arena.layout, arena.words, arena.words + arena.layout.plane, route, call)
    moves[0] = 0 if route == NULL else route.length
    return status


# ---- The shark

cdef int64_t solve_shark(object board, Request request, Call* call) except RAISED:
    """Solve the shark. No other thread may change the board meanwhile."""
    cdef Route* route = route_for(request)
    cdef SharkBoard given
    if not (read_shark_board(board, &given, SMALL_INTS) and is_legal(&given)):
        return DECLINED
    if request is not None:
        if request.moves is not None:
            request.achieved = replay_shark(&given, request.moves)
        if request.wants_text or request.achieved == FAULTY:
            request.text = shark_text(&given)
        if request.skips_search:
            return OK
    cdef int32_t score = 0
    cdef Status status
    if given.height * given.width <= TINY_FISH:
        status = score_board(&given, &score, route, call)
    else:
        with nogil:
            status = score_board(&given, &score, route, call)
    return result_of(status, score)
