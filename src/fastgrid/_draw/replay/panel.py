"""One board with all that is on it."""

from collections.abc import Iterator
from math import dist

from fastgrid._base.scene import Scene
from fastgrid._draw.body import Body, Spot
from fastgrid._draw.canvas import palette
from fastgrid._draw.canvas.shapes import Shape
from fastgrid._draw.canvas.view import View
from fastgrid._draw.replay import figures, ground, marks
from fastgrid._draw.replay.motion import between, find_turn
from fastgrid._draw.replay.timeline import Keyframe, Timeline, walls_differ
from fastgrid._draw.replay.trail import trail

_TURN_CELL = 8  # The smallest cell, in pixels, on which turns are drawn.
_GHOST_GAP = 40  # The least distance, in pixels, between two places that show where a body faces.
_FEW_CELLS = 200  # So few would be lost in the bitmap of a large board, which shows any more.


def overview(view: View, timeline: Timeline) -> Iterator[Shape]:
    """The whole route at once, among walls that stand still."""
    start, end = timeline.keyframes[0], timeline.last
    faces = timeline.first.facing is not None
    turns = timeline.turns if view.cell >= _TURN_CELL and not faces else []
    samples = _spaced_out(view, timeline) if faces else []
    ghosts = [body for turn in turns for body in (turn.previous_body, turn.body)] + [sample.body for sample in samples]
    yield from backdrop(view, timeline)
    for body in ghosts:
        yield from _ghost(view, body)
    yield from _goal(view, timeline.goal, end.scene)
    if end.step and end.body != timeline.goal:
        yield from _ghost(view, end.body)
    yield from figures.body(view, start.body, palette.BODY, palette.BODY_EDGE)
    for keyframe in turns:
        yield from _turn_arrows(view, keyframe)
    yield from trail(view, timeline.trail, end.step, arrows=not faces)
    if view.cell < _TURN_CELL:  # At this scale, the trail would bury its ends.
        yield from _goal(view, timeline.goal, end.scene)
        yield from figures.body(view, start.body, palette.BODY, palette.BODY_EDGE)
    for keyframe in (start, *samples, end):
        yield from _dart(view, keyframe, keyframe.body.centre)


def moment(view: View, timeline: Timeline, keyframe: Keyframe, share: float) -> Iterator[Shape]:
    """The board when this share of the move to `keyframe` is done. Walls that stand still are left to `backdrop`."""
    # The player steps first, and the walls fall after.
    moved, fallen = (min(1, 2 * share), max(0, 2 * share - 1)) if timeline.falls else (share, share)
    if timeline.walls_move:
        yield from _floor(view, timeline, keyframe.scene)
    if ground.has_tiles(view) and walls_differ(keyframe.previous, keyframe.scene):
        yield from ground.wall_tiles(view, keyframe.previous, palette.OLD_WALL)
    if not keyframe.scene.shows_reach:
        yield from trail(view, timeline.trail, keyframe.step - 1 + moved, arrows=keyframe.scene.facing is None)
    if timeline.walls_move:
        yield from _walls(view, timeline, keyframe, fallen)  # Over the trail, as they came later.
    yield from _goal(view, timeline.goal, keyframe.scene)
    yield from _moving_body(view, keyframe, moved)
    yield from _dart(view, keyframe, between(keyframe.previous_body.centre, keyframe.body.centre, moved))


def backdrop(view: View, timeline: Timeline) -> Iterator[Shape]:
    """The floor and the walls, where these stand still."""
    yield from _floor(view, timeline, timeline.first)
    yield from _walls(view, timeline, timeline.last)


def _floor(view: View, timeline: Timeline, scene: Scene) -> Iterator[Shape]:
    if not ground.has_tiles(view):
        yield from ground.wall_bitmap(view, scene, timeline.shading)
        return
    if timeline.shading:
        yield from ground.shaded_floor(view, timeline.shading)
    else:
        yield from ground.floor(view, palette.FLOOR, palette.GRID)
    yield from marks.tiles(view, scene)


def _walls(view: View, timeline: Timeline, keyframe: Keyframe, fallen: float = 1) -> Iterator[Shape]:
    if not ground.has_tiles(view):
        return  # They are in the floor's bitmap.
    if timeline.falls and fallen < 1:
        yield from ground.wall_tiles(view, keyframe.previous, falling=True, fallen=fallen)
    else:
        yield from ground.wall_tiles(view, keyframe.scene, falling=timeline.falls)


def _goal(view: View, goal: Body, scene: Scene) -> Iterator[Shape]:
    """A wall may lie on the goal, so where one does, the goal is marked small enough to show both."""
    walled = any(row >= scene.drop and "#" in scene.walls[row - scene.drop][cols] for row, cols in goal.runs())
    yield from figures.body(view, goal, palette.GOAL, palette.GOAL_EDGE, girth=0.4 if walled else 0.76)


def _ghost(view: View, body: Body) -> Iterator[Shape]:
    return figures.body(view, body, palette.GHOST, palette.GHOST_EDGE, girth=0.4)


def _spaced_out(view: View, timeline: Timeline) -> list[Keyframe]:
    """Keyframes between the start and the end at which the body is clear of itself at all the others."""
    chosen = [timeline.keyframes[0], timeline.last]
    outline = timeline.last.body.outline
    gap = max(_GHOST_GAP / view.cell, 1.6 * max(outline.height, outline.width))
    for keyframe in timeline.keyframes:
        if all(dist(keyframe.body.centre, other.body.centre) >= gap for other in chosen):
            chosen.append(keyframe)
    return chosen[2:]


def _dart(view: View, keyframe: Keyframe, spot: Spot) -> Iterator[Shape]:
    if keyframe.scene.facing:
        yield from figures.dart(view, keyframe.scene.facing, spot)


def _moving_body(view: View, keyframe: Keyframe, share: float) -> Iterator[Shape]:
    before, after = keyframe.previous_body, keyframe.body
    if keyframe.scene.shows_reach:  # No one body moves, so the cells change when the player has stepped.
        cells = after if share == 1 else before
        if cells and (ground.has_tiles(view) or len(cells) <= _FEW_CELLS):
            yield from figures.body(view, cells, palette.BODY, palette.BODY_EDGE)
        return
    if share == 1:
        yield from figures.body(view, after, palette.BODY, palette.BODY_EDGE)
        if view.cell >= _TURN_CELL and not keyframe.scene.facing:
            yield from _turn_arrows(view, keyframe)
        return
    turn = None if keyframe.scene.facing else find_turn(before, after)
    cells = before if turn or share < 0.5 else after
    (row, col), (to_row, to_col) = cells.centre, between(before.centre, after.centre, share)

    def carry(spot: Spot) -> Spot:
        return turn.carry(spot, share) if turn else (spot[0] + to_row - row, spot[1] + to_col - col)

    yield from figures.body(view, cells, palette.BODY, palette.BODY_EDGE, carry=carry)


def _turn_arrows(view: View, keyframe: Keyframe) -> Iterator[Shape]:
    if turn := find_turn(keyframe.previous_body, keyframe.body):
        yield from figures.turn_arrows(view, keyframe.previous_body, turn)
