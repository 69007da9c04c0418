"""How errors show the user's input: briefly, on one line, and with control characters escaped."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from fastgrid._base.errors import BoardError
from fastgrid._base.wording import printable

GARBLED = "\ufffd"  # Stands for bytes that did not decode.

_LONGEST_QUOTE = 30
_SWAPPED_LINE_FEED = "\u0a00"


def show(value: object) -> str:
    """Quote a cell or a line. A character that is easy to mistake also gets its name."""
    if isinstance(value, str):
        text = value[: _LONGEST_QUOTE + 1]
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
    start, end = text.rfind("\n", 0, offset) + 1, text.find("\n", offset)
    advice = encoding_advice(text if "\0" in text else text[start:] if end < 0 else text[start:end])
    return BoardError(f"{line_and_column(text, offset)}: {cause}{advice}")


def encoding_advice(text: str) -> str:
    """What to add to an error about this text, if its encoding may be the cause."""
    if "\0" in text or _SWAPPED_LINE_FEED in text:
        return "; the text holds a zero byte, as in UTF-16 with no byte-order mark, so save the file as UTF-8"
    if GARBLED in text:
        return "; some bytes here are not valid UTF-8 or UTF-16, as in a code page, so save the file as UTF-8"
    return ""


def missing_extra(task: str, package: str) -> ImportError:
    return ImportError(f"reading {task} needs {package}; run: pip install {package}")


@contextmanager
def naming(path: "str | os.PathLike[str]") -> Iterator[None]:
    """Put the file's name before any BoardError raised inside."""
    try:
        yield
    except BoardError as error:
        joint = ", " if str(error).startswith(("line ", "row ")) else ": "
        raise BoardError(f"{printable(os.fsdecode(path))}{joint}{error}") from None
