"""A solution or a route, laid out as one board, as a strip of boards, or as an animation."""

from collections.abc import Iterable, Iterator

from fastgrid._base.scene import Scene
from fastgrid._base.wording import printable
from fastgrid._draw.canvas.legend import LEGEND_HEIGHT, legend
from fastgrid._draw.canvas.numbers import numbers, numbers_height
from fastgrid._draw.canvas.page import MARGIN, TOP, Strip, page, under_heading
from fastgrid._draw.canvas.shapes import Canvas, Frame, Shape
from fastgrid._draw.canvas.view import FULL_SIDE, View
from fastgrid._draw.captions import step_caption
from fastgrid._draw.replay import ground, marks, panel
from fastgrid._draw.replay.timeline import Keyframe, Timeline
from fastgrid._draw.viewport import Viewport

_CAPTION_WIDTH = 70

_MAX_FRAMES = 160
_MAX_PIXELS = 40_000_000  # In all the frames of an animation together.
_MAX_MOVING_WALLS = 3_000_000  # Likewise, of the cells that must be stored anew in every frame.
_MOVE_MS = 320
_ALL_MOVES_MS = 6000  # Many moves go faster, to take about this long together.
_REST_MS = 1200


class ReplayArtist:
    def __init__(self, scenes: Iterable[Scene], title: str | None = None) -> None:
        self._timeline = timeline = Timeline(scenes, title)
        longest = max(timeline.viewport.height, timeline.viewport.width)
        self._view = View.fit(timeline.viewport, FULL_SIDE, max(16, min(48, 800 // longest)))

    def still(self) -> Canvas:
        timeline, view = self._timeline, under_heading(self._view)
        if timeline.walls_move:
            return self._strip()
        return self._page(self._note(), view, [*numbers(view), *panel.overview(view, timeline)])

    def frames(self) -> Iterator[Frame]:
        timeline, view = self._timeline, under_heading(self._view)
        if timeline.walls_move and not ground.has_tiles(view):
            view = under_heading(View.fit(timeline.viewport, FULL_SIDE // 2, 16))
        pixels = view.width * view.height
        most = min(_MAX_FRAMES, _MAX_PIXELS // pixels)
        if timeline.walls_move:
            most = min(most, _MAX_MOVING_WALLS // min(pixels, timeline.viewport.height * timeline.viewport.width))
        keyframes = timeline.sample(most)
        every_step = len(keyframes) > timeline.last.step
        phases = 2 if timeline.falls else 1
        glides = every_step and ground.has_tiles(view)
        parts = phases * min(4, most // (phases * len(keyframes))) if glides else 0
        backdrop = list(numbers(view))
        if not timeline.walls_move:
            backdrop += panel.backdrop(view, timeline)
        for keyframe in keyframes:
            shares = [part / parts for part in range(1, parts)] if keyframe.step else []
            for share in [*shares, 1]:
                note = self._with_viewport(step_caption(keyframe.step, keyframe.scene))
                shapes = panel.moment(view, timeline, keyframe, share)
                canvas = self._page(note, view, shapes)._replace(backdrop=backdrop)
                yield Frame(canvas, self._duration(keyframe, share, len(keyframes)))

    def _duration(self, keyframe: Keyframe, share: float, count: int) -> int:
        if share == 1 and keyframe.step in (0, self._timeline.last.step):
            return _REST_MS
        return 50 if share < 1 else max(60, min(_MOVE_MS, _ALL_MOVES_MS // count))

    def _strip(self) -> Canvas:
        """Where more than the body moves, one board cannot show the whole replay."""
        timeline = self._timeline
        longest = max(timeline.viewport.height, timeline.viewport.width)
        if longest <= 16:
            side, largest_cell, count = 260, 24, 24
        elif longest <= 88:
            side, largest_cell, count = 352, 16, 12
        else:
            side, largest_cell, count = 512, 4, 4
        keyframes = timeline.sample(count)
        strip = Strip(View.fit(timeline.viewport, side, largest_cell), len(keyframes), _CAPTION_WIDTH)
        shapes: list[Shape] = []
        for index, keyframe in enumerate(keyframes):
            shapes += strip.lettering(index, step_caption(keyframe.step, keyframe.scene))
            shapes += panel.moment(strip.view(index), timeline, keyframe, 1)
        return page(timeline.title, self._note(), strip.width, strip.height, shapes)

    def _page(self, note: str, view: View, shapes: Iterable[Shape]) -> Canvas:
        """Lay out one board, over the keys to its costs and its marks if it has any."""
        timeline = self._timeline
        content = list(shapes)
        height = numbers_height(view) + view.height
        if timeline.shading is not None:
            content += legend(view, timeline.shading.colours, *timeline.shading.captions)
            height += LEGEND_HEIGHT
        if timeline.first.pose_walls is not None:
            content += marks.key(timeline.first, MARGIN, TOP + height)
            height += marks.KEY_HEIGHT
        return page(timeline.title, note, view.width, height, content)

    def _note(self) -> str:
        timeline = self._timeline
        if timeline.first.shows_reach:
            return self._with_viewport("Where the player can still be, each second")
        if timeline.first.reach is not None:
            return "Where it can get to, lying or upright"
        if timeline.viewport != Viewport.whole(timeline.first) or not 0 < len(timeline.names) == timeline.last.step:
            return self._with_viewport(f"{len(timeline.first.walls)}x{len(timeline.first.walls[0])} board")
        return printable(" ".join(timeline.names))

    def _with_viewport(self, note: str) -> str:
        viewport = self._timeline.viewport
        return note if viewport == Viewport.whole(self._timeline.first) else f"{note}; {viewport.describe()}"
