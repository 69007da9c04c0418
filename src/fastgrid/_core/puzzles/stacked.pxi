# Solves a stacked array of boards in one loop, without the GIL.

from cpython.buffer cimport PyBuffer_Release
from libc.stdint cimport int32_t, int64_t

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, NO_ROUTE, STOPPED, Call, Control, begin, finish, must_stop, raise_for
from ..base.cpu cimport AVX2, ForAvx2
from ..input.cells cimport array_cells, pack_band
from ..input.objects cimport export_array
from ..input.packing cimport BAND_ROWS, CellBuffer, Marks
from .maze cimport WORD_SIDE, survivors
from .packed cimport MAZE, SHARK, PuzzleId
from .shark.solve cimport BOARDS_AT_ONCE, SharkBoard, array_shark_board, score_boards

UNREAD = <int>DECLINED


def solve_stack(str name, stack, out, Control control):
    """Write each clean board's answer to `out`, which is int32. Any other's is left as it is, or set to UNREAD."""
    cdef PuzzleId puzzle = find_puzzle(name)
    cdef Py_buffer view
    cdef CellBuffer cells
    cdef int64_t status = 0
    cdef Call call
    cdef int32_t* answers = <int32_t*>address_of(out)
    cdef Py_ssize_t count = len(out)
    if count == 0 or not export_array(stack, &view):
        return
    begin(&call, control)
    if view.ndim > 1 and view.shape[0] == count:
        if puzzle == SHARK or array_cells(&view, 1, symbols_of(puzzle), &cells):
            with nogil:
                if puzzle == SHARK:
                    status = solve_sharks(&view, answers, &call)
                elif puzzle == MAZE and fits_one_word(&cells) and not call.skips_shortcuts:
                    status = solve_small_mazes(&view, &cells, answers, &call)
                else:
                    status = solve_each(puzzle, &view, &cells, answers, &call)
    PyBuffer_Release(&view)
    finish(&call, control)
    raise_for(status)


cdef int64_t solve_each(PuzzleId puzzle, const Py_buffer* view, CellBuffer* cells, int32_t* answers,
                        Call* call) noexcept nogil:
    cdef Py_ssize_t index
    cdef int64_t result
    for index in range(view.shape[0]):
        cells.data = <const char*>view.buf + index * view.strides[0]
        result = STOPPED if must_stop(call, 64) else solve_cells(puzzle, cells, call)
        if result >= NO_ROUTE:
            answers[index] = judge_answer(puzzle, result)
        elif result != DECLINED:
            return result
    return 0


cdef int64_t solve_sharks(const Py_buffer* view, int32_t* answers, Call* call) noexcept nogil:
    cdef SharkBoard boards[BOARDS_AT_ONCE]
    cdef const char* data
    cdef Py_ssize_t first = 0
    cdef int count, index, status
    while first < view.shape[0]:
        count = min(BOARDS_AT_ONCE, view.shape[0] - first)
        for index in range(count):
            data = <const char*>view.buf + (first + index) * view.strides[0]
            if not array_shark_board(view, 1, data, boards + index):
                return 0  # The fault is in the shape or the type, which every board shares.
        status = STOPPED if must_stop(call, 64 * count) else score_boards(boards, count, answers + first, call)
        if status < 0:
            return status
        first += count
    return 0


cdef inline bint fits_one_word(const CellBuffer* cells) noexcept nogil:
    return max(cells.height, cells.width) <= WORD_SIDE and cells.row_step == cells.width * cells.cell_step


cdef int64_t solve_small_mazes(const Py_buffer* view, const CellBuffer* cells, int32_t* answers,
                               Call* call) noexcept nogil:
    """Each board's rows lie end to end, so it packs as one row, straight into the word that the kernel takes."""
    cdef int height = cells.height, width = cells.width, status
    cdef CellBuffer flat = cells[0]
    cdef const char* boards[BAND_ROWS]
    cdef word_t words[BAND_ROWS]
    cdef Py_ssize_t band, first, count, index
    cdef Marks marks
    flat.width = height * width
    for band in range((view.shape[0] + BAND_ROWS - 1) // BAND_ROWS):
        first = band * BAND_ROWS
        count, marks.count = min(BAND_ROWS, view.shape[0] - first), 0
        for index in range(count):
            boards[index] = <const char*>view.buf + (first + index) * view.strides[0]
        status = pack_band(&flat, boards, 0, count, words, 1, &marks, call)
        if status == STOPPED:
            return STOPPED
        if status == DECLINED or marks.count:
            continue
        if height != WORD_SIDE or width != WORD_SIDE:
            judge_mazes(words, count, height, width, answers + first)
        elif call.vector_bits >= AVX2:
            judge_full_mazes_with_avx2(words, count, answers + first)
        else:
            judge_mazes(words, count, WORD_SIDE, WORD_SIDE, answers + first)
    return 0


cdef ForAvx2 judge_full_mazes_with_avx2(const word_t* words, Py_ssize_t count, int32_t* answers) noexcept nogil:
    judge_mazes(words, count, WORD_SIDE, WORD_SIDE, answers)


cdef inline void judge_mazes(const word_t* words, Py_ssize_t count, int height, int width,
                             int32_t* answers) noexcept nogil:
    """There is no branch, so that the compiler can give each board a lane of a vector."""
    cdef int32_t escapes, start_is_free
    cdef Py_ssize_t index
    for index in range(count):
        escapes = survivors(words[index], height, width) != 0
        start_is_free = (words[index] >> ((height - 1) * width)) & 1
        answers[index] = escapes if start_is_free else DECLINED
