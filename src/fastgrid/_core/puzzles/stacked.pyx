"""Solves a stacked array of boards in one loop, without the GIL."""

from cpython.buffer cimport PyBuffer_Release
from libc.stdint cimport int32_t, int64_t

from ..base.bits cimport word_t
from ..base.call cimport AUTO, DECLINED, NO_ROUTE, STOPPED, Control, Job, begin, finish, must_stop, raise_for
from .single cimport MAZE, SHARK, Puzzle, find_puzzle, judged, solve_cells, symbols_of
from .maze cimport WORD_SIDE, survivors
from ..input.objects cimport export_array
from ..input.packing cimport BAND_ROWS, Cells, Marks, pack_band
from .shark.solve cimport HUNTED_AT_ONCE, Shoal, hunt
from .shark.reading cimport array_shoal
from ..input.board_view cimport array_cells
from ..simd.vectors cimport AVX2, ForAvx2

UNREAD = <int>DECLINED


def solve_stack(str name, stack, int32_t[::1] answers, Control control):
    """Write each clean board's answer. That of any other is left as it is, or set to UNREAD."""
    cdef Puzzle puzzle = find_puzzle(name)
    cdef Py_buffer view
    cdef Cells cells
    cdef int64_t status = 0
    cdef Job job
    if answers.shape[0] == 0 or not export_array(stack, &view):
        return
    begin(&job, control)
    if view.ndim > 1 and view.shape[0] == answers.shape[0]:
        if puzzle == SHARK or array_cells(&view, 1, symbols_of(puzzle), &cells):
            with nogil:
                if puzzle == SHARK:
                    status = solve_shoals(&view, &answers[0], &job)
                elif puzzle == MAZE and fits_one_word(&cells) and job.strategy == AUTO:
                    status = solve_small_mazes(&view, &cells, &answers[0], &job)
                else:
                    status = solve_each(puzzle, &view, &cells, &answers[0], &job)
    PyBuffer_Release(&view)
    finish(&job, control)
    raise_for(status)


cdef int64_t solve_each(Puzzle puzzle, const Py_buffer* view, Cells* cells, int32_t* answers, Job* job) noexcept nogil:
    cdef Py_ssize_t index
    cdef int64_t result
    for index in range(view.shape[0]):
        cells.data = <const char*>view.buf + index * view.strides[0]
        result = STOPPED if must_stop(job, 64) else solve_cells(puzzle, cells, job)
        if result >= NO_ROUTE:
            answers[index] = judged(puzzle, result)
        elif result != DECLINED:
            return result
    return 0


cdef int64_t solve_shoals(const Py_buffer* view, int32_t* answers, Job* job) noexcept nogil:
    cdef Shoal shoals[HUNTED_AT_ONCE]
    cdef Py_ssize_t first = 0
    cdef int count, index, status
    while first < view.shape[0]:
        count = min(HUNTED_AT_ONCE, view.shape[0] - first)
        for index in range(count):
            if not array_shoal(view, 1, <const char*>view.buf + (first + index) * view.strides[0], shoals + index):
                return 0  # The fault is in the shape or the type, which every board shares.
        status = STOPPED if must_stop(job, 64 * count) else hunt(shoals, count, answers + first, job)
        if status < 0:
            return status
        first += count
    return 0


cdef inline bint fits_one_word(const Cells* cells) noexcept nogil:
    return max(cells.height, cells.width) <= WORD_SIDE and cells.row_step == cells.width * cells.cell_step


cdef int64_t solve_small_mazes(const Py_buffer* view, const Cells* cells, int32_t* answers, Job* job) noexcept nogil:
    """Each board's rows lie end to end, so it packs as one row, straight into the word that the kernel takes."""
    cdef int height = cells.height, width = cells.width, status
    cdef Cells flat = cells[0]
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
        status = pack_band(&flat, boards, 0, count, words, 1, &marks, job)
        if status == STOPPED:
            return STOPPED
        if status == DECLINED or marks.count:
            continue
        if height != WORD_SIDE or width != WORD_SIDE:
            judge_mazes(words, count, height, width, answers + first)
        elif job.vector_path >= AVX2:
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
