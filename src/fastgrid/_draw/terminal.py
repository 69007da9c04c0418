"""Scenes as text, a frame a move."""

from collections.abc import Iterable, Iterator

from fastgrid._base.scene import Scene
from fastgrid._draw.body import Body
from fastgrid._draw.labels import step_label
from fastgrid._draw.screen import FLOOR_STYLE, Screen
from fastgrid._draw.shark import has_shark
from fastgrid._draw.shark.text import shark_frame
from fastgrid._draw.window import Window

_WHOLE_SIDE = 100  # The judges' largest board. A larger one is shown through a window that follows the body.
_WINDOW = (21, 39)

_STYLES = {
    ".": FLOOR_STYLE,
    "#": "38;5;246;48;5;239",
    "@": "1;38;5;16;48;5;214",
    "*": "1;38;5;22;48;5;114",
    "%": "1;38;5;114;48;5;239",
}


def text_frames(scenes: Iterable[Scene], screen: Screen) -> Iterator[str]:
    for step, scene in enumerate(scenes):
        yield shark_frame(step, scene, screen) if has_shark(scene) else _frame(step, scene, screen)


def _frame(step: int, scene: Scene, screen: Screen) -> str:
    body = Body.of(scene.body)
    label, window = step_label(step, scene), _window(Window.whole(scene), body, screen)
    if window != Window.whole(scene):
        label += f" ({window.describe()})"
    symbols = [list(row) for row in window.rows(scene)]
    for row, col in window.cells_of(Body.of(scene.goal)):
        symbols[row][col] = "%" if symbols[row][col] == "#" else "*"
    for row, col in window.cells_of(body):
        symbols[row][col] = "@"
    rows = ("".join(screen.styled(f"{symbol} ", _STYLES[symbol]) for symbol in row) for row in symbols)
    return "\n".join([label, *map(str.rstrip, rows)])


def _window(board: Window, body: Body, screen: Screen) -> Window:
    height, width = _WINDOW if max(board.height, board.width) > _WHOLE_SIDE else (board.height, board.width)
    if screen.columns is not None:
        width = min(width, max(1, screen.columns // 2))
    return board.part(body.centre, height, width)
