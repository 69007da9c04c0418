"""How errors show the user's input: briefly, on one line, and with control characters escaped."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from fastgrid._base.errors import BoardError
from fastgrid._base.wording import printable

_LONGEST_QUOTE = 30
_UNDECODED = re.compile(r"[\udc80-\udcff]")


def show(value: object) -> str:
    """Quote a cell or a line. A character that is easy to mistake also gets its name."""
    if isinstance(value, str):
        text = _UNDECODED.sub("\ufffd", value[: _LONGEST_QUOTE + 1])
        if _UNDECODED.fullmatch(value):
            return f"the byte 0x{ord(value) & 0xFF:X} (not UTF-8)"
        if len(text) > _LONGEST_QUOTE:
            return f"{text[:_LONGEST_QUOTE]!r}..."
        if len(text) == 1 and text in "OoIl":
            return f"{text!r} (letter {text})"
        if len(text) == 1 and not text.isascii() and (name := unicodedata.name(text, "")):
            return f"{text!r} ({name.lower()})"
        return repr(text)
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return str(value)
    return f"a value of type {type(value).__name__}"


def line_and_column(text: str, offset: int) -> str:
    """The place of an offset as an editor counts it, from 1."""
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def error_at(text: str, offset: int, cause: str) -> BoardError:
    return BoardError(f"{line_and_column(text, offset)}: {cause}")


@contextmanager
def naming(path: "str | os.PathLike[str]") -> Iterator[None]:
    """Put the file's name before any BoardError raised inside."""
    try:
        yield
    except BoardError as error:
        joint = ", " if str(error).startswith(("line ", "row ")) else ": "
        raise BoardError(f"{printable(os.fsdecode(path))}{joint}{error}") from None
