"""What a step is called, on pictures and in text."""

from fastgrid._base.scene import Scene
from fastgrid._base.wording import printable


def step_caption(step: int, scene: Scene) -> str:
    return "start" if scene.move is None else f"{step:,}: {printable(scene.move)}"
