"""Reads the grey levels of an image, through Pillow."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._base.wording import printable

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".pgm", ".pbm", ".ppm", ".pnm", ".bmp", ".jpg", ".jpeg", ".tif", ".tiff", ".gif")

_PLUGINS = ("Png", "Ppm", "Bmp", "Jpeg", "Tiff", "Gif")  # Not all of Pillow's: some start other programs.
_PNM_COMMENT = re.compile(rb"#[^\r\n]*+")
_PNG_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # By colour type.
_BEST_BMP_COMPRESSION = 128  # Pixels a byte, with run lengths.
_CHUNK = 1 << 14


class Greys(NamedTuple):
    levels: NDArray[np.uint8 | np.uint16]  # From 0, which is black, to `white`. Colours count as their mean.
    white: int
    opacity: NDArray[np.uint8] | None  # From 0 to 255.


def missing_extra(task: str, package: str) -> ImportError:
    return ImportError(f'reading {task} needs {package}; in a checkout of fastgrid, run: pip install ".[images]"')


def is_image(data: bytes) -> bool:
    """Whether Pillow is installed, and reads an image's header here."""
    with suppress(ImportError, BoardError), _open(data):
        return True
    return False


def read_image_walls(data: bytes) -> NDArray[np.bool_]:
    """Pixels darker than mid-grey are walls, unless they are mostly transparent."""
    levels, white, opacity = read_greys(data)
    walls = levels < (white + 1) // 2
    if opacity is not None:
        walls &= opacity >= 128
    if walls.all() and levels.min() != levels.max():
        cause = f"the grey levels run only from {levels.min()} to {levels.max()} of {white}, so all would be walls"
        raise BoardError(f"{cause}; save free cells as white")
    return walls


def read_greys(data: bytes) -> Greys:
    with _open(data) as image:
        from PIL.ImageOps import exif_transpose

        check_size(image.height, image.width)
        if image.format in ("JPEG", "MPO"):  # A camera adds previews, and may store the picture on its side.
            return _to_greys(exif_transpose(image))
        if getattr(image, "is_animated", False):
            raise BoardError("the image is an animation or has several pages; a map is one picture")
        if image.mode == "F" or (image.mode, image.format) == ("I", "TIFF"):
            raise BoardError("the pixels are numbers with no level for white; save the image with 8 or 16 bits a pixel")
        if check_pixels := {"PNG": _check_png, "PPM": _check_pnm, "BMP": _check_bmp}.get(image.format or ""):
            check_pixels(data, image)
        return _to_greys(image)


@contextmanager
def _open(data: bytes) -> Iterator["Image"]:
    """As Image.open, but for its limit on pixels, which is below ours and can only be changed for the whole process."""
    try:
        from PIL.Image import OPEN

        for plugin in _PLUGINS:
            import_module(f"PIL.{plugin}ImagePlugin")
    except ImportError as error:
        raise missing_extra("an image", "Pillow") from error
    try:
        for open_image, accepts in (OPEN[plugin.upper()] for plugin in _PLUGINS):
            if accepts and accepts(data[:16]):
                with open_image(io.BytesIO(data), "") as image:
                    yield image
                return
    except (BoardError, MemoryError):
        raise
    except Exception as error:  # Pillow has no one class for a damaged file.
        raise BoardError(f"the image is damaged: {printable(str(error)[:200])}") from None
    raise BoardError("this is not a PNG, PGM, BMP, JPEG, TIFF or GIF image")


def _to_greys(image: "Image") -> Greys:
    if image.mode.startswith("I"):
        levels = np.asarray(image).astype(np.uint16)
        clear = image.info.get("transparency")
        return Greys(levels, 65535, None if clear is None else (levels != clear) * np.uint8(255))
    is_grey = image.mode in ("1", "L", "LA")
    opacity = None
    if image.has_transparency_data:
        image = image.convert("LA" if is_grey else "RGBA")
        opacity = np.asarray(image.getchannel("A"))
    if is_grey:
        return Greys(np.asarray(image.convert("L")), 255, opacity)
    colour = image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
    sums = np.zeros((image.height, image.width), np.uint16)
    for channel in "RGB":
        sums += np.asarray(colour.getchannel(channel))
    return Greys(sums, 3 * 255, opacity)


# Pillow allocates whatever a header asks for, and may pass over missing or surplus pixels. These look first.


def _check_png(data: bytes, image: "Image") -> None:
    width, height, depth, colour_type, is_interlaced = struct.unpack_from(">IIBBxx?", data, 16)
    needed = height * (1 + (width * depth * _PNG_CHANNELS[colour_type] + 7) // 8)
    most = needed + 4 * height if is_interlaced else needed  # Each of the seven passes pads and marks its own rows.
    inflater, found = zlib.decompressobj(), 0
    for part in _png_pixel_data(data):
        found += len(inflater.decompress(part))
        if found > most or inflater.eof:
            break
    if (width, height) != image.size or not needed <= found <= most:
        raise _size_mismatch(image, is_short=found < needed)


def _png_pixel_data(data: bytes) -> Iterator[bytes]:
    offset = 8
    while offset + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, offset)
        end = min(offset + 8 + length, len(data))
        if kind == b"IDAT":
            yield from (data[start : min(start + _CHUNK, end)] for start in range(offset + 8, end, _CHUNK))
        offset = end + 4


def _check_pnm(data: bytes, image: "Image") -> None:
    kind = data[1:2]
    start = image.tile[0][2]  # type: ignore[attr-defined]
    needed = image.height * image.width * len(image.getbands())
    if kind in b"123":
        words = _PNM_COMMENT.sub(b"", data[start:]).split()
        found = sum(map(len, words)) if kind == b"1" else len(words)
    else:
        if kind == b"4":
            needed = image.height * ((image.width + 7) // 8)
        elif int(_PNM_COMMENT.sub(b"", data[:start]).split()[-1]) > 255:
            needed *= 2
        found = len(data) - start
        # A final line ending is harmless. One of two bytes in the header would shift every pixel.
        if data[start + needed :] in (b"\n", b"\r\n") and data[start - 1 : start + 1] != b"\r\n":
            found = needed
    if found != needed:
        raise _size_mismatch(image, is_short=found < needed)


def _check_bmp(data: bytes, image: "Image") -> None:
    is_compressed = "rle" in image.tile[0][0]  # type: ignore[attr-defined]
    if image.height * image.width > len(data) * (_BEST_BMP_COMPRESSION if is_compressed else 8):
        raise _size_mismatch(image, is_short=True)


def _size_mismatch(image: "Image", *, is_short: bool) -> BoardError:
    amount = "fewer" if is_short else "more"
    return BoardError(f"the header says {image.height} rows of {image.width} pixels, but the file holds {amount}")
