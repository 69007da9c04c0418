"""From a file to its bytes, and from bytes to text."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, AnyStr

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import MAX_FILE_BYTES

NPY_SIGNATURE = b"\x93NUMPY"
PNG_SIGNATURE = b"\x89PNG"
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")

_CHUNK = 1 << 20
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive (such as .xlsx or .npz); save the board as text, CSV or .npy",
    b"\xd0\xcf\x11\xe0": "an Office document; save the board as text or CSV",
    b"{\\rtf": "rich text; save the board as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    PNG_SIGNATURE: "a PNG image, not text",
    b"\xff\xd8\xff": "a JPEG image, not text",
    **dict.fromkeys(TIFF_SIGNATURES, "a TIFF image, not text"),
    b"%PDF": "a PDF document, not text",
    b"\0\0\0\0": "binary data, not text",
}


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


def check_is_text(data: bytes) -> None:
    """Name the kinds of file that people give by mistake."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise BoardError(f"this is {kind}")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32. What does not decode becomes U+FFFD, which is no cell."""
    return data.decode(json.detect_encoding(data), "replace")
