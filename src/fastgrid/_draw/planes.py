"""A scene as an array, for a model to look at."""

import numpy as np
from numpy.typing import NDArray

from fastgrid._base.scene import Scene, wall_array

_WALLS, _BODY, _GOAL = range(3)
_NUMBERS, _DIRECTIONS, _SHARK = range(3)


def planes_of(scene: Scene) -> NDArray[np.uint8]:
    """Return (H, W, 3) planes: the walls, the body and the goal, or the numbers, the directions and the shark."""
    height = len(scene.walls)
    planes = np.zeros((height, len(scene.walls[0]), 3), np.uint8)
    if scene.heading is not None:
        for (row, col), (number, direction) in scene.fish.items():
            planes[row, col, _NUMBERS] = number
            planes[row, col, _DIRECTIONS] = direction
        for row, col in scene.body:
            planes[row, col, _DIRECTIONS] = scene.heading
            planes[row, col, _SHARK] = 1
        return planes
    if scene.drop < height:
        planes[scene.drop :, :, _WALLS] = wall_array(scene.walls[: height - scene.drop])
    for row, col in scene.body:
        planes[row, col, _BODY] = 1
    for row, col in scene.goal:
        planes[row, col, _GOAL] = 1
    return planes
