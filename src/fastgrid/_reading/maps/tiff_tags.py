"""The tags of a TIFF, and the damage to them that GDAL passes over."""

import math
import struct
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from fastgrid._base.errors import BoardError

MOST_PAGES = 64  # That are looked at. Each overview halves the size, and may have a mask.

SUBFILE_TYPE, WIDTH, HEIGHT, BITS, PHOTOMETRIC = 254, 256, 257, 258, 262
STRIP_OFFSETS, ORIENTATION, SAMPLES, ROWS_PER_STRIP, STRIP_LENGTHS, PLANAR = 273, 274, 277, 278, 279, 284
TILE_WIDTH, TILE_HEIGHT, TILE_OFFSETS, TILE_LENGTHS, SAMPLE_FORMAT, GDAL_NODATA = 322, 323, 324, 325, 339, 42113

# The bytes of one value, for each type that a tag may have.
_VALUE_BYTES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
_MOST_TAGS = 4096  # On one page. GDAL takes more for damage too.


class _Page(NamedTuple):
    counts: dict[int, int]  # How many values each tag has.
    numbers: dict[int, int]  # The value of each tag that has only one, read as a whole number.


def check_tiff_tags(data: bytes) -> None:
    """GDAL would fill a missing strip with zeros, and drop a mask or a no-data value that was cut off."""
    try:
        pages = list(islice(_pages(data), MOST_PAGES))
    except (struct.error, OverflowError):
        raise _cut_short() from None
    for counts, numbers in pages:
        if numbers.get(ORIENTATION, 1) != 1:
            raise BoardError("the TIFF has a tag that turns it, which only some tools obey; save it upright")
        lists = (STRIP_OFFSETS, STRIP_LENGTHS, TILE_OFFSETS, TILE_LENGTHS)
        if min((counts[tag] for tag in lists if tag in counts), default=0) < _count_blocks(numbers):
            raise BoardError("the TIFF is damaged: its strips or tiles do not match its size")


def _count_blocks(numbers: dict[int, int]) -> int:
    """How many strips or tiles a page needs."""
    height, width = numbers.get(HEIGHT) or 1, numbers.get(WIDTH) or 1
    block_height = numbers.get(TILE_HEIGHT) or numbers.get(ROWS_PER_STRIP) or height
    block_width = numbers.get(TILE_WIDTH) or width
    planes = numbers.get(SAMPLES, 1) if numbers.get(PLANAR) == 2 else 1
    return math.ceil(height / block_height) * math.ceil(width / block_width) * planes


def _pages(data: bytes) -> Iterator[_Page]:
    """Walk the file's directories. Pillow can too, but like GDAL it skips a tag that was cut off."""
    byte_order: Literal["little", "big"] = "little" if data.startswith(b"II") else "big"
    prefix, is_bigtiff = "<" if byte_order == "little" else ">", b"+" in data[2:4]
    formats = ("Q", "Q", "HHQ8s") if is_bigtiff else ("I", "H", "HHI4s")
    pointer, length, entry = (struct.Struct(prefix + layout) for layout in formats)
    (offset,) = pointer.unpack_from(data, pointer.size)
    while offset:
        page = _Page({}, {})
        (entries,) = length.unpack_from(data, offset)
        offset += length.size
        for _ in range(min(entries, _MOST_TAGS)):
            tag, kind, count, inline = entry.unpack_from(data, offset)
            offset += entry.size
            size = count * _VALUE_BYTES.get(kind, 0)
            page.counts[tag] = count
            # Values that do not fit in the entry lie where it points.
            start = offset - len(inline) if size <= len(inline) else pointer.unpack(inline)[0]
            if start + size > len(data):
                raise _cut_short()
            if count == 1:
                page.numbers[tag] = int.from_bytes(data[start : start + size], byte_order)
        yield page
        (offset,) = pointer.unpack_from(data, offset)


def _cut_short() -> BoardError:
    return BoardError("the TIFF is damaged: its tags are cut short")
