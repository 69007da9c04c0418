"""Scenes as text, one for each move."""

from collections.abc import Iterable, Iterator, Sequence

from fastgrid._base.scene import REACHED_LYING, REACHED_UPRIGHT, Scene
from fastgrid._draw.body import Body, Spot
from fastgrid._draw.captions import step_caption
from fastgrid._draw.screen import FLOOR_STYLE, Screen
from fastgrid._draw.shark import has_shark
from fastgrid._draw.shark.text import shark_text
from fastgrid._draw.viewport import Viewport

_WHOLE_SIDE = 100  # The judges' largest board. A larger one is shown through a viewport that follows the body.
_VIEWPORT = (21, 39)

_NUMBERS_WIDTH = 3  # The most that the row numbers take.

_POSE_WALL = "~"
_REACHED = {REACHED_LYING: "-", REACHED_UPRIGHT: "|", REACHED_LYING | REACHED_UPRIGHT: "+"}
_REACH_KEY = "where it can get to: - lying, | upright, + both"

_STYLES = {
    ".": FLOOR_STYLE,
    "#": "38;5;246;48;5;239",
    "@": "1;38;5;16;48;5;214",
    "*": "1;38;5;22;48;5;114",
    "%": "1;38;5;114;48;5;239",
    _POSE_WALL: "38;5;124;48;5;224",
    **dict.fromkeys(_REACHED.values(), "38;5;130;48;5;223"),
}


def scene_texts(scenes: Iterable[Scene], screen: Screen, first_step: int = 0) -> Iterator[str]:
    focus: Spot = (0, 0)
    for step, scene in enumerate(scenes, first_step):
        if body := Body.of(scene.body):
            focus = body.centre
        yield shark_text(step, scene, screen) if has_shark(scene) else _scene_text(step, scene, focus, screen)


def why_no_way(scenes: Sequence[Scene]) -> str:
    """Turn a puzzle's `scenes_with_no_way` into a paragraph for a report. It is empty if they show only the start."""
    first = scenes[0]._replace(numbered=True)
    if first.shows_reach:
        return f"@ marks each cell where the player can still be, until there are none:\n\n{_strip(scenes)}"
    if first.reach is not None and Viewport.whole(first).is_numbered:
        return next(scene_texts([first], Screen()))
    return ""


def _strip(scenes: Sequence[Scene]) -> str:
    """Small boards side by side, one for each second."""
    boards = [[f"{step} s", *map("".join, _symbols(scene, Viewport.whole(scene)))] for step, scene in enumerate(scenes)]
    width = len(scenes[0].walls[0])
    return "\n".join("  ".join(part.ljust(width) for part in line).rstrip() for line in zip(*boards, strict=True))


def _scene_text(step: int, scene: Scene, focus: Spot, screen: Screen) -> str:
    board = Viewport.whole(scene)
    viewport = _viewport(board, focus, screen)
    caption = step_caption(step, scene)
    if scene.reach is not None:
        caption += f", and {_REACH_KEY}"
    if viewport != board:
        caption += f" ({viewport.describe()})"
    symbols = _symbols(scene, viewport)
    rows = ["".join(screen.styled(f"{symbol} ", _STYLES[symbol]) for symbol in row) for row in symbols]
    if board.is_numbered:
        rows = _numbered(rows, viewport)
    return "\n".join([caption, *map(str.rstrip, rows)])


def _numbered(rows: list[str], viewport: Viewport) -> list[str]:
    """Put each row's number before it, and each column's above it, with any tens on a line of their own."""
    indent = len(str(viewport.top + viewport.height - 1))
    columns = range(viewport.left, viewport.left + viewport.width)
    tens = " ".join(str(col // 10 or " ") for col in columns)
    ones = " ".join(str(col % 10) for col in columns)
    heading = [f"{'':{indent}} {digits}" for digits in (tens, ones) if digits.strip()]
    return heading + [f"{number:{indent}} {row}" for number, row in enumerate(rows, viewport.top)]


def _symbols(scene: Scene, viewport: Viewport) -> list[list[str]]:
    symbols = [list(row) for row in viewport.rows(scene)]
    if scene.pose_walls is not None:
        for row, col in zip(*viewport.crop(scene.pose_walls.cells).nonzero(), strict=True):
            if symbols[row][col] != "#":
                symbols[row][col] = _POSE_WALL
    if scene.reach is not None:
        reach = viewport.crop(scene.reach)
        for row, col in zip(*reach.nonzero(), strict=True):
            symbols[row][col] = _REACHED[reach.item(row, col)]
    for row, col in viewport.cells_of(Body.of(scene.goal)):
        symbols[row][col] = "%" if symbols[row][col] == "#" else "*"
    for row, col in viewport.cells_of(Body.of(scene.body)):
        symbols[row][col] = "@"
    return symbols


def _viewport(board: Viewport, focus: Spot, screen: Screen) -> Viewport:
    height, width = _VIEWPORT if max(board.height, board.width) > _WHOLE_SIDE else (board.height, board.width)
    if screen.columns is not None:
        room = screen.columns - _NUMBERS_WIDTH if board.is_numbered else screen.columns
        width = min(width, max(1, room // 2))
    return board.part(focus, height, width)
