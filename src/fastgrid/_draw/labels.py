"""What a step is called, on pictures and in text frames."""

from fastgrid._base.scene import Scene
from fastgrid._base.wording import printable


def step_label(step: int, scene: Scene) -> str:
    if scene.score is not None:
        return ("start" if scene.move is None else f"{step}: jump {scene.move}") + f", score {scene.score}"
    return "start" if scene.move is None else f"{step:,}: {printable(scene.move)}"
