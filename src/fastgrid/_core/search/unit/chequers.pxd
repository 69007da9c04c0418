# Each move of a log changes either its pose or the colour of its cell on a chequerboard. So its states have two
# colours, and every move leads from one to the other.
#
# Each cell has one state of each colour. A plane for each colour can therefore stand in for a plane for each pose, and
# from starts of one colour, the states of any one depth then fill only one of the two.

from ...base.bits cimport EVEN_COLUMNS, word_t
from ...base.layout cimport State
from ..query cimport Query


cdef inline int colour(State state) noexcept nogil:
    return (state.row + state.col + state.pose) & 1


cdef inline word_t upright_cells(int row, int state_colour) noexcept nogil:
    """Return the cells of a row on which a log of this colour is upright."""
    return EVEN_COLUMNS << ((row + state_colour + 1) & 1)


cdef inline bint starts_have_one_colour(const Query* query) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(1, query.start_count):
        if colour(query.starts[index]) != colour(query.starts[0]):
            return False
    return True
