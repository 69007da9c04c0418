"""Reads an image through Pillow: as walls, or as grey levels."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.errors import BoardError
from fastgrid._base.limits import check_size
from fastgrid._base.wording import printable
from fastgrid._reading.maps import tiff_tags
from fastgrid._reading.maps.gdal_raster import read_gdal_raster, read_mask
from fastgrid._reading.maps.sidecars import Sidecars
from fastgrid._reading.wording import missing_extra

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".pgm", ".pbm", ".ppm", ".pnm", ".bmp", ".jpg", ".jpeg", ".tif", ".tiff", ".gif")
UNKNOWN_GREY = 205  # What the map saver of ROS writes for a cell that was never seen.

_PLUGINS = ("Png", "Ppm", "Bmp", "Jpeg", "Tiff", "Gif")  # Not all of Pillow's: some start other programs.
_PNM_COMMENT = re.compile(rb"#[^\r\n]*+")
_HALF_OPAQUE = 128
_WHITE_OF_COLOURS = 3 * 255  # The three channels are summed.
_SAVER_LEVELS = (0, UNKNOWN_GREY, 254)
_GREY_AND_ALPHA_OF_16_BITS = b"\x10\x04"  # The bit depth and colour type in a PNG's header.
_OVERVIEW, _MASK = 1, 4  # Bits of a page's subfile type.


class Greys(NamedTuple):
    levels: NDArray[np.uint8 | np.uint16]  # From 0, which is black, to `white`. Colours count as their mean.
    white: int
    opacity: NDArray[np.uint8] | None  # From 0 to 255.
    no_data: NDArray[np.bool_] | None = None


def is_image(data: bytes) -> bool:
    """Whether Pillow is installed, and reads an image's header here."""
    with suppress(ImportError, BoardError), _open(data):
        return True
    return False


def read_image_walls(data: bytes, sidecars: Sidecars, *, unknown_free: bool) -> NDArray[np.bool_]:
    """Pixels darker than mid-grey are walls, unless they are mostly transparent. So are those with no data."""
    greys = read_greys(data, sidecars)
    levels, white, opacity, no_data = greys
    walls = levels < (white + 1) // 2
    if opacity is not None:
        walls &= opacity >= _HALF_OPAQUE
        if not walls.any() and opacity.any() and opacity.min() < _HALF_OPAQUE:
            cause = "the image has only light or faint pixels on a transparent ground, so either could be the walls"
            raise BoardError(f"{cause}; draw the walls in black")
    if no_data is not None:
        walls |= no_data
    _check_is_picture(greys, walls)
    if not unknown_free and (unknown := levels == UNKNOWN_GREY * white // 255).any() and _is_from_saver(levels, white):
        walls |= unknown
    return walls


def _check_is_picture(greys: Greys, walls: NDArray[np.bool_]) -> None:
    """Refuse a raster of small numbers, such as 0 and 1, all of which would pass for black."""
    levels, white, opacity, no_data = greys
    shown = levels
    if no_data is not None:
        shown = levels[~no_data]
    elif opacity is not None:  # GDAL writes a PNG's no-data as transparency.
        shown = levels[opacity >= _HALF_OPAQUE]
    if not shown.size:
        return
    darkest, lightest = shown.min(), shown.max()
    is_grey = white != _WHITE_OF_COLOURS
    are_all_dark = is_grey and darkest < lightest <= white // 2
    if are_all_dark or (walls.all() and levels.min() != levels.max()):
        cause = f"the grey levels run only from {darkest} to {lightest} of {white}, so all would be walls"
        raise BoardError(f"{cause}; save free cells as white, or take read_costs(path) != 0 as the walls")
    if is_grey and darkest == 0 and (ones := shown == 1).any() and (ones | (shown == 0) | (shown == lightest)).all():
        cause = f"the only grey levels are 0, 1 and {lightest}, as in a raster whose no-data is not marked"
        raise BoardError(f"{cause}; save walls as black and free cells as white, or read this file as costs")


def _is_from_saver(levels: NDArray[Any], white: int) -> bool:
    """Whether there are only the levels of ROS's map saver, and perhaps pure white, painted over its own."""
    is_known = np.zeros(white + 1, bool)
    is_known[[level * white // 255 for level in _SAVER_LEVELS]] = True
    is_known[white] = (levels == _SAVER_LEVELS[-1] * white // 255).any()
    return bool(is_known[levels].all())


def read_greys(data: bytes, sidecars: Sidecars) -> Greys:
    if (sidecars.scale, sidecars.offset) != (1, 0):
        raise BoardError("the image's .aux.xml scales its values, which is read only for costs")
    with _open(data) as image:
        if sidecars.mask and image.getexif().get(tiff_tags.ORIENTATION, 1) != 1:
            raise BoardError("the image has a tag that turns it, but its .msk has none; save it upright")
        greys = _read_tiff(image, data, sidecars.no_data) if image.format == "TIFF" else _read_other(image, data)
        if sidecars.no_data is not None and greys.no_data is None:
            greys = greys._replace(no_data=_find_pixels(image, sidecars.no_data))
    if sidecars.mask:
        masked = read_mask(sidecars.mask, greys.levels.shape)
        greys = greys._replace(no_data=masked if greys.no_data is None else masked | greys.no_data)
    return greys


def _read_other(image: "Image", data: bytes) -> Greys:
    if image.mode == "F":
        raise _no_white()
    _load(image, data)
    if image.format == "PPM" and _has_spare_pixels(data):
        raise BoardError(f"the header says {image.height} rows of {image.width} pixels, but the file holds more")
    greys = _to_greys(image)
    if image.format == "PNG" and data[24:26] == _GREY_AND_ALPHA_OF_16_BITS and not greys.levels.any():
        # Pillow drops the low byte, which is all that a raster of small numbers has.
        greys = greys._replace(levels=read_png(data, Sidecars())[0], white=65535)
    return greys


def read_png(data: bytes, sidecars: Sidecars) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """A PNG's numbers, and where there is no data. GDAL would leave it as it is stored, while a viewer turns it."""
    numbers = read_gdal_raster(data, sidecars)
    with _open(data) as image:
        from PIL.Image import Image

        # The PNG plugin's own method would decode every pixel first.
        if Image.getexif(image).get(tiff_tags.ORIENTATION, 1) != 1:
            raise BoardError("the PNG has a tag that turns it, which only some tools obey; save it upright")
    return numbers


def _find_pixels(image: "Image", value: float) -> NDArray[np.bool_]:
    """Where every channel but alpha holds this value."""
    channels = np.atleast_3d(np.asarray(image))[..., : 1 if image.mode in ("LA", "PA") else 3]
    return np.asarray((channels == value).all(axis=2))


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
                    check_size(image.height, image.width)
                    yield image
                return
    except (BoardError, MemoryError):
        raise
    except Exception as error:  # Pillow has no one class for a damaged file.
        if "unknown pixel mode" in str(error):
            cause = "signed, wider than 16 bits, or of 16 bits with white as zero"
            raise BoardError(f"the TIFF's kind of pixel is not read, as when it is {cause}; save it as a PNG") from None
        raise BoardError(f"the image is damaged: {printable(str(error)[:200])}") from None
    raise BoardError("this is not a PNG, PGM, BMP, JPEG, TIFF or GIF image")


def _load(image: "Image", data: bytes) -> None:
    """Read the pixels, and turn them as a viewer would."""
    from PIL.ImageOps import exif_transpose

    # A camera adds previews to a JPEG, and a GIS adds overviews to a TIFF.
    if image.format not in ("JPEG", "MPO", "TIFF") and getattr(image, "is_animated", False):
        raise BoardError("the image is an animation; a map is one picture")
    if image.format == "PNG" and _lacks_rows(image, data):
        raise BoardError(f"the image is damaged: its pixels end before all its {image.height} rows are drawn")
    exif_transpose(image, in_place=True)


def _lacks_rows(image: "Image", data: bytes) -> bool:
    """Pillow leaves a PNG's missing rows at zero, so they show when it is decoded again over another colour."""
    from PIL.Image import Resampling, new

    last_rows = 0, max(0, image.height - 2), image.width, image.height  # An interlaced image ends with an odd row.
    with _open(data) as again:
        again.im = new(image.mode, image.size, 1).im
        # Unlike `crop`, `resize` is free of Pillow's limit on pixels.
        ends = (each.resize((image.width, 2), Resampling.NEAREST, last_rows) for each in (image, again))
        return len({end.tobytes() for end in ends}) > 1


def _has_spare_pixels(data: bytes) -> bool:
    """Whether a PGM or the like still loads without its last pixel. A wrong size in its header would shift the rows."""
    is_text = data[1:2] in b"123"
    shorter = _PNM_COMMENT.sub(b"", data).rsplit(None, 1)[0] if is_text else data.rstrip()[:-1]
    with suppress(BoardError), _open(shorter) as image:
        image.load()
        return True
    return False


def _read_tiff(image: Any, data: bytes, mark: float | None) -> Greys:  # noqa: ANN401
    """Pillow reads the usual kinds as a viewer shows them. It would misread those that are mended or refused here.

    A `mark` for no data takes the place of the file's own.
    """
    with suppress(EOFError):
        for page in range(1, tiff_tags.MOST_PAGES):
            with suppress(SyntaxError):  # Pillow knows no masks, but has read the page's tags by then.
                image.seek(page)
            kind = image.tag_v2.get(tiff_tags.SUBFILE_TYPE, 0)
            if kind & _MASK:
                raise BoardError("the TIFF has a mask, which is read only for costs; save the map as a PNG")
            if not kind & _OVERVIEW:
                raise BoardError("the image has several pages; a map is one picture")
    image.seek(0)
    tags = dict(image.tag_v2)
    bits = max(tags.get(tiff_tags.BITS, (1,)))
    if bits not in (1, 2, 4, 8, 16) or set(tags.get(tiff_tags.SAMPLE_FORMAT, (1,))) != {1}:
        raise _no_white()
    if tags.get(tiff_tags.PLANAR) == 2 and (bits != 8 or image.mode not in ("RGB", "RGBA", "CMYK")):
        raise BoardError("this kind of TIFF is not read with each channel in a plane of its own; save it as a PNG")
    covered = sum((right - left) * (bottom - top) for _, (left, top, right, bottom), *_ in image.tile)
    lengths = tags.get(tiff_tags.TILE_LENGTHS, tags.get(tiff_tags.STRIP_LENGTHS, ()))
    if covered < image.height * image.width or 0 in lengths:
        raise BoardError("the TIFF is sparse or damaged: some tiles or strips are missing; save the map as a PNG")
    _load(image, data)
    greys, is_inverted = _to_greys(image), tags.get(tiff_tags.PHOTOMETRIC) == 0
    if mark is None and tiff_tags.GDAL_NODATA in tags:
        mark = float(tags[tiff_tags.GDAL_NODATA])
    if mark is not None:
        if image.mode in ("L", "LA"):  # Pillow stretches these levels to run from black at 0 to white at 255.
            mark *= 255 // (2**bits - 1)
            mark = 255 - mark if is_inverted else mark
        greys = greys._replace(no_data=_find_pixels(image, mark))
    return greys._replace(levels=~greys.levels) if is_inverted and bits == 16 else greys


def _no_white() -> BoardError:
    cause = "the pixels are signed, fractional or wide numbers, with no level for white"
    return BoardError(f"{cause}; save a map with 8 or 16 unsigned bits a pixel, or read this file as costs")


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
    return Greys(sums, _WHITE_OF_COLOURS, opacity)
