# Rows of text that are all written like the first: where each begins, and which of its characters are cells.

from .text cimport Size, Text, is_blank, length_of, past_blanks, past_spaces, read_size

cdef struct RowStyle:
    Py_ssize_t length, width  # In characters, and in cells.
    int step  # From one cell to the next: 1, 2 with a gap between them, or 3 with a comma and a space.
    char gap


cdef inline bint find_style(Text row, RowStyle* style) noexcept nogil:
    cdef Py_ssize_t length = length_of(row)
    style[0] = RowStyle(length, length, 1, row.start[1] if length > 1 else 0)
    if style.gap == c',' and row.start[2] == c' ':
        style.step, style.width = 3, (length + 2) // 3
    elif style.gap == c',' or is_blank(style.gap):
        style.step, style.width = 2, (length + 1) // 2
    return length > 0 and length == (style.width - 1) * style.step + 1


cdef inline bint is_size_above(Text line, Text row, Size* size) noexcept nogil:
    """Whether a line gives the width of the row below. It cannot then be a row as wide as that, unless it is `1`."""
    cdef RowStyle style
    if not (read_size(line, size) and find_style(row, &style)):
        return False
    return style.width == size.width and (size.width > 1 or length_of(line) > 1)


cdef inline const char* next_row(const char* at, const char* end, bint bracketed) noexcept nogil:
    """From the end of a row to the start of the next. Gives `end` after the last, and NULL if anything is amiss."""
    if bracketed:
        at = past_spaces(at)
        if at >= end or at[0] != c']':
            return NULL
        if at + 1 == end:
            return end
        at = past_spaces(at + 1)
        at = past_spaces(at + (at[0] == c','))
        return past_spaces(at + 1) if at[0] == c'[' else NULL
    if at == end:
        return end
    at = past_blanks(at)
    if at[0] == c'\r':
        return past_blanks(at + (2 if at[1] == c'\n' else 1))
    return past_blanks(at + 1) if at[0] == c'\n' else NULL


cdef inline void close_gaps(const RowStyle* style, const char* row, char* out, bint* alike) noexcept nogil:
    """Each loop has a constant step and no branch, so that the compiler can use vectors."""
    cdef Py_ssize_t last = style.width - 1, col
    cdef char gap = style.gap, differences = 0
    if style.step == 2:
        for col in range(last):
            differences |= row[2 * col + 1] ^ gap
            out[col] = row[2 * col]
    else:
        for col in range(last):
            differences |= (row[3 * col + 1] ^ gap) | (row[3 * col + 2] ^ c' ')
            out[col] = row[3 * col]
    out[last] = row[style.length - 1]
    alike[0] = differences == 0
