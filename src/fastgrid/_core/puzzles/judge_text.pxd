# Writes a board as its judge does. A Solution keeps this text, so the caller's board may change afterwards.

from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from ..base.bits cimport word_t
from ..base.layout cimport State
from .packed cimport LOG_PUZZLE, MAZE_PUZZLE, ROBOT_PUZZLE, PackedBoard, PuzzleId
from .shark.board cimport MAX_FISH, SharkBoard, direction_at, fish_at


cdef extern from "Python.h":
    str PyUnicode_New(Py_ssize_t length, int largest_character)
    char* characters_of "PyUnicode_DATA"(object text)


cdef enum:
    LONGEST_SIZE_LINE = 24
    LONGEST_FISH = 5  # It is two digits, a space, a direction and a space.

# An octet is eight cells in a row. This holds the text of each, by the byte that it packs into.
cdef struct Spelling:
    char octets[256][16]


cdef inline void spell(Spelling* spelling, char free, char wall, int spacing) noexcept:
    """Fill a spelling in which each cell takes `spacing` characters: its symbol, and perhaps a space."""
    cdef int octet, cell
    for octet in range(256):
        for cell in range(8):
            spelling.octets[octet][cell * spacing] = free if (octet >> cell) & 1 else wall
            if spacing == 2:
                spelling.octets[octet][cell * spacing + 1] = c' '


cdef inline str walls_text(PuzzleId puzzle, const PackedBoard* board, const Spelling* spelling):
    cdef char size_line[LONGEST_SIZE_LINE]
    cdef Py_ssize_t size_length = 0
    if puzzle != MAZE_PUZZLE:
        size_length = write_size_line(size_line, board)
    cdef Py_ssize_t line_length = 2 * board.width if puzzle == ROBOT_PUZZLE else board.width + 1
    cdef str text = PyUnicode_New(size_length + board.height * line_length, 127)
    memcpy(characters_of(text), size_line, size_length)

    cdef char* lines = characters_of(text) + size_length
    cdef Py_ssize_t row
    for row in range(board.height):
        if puzzle == ROBOT_PUZZLE:
            write_row(lines + row * line_length, board, row, spelling, 2)
        else:
            write_row(lines + row * line_length, board, row, spelling, 1)
        lines[(row + 1) * line_length - 1] = c'\n'
    if puzzle == LOG_PUZZLE:
        write_log(lines, line_length, board.start, c'B')
        write_log(lines, line_length, board.goal, c'E')
    return text


cdef inline Py_ssize_t write_size_line(char* line, const PackedBoard* board) noexcept:
    """Write `N` or `H W`, with a line end, and return the length."""
    cdef char* end = write_number(line, board.height)
    if board.width != board.height:
        end[0] = c' '
        end = write_number(end + 1, board.width)
    end[0] = c'\n'
    return end + 1 - line


cdef inline char* write_number(char* out, Py_ssize_t number) noexcept:
    """Write a positive number, and return where it ends."""
    cdef char* end = out
    cdef Py_ssize_t rest = number
    while rest > 0:
        rest //= 10
        end += 1
    cdef char* digit = end
    while number > 0:
        digit -= 1
        digit[0] = c'0' + number % 10
        number //= 10
    return end


cdef inline void write_row(char* out, const PackedBoard* board, Py_ssize_t row, const Spelling* spelling,
                           int spacing) noexcept:
    cdef const word_t* words = board.free + row * board.stride
    cdef Py_ssize_t whole_octets = board.width >> 3
    cdef Py_ssize_t cells_left = board.width & 7
    cdef Py_ssize_t octet
    for octet in range(whole_octets):
        memcpy(out, spelling.octets[octet_at(words, octet)], 8 * spacing)
        out += 8 * spacing
    if cells_left == 0:
        return
    # The next row is yet to be written, so a whole octet may spill into it. That is quicker than a part of one.
    if whole_octets > 0 and row < board.height - 1:
        memcpy(out, spelling.octets[octet_at(words, whole_octets)], 8 * spacing)
    else:
        memcpy(out, spelling.octets[octet_at(words, whole_octets)], cells_left * spacing)


cdef inline uint8_t octet_at(const word_t* words, Py_ssize_t octet) noexcept:
    return <uint8_t>(words[octet >> 3] >> (8 * (octet & 7)))


cdef inline void write_log(char* lines, Py_ssize_t line_length, State log, char letter) noexcept:
    cdef char* centre = lines + log.row * line_length + log.col
    cdef Py_ssize_t along = line_length if log.pose else 1
    cdef int cell
    for cell in range(-1, 2):
        centre[cell * along] = letter


cdef inline str shark_text(const SharkBoard* board):
    cdef char text[LONGEST_FISH * MAX_FISH]
    cdef char* out = text
    cdef int row, cell
    for row in range(board.height):
        for cell in range(row * board.width, (row + 1) * board.width):
            out = write_fish(out, fish_at(board, cell), direction_at(board, cell))
        (out - 1)[0] = c'\n'
    return PyUnicode_DecodeASCII(text, out - text, NULL)


cdef inline char* write_fish(char* out, uint8_t number, uint8_t direction) noexcept:
    """Write a number and a direction, each with a space after it, and return where they end."""
    # The tens are written either way, and kept only if there are any, as a branch could not be predicted.
    out[0] = c'0' + number // 10
    out += <Py_ssize_t>(number >= 10)
    out[0] = c'0' + number % 10
    out[1] = c' '
    out[2] = c'0' + direction
    out[3] = c' '
    return out + 4
