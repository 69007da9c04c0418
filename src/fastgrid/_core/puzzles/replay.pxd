# Plays a list of move names by the rules, cell by cell. It shares no table and no code with the searches, so it can
# vouch for them. Each function gives what a finished game has achieved, or FAULTY, which Python then puts into words.

from cpython.object cimport PyObject
from libc.stdint cimport int64_t

from ..input.objects cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, is_ascii
from .packed cimport LOG, ROBOT, PackedBoard, PuzzleId, is_free
from .shark.position cimport MAX_FISH, MAX_SHARK_SIDE
from .shark.solve cimport SharkBoard

cdef enum:
    FAULTY = -1

cdef struct Cell:
    Py_ssize_t row, col

cdef struct Name:
    Py_ssize_t length  # Zero if it cannot be a move.
    const char* letters

cdef struct SwimmingFish:
    int number, direction  # Zero for no fish; from 0 to 7.


cdef inline Name name_of(object move) noexcept:
    if not is_ascii(<PyObject*>move):
        return Name(0, NULL)
    return Name(PyUnicode_GET_LENGTH(<PyObject*>move), <const char*>PyUnicode_DATA(<PyObject*>move))


cdef inline bint is_letter(char given, char capital) noexcept:
    return given & ~32 == capital


cdef inline Cell shift_of(char letter) noexcept:
    """One step, or none for a letter that is not U, D, L or R."""
    return Cell(is_letter(letter, c'D') - is_letter(letter, c'U'), is_letter(letter, c'R') - is_letter(letter, c'L'))


cdef inline Cell moved(Cell cell, Cell shift) noexcept:
    return Cell(cell.row + shift.row, cell.col + shift.col)


cdef inline bint same(Cell one, Cell other) noexcept:
    return (one.row == other.row) & (one.col == other.col)


cdef inline bint is_clear(const PackedBoard* board, Cell centre, int rows, int cols) noexcept:
    """Whether all is free within so many rows and columns of a cell."""
    cdef Py_ssize_t row, col
    for row in range(centre.row - rows, centre.row + rows + 1):
        for col in range(centre.col - cols, centre.col + cols + 1):
            if not is_free(board, row, col):
                return False
    return True


cdef inline int64_t replay_walls(PuzzleId puzzle, const PackedBoard* board, tuple moves) noexcept:
    if puzzle == LOG:
        return len(moves) if log_arrives(board, moves) else FAULTY
    if puzzle == ROBOT:
        return len(moves) if robot_arrives(board, moves) else FAULTY
    return len(moves) if player_arrives(board, moves) else FAULTY


cdef inline bint log_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell centre = Cell(board.start.row, board.start.col), shift
    cdef bint upright = board.start.pose, turns
    cdef Name name
    for move in moves:
        name = name_of(move)
        if name.length != 1:
            return False
        shift, turns = shift_of(name.letters[0]), is_letter(name.letters[0], c'T')
        centre, upright = moved(centre, shift), upright ^ turns
        if not (turns | shift.row | shift.col and is_clear(board, centre, upright | turns, (not upright) | turns)):
            return False
    return same(centre, Cell(board.goal.row, board.goal.col)) and upright == board.goal.pose


cdef inline bint robot_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell one = Cell(0, 0), other = Cell(0, 1), shift, end
    cdef Name name
    for move in moves:
        name = name_of(move)
        if not (name.length == 1 or (name.length == 3 and is_letter(name.letters[0], c'P'))):
            return False
        # A pivot sweeps the same two cells that a slide to that side would cover.
        shift = shift_of(name.letters[name.length - 1])
        if not (shift.row | shift.col and is_clear(board, moved(one, shift), 0, 0)
                and is_clear(board, moved(other, shift), 0, 0)):
            return False
        if name.length == 1:
            one, other = moved(one, shift), moved(other, shift)
            continue
        end = shift_of(name.letters[1])
        if same(moved(one, end), other):
            one = other
        elif not same(moved(other, end), one):
            return False
        if (shift.row != 0) == (end.row != 0):
            return False
        other = moved(one, shift)
    end = Cell(board.height - 1, board.width - 1)
    return same(one, end) or same(other, end)


cdef inline bint player_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell player = Cell(board.height - 1, 0), shift
    cdef Py_ssize_t drop = 0, row
    cdef Name name
    for move in moves:
        name = name_of(move)
        if name.length == 1:
            shift = shift_of(name.letters[0])
            if not (shift.row or shift.col or is_letter(name.letters[0], c'W')):
                return False
        elif name.length == 2:
            shift = Cell(shift_of(name.letters[0]).row, shift_of(name.letters[1]).col)
            if not (shift.row and shift.col):
                return False
        else:
            return False
        player = moved(player, shift)
        if not (0 <= player.row < board.height and 0 <= player.col < board.width):
            return False
        for row in range(player.row - drop - 1, player.row - drop + 1):
            if row >= 0 and not is_free(board, row, player.col):
                return False
        drop += 1
    return same(player, Cell(0, board.width - 1))


cdef inline int cell_ahead(const SharkBoard* board, int cell, int direction, int distance) noexcept:
    """Cells are numbered in reading order. Gives -1 off the board."""
    cdef int row = cell // board.width + distance * ((3 <= direction <= 5) - (direction <= 1 or direction == 7))
    cdef int col = cell % board.width + distance * ((direction >= 5) - (1 <= direction <= 3))
    return row * board.width + col if 0 <= row < board.height and 0 <= col < board.width else -1


cdef inline void let_fish_swim(const SharkBoard* board, SwimmingFish* fish, int shark) noexcept:
    cdef int cells = board.height * board.width, number, cell, turns, direction, target
    cdef int places[MAX_FISH + 1]
    for number in range(cells + 1):
        places[number] = -1
    for cell in range(cells):
        places[fish[cell].number] = cell
    for number in range(1, cells + 1):
        cell = places[number]
        for turns in range(8 if cell >= 0 else 0):
            direction = (fish[cell].direction + turns) % 8
            target = cell_ahead(board, cell, direction, 1)
            if target >= 0 and target != shark:
                fish[cell] = fish[target]
                fish[target] = SwimmingFish(number, direction)
                places[fish[cell].number] = cell
                break


cdef inline int64_t replay_shark(const SharkBoard* board, tuple moves) noexcept:
    cdef SwimmingFish fish[MAX_FISH]
    cdef int shark = 0, score = board.values[0], cell, distance
    cdef Name name
    for cell in range(board.height * board.width):
        fish[cell] = SwimmingFish(board.values[2 * cell], board.values[2 * cell + 1] - 1)
    # An eaten fish leaves its direction in the cell, for the shark.
    fish[shark].number = 0
    let_fish_swim(board, fish, shark)
    for move in moves:
        name = name_of(move)
        if not (name.length == 1 and c'1' <= name.letters[0] <= c'9'):
            return FAULTY
        shark = cell_ahead(board, shark, fish[shark].direction, name.letters[0] - c'0')
        if shark < 0 or fish[shark].number == 0:
            return FAULTY
        score += fish[shark].number
        fish[shark].number = 0
        let_fish_swim(board, fish, shark)
    for distance in range(1, MAX_SHARK_SIDE):
        cell = cell_ahead(board, shark, fish[shark].direction, distance)
        if cell >= 0 and fish[cell].number:
            return FAULTY
    return score
