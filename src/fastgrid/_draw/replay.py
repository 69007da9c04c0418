"""A solution or a route, laid out as one board, as a strip of boards, or as an animation."""

from collections.abc import Iterable, Iterator
from math import ceil

from fastgrid._base.scene import Scene
from fastgrid._base.wording import printable
from fastgrid._draw import ground, palette, panel
from fastgrid._draw.labels import step_label
from fastgrid._draw.page import LABEL_SIZE, MARGIN, TOP, clipped, page
from fastgrid._draw.shapes import Canvas, Frame, Shape, Text
from fastgrid._draw.story import Stop, Story
from fastgrid._draw.view import View
from fastgrid._draw.window import Window

_SIDE = 1024
_STRIP_WIDTH = 1100
_GAP = 18
_LABEL_HEIGHT = 20

_MAX_FRAMES = 160
_MAX_PIXELS = 40_000_000  # In all the frames of an animation together.
_MAX_MOVING_WALLS = 3_000_000  # Likewise, of the cells that must be stored anew in every frame.
_MOVE_MS = 320
_REST_MS = 1200


class ReplayArtist:
    def __init__(self, scenes: Iterable[Scene], title: str | None = None) -> None:
        self._story = story = Story(scenes, title)
        self._is_sea = story.first.heading is not None
        longest = max(story.window.height, story.window.width)
        self._view = View.fit(story.window, _SIDE, 72 if self._is_sea else max(16, min(48, 800 // longest)))

    def still(self) -> Canvas:
        story, view = self._story, self._view.at(MARGIN, TOP)
        if self._is_sea or story.walls_move:
            return self._strip()
        return page(story.title, self._note(), view.width, view.height, panel.overview(view, story))

    def frames(self) -> Iterator[Frame]:
        story, view = self._story, self._view.at(MARGIN, TOP)
        if story.walls_move and not ground.has_tiles(view):
            view = View.fit(story.window, _SIDE // 2, 16).at(MARGIN, TOP)
        pixels = view.width * view.height
        most = min(_MAX_FRAMES, _MAX_PIXELS // pixels)
        if story.walls_move:
            most = min(most, _MAX_MOVING_WALLS // min(pixels, story.window.height * story.window.width))
        stops = story.sample(most)
        every_step = len(stops) > story.last.step
        phases = 2 if self._is_sea or story.falls else 1
        glides = every_step and ground.has_tiles(view)
        parts = phases * min(4, most // (phases * len(stops))) if glides else 0
        floor = [] if story.walls_move else list(panel.backdrop(view, story.first))
        for stop in stops:
            shares = [part / parts for part in range(1, parts)] if stop.step else []
            for share in [*shares, 1]:
                note = self._place(self._label(stop, share))
                shapes = panel.moment(view, story, stop, share, floor)
                canvas = page(story.title, note, view.width, view.height, shapes)
                yield Frame(canvas, self._duration(stop, share, len(stops)))

    def _label(self, stop: Stop, share: float) -> str:
        return "the fish move" if self._is_sea and share <= 0.5 else step_label(stop.step, stop.scene)

    def _duration(self, stop: Stop, share: float, stops: int) -> int:
        if share == 1 and stop.step in (0, self._story.last.step):
            return _REST_MS
        if self._is_sea:
            return _REST_MS if share in (0.5, 1) else 100
        return 50 if share < 1 else max(60, min(_MOVE_MS, 6000 // stops))

    def _strip(self) -> Canvas:
        """Where more than the body moves, one board cannot tell the story."""
        story = self._story
        longest = max(story.window.height, story.window.width)
        if self._is_sea:
            view = View.fit(story.window, _SIDE, 52)
            moments = [(stop, share) for stop in story.stops for share in (0.5, 1.0) if stop.step or share == 1]
        else:
            side, largest_cell, count = (
                (260, 24, 24) if longest <= 16 else (352, 16, 12) if longest <= 88 else (512, 4, 4)
            )
            view = View.fit(story.window, side, largest_cell)
            moments = [(stop, 1.0) for stop in story.sample(count)]
        across, down = max(view.width, 130 if self._is_sea else 70) + _GAP, view.height + _LABEL_HEIGHT + _GAP
        rows = ceil(len(moments) / ((_STRIP_WIDTH + _GAP) // across))
        columns = ceil(len(moments) / rows)
        shapes: list[Shape] = []
        for index, (stop, share) in enumerate(moments):
            x, y = MARGIN + index % columns * across, TOP + index // columns * down
            shapes.append(Text((x, y + 9), clipped(self._label(stop, share), across - 4), LABEL_SIZE, palette.INK))
            shapes += panel.moment(view.at(x, y + _LABEL_HEIGHT), story, stop, share)
        return page(story.title, self._note(), columns * across - _GAP, rows * down - _GAP, shapes)

    def _note(self) -> str:
        story = self._story
        if story.window != Window.whole(story.first) or not 0 < len(story.names) == story.last.step:
            return self._place(f"{len(story.first.walls)}x{len(story.first.walls[0])} board")
        return ("jumps: " if self._is_sea else "") + printable(" ".join(story.names))

    def _place(self, note: str) -> str:
        window = self._story.window
        return note if window == Window.whole(self._story.first) else f"{note}; {window.describe()}"
