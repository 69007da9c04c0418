"""The shark's puzzle, which shares no picture with the other replays."""

from fastgrid._base.scene import Scene


def has_shark(scene: Scene) -> bool:
    return scene.heading is not None


def jump_caption(step: int, scene: Scene) -> str:
    return ("start" if scene.move is None else f"{step}: jump {scene.move}") + f", score {scene.score}"
