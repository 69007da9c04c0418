# vector widths: 256
"""Solves a stacked array of boards in one loop, without the GIL."""

from cpython.buffer cimport PyBuffer_Release
from libc.stdint cimport int32_t, int64_t

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, NO_ROUTE, OK, STOPPED, Call, Control, Status, begin, finish, must_stop, raise_for
from ..input.board_view cimport array_cells
from ..input.objects cimport export_array
from ..input.packing cimport BAND_ROWS, CellBuffer, Letters, pack_band
from ..simd.copies cimport WIDTHS, load_copies, width_index
from .maze.one_word cimport WORD_SIDE, survivors
from .packed cimport MAZE_PUZZLE, SHARK_PUZZLE, PuzzleId
from .shark.board cimport SharkBoard
from .shark.reading cimport read_shark_array
from .shark.solve cimport BOARDS_AT_ONCE, score_boards
from .solvers cimport find_puzzle, judge_answer, result_of, solve_cells, symbols_of

cdef enum:
    WORK_PER_BOARD = 64  # Each board counts as so much on the meter, so that even a stack of declined ones is polled.

UNREAD = <int>DECLINED

ctypedef void (*MazeJudge)(const word_t* mazes, Py_ssize_t count, int height, int width,
                           int32_t* answers) noexcept nogil

cdef MazeJudge MAZE_JUDGES[WIDTHS]
MAZE_JUDGES[0] = judge_mazes_of_any_size
load_copies(MAZE_JUDGES, sizeof(MazeJudge), globals())


def solve_stack(str name, stack, out, Control control):
    """Write each clean board's answer to `out`, which is int32. Any other's is left as it is, or set to UNREAD."""
    cdef PuzzleId puzzle = find_puzzle(name)
    cdef int32_t* answers = <int32_t*>address_of(out)
    cdef Py_ssize_t count = len(out)
    cdef Py_buffer view
    if count == 0 or not export_array(stack, &view):
        return
    cdef Status status = OK
    cdef Call call
    begin(&call, control)
    if view.ndim > 1 and view.shape[0] == count:
        status = solve_boards(puzzle, &view, answers, &call)
    PyBuffer_Release(&view)
    finish(&call, control)
    raise_for(status)


cdef Status solve_boards(PuzzleId puzzle, const Py_buffer* view, int32_t* answers, Call* call) noexcept:
    cdef CellBuffer cells
    if puzzle != SHARK_PUZZLE and not array_cells(view, 1, symbols_of(puzzle), &cells):
        return DECLINED
    with nogil:
        if puzzle == SHARK_PUZZLE:
            return solve_sharks(view, answers, call)
        if puzzle == MAZE_PUZZLE and fits_one_word(&cells) and not call.skips_shortcuts:
            return solve_small_mazes(view, &cells, answers, call)
        return solve_each(puzzle, view, &cells, answers, call)


cdef inline const char* board_at(const Py_buffer* view, Py_ssize_t index) noexcept nogil:
    return <const char*>view.buf + index * view.strides[0]


cdef Status solve_each(PuzzleId puzzle, const Py_buffer* view, CellBuffer* cells, int32_t* answers,
                       Call* call) noexcept nogil:
    cdef Py_ssize_t index
    cdef int64_t moves = 0
    cdef Status status
    for index in range(view.shape[0]):
        if must_stop(call, WORK_PER_BOARD):
            return STOPPED
        cells.data = board_at(view, index)
        status = solve_cells(puzzle, cells, &moves, call)
        if status == OK or status == NO_ROUTE:
            answers[index] = judge_answer(puzzle, result_of(status, moves))
        elif status != DECLINED:
            return status
    return OK


cdef Status solve_sharks(const Py_buffer* view, int32_t* answers, Call* call) noexcept nogil:
    cdef SharkBoard boards[BOARDS_AT_ONCE]
    cdef Py_ssize_t first = 0
    cdef Status status = OK
    cdef int count, index
    while first < view.shape[0] and status == OK:
        count = min(BOARDS_AT_ONCE, view.shape[0] - first)
        for index in range(count):
            if not read_shark_array(view, 1, board_at(view, first + index), &boards[index]):
                return DECLINED  # The fault is in the shape or the type, which every board shares.
        if must_stop(call, WORK_PER_BOARD * count):
            return STOPPED
        status = score_boards(boards, count, answers + first, call)
        first += count
    return status


# ---- Mazes that fit one word

cdef inline bint fits_one_word(const CellBuffer* cells) noexcept nogil:
    """Return whether a maze is small, and its rows lie end to end. It then packs like one row, into one word."""
    return max(cells.height, cells.width) <= WORD_SIDE and cells.row_spacing == cells.width * cells.cell_spacing


cdef Status solve_small_mazes(const Py_buffer* view, const CellBuffer* cells, int32_t* answers,
                              Call* call) noexcept nogil:
    cdef CellBuffer as_one_row = cells[0]
    as_one_row.width = cells.height * cells.width
    cdef const char* boards[BAND_ROWS]
    cdef word_t mazes[BAND_ROWS]
    cdef Py_ssize_t first = 0
    cdef Py_ssize_t count, index
    cdef Letters letters
    cdef Status status
    while first < view.shape[0]:
        count = min(BAND_ROWS, view.shape[0] - first)
        for index in range(count):
            boards[index] = board_at(view, first + index)
        letters.count = 0
        status = pack_band(&as_one_row, boards, 0, count, mazes, 1, &letters, call)
        if status == STOPPED:
            return STOPPED
        if status == OK and letters.count == 0:
            MAZE_JUDGES[width_index(call.vector_bits)](mazes, count, cells.height, cells.width, answers + first)
        first += count
    return OK


cdef void judge_mazes_of_any_size(const word_t* mazes, Py_ssize_t count, int height, int width,
                                  int32_t* answers) noexcept nogil:
    if height == width == WORD_SIDE:
        judge_mazes(mazes, count, WORD_SIDE, WORD_SIDE, answers)
    else:
        judge_mazes(mazes, count, height, width, answers)


cdef inline void judge_mazes(const word_t* mazes, Py_ssize_t count, int height, int width,
                             int32_t* answers) noexcept nogil:
    """Write each maze's answer. There is no branch, so at a constant size the compiler gives each maze a lane."""
    cdef int32_t escapes, start_is_free
    cdef Py_ssize_t index
    for index in range(count):
        escapes = survivors(mazes[index], height, width) != 0
        start_is_free = (mazes[index] >> ((height - 1) * width)) & 1
        answers[index] = escapes if start_is_free else DECLINED
