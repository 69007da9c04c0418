"""Solves one board of any of the four puzzles, and does on the way whatever else the caller has requested."""

cimport cython
from libc.stdlib cimport free

from ..base.bits cimport bits_below, word_t
from ..base.call cimport DECLINED, OK, Status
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

cdef enum:
    # A board of up to so many cells, or fish, keeps the GIL, as to let go would cost more than it gives.
    TINY_CELLS = 1 << 14
    TINY_FISH = 20

cdef dict IDS = {"log": LOG, "robot": ROBOT, "maze": MAZE, "shark": SHARK}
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
spell(&SPELLINGS[<int>LOG], c'0', c'1', 1)
spell(&SPELLINGS[<int>ROBOT], c'0', c'1', 2)
spell(&SPELLINGS[<int>MAZE], c'.', c'#', 1)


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
    if puzzle == MAZE and not call.skips_shortcuts and pack_8x8(&view, &maze):
        close_view(&view)
        if request is None:
            return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE)
        return serve_8x8(maze, request)

    cdef Arena arena
    cdef Status status = open_arena(&arena, MOVERS[<int>puzzle], &view.cells)
    if status == OK:
        status = pack_view(&view, first_row(&arena), arena.layout.stride, &arena.marks, call)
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
    if arena.layout.height * arena.layout.width <= TINY_CELLS:
        return search_arena(arena, puzzle, route, call)
    with nogil:
        return search_arena(arena, puzzle, route, call)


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
    replay_and_write(MAZE, &board, request)
    if request.wants_route:
        return route_in_one_word(maze, WORD_SIDE, WORD_SIDE, &request.route)
    return escape_in_one_word(maze, WORD_SIDE, WORD_SIDE)


cdef inline int replay_and_write(PuzzleId puzzle, const PackedBoard* board, Request request) except -1:
    if request.moves is not None:
        request.achieved = replay_walls(puzzle, board, request.moves)
    if request.wants_text or request.achieved == FAULTY:
        request.text = text_or_copy(puzzle, board)
    return 0


cdef object text_or_copy(PuzzleId puzzle, const PackedBoard* board):
    if board.height * board.width <= TINY_CELLS:
        return walls_text(puzzle, board, &SPELLINGS[<int>puzzle])
    cdef PackedCopy copy = PackedCopy()
    copy.puzzle = puzzle
    copy.words = (<const char*>board.free)[:board.height * board.stride * sizeof(word_t)]
    copy.board = board[0]
    copy.board.free = <const word_t*><char*>copy.words
    return copy


cdef int64_t solve_cells(PuzzleId puzzle, const CellBuffer* cells, Call* call) noexcept nogil:
    """Solve any puzzle but the shark from evenly spaced cells, which need no GIL."""
    cdef Arena arena
    cdef int64_t result = open_arena(&arena, MOVERS[<int>puzzle], cells)
    if result == OK:
        result = pack(cells, first_row(&arena), arena.layout.stride, &arena.marks, call)
    if result == OK and not accept(&arena, puzzle):
        result = DECLINED
    if result == OK:
        result = search_arena(&arena, puzzle, NULL, call)
    close_arena(&arena)
    return result


cdef int64_t search_arena(Arena* arena, PuzzleId puzzle, Route* route, Call* call) noexcept nogil:
    if puzzle == MAZE:
        return escape(&arena.layout, arena.words, arena.words + arena.layout.plane, route, call)
    return fewest_moves(arena, puzzle, route, call)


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
    if given.height * given.width <= TINY_FISH:
        return score_board(&given, route, call)
    with nogil:
        return score_board(&given, route, call)
