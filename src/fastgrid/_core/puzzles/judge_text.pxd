# Writes a board as its judge does. A Solution keeps this text, so the caller's board may change afterwards.

from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from ..base.bits cimport word_t
from ..base.layout cimport State
from .packed cimport LOG, MAZE, ROBOT, PackedBoard, PuzzleId
from .shark.position cimport MAX_FISH
from .shark.solve cimport SharkBoard


cdef extern from "Python.h":
    str PyUnicode_New(Py_ssize_t length, int largest_character)
    char* characters_of "PyUnicode_DATA"(object text)


# The text of every run of eight cells.
cdef struct Spelling:
    char runs[256][16]


cdef inline void spell(Spelling* spelling, char free, char wall, int step) noexcept:
    cdef int run, index
    for run in range(256):
        for index in range(8 * step):
            spelling.runs[run][index] = c' ' if index % step else free if run >> (index // step) & 1 else wall


cdef inline str walls_text(PuzzleId puzzle, const PackedBoard* board, const Spelling* spelling):
    cdef char header[24]
    cdef char* out = header
    cdef Py_ssize_t line = 2 * board.width if puzzle == ROBOT else board.width + 1, top, row
    if puzzle != MAZE:
        out = write_number(out, board.height)
        if board.width != board.height:
            out = write_number(out, board.width)
        (out - 1)[0] = c'\n'
    top = out - header
    cdef str text = PyUnicode_New(top + board.height * line, 127)
    memcpy(characters_of(text), header, top)
    out = characters_of(text) + top
    for row in range(board.height):
        if puzzle == ROBOT:
            write_row(out + row * line, board, row, spelling, 2)
        else:
            write_row(out + row * line, board, row, spelling, 1)
        out[row * line + line - 1] = c'\n'
    if puzzle == LOG:
        write_log(out, line, board.start, c'B')
        write_log(out, line, board.goal, c'E')
    return text


cdef inline void write_row(char* out, const PackedBoard* board, Py_ssize_t row, const Spelling* spelling,
                           int step) noexcept:
    cdef const word_t* words = board.free + row * board.stride
    cdef Py_ssize_t whole = board.width >> 3, run
    for run in range(whole):
        memcpy(out + 8 * step * run, spelling.runs[<uint8_t>(words[run >> 3] >> 8 * (run & 7))], 8 * step)
    if board.width & 7:
        run = <uint8_t>(words[whole >> 3] >> 8 * (whole & 7))
        # The next row is yet to be written, so a whole run may spill into it. That is quicker than a part of one.
        if whole and row < board.height - 1:
            memcpy(out + 8 * step * whole, spelling.runs[run], 8 * step)
        else:
            memcpy(out + 8 * step * whole, spelling.runs[run], (board.width & 7) * step)


cdef inline void write_log(char* cells, Py_ssize_t line, State log, char letter) noexcept:
    cdef Py_ssize_t centre = log.row * line + log.col, along = line if log.pose else 1
    cells[centre - along] = cells[centre] = cells[centre + along] = letter


cdef inline char* write_number(char* out, Py_ssize_t number) noexcept:
    """Write a number and a space, and return where they end."""
    cdef int digits = count_digits(number), index
    for index in range(digits - 1, -1, -1):
        out[index] = c'0' + number % 10
        number //= 10
    out[digits] = c' '
    return out + digits + 1


cdef inline int count_digits(Py_ssize_t number) noexcept:
    cdef int digits = 1
    while number >= 10:
        number, digits = number // 10, digits + 1
    return digits


cdef inline str shark_text(const SharkBoard* board):
    cdef char text[5 * MAX_FISH]
    cdef char* out = text
    cdef const uint8_t* fish = &board.values[0]
    cdef int _row, _col
    for _row in range(board.height):
        for _col in range(board.width):
            out[0] = c'0' + fish[0] // 10
            out += <Py_ssize_t>(fish[0] > 9)
            out[0], out[1], out[2], out[3] = c'0' + fish[0] % 10, c' ', c'0' + fish[1], c' '
            out, fish = out + 4, fish + 2
        (out - 1)[0] = c'\n'
    return PyUnicode_DecodeASCII(text, out - text, NULL)
