"""From a file to its bytes, and from bytes to lines of text."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, AnyStr, NamedTuple

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_FILE_BYTES

NPY_SIGNATURE = b"\x93NUMPY"

_CHUNK = 1 << 20
# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive (such as .xlsx or .npz); save the board as text, CSV or .npy",
    b"\xd0\xcf\x11\xe0": "an Office document; save the board as text or CSV",
    b"{\\rtf": "rich text; save the board as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\x89PNG": "a PNG image, not text",
    b"\xff\xd8\xff": "a JPEG image, not text",
    b"%PDF": "a PDF document, not text",
    b"\0\0\0\0": "binary data, not text",
}
_ASCII_AND_NO_BREAK_SPACE = bytes(range(128)) + b"\xa0"
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_LINE = re.compile(rf"[^\s{_ZERO_WIDTH}][^\n]*")


class Line(NamedTuple):
    start: int  # The offset of its first visible character.
    end: int
    text: str


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise BoardError(f"the input is too large: the limit is {MAX_FILE_BYTES:,} bytes")


def read_file(path: "str | os.PathLike[str]") -> bytes:
    with open(path, "rb") as file:
        return read_all(file)


@contextmanager
def open_seekable(path: "str | os.PathLike[str]") -> Iterator[IO[bytes]]:
    with open(path, "rb") as file:
        yield file if file.seekable() else io.BytesIO(read_stream(file))


def read_all(file: IO[bytes]) -> bytes:
    """The whole of a file that was just opened. One that is too long is refused unread."""
    if file.seekable():
        check_length(file.seek(0, os.SEEK_END))
        file.seek(0)
    return read_stream(file)


def read_stream(stream: IO[AnyStr]) -> AnyStr:
    """Read to the end in chunks, since a pipe does not tell its length and may have none."""
    chunks, length = [], 0
    while chunk := stream.read(_CHUNK):
        length += len(chunk)
        check_length(length)
        chunks.append(chunk)
    return chunk[:0].join(chunks)


def decode(data: bytes) -> str:
    """Guess the encoding. Cells are ASCII, so a wrong guess at a code page can only garble a title."""
    check_length(len(data))
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise BoardError(f"this is {kind}")
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:256]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 4 > len(head):  # UTF-16 with no mark: every other byte of ASCII text is zero.
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_code_page(data)


def _decode_code_page(data: bytes) -> str:
    # The Korean page would pair a Western no-break space with the cell after it.
    if data.translate(None, _ASCII_AND_NO_BREAK_SPACE):
        try:
            return data.decode("cp949")
        except UnicodeDecodeError:
            pass
    return data.decode("cp1252", "replace")


def unify_lines(text: str) -> str:
    """End every line with a line feed alone. Lines and columns keep their numbers."""
    check_length(len(text))
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z.
    for ending in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    return text


def lines_of(text: str) -> Iterator[Line]:
    """The lines that are not blank, one at a time, from a text whose line endings are unified."""
    return (Line(*match.span(), trim(match[0])) for match in _LINE.finditer(text))


def trim(text: str) -> str:
    """Drop the white space and zero-width characters around a line."""
    return text.strip().strip(_ZERO_WIDTH).strip()
