"""Canvases as PNG and GIF, painted by Pillow."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from fastgrid._base.wording import printable
from fastgrid._draw.changes import Area, bounds, changed_areas, overlap
from fastgrid._draw.palette import PAPER
from fastgrid._draw.shapes import Bitmap, Box, Canvas, Frame, Line, Polygon, Shape, Text

_LARGE_CANVAS = 400_000  # In pixels.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_WIDE_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "segoeui.ttf")  # Pillow's own font has little beyond ASCII.
_PALETTE_SAMPLES = 4
_SAMPLE_STEP = 2  # A large canvas gives the palette one pixel in so many each way.


def write_png(canvas: Canvas, stream: BinaryIO) -> None:
    _to_palette(_paint(canvas)).save(stream, "PNG")


def write_gif(frames: Iterable[Frame], stream: BinaryIO) -> None:
    canvases, durations = zip(*frames, strict=True)
    # With one palette for all frames, what stands still is stored once and does not flicker.
    palette = _shared_palette(canvases)
    first, *rest = _indexed_frames(canvases, palette)
    first.save(
        stream,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else durations[0],
        loop=0,
        palette=bytes(palette.getpalette() or ()),
        optimize=True,  # Naming a palette turns this off, and unchanged pixels would be stored again.
    )


def _indexed_frames(canvases: Iterable[Canvas], palette: Image.Image) -> Iterator[Image.Image]:
    """Each frame starts as a copy of the one before, and only what has changed is painted again."""
    frame, before = None, None
    for canvas in canvases:
        frame = Image.new("P", (canvas.width, canvas.height)) if frame is None else frame.copy()
        frame.putpalette(palette.getpalette() or ())
        for area in changed_areas(before, canvas):
            frame.paste(_paint(canvas, area).quantize(palette=palette, dither=Image.Dither.NONE), area[:2])
        before = canvas
        yield frame


def _shared_palette(canvases: tuple[Canvas, ...]) -> Image.Image:
    shrink = _SAMPLE_STEP if _is_large(canvases[0]) else 1
    width, height = canvases[0].width // shrink, canvases[0].height // shrink
    sheet = Image.new("RGB", (width, height * _PALETTE_SAMPLES))
    for sample in range(_PALETTE_SAMPLES):
        image = _paint(canvases[sample * (len(canvases) - 1) // (_PALETTE_SAMPLES - 1)])
        sheet.paste(image.resize((width, height), Image.Resampling.NEAREST), (0, sample * height))
    return _to_palette(sheet)


def _is_large(canvas: Canvas) -> bool:
    return canvas.width * canvas.height > _LARGE_CANVAS


def _to_palette(image: Image.Image) -> Image.Image:
    return image.quantize(255)  # A GIF wants one index spare, for "as in the frame before".


def _paint(canvas: Canvas, area: Area | None = None) -> Image.Image:
    left, top, right, bottom = area or (0, 0, canvas.width, canvas.height)
    zoom = 2 if _is_large(canvas) else 3  # Pillow draws hard edges: paint large and shrink.
    image = Image.new("RGB", ((right - left) * zoom, (bottom - top) * zoom), PAPER)
    pen = ImageDraw.Draw(image)

    def pixel(x: float, y: float) -> tuple[int, int]:
        return round(x * zoom) - left * zoom, round(y * zoom) - top * zoom

    for shape in canvas.shapes:
        if area is None or overlap(area, bounds(shape)):
            _paint_shape(image, pen, shape, zoom, pixel)
    return image.reduce(zoom)


def _paint_shape(
    image: Image.Image,
    pen: ImageDraw.ImageDraw,
    shape: Shape,
    zoom: int,
    pixel: Callable[[float, float], tuple[int, int]],
) -> None:
    match shape:
        case Box(x, y, width, height, colour, radius):
            (left, top), (right, bottom) = pixel(x, y), pixel(x + width, y + height)
            if right > left and bottom > top:
                pen.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * zoom), colour)
        case Line(points, width, colour):
            path = [pixel(*point) for point in points]
            reach = max(0, round((width * zoom - 1) / 2))  # An odd width has a middle pixel.
            if len(path) > 1:
                pen.line(path, colour, 2 * reach + 1)
            for x, y in path:
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)
        case Polygon(points, colour):
            pen.polygon([pixel(*point) for point in points], colour)
        case Text((x, y), text, size, colour, anchor):
            text = printable(text).replace(" ", "  ")  # Single spaces in Pillow's font all but vanish.
            font = _font(round(size * zoom), text.isascii())
            pen.text(pixel(x, y + 0.35 * size), text, colour, font, _ANCHORS[anchor])
        case Bitmap(x, y, width, height, pixels, colours):
            (left, top), (right, bottom) = pixel(x, y), pixel(x + width, y + height)
            rows, cols = (
                _stretched(len(pixels), top, bottom, image.height),
                _stretched(pixels.shape[1], left, right, image.width),
            )
            tile = Image.frombytes("P", (len(cols), len(rows)), pixels[rows].take(cols, axis=1).tobytes())
            tile.putpalette(b"".join(map(bytes, colours)))
            image.paste(tile, (max(left, 0), max(top, 0)))


def _stretched(count: int, start: int, stop: int, limit: int) -> NDArray[np.intp]:
    """Stretch `count` cells from `start` to `stop`, and say which lies under each pixel from 0 up to `limit`."""
    return (2 * (np.arange(max(start, 0), min(stop, limit)) - start) + 1) * count // (2 * (stop - start))


@lru_cache(maxsize=32)
def _font(size: int, ascii_only: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in () if ascii_only else _WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
