# Stretches of the text in a str or bytes object. Python puts a zero byte after it, so reading one past the end is safe.

from cpython.object cimport PyObject
from libc.string cimport memchr, memcmp

from .objects cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, is_ascii


cdef extern from "Python.h":
    bint PyBytes_CheckExact(PyObject* item)
    Py_ssize_t PyBytes_GET_SIZE(PyObject* data)
    char* PyBytes_AS_STRING(PyObject* data)


cdef enum:
    # At most so much white space may follow a row of a list, which may hold one huge string a million times.
    MAX_PADDING = 64
    MAX_SIZE_DIGITS = 7

cdef struct Text:
    const char* start
    const char* end

cdef struct Size:
    Py_ssize_t height, width


cdef inline bint get_text(PyObject* item, Text* text) noexcept:
    """Find the characters of bytes, or of an ASCII str. Returns False for any other object."""
    if is_ascii(item):
        text.start = <const char*>PyUnicode_DATA(item)
        text.end = text.start + PyUnicode_GET_LENGTH(item)
    elif PyBytes_CheckExact(item):
        text.start = PyBytes_AS_STRING(item)
        text.end = text.start + PyBytes_GET_SIZE(item)
    else:
        return False
    return True


cdef inline Py_ssize_t length_of(Text text) noexcept nogil:
    return text.end - text.start


cdef inline char last_of(Text text) noexcept nogil:
    return (text.end - 1)[0]


cdef inline bint is_digit(char symbol) noexcept nogil:
    return <unsigned char>(symbol - c'0') < 10


cdef inline bint is_blank(char symbol) noexcept nogil:
    return symbol == c' ' or symbol == c'\t'


cdef inline bint is_space(char symbol) noexcept nogil:
    return is_blank(symbol) or symbol == c'\n' or symbol == c'\r'


cdef inline const char* past_blanks(const char* at) noexcept nogil:
    while is_blank(at[0]):
        at += 1
    return at


cdef inline const char* past_spaces(const char* at) noexcept nogil:
    while is_space(at[0]):
        at += 1
    return at


cdef inline Text trim_end(Text text) noexcept nogil:
    while text.end > text.start and is_space(last_of(text)):
        text.end -= 1
    return text


cdef inline Text trim_file(Text text) noexcept nogil:
    """Drop a byte-order mark, and the white space at both ends."""
    if length_of(text) > 3 and memcmp(text.start, b"\xef\xbb\xbf", 3) == 0:
        text.start += 3
    return trim_end(Text(past_spaces(text.start), text.end))


cdef inline Text before(Text text, char symbol) noexcept nogil:
    """Return the text before the first such symbol, or all of it if there is none."""
    cdef const char* found = <const char*>memchr(text.start, symbol, length_of(text))
    return text if found == NULL else Text(text.start, found)


cdef inline Text first_line(Text text) noexcept nogil:
    return trim_end(before(before(text, c'\n'), c'\r'))


cdef inline bint is_padding(Text text) noexcept nogil:
    return 0 <= length_of(text) <= MAX_PADDING and past_spaces(text.start) == text.end


cdef inline Py_ssize_t count_filled(PyObject** items, Py_ssize_t count) noexcept:
    """Count the lines of a list, leaving out the blank ones at its end."""
    cdef Text text
    while count and get_text(items[count - 1], &text) and is_padding(text):
        count -= 1
    return count


cdef inline const char* read_side(const char* at, Py_ssize_t* side) noexcept nogil:
    """Read a height or a width, or 0 if there is none, and return where it ends."""
    cdef const char* start = at
    side[0] = 0
    while is_digit(at[0]) and start[0] != c'0' and at - start < MAX_SIZE_DIGITS:
        side[0] = 10 * side[0] + at[0] - c'0'
        at += 1
    return at


cdef inline bint read_size(Text line, Size* size) noexcept nogil:
    """Return whether a trimmed line is `N` or `H W`. Such a line may still be a row."""
    cdef const char* at = read_side(line.start, &size.height)
    size.width = size.height
    if at < line.end and at[0] == c' ':
        at = read_side(at + 1, &size.width)
    return at == line.end and size.height > 0 and size.width > 0
