"""A solution or a route, laid out as one board, as a strip of boards, or as an animation."""

from collections.abc import Iterable, Iterator

from fastgrid._base.scene import Scene
from fastgrid._base.wording import printable
from fastgrid._draw import ground, panel
from fastgrid._draw.labels import step_label
from fastgrid._draw.legend import LEGEND_HEIGHT, legend
from fastgrid._draw.page import MARGIN, TOP, Strip, page
from fastgrid._draw.shapes import Canvas, Frame, Shape
from fastgrid._draw.story import Stop, Story
from fastgrid._draw.view import View
from fastgrid._draw.window import Window

_SIDE = 1024
_LABEL_WIDTH = 70

_MAX_FRAMES = 160
_MAX_PIXELS = 40_000_000  # In all the frames of an animation together.
_MAX_MOVING_WALLS = 3_000_000  # Likewise, of the cells that must be stored anew in every frame.
_MOVE_MS = 320
_REST_MS = 1200


class ReplayArtist:
    def __init__(self, scenes: Iterable[Scene], title: str | None = None) -> None:
        self._story = story = Story(scenes, title)
        longest = max(story.window.height, story.window.width)
        self._view = View.fit(story.window, _SIDE, max(16, min(48, 800 // longest)))

    def still(self) -> Canvas:
        story, view = self._story, self._view.at(MARGIN, TOP)
        if story.walls_move:
            return self._strip()
        return self._page(self._note(), view, panel.overview(view, story))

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
        phases = 2 if story.falls else 1
        glides = every_step and ground.has_tiles(view)
        parts = phases * min(4, most // (phases * len(stops))) if glides else 0
        backdrop = [] if story.walls_move else list(panel.backdrop(view, story))
        for stop in stops:
            shares = [part / parts for part in range(1, parts)] if stop.step else []
            for share in [*shares, 1]:
                note = self._place(step_label(stop.step, stop.scene))
                shapes = panel.moment(view, story, stop, share)
                canvas = self._page(note, view, shapes)._replace(backdrop=backdrop)
                yield Frame(canvas, self._duration(stop, share, len(stops)))

    def _duration(self, stop: Stop, share: float, stops: int) -> int:
        if share == 1 and stop.step in (0, self._story.last.step):
            return _REST_MS
        return 50 if share < 1 else max(60, min(_MOVE_MS, 6000 // stops))

    def _strip(self) -> Canvas:
        """Where more than the body moves, one board cannot tell the story."""
        story = self._story
        longest = max(story.window.height, story.window.width)
        side, largest_cell, count = (260, 24, 24) if longest <= 16 else (352, 16, 12) if longest <= 88 else (512, 4, 4)
        stops = story.sample(count)
        strip = Strip(View.fit(story.window, side, largest_cell), len(stops), _LABEL_WIDTH)
        shapes: list[Shape] = []
        for index, stop in enumerate(stops):
            shapes.append(strip.label(index, step_label(stop.step, stop.scene)))
            shapes += panel.moment(strip.view(index), story, stop, 1)
        return page(story.title, self._note(), strip.width, strip.height, shapes)

    def _page(self, note: str, view: View, shapes: Iterable[Shape]) -> Canvas:
        """One board, over the key to its costs if it has any."""
        story = self._story
        if story.shading is None:
            return page(story.title, note, view.width, view.height, shapes)
        key = legend(view, story.shading.colours, *story.shading.labels)
        return page(story.title, note, view.width, view.height + LEGEND_HEIGHT, [*shapes, *key])

    def _note(self) -> str:
        story = self._story
        if story.window != Window.whole(story.first) or not 0 < len(story.names) == story.last.step:
            return self._place(f"{len(story.first.walls)}x{len(story.first.walls[0])} board")
        return printable(" ".join(story.names))

    def _place(self, note: str) -> str:
        window = self._story.window
        return note if window == Window.whole(self._story.first) else f"{note}; {window.describe()}"
