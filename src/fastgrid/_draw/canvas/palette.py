"""The colours. All are opaque, so that every format shows the same picture, on light and dark pages alike."""

from collections.abc import Sequence
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

PAPER = (255, 255, 255)
INK = (38, 47, 61)
FAINT_INK = (104, 114, 129)
FLOOR = (245, 242, 234)
GRID = (226, 221, 208)
WALL = (66, 80, 99)
FAR_WALL = (164, 172, 184)  # Where a line must stand out against walls as thin as itself.
WALL_MARK = (160, 174, 194)
OLD_WALL = (214, 216, 217)
BODY = (245, 152, 30)
BODY_EDGE = (166, 88, 8)
GHOST = (252, 226, 182)
GHOST_EDGE = (233, 184, 116)
REACH = (250, 204, 134)
POSE_WALL = (222, 132, 140)
GOAL = (190, 232, 205)
GOAL_EDGE = (27, 140, 88)
WATER = (228, 242, 250)
WATER_GRID = (198, 221, 235)
FISH = (137, 200, 235)
PREY = (252, 205, 130)
SHARK = (208, 52, 66)

TRAIL = ((14, 136, 233), (112, 72, 232), (224, 36, 120))  # From the first move to the last.
COST = (FLOOR, (208, 200, 182), (152, 138, 116))  # From cheap to dear.
HEAT = ((255, 247, 188), (254, 196, 79), (246, 120, 60), (218, 50, 112), (142, 44, 200))  # From near to far.
SOURCES = (
    *((86, 160, 226), (245, 152, 50), (88, 184, 110), (232, 104, 112), (164, 132, 220), (226, 200, 56)),
    *((64, 192, 196), (236, 136, 196), (178, 136, 104), (164, 196, 72), (120, 132, 236), (150, 160, 172)),
)


def blend(ramp: Sequence[Colour], share: float) -> Colour:
    """The colour at `share`, from 0 to 1, along `ramp`."""
    place = share * (len(ramp) - 1)
    index = min(int(place), len(ramp) - 2)
    red, green, blue = (round(a + (b - a) * (place - index)) for a, b in zip(ramp[index], ramp[index + 1], strict=True))
    return red, green, blue
