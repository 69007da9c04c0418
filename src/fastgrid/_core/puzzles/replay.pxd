# Plays a list of move names by the rules, cell by cell. It shares no table and no code with the searches, so it can
# vouch for them. A replay gives what a finished game has achieved, or FAULTY, which Python then puts into words.

from cpython.object cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..input.objects cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, is_ascii
from .packed cimport LOG_PUZZLE, ROBOT_PUZZLE, PackedBoard, PuzzleId, is_free
from .shark.board cimport MAX_FISH, MAX_SHARK_SIDE, SharkBoard, direction_at, fish_at

cdef enum:
    FAULTY = -1
    NO_CELL = -1
    LOWER_CASE_BIT = 32

cdef struct Cell:
    Py_ssize_t row, col

cdef struct Name:
    Py_ssize_t length  # It is zero if the name cannot be a move's.
    const char* letters

cdef struct SwimmingFish:
    int number  # It is zero where there is no fish.
    int direction  # It is from 0 to 7, anticlockwise from up.


cdef inline Name name_of(object move) noexcept:
    if not is_ascii(<PyObject*>move):
        return Name(0, NULL)
    return Name(PyUnicode_GET_LENGTH(<PyObject*>move), <const char*>PyUnicode_DATA(<PyObject*>move))


cdef inline bint is_letter(char given, char capital) noexcept:
    return (given & ~LOWER_CASE_BIT) == capital


cdef inline Cell shift_of(char letter) noexcept:
    """Return the shift by one cell that a letter names, or no shift if it is not U, D, L or R."""
    return Cell(is_letter(letter, c'D') - is_letter(letter, c'U'), is_letter(letter, c'R') - is_letter(letter, c'L'))


cdef inline bint is_a_shift(Cell shift) noexcept:
    return (shift.row | shift.col) != 0


cdef inline Cell moved(Cell cell, Cell shift) noexcept:
    return Cell(cell.row + shift.row, cell.col + shift.col)


cdef inline bint same(Cell one, Cell other) noexcept:
    return (one.row == other.row) & (one.col == other.col)


cdef inline bint is_clear(const PackedBoard* board, Cell centre, int rows, int cols) noexcept:
    """Return whether all is free within so many rows and columns of a cell."""
    cdef Py_ssize_t row, col
    for row in range(centre.row - rows, centre.row + rows + 1):
        for col in range(centre.col - cols, centre.col + cols + 1):
            if not is_free(board, row, col):
                return False
    return True


cdef inline int64_t replay_walls(PuzzleId puzzle, const PackedBoard* board, tuple moves) noexcept:
    cdef bint arrives
    if puzzle == LOG_PUZZLE:
        arrives = log_arrives(board, moves)
    elif puzzle == ROBOT_PUZZLE:
        arrives = robot_arrives(board, moves)
    else:
        arrives = player_arrives(board, moves)
    return len(moves) if arrives else FAULTY


cdef inline bint log_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell centre = Cell(board.start.row, board.start.col)
    cdef bint upright = board.start.pose
    cdef Cell shift
    cdef bint turns
    cdef Name name
    for move in moves:
        name = name_of(move)
        if name.length != 1:
            return False
        shift = shift_of(name.letters[0])
        turns = is_letter(name.letters[0], c'T')
        if not (turns | is_a_shift(shift)):
            return False
        centre = moved(centre, shift)
        upright ^= turns
        # A turn needs the whole square round the centre, and a slide only the log's own cells.
        if not is_clear(board, centre, upright | turns, (not upright) | turns):
            return False
    return same(centre, Cell(board.goal.row, board.goal.col)) and upright == board.goal.pose


cdef inline bint robot_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell one = Cell(0, 0)
    cdef Cell other = Cell(0, 1)
    cdef Cell shift, towards_pivot
    cdef Name name
    for move in moves:
        name = name_of(move)
        if not (name.length == 1 or (name.length == 3 and is_letter(name.letters[0], c'P'))):
            return False
        shift = shift_of(name.letters[name.length - 1])
        if not is_a_shift(shift):
            return False
        # A pivot passes over the same two cells that a slide to that side would cover.
        if not (is_clear(board, moved(one, shift), 0, 0) and is_clear(board, moved(other, shift), 0, 0)):
            return False
        if name.length == 1:
            one = moved(one, shift)
            other = moved(other, shift)
            continue
        towards_pivot = shift_of(name.letters[1])
        if same(moved(one, towards_pivot), other):
            one = other
        elif not same(moved(other, towards_pivot), one):
            return False
        if (shift.row != 0) == (towards_pivot.row != 0):  # The free end must swing to a side.
            return False
        other = moved(one, shift)
    cdef Cell last = Cell(board.height - 1, board.width - 1)
    return same(one, last) or same(other, last)


cdef inline bint player_arrives(const PackedBoard* board, tuple moves) noexcept:
    cdef Cell player = Cell(board.height - 1, 0)
    cdef Py_ssize_t dropped = 0
    cdef Py_ssize_t row
    cdef Cell shift
    cdef Name name
    for move in moves:
        name = name_of(move)
        if name.length == 1:
            shift = shift_of(name.letters[0])
            if not (is_a_shift(shift) or is_letter(name.letters[0], c'W')):
                return False
        elif name.length == 2:
            shift = Cell(shift_of(name.letters[0]).row, shift_of(name.letters[1]).col)
            if shift.row == 0 or shift.col == 0:
                return False
        else:
            return False
        player = moved(player, shift)
        if not (0 <= player.row < board.height and 0 <= player.col < board.width):
            return False
        # These two rows of the board are at the player's place after this second's drop, and before it.
        for row in range(player.row - dropped - 1, player.row - dropped + 1):
            if row >= 0 and not is_free(board, row, player.col):
                return False
        dropped += 1
    return same(player, Cell(0, board.width - 1))


# ---- The shark. Cells are numbered in reading order.

cdef inline int64_t replay_shark(const SharkBoard* board, tuple moves) noexcept:
    cdef SwimmingFish fish[MAX_FISH]
    cdef int cell, distance
    memset(fish, 0, sizeof(fish))
    for cell in range(board.height * board.width):
        fish[cell] = SwimmingFish(fish_at(board, cell), direction_at(board, cell) - 1)
    cdef int shark = 0
    cdef int score = eat_and_let_fish_swim(board, fish, shark)
    cdef Name name
    for move in moves:
        name = name_of(move)
        if not (name.length == 1 and c'1' <= name.letters[0] <= c'9'):
            return FAULTY
        shark = cell_ahead(board, shark, fish[shark].direction, name.letters[0] - c'0')
        if shark == NO_CELL or fish[shark].number == 0:
            return FAULTY
        score += eat_and_let_fish_swim(board, fish, shark)
    # The game is over only if there is no fish ahead.
    for distance in range(1, MAX_SHARK_SIDE):
        cell = cell_ahead(board, shark, fish[shark].direction, distance)
        if cell != NO_CELL and fish[cell].number != 0:
            return FAULTY
    return score


cdef inline int cell_ahead(const SharkBoard* board, int cell, int direction, int distance) noexcept:
    """Return the cell so far away in a direction, or NO_CELL if that is off the board."""
    cdef int down = (3 <= direction <= 5) - (direction <= 1 or direction == 7)
    cdef int right = (direction >= 5) - (1 <= direction <= 3)
    cdef int row = cell // board.width + distance * down
    cdef int col = cell % board.width + distance * right
    if 0 <= row < board.height and 0 <= col < board.width:
        return row * board.width + col
    return NO_CELL


cdef inline int eat_and_let_fish_swim(const SharkBoard* board, SwimmingFish* fish, int shark) noexcept:
    """Play one turn, and return the number that is eaten. That fish leaves its direction in the cell, for the shark."""
    cdef int meal = fish[shark].number
    fish[shark].number = 0
    cdef int cells = board.height * board.width
    cdef int places[MAX_FISH + 1]  # They go by a fish's number.
    cdef int number, cell, turns, direction, target
    for number in range(cells + 1):
        places[number] = NO_CELL
    for cell in range(cells):
        places[fish[cell].number] = cell
    for number in range(1, cells + 1):
        cell = places[number]
        if cell == NO_CELL:
            continue
        for turns in range(8):
            direction = (fish[cell].direction + turns) % 8
            target = cell_ahead(board, cell, direction, 1)
            if target != NO_CELL and target != shark:
                fish[cell] = fish[target]
                fish[target] = SwimmingFish(number, direction)
                places[fish[cell].number] = cell
                break
    return meal
