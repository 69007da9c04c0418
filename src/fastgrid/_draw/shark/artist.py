"""The shark's jumps as a strip of boards, two for each jump, or as an animation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import cos, pi, sin

from fastgrid._base.scene import Scene
from fastgrid._base.wording import counted
from fastgrid._draw.body import Spot
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.numbers import numbers, numbers_height
from fastgrid._draw.canvas.page import Strip, page, under_heading
from fastgrid._draw.canvas.shapes import Canvas, Frame, Point, Polygon, Shape, Stroke, Text
from fastgrid._draw.canvas.view import FULL_SIDE, View
from fastgrid._draw.replay import ground
from fastgrid._draw.replay.figures import arrowhead
from fastgrid._draw.replay.motion import between
from fastgrid._draw.shark import jump_caption
from fastgrid._draw.viewport import Viewport

_STILL_CELL, _MOVING_CELL = 52, 72  # In pixels.
_CAPTION_WIDTH = 130
_FRAMES_A_PHASE = 4
_MOST_PHASE_FRAMES = 80  # In all the jumps together.
_GLIDE_MS, _REST_MS = 100, 1200

# Half an outline each, from the nose to the tail, in cells: (ahead, aside).
_FISH = [
    (0.44, 0), (0.36, 0.09), (0.26, 0.17), (0.14, 0.22), (0.02, 0.23), (-0.1, 0.2), (-0.2, 0.13), (-0.27, 0.05),
    (-0.43, 0.18), (-0.38, 0),
]  # fmt: skip
_SHARK = [
    (0.48, 0), (0.4, 0.08), (0.28, 0.14), (0.16, 0.16), (-0.06, 0.36), (-0.01, 0.15), (-0.16, 0.1), (-0.3, 0.04),
    (-0.47, 0.19), (-0.4, 0),
]  # fmt: skip


class SharkArtist:
    """The fish swim during the first half of a move, and the shark jumps during the second."""

    def __init__(self, scenes: Iterable[Scene], title: str | None = None) -> None:
        self._scenes = list(scenes)
        self._viewport = Viewport.whole(self._scenes[0])
        self._title = title or f"Score {self._scenes[-1].score} in {counted(len(self._scenes) - 1, 'jump')}"

    def still(self) -> Canvas:
        moments = self._moments(parts=2)
        strip = Strip(View.fit(self._viewport, FULL_SIDE, _STILL_CELL), len(moments), _CAPTION_WIDTH)
        shapes: list[Shape] = []
        for index, (step, share) in enumerate(moments):
            shapes += strip.lettering(index, self._caption(step, share))
            shapes += self._board(strip.view(index), step, share)
        jumps = " ".join(scene.move or "" for scene in self._scenes[1:])
        note = f"jumps: {jumps}" if jumps else f"{self._viewport.height}x{self._viewport.width} board"
        return page(self._title, note, strip.width, strip.height, shapes)

    def frames(self) -> Iterator[Frame]:
        view = under_heading(View.fit(self._viewport, FULL_SIDE, _MOVING_CELL))
        height = numbers_height(view) + view.height
        for step, share in self._moments(parts=2 * min(_FRAMES_A_PHASE, _MOST_PHASE_FRAMES // len(self._scenes))):
            board = [*numbers(view), *self._board(view, step, share)]
            canvas = page(self._title, self._caption(step, share), view.width, height, board)
            yield Frame(canvas, _REST_MS if share in (0.5, 1) else _GLIDE_MS)

    def _moments(self, parts: int) -> list[tuple[int, float]]:
        """Steps, each with the share of its move that is done."""
        return [(0, 1), *((step, (part + 1) / parts) for step in range(1, len(self._scenes)) for part in range(parts))]

    def _caption(self, step: int, share: float) -> str:
        if len(self._scenes) == 1:
            return f"score {self._scenes[0].score}"
        return "the fish move" if share <= 0.5 else jump_caption(step, self._scenes[step])

    def _board(self, view: View, step: int, share: float) -> Iterator[Shape]:
        scene, previous = self._scenes[step], self._scenes[max(0, step - 1)]
        assert scene.heading is not None
        assert previous.heading is not None
        swum, jumped = min(1, 2 * share), max(0, 2 * share - 1)
        (start,), (end,) = previous.body, scene.body
        yield from ground.floor(view, palette.WATER, palette.WATER_GRID)
        if share == 0.5:
            yield from _jump_arrow(view, start, end)
        origins = {number: cell for cell, (number, _) in previous.fish.items()}
        for cell, (number, direction) in scene.fish.items():
            yield from _fish(view, between(origins.pop(number), cell, swum), number, direction, palette.FISH)
        if share < 1:
            for number, origin in origins.items():  # The one fish left over is about to be eaten.
                yield from _fish(view, between(origin, end, swum), number, scene.heading, palette.PREY)
        yield from _shark(view, between(start, end, jumped), scene.heading if share == 1 else previous.heading)


def _jump_arrow(view: View, start: Spot, end: Spot) -> Iterator[Shape]:
    cells = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    tail, neck, tip = (view.point(between(start, end, at / cells)) for at in (0.3, cells - 0.45, cells - 0.3))
    yield Stroke([tail, neck], view.cell * 0.04, palette.SHARK)
    yield arrowhead(tail, tip, view.cell * 0.22, palette.SHARK)


def _fish(view: View, spot: Spot, number: int, direction: int, colour: palette.Colour) -> Iterator[Shape]:
    place = _local_axes(view, spot, direction)
    yield Polygon([place(*point) for point in _mirrored(_FISH)], colour)
    yield Stroke([place(0.3, 0)], view.cell * 0.055, palette.INK)
    yield Text(place(0.02, 0), str(number), view.cell * 0.27, palette.INK, "middle")


def _shark(view: View, spot: Spot, direction: int) -> Iterator[Shape]:
    place = _local_axes(view, spot, direction)
    yield Polygon([place(*point) for point in _mirrored(_SHARK)], palette.SHARK)
    yield from (Stroke([place(0.28, aside)], view.cell * 0.055, palette.PAPER) for aside in (-0.065, 0.065))


def _mirrored(half: Sequence[Point]) -> Iterable[Point]:
    return [*half, *((ahead, -aside) for ahead, aside in reversed(half[1:-1]))]


def _local_axes(view: View, spot: Spot, direction: int) -> Callable[[float, float], Point]:
    """Place (ahead, aside) about `spot`. Direction 1 is up, and each next one is 45 degrees anticlockwise."""
    x, y = view.point(spot)
    angle = -(direction + 1) * pi / 4
    cosine, sine = view.cell * cos(angle), view.cell * sin(angle)
    return lambda ahead, aside: (x + ahead * cosine - aside * sine, y + ahead * sine + aside * cosine)
