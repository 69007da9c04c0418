# The memory in which one board of the log, the robot or the maze is checked and searched. It lasts for the one call.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.bits cimport test_bit, word_t
from ..base.call cimport DECLINED, NO_MEMORY, OK, UNLIMITED, Call, Status
from ..base.layout cimport Layout, State, bit_of, lay_out, top_word
from ..base.memory cimport raw_table
from ..base.route cimport Route
from ..base.scratch cimport Scratch, lent_scratch
from ..input.packing cimport CellBuffer, Letter, Letters
from ..piece.move_tables cimport Mover
from ..piece.placement cimport clear_margins, place
from ..piece.step_costs cimport Cost
from ..search.plan cimport search
from ..search.query cimport Query, plain_query
from ..search.workspace cimport Workspace, close_workspace, workspace_for_one_query
from .packed cimport LOG_PUZZLE, MAZE_PUZZLE, PackedBoard, PuzzleId, is_free

cdef enum:
    STACK_WORDS = 4096  # They hold a judge's board and a short queue, so that most calls never allocate.
    BOARD_PLANES = 2  # The free cells come first, and then a plane to work in.
    QUEUE_PLANES = 2  # A search's scratch memory starts as large as so many planes.
    LOG_CELLS = 3

# The words hold the board's planes. For a piece, its own planes and then the searches' scratch memory follow.
cdef struct Arena:
    Layout layout
    const Mover* mover  # It is NULL for the maze.
    Letters letters
    PackedBoard board
    word_t* words
    Py_ssize_t size
    word_t local[STACK_WORDS]


cdef inline Status open_arena(Arena* arena, const Mover* mover, const CellBuffer* cells) noexcept nogil:
    """Reserve memory for a board of this size. The arena must be closed, even after a failure."""
    cdef Layout* layout = &arena.layout
    arena.mover = mover
    arena.letters.count = 0
    arena.words = NULL
    # The maze's player rises up to two rows a second, and nothing moves more than one column.
    if not lay_out(layout, cells.height, cells.width, 2, 1, 1 if mover == NULL else mover.planes, 1):
        return DECLINED
    arena.size = BOARD_PLANES * layout.plane
    if mover != NULL:
        arena.size += layout.frame + QUEUE_PLANES * layout.plane
    if arena.size <= STACK_WORDS:
        arena.words = arena.local
        arena.size = STACK_WORDS
    else:
        arena.words = <word_t*>raw_table(arena.size, sizeof(word_t))
        if arena.words == NULL:
            return NO_MEMORY
    cdef Py_ssize_t row
    if layout.width % 64 == 0:  # The spare column then has a word to itself, which packing never writes.
        for row in range(layout.height):
            first_row(arena)[(row + 1) * layout.stride - 1] = 0
    return OK


cdef inline void close_arena(Arena* arena) noexcept nogil:
    if arena.words != &arena.local[0]:
        free(arena.words)


cdef inline word_t* first_row(const Arena* arena) noexcept nogil:
    """Return where the board's cells are to be packed."""
    return arena.words + top_word(&arena.layout)


cdef inline bint accept(Arena* arena, PuzzleId puzzle) noexcept nogil:
    """Return whether the packed cells are a legal board, which `arena.board` then describes."""
    cdef PackedBoard* board = &arena.board
    board.height = arena.layout.height
    board.width = arena.layout.width
    board.stride = arena.layout.stride
    board.free = first_row(arena)
    if puzzle == LOG_PUZZLE:
        return find_log(&arena.letters, c'B', &board.start) and find_log(&arena.letters, c'E', &board.goal)
    if arena.letters.count > 0:
        return False
    if puzzle == MAZE_PUZZLE:
        return is_free(board, board.height - 1, 0)
    return is_free(board, 0, 0) and is_free(board, 0, 1)


cdef inline bint find_log(const Letters* letters, uint64_t letter, State* log) noexcept nogil:
    """Find the log that a letter spells. Returns False unless there are exactly three, side by side in a line."""
    cdef Letter cells[LOG_CELLS]
    cdef int count = 0
    cdef int index
    for index in range(letters.count):
        if letters.found[index].value == letter:
            if count == LOG_CELLS:
                return False
            cells[count] = letters.found[index]
            count += 1
    if count < LOG_CELLS:
        return False
    cdef int down = cells[0].col == cells[1].col
    cdef int across = 1 - down
    for index in range(1, LOG_CELLS):
        if cells[index].row != cells[0].row + index * down or cells[index].col != cells[0].col + index * across:
            return False
    log[0] = State(cells[1].row, cells[1].col, down)
    return True


cdef inline Status fewest_moves(Arena* arena, PuzzleId puzzle, int64_t* moves, Route* route, Call* call) noexcept nogil:
    """Search an accepted board of the log or the robot, and overwrite it. Only OK comes with `moves`."""
    cdef const Layout* layout = &arena.layout
    cdef const Mover* mover = arena.mover
    cdef word_t* planes = arena.words + BOARD_PLANES * layout.plane
    clear_margins(layout, arena.words, BOARD_PLANES + mover.planes)
    cdef Status status = place(layout, mover, 0, mover.planes, arena.words, arena.words + layout.plane, planes, call)
    if status != OK:
        return status

    cdef State start = State(0, 0, 0)
    cdef State goals[2]
    cdef int goal_count = 1
    if puzzle == LOG_PUZZLE:
        start = arena.board.start
        goals[0] = arena.board.goal
    else:
        goal_count = find_robot_goals(layout, planes, goals)
    cdef Query query = plain_query(&start, 1, goals, goal_count, route)

    # The board's own planes have served, and become the marks of the two poses.
    memset(arena.words, 0, BOARD_PLANES * layout.plane * sizeof(word_t))
    cdef word_t* unused = planes + layout.frame
    cdef Scratch scratch = lent_scratch(unused, (arena.words + arena.size - unused) * sizeof(word_t))
    cdef Workspace space = workspace_for_one_query(layout, mover, planes, arena.words, scratch)
    cdef Cost distance
    status = search(&space, &query, &distance, UNLIMITED, call)
    close_workspace(&space)
    if status == OK:
        moves[0] = distance.whole
    return status


cdef inline int find_robot_goals(const Layout* layout, const word_t* planes, State* goals) noexcept nogil:
    """List the states in which the robot fits and covers the last cell, and return how many there are."""
    cdef int count = 0
    cdef int upright
    for upright in range(2):
        goals[count] = State(layout.height - 1 - upright, layout.width - 2 + upright, upright)
        count += test_bit(planes, bit_of(layout, goals[count]))
    return count
