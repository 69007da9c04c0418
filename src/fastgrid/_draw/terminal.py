"""Scenes as text, a frame a move."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._draw.geometry import centre
from fastgrid._draw.labels import step_label
from fastgrid._draw.window import Window

_WHOLE_SIDE = 100  # The judges' largest board. A larger one is shown through a window that follows the body.
_WINDOW = (21, 39)

_ARROWS = "↑↖←↙↓↘→↗"
_ARROW_NAMES = ("U", "UL", "L", "DL", "D", "DR", "R", "UR")

# Select Graphic Rendition codes. Each sets both colours, to read well on any background.
_STYLES = {
    ".": "38;5;248;48;5;255",
    "#": "38;5;246;48;5;239",
    "@": "1;38;5;16;48;5;214",
    "*": "1;38;5;22;48;5;114",
    "%": "1;38;5;114;48;5;239",
    "fish": "38;5;16;48;5;153",
    "shark": "1;38;5;231;48;5;160",
}


class Screen(NamedTuple):
    colour: bool = False
    arrows: bool = True  # Whether its encoding has them.
    columns: int | None = None  # None: as many as are needed.


def can_show_arrows(encoding: str) -> bool:
    return _ARROWS.encode(encoding, "ignore").decode(encoding) == _ARROWS


def text_frames(scenes: Iterable[Scene], screen: Screen) -> Iterator[str]:
    for step, scene in enumerate(scenes):
        label, window = step_label(step, scene), _window(scene, screen)
        if window != Window.whole(scene):
            label += f" ({window.describe()})"
        rows = _board(scene, window, screen) if scene.heading is None else _sea(scene, scene.heading, screen)
        yield "\n".join([label, *("".join(row).rstrip() for row in rows)])


def _window(scene: Scene, screen: Screen) -> Window:
    board = Window.whole(scene)
    height, width = _WINDOW if max(board.height, board.width) > _WHOLE_SIDE else (board.height, board.width)
    if screen.columns is not None and scene.heading is None:
        width = min(width, max(1, screen.columns // 2))
    return board.part(centre(scene.body), height, width)


def _board(scene: Scene, window: Window, screen: Screen) -> Iterator[list[str]]:
    symbols = [list(row) for row in window.rows(scene)]

    def inside(cells: Iterable[Cell]) -> Iterator[Cell]:
        return ((row - window.top, col - window.left) for row, col in cells if window.holds((row, col)))

    for row, col in inside(scene.goal):
        symbols[row][col] = "%" if symbols[row][col] == "#" else "*"
    for row, col in inside(scene.body):
        symbols[row][col] = "@"
    for line in symbols:
        yield [_styled(f"{symbol} ", symbol, screen) for symbol in line]


def _sea(scene: Scene, heading: int, screen: Screen) -> Iterator[list[str]]:
    arrows = _ARROWS if screen.arrows else _ARROW_NAMES

    def cell_text(cell: Cell) -> str:
        if cell in scene.body:
            return _styled(f"  @{arrows[heading - 1]:2}", "shark", screen)
        if cell in scene.fish:
            number, direction = scene.fish[cell]
            return _styled(f"{number:3}{arrows[direction - 1]:2}", "fish", screen)
        return _styled("  .  ", ".", screen)

    for row, line in enumerate(scene.walls):
        yield [cell_text((row, col)) for col in range(len(line))]


def _styled(text: str, style: str, screen: Screen) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if screen.colour else text
