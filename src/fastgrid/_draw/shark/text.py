"""A scene of the shark's puzzle as text."""

from fastgrid._base.scene import Scene
from fastgrid._base.types import Cell
from fastgrid._draw.screen import ARROWS, FLOOR_STYLE, Screen
from fastgrid._draw.shark import jump_caption

_ARROW_NAMES = ("U", "UL", "L", "DL", "D", "DR", "R", "UR")
_FISH_STYLE, _SHARK_STYLE = "38;5;16;48;5;153", "1;38;5;231;48;5;160"


def shark_text(step: int, scene: Scene, screen: Screen) -> str:
    arrows = ARROWS if screen.arrows else _ARROW_NAMES

    def cell_text(cell: Cell) -> str:
        if scene.heading and cell in scene.body:
            return screen.styled(f"  @{arrows[scene.heading - 1]:2}", _SHARK_STYLE)
        if cell in scene.fish:
            number, direction = scene.fish[cell]
            return screen.styled(f"{number:3}{arrows[direction - 1]:2}", _FISH_STYLE)
        return screen.styled("  .  ", FLOOR_STYLE)

    columns = range(len(scene.walls[0]))
    rows = ["".join(cell_text((row, col)) for col in columns) for row in range(len(scene.walls))]
    if scene.numbered:
        heading = " " + "".join(f"{col:3}  " for col in columns)
        rows = [heading, *(f"{number}{row}" for number, row in enumerate(rows))]
    return "\n".join([jump_caption(step, scene), *map(str.rstrip, rows)])
