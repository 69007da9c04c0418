"""The few shapes that every picture is made of. Points are (x, y) in pixels, from the top left."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastgrid._draw.canvas.palette import Colour

Point: TypeAlias = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: Colour
    radius: float = 0


class Stroke(NamedTuple):
    """A line with round ends and corners. Through one point, it is a disc."""

    points: Sequence[Point]
    width: float
    colour: Colour


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: Colour


class Text(NamedTuple):
    at: Point  # y is the middle of the line.
    text: str
    size: float
    colour: Colour
    anchor: Literal["start", "middle", "end"] = "start"


class Bitmap(NamedTuple):
    """Pixels stretched over a box without smoothing."""

    x: float
    y: float
    width: float
    height: float
    pixels: NDArray[np.uint8]  # Indices into `colours`.
    colours: Sequence[Colour]


Shape: TypeAlias = Box | Stroke | Polygon | Text | Bitmap


class Canvas(NamedTuple):
    width: int
    height: int
    title: str  # For those who cannot see the picture.
    shapes: Sequence[Shape]  # From back to front.
    backdrop: Sequence[Shape] = ()  # Behind those. An animation paints it only once.


class Frame(NamedTuple):
    canvas: Canvas
    milliseconds: int


class Artist(Protocol):
    def still(self) -> Canvas: ...

    def frames(self) -> Iterator[Frame]:
        """An animation, on canvases of one size and with one backdrop."""
