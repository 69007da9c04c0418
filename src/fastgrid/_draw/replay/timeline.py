"""What a picture needs of a replay, gathered in one pass that keeps only a few of the scenes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fastgrid._base.scene import Scene
from fastgrid._base.wording import counted, short_number
from fastgrid._draw.body import Body
from fastgrid._draw.replay.shading import Shading
from fastgrid._draw.viewport import Viewport

_MAX_KEYFRAMES = 256
_MAX_TURNS = 400  # More outlines than this would hide the route.
_MAX_TURNED_CELLS = 300_000  # A large body gets fewer turns.
_MAX_NAMES = 100
_CROP_SIDE = 128  # A route that spans at most a quarter of a board larger than this is shown close up.


class Keyframe(NamedTuple):
    """A step that is kept for drawing, with the one before it."""

    step: int
    scene: Scene
    previous: Scene  # At the start, the scene itself.
    body: Body
    previous_body: Body


class Timeline:
    def __init__(self, scenes: Iterable[Scene], title: str | None = None) -> None:
        scenes = iter(scenes)
        self.first = first = next(scenes)
        body = Body.of(first.body)
        self.last = Keyframe(0, first, first, body, body)
        self.keyframes = [self.last]  # Evenly spaced, with both ends; every step of a short replay.
        self.turns: list[Keyframe] = []  # The steps that changed the body's outline, unless there are too many.
        self.names: list[str] = []  # Of the first moves.
        self.walls_move = False
        centres = list(body.centre)
        most_turns, stride = min(_MAX_TURNS, max(8, _MAX_TURNED_CELLS // len(body))), 1
        for step, scene in enumerate(scenes, start=1):
            previous, body = self.last.scene, Body.of(scene.body)
            self.last = Keyframe(step, scene, previous, body, self.last.body)
            centres += body.centre if body else centres[-2:]
            self.walls_move = self.walls_move or scene.drop != previous.drop or walls_differ(previous, scene)
            if step <= _MAX_NAMES:
                self.names.append(scene.move or "")
            if len(self.turns) <= most_turns and not body.looks_like(self.last.previous_body):
                self.turns.append(self.last)
            if step % stride == 0:
                self.keyframes.append(self.last)
            if len(self.keyframes) > _MAX_KEYFRAMES:
                self.keyframes, stride = self.keyframes[::2], stride * 2
        if self.keyframes[-1] is not self.last:
            self.keyframes.append(self.last)
        if len(self.turns) > most_turns:
            self.turns.clear()
        self.goal = Body.of(first.goal)
        self.trail = np.array(centres).reshape(-1, 2)  # The body's centre at each step.
        self.viewport = self._choose_viewport()
        self.shading = Shading.of(first, self.viewport)
        self.title = title or self._outcome()

    @property
    def falls(self) -> bool:
        return self.last.scene.drop > 0

    @property
    def _shows_no_way(self) -> bool:
        return self.first.shows_reach or self.first.reach is not None

    def sample(self, count: int) -> list[Keyframe]:
        """At most `count` keyframes, evenly spaced, with both ends."""
        if len(self.keyframes) <= count:
            return self.keyframes
        return [self.keyframes[round(index * (len(self.keyframes) - 1) / (count - 1))] for index in range(count)]

    def _outcome(self) -> str:
        steps, cost = self.last.step, self.first.total_cost
        arrived = self.goal == self.last.body or all(cell in self.last.body for cell in self.goal)
        if self._shows_no_way or (steps == 0 and not arrived):
            return "No route"
        return counted(steps, "move") + ("" if cost is None else f", cost {short_number(cost)}")

    def _choose_viewport(self) -> Viewport:
        board = Viewport.whole(self.first)
        bodies = self.keyframes[0].body, self.last.body, self.goal
        ends = [corner for body in bodies if body for corner in body.corners]
        spots = np.array([self.trail.min(axis=0), self.trail.max(axis=0), *ends])
        span = int(np.ptp(spots, axis=0).max()) + 1
        longest = max(board.height, board.width)
        if longest <= _CROP_SIDE or 4 * span > longest or self._shows_no_way:
            return board
        side = span + max(span // 2, 16)
        row, col = ((spots.min(axis=0) + spots.max(axis=0)) / 2).tolist()
        return board.part((row, col), side, side)


def walls_differ(before: Scene, after: Scene) -> bool:
    return before.walls is not after.walls and before.walls != after.walls
