"""The tags of a TIFF, and the damage to them that GDAL passes over."""

import io
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from fastgrid._base.errors import BoardError
from fastgrid._reading.wording import missing_extra

MOST_PAGES = 64  # That are looked at. Each overview halves the size, and may have a mask.

SUBFILE_TYPE, WIDTH, HEIGHT, BITS, PHOTOMETRIC = 254, 256, 257, 258, 262
STRIP_OFFSETS, ORIENTATION, SAMPLES, ROWS_PER_STRIP, STRIP_LENGTHS, PLANAR = 273, 274, 277, 278, 279, 284
TILE_WIDTH, TILE_HEIGHT, TILE_OFFSETS, TILE_LENGTHS, SAMPLE_FORMAT, GDAL_NODATA = 322, 323, 324, 325, 339, 42113


def check_tiff_tags(data: bytes) -> None:
    """GDAL would fill a missing strip with zeros, and drop a mask or a no-data value that was cut off."""
    for tags in islice(_pages(data), MOST_PAGES):
        if tags.get(ORIENTATION, 1) != 1:
            raise BoardError("the TIFF has a tag that turns it, which only some tools obey; save it upright")
        lists = (tags[tag] for tag in (STRIP_OFFSETS, STRIP_LENGTHS, TILE_OFFSETS, TILE_LENGTHS) if tag in tags)
        if min(map(len, lists), default=0) < _count_blocks(tags):
            raise BoardError("the TIFF is damaged: its strips or tiles do not match its size")


def _count_blocks(tags: Mapping[int, Any]) -> int:
    """How many strips or tiles a page needs."""
    height, width = tags[HEIGHT], tags[WIDTH]
    down = range(0, height, tags.get(TILE_HEIGHT) or tags.get(ROWS_PER_STRIP) or height)
    across = range(0, width, tags.get(TILE_WIDTH) or width)
    planes: int = tags.get(SAMPLES, 1) if tags.get(PLANAR) == 2 else 1
    return len(down) * len(across) * planes


def _pages(data: bytes) -> Iterator[Mapping[int, Any]]:
    """The tags of each page in turn."""
    try:
        from PIL.TiffImagePlugin import ImageFileDirectory_v2
    except ImportError as error:
        raise missing_extra("a TIFF", "Pillow") from error
    # Pillow knows a BigTIFF only by its little-endian signature, but takes the byte order apart from that.
    header = b"II+\0" + data[4:16] if b"+" in data[2:4] else data[:8]
    tags, file = ImageFileDirectory_v2(header, prefix=data[:2]), _WholeFile(data)
    while tags.next:
        file.seek(tags.next)
        tags.load(file)
        yield tags


class _WholeFile(io.BytesIO):
    """A file that refuses a read past its end, of which Pillow would only warn."""

    def read(self, size: int | None = -1) -> bytes:
        part = super().read(size)
        if len(part) < (size or 0):
            raise BoardError("the TIFF is damaged: its tags are cut short")
        return part
