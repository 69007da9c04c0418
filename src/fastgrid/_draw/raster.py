"""Canvases as PNG and GIF, painted by Pillow."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from fastgrid._draw.palette import PAPER
from fastgrid._draw.shapes import Bitmap, Box, Canvas, Frame, Line, Polygon, Shape, Text
from fastgrid._wording import printable

_LARGE_CANVAS = 400_000  # In pixels.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_WIDE_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "segoeui.ttf")  # Pillow's own font has little beyond ASCII.
_PALETTE_SAMPLES = 4


def write_png(canvas: Canvas, stream: BinaryIO) -> None:
    _to_palette(_paint(canvas)).save(stream, "PNG")


def write_gif(frames: Iterable[Frame], stream: BinaryIO) -> None:
    canvases, durations = zip(*frames, strict=True)
    # With one palette for all frames, what stands still is stored once and does not flicker.
    palette = _shared_palette(canvases)
    first, *rest = (_paint(canvas).quantize(palette=palette, dither=Image.Dither.NONE) for canvas in canvases)
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=durations if rest else durations[0], loop=0)


def _shared_palette(canvases: tuple[Canvas, ...]) -> Image.Image:
    width, height = canvases[0].width, canvases[0].height
    sheet = Image.new("RGB", (width, height * _PALETTE_SAMPLES))
    for sample in range(_PALETTE_SAMPLES):
        sheet.paste(_paint(canvases[sample * (len(canvases) - 1) // (_PALETTE_SAMPLES - 1)]), (0, sample * height))
    return _to_palette(sheet)


def _to_palette(image: Image.Image) -> Image.Image:
    return image.quantize(255)  # A GIF wants one index spare, for "as in the frame before".


def _paint(canvas: Canvas) -> Image.Image:
    zoom = 2 if canvas.width * canvas.height > _LARGE_CANVAS else 3  # Pillow draws hard edges: paint large and shrink.
    image = Image.new("RGB", (canvas.width * zoom, canvas.height * zoom), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in canvas.shapes:
        _paint_shape(image, pen, shape, zoom)
    return image.reduce(zoom)


def _paint_shape(image: Image.Image, pen: ImageDraw.ImageDraw, shape: Shape, zoom: int) -> None:
    match shape:
        case Box(x, y, width, height, colour, radius):
            left, top, right, bottom = (round(edge * zoom) for edge in (x, y, x + width, y + height))
            if right > left and bottom > top:
                pen.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * zoom), colour)
        case Line(points, width, colour):
            path = [(round(x * zoom), round(y * zoom)) for x, y in points]
            reach = max(0, round((width * zoom - 1) / 2))  # An odd width has a middle pixel.
            if len(path) > 1:
                pen.line(path, colour, 2 * reach + 1)
            for x, y in path:
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)
        case Polygon(points, colour):
            pen.polygon([(x * zoom, y * zoom) for x, y in points], colour)
        case Text((x, y), text, size, colour, anchor):
            text = printable(text).replace(" ", "  ")  # Single spaces in Pillow's font all but vanish.
            font = _font(round(size * zoom), text.isascii())
            pen.text((x * zoom, (y + 0.35 * size) * zoom), text, colour, font, _ANCHORS[anchor])
        case Bitmap(x, y, width, height, pixels, colours):
            left, top, right, bottom = (round(edge * zoom) for edge in (x, y, x + width, y + height))
            tile = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
            tile.putpalette(b"".join(map(bytes, colours)))
            image.paste(tile.resize((right - left, bottom - top), Image.Resampling.NEAREST), (left, top))


@lru_cache(maxsize=32)
def _font(size: int, ascii_only: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in () if ascii_only else _WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
