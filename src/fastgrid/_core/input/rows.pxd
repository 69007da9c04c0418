# Finds the rows of a board in a text. They must all be written like the first.

from .text cimport (
    Size, Text, before, first_line, is_blank, is_digit, last_of, length_of, past_blanks, past_spaces, read_size,
    trim_end,
)

cdef struct RowStyle:
    Py_ssize_t length  # A row has so many characters,
    Py_ssize_t width  # and so many cells.
    int spacing  # From one cell to the next it is 1, or 2 with a gap between them, or 3 with a comma and a space.
    char gap

cdef struct TextRows:
    Text text  # It runs from the first cell to the end of the last row, with that row's bracket.
    RowStyle style
    bint bracketed  # Whether the rows are written as a nested list, rather than as lines.
    Py_ssize_t height
    Py_ssize_t row_spacing  # The characters from one row to the next, if they are evenly spaced.
    bint evenly_spaced


cdef inline bint find_text_rows(Text text, TextRows* rows) noexcept nogil:
    """Find the rows of a trimmed text: lines, perhaps below a size line, or else a nested list of numbers."""
    rows.bracketed = text.start[0] == c'['
    if rows.bracketed:
        return find_bracketed_rows(text, rows)
    cdef Text first = first_line(text)
    cdef Text below = Text(min(past_spaces(first.end), text.end), text.end)
    cdef Size size
    cdef bint has_size = is_digit(first.start[0]) and is_size_above(first, first_line(below), &size)
    if has_size:
        text = below
        first = first_line(below)
    rows.text = text
    if not (find_style(first, &rows.style) and count_rows(rows)):
        return False
    return not has_size or size.height == rows.height


cdef inline bint find_bracketed_rows(Text text, TextRows* rows) noexcept nogil:
    if last_of(text) != c']':
        return False
    cdef Text inside = trim_end(Text(past_spaces(text.start + 1), text.end - 1))
    if length_of(inside) < 3 or inside.start[0] != c'[' or last_of(inside) != c']':
        return False
    rows.text = Text(past_spaces(inside.start + 1), inside.end)
    cdef Text first = trim_end(before(rows.text, c']'))
    if not (find_style(first, &rows.style) and is_digit(first.start[0])):
        return False
    # In brackets, digits with no gap between them are one number.
    if rows.style.spacing == 1 and rows.style.width > 1:
        return False
    return count_rows(rows)


cdef inline bint count_rows(TextRows* rows) noexcept nogil:
    """Count the rows, and see how they are spaced. One that is too short passes, with its line end among its cells."""
    cdef Text text = rows.text
    cdef Py_ssize_t length = rows.style.length
    cdef const char* row = text.start
    cdef Py_ssize_t height = 0
    cdef Py_ssize_t row_spacing = 0
    cdef bint evenly_spaced = True
    while row != text.end:
        if row == NULL or text.end - row < length:
            return False
        if height == 1:
            row_spacing = row - text.start
        evenly_spaced &= row - text.start == height * row_spacing
        row = next_row(rows, row)
        height += 1
    rows.height = height
    rows.row_spacing = row_spacing
    rows.evenly_spaced = evenly_spaced
    return True


cdef inline const char* next_row(const TextRows* rows, const char* row) noexcept nogil:
    """Return where the next row begins. That is the text's end after the last row, and NULL if anything is amiss."""
    if rows.bracketed:
        return past_brackets(row + rows.style.length, rows.text.end)
    return past_line_end(row + rows.style.length, rows.text.end)


cdef inline const char* past_brackets(const char* at, const char* end) noexcept nogil:
    at = past_spaces(at)
    if at >= end or at[0] != c']':
        return NULL
    if at + 1 == end:
        return end
    at = past_spaces(at + 1)
    if at[0] == c',':
        at = past_spaces(at + 1)
    if at[0] != c'[':
        return NULL
    return past_spaces(at + 1)


cdef inline const char* past_line_end(const char* at, const char* end) noexcept nogil:
    if at == end:
        return end
    at = past_blanks(at)
    if at[0] == c'\r' and at[1] == c'\n':
        return past_blanks(at + 2)
    if at[0] == c'\r' or at[0] == c'\n':
        return past_blanks(at + 1)
    return NULL


cdef inline bint find_style(Text row, RowStyle* style) noexcept nogil:
    """Tell from its first characters how a row is written. Returns False if its length does not suit that."""
    cdef Py_ssize_t length = length_of(row)
    style.length = length
    style.gap = row.start[1] if length > 1 else 0
    if style.gap == c',' and row.start[2] == c' ':
        style.spacing = 3
        style.width = (length + 2) // 3
    elif style.gap == c',' or is_blank(style.gap):
        style.spacing = 2
        style.width = (length + 1) // 2
    else:
        style.spacing = 1
        style.width = length
    return length > 0 and length == (style.width - 1) * style.spacing + 1


cdef inline bint is_size_above(Text line, Text row, Size* size) noexcept nogil:
    """Return whether a line gives the width of the row below. Only the line `1` could then be a row itself."""
    cdef RowStyle style
    if not (read_size(line, size) and find_style(row, &style)):
        return False
    return style.width == size.width and (size.width > 1 or length_of(line) > 1)
