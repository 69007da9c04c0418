"""One board with all that is on it."""

from collections.abc import Iterator
from math import dist

from fastgrid._base.scene import Scene
from fastgrid._draw import figures, ground, palette
from fastgrid._draw.body import Body, Spot
from fastgrid._draw.geometry import between, find_turn
from fastgrid._draw.shapes import Shape
from fastgrid._draw.story import Stop, Story, walls_differ
from fastgrid._draw.trail import trail
from fastgrid._draw.view import View

_TURN_CELL = 8  # The smallest cell, in pixels, on which turns are drawn.
_GHOST_GAP = 40  # The least distance, in pixels, between two places that show a body's heading.


def overview(view: View, story: Story) -> Iterator[Shape]:
    """The whole route at once, among walls that stand still."""
    start, end = story.stops[0], story.last
    faces = story.first.facing is not None
    turns = story.turns if view.cell >= _TURN_CELL and not faces else []
    samples = _spaced_out(view, story) if faces else []
    ghosts = [body for stop in turns for body in (stop.previous_body, stop.body)] + [stop.body for stop in samples]
    yield from backdrop(view, story)
    for body in ghosts:
        yield from _ghost(view, body)
    yield from _goal(view, story.goal, end.scene)
    if end.step and end.body != story.goal:
        yield from _ghost(view, end.body)
    yield from figures.body(view, start.body, palette.BODY, palette.BODY_EDGE)
    for stop in turns:
        yield from _turn_arrows(view, stop)
    yield from trail(view, story.trail, end.step, arrows=not faces)
    if view.cell < _TURN_CELL:  # At this scale, the trail would bury its ends.
        yield from _goal(view, story.goal, end.scene)
        yield from figures.body(view, start.body, palette.BODY, palette.BODY_EDGE)
    for stop in (start, *samples, end):
        yield from _heading(view, stop, stop.body.centre)


def moment(view: View, story: Story, stop: Stop, share: float) -> Iterator[Shape]:
    """The board when this share of the move to `stop` is done. Walls that stand still are left to `backdrop`."""
    # The player steps first, and the walls fall after.
    moved, fallen = (min(1, 2 * share), max(0, 2 * share - 1)) if story.falls else (share, share)
    if story.walls_move:
        yield from _floor(view, story, stop.scene)
    if ground.has_tiles(view) and walls_differ(stop.previous, stop.scene):
        yield from ground.wall_tiles(view, stop.previous, palette.OLD_WALL)
    yield from trail(view, story.trail, stop.step - 1 + moved, arrows=stop.scene.facing is None)
    if story.walls_move:
        yield from _walls(view, story, stop, fallen)  # Over the trail, as they came later.
    yield from _goal(view, story.goal, stop.scene)
    yield from _moving_body(view, stop, moved)
    yield from _heading(view, stop, between(stop.previous_body.centre, stop.body.centre, moved))


def backdrop(view: View, story: Story) -> Iterator[Shape]:
    """The floor and the walls, where these stand still."""
    yield from _floor(view, story, story.first)
    yield from _walls(view, story, story.last)


def _floor(view: View, story: Story, scene: Scene) -> Iterator[Shape]:
    if not ground.has_tiles(view):
        return ground.wall_bitmap(view, scene, story.shading)
    if story.shading:
        return ground.shaded_floor(view, story.shading)
    return ground.floor(view, palette.FLOOR, palette.GRID)


def _walls(view: View, story: Story, stop: Stop, fallen: float = 1) -> Iterator[Shape]:
    if not ground.has_tiles(view):
        return  # They are in the floor's bitmap.
    if story.falls and fallen < 1:
        yield from ground.wall_tiles(view, stop.previous, falling=True, fallen=fallen)
    else:
        yield from ground.wall_tiles(view, stop.scene, falling=story.falls)


def _goal(view: View, goal: Body, scene: Scene) -> Iterator[Shape]:
    """A wall may lie on the goal, so where one does, the goal is marked small enough to show both."""
    walled = any(row >= scene.drop and "#" in scene.walls[row - scene.drop][cols] for row, cols in goal.runs())
    yield from figures.body(view, goal, palette.GOAL, palette.GOAL_EDGE, girth=0.4 if walled else 0.76)


def _ghost(view: View, body: Body) -> Iterator[Shape]:
    return figures.body(view, body, palette.GHOST, palette.GHOST_EDGE, girth=0.4)


def _spaced_out(view: View, story: Story) -> list[Stop]:
    """Stops between the start and the end at which the body is clear of itself at all the others."""
    chosen = [story.stops[0], story.last]
    outline = story.last.body.outline
    gap = max(_GHOST_GAP / view.cell, 1.6 * max(outline.height, outline.width))
    for stop in story.stops:
        if all(dist(stop.body.centre, other.body.centre) >= gap for other in chosen):
            chosen.append(stop)
    return chosen[2:]


def _heading(view: View, stop: Stop, spot: Spot) -> Iterator[Shape]:
    if stop.scene.facing:
        yield from figures.dart(view, stop.scene.facing, spot)


def _moving_body(view: View, stop: Stop, share: float) -> Iterator[Shape]:
    before, after = stop.previous_body, stop.body
    if share == 1:
        yield from figures.body(view, after, palette.BODY, palette.BODY_EDGE)
        if view.cell >= _TURN_CELL and not stop.scene.facing:
            yield from _turn_arrows(view, stop)
        return
    turn = None if stop.scene.facing else find_turn(before, after)
    cells = before if turn or share < 0.5 else after
    (row, col), (to_row, to_col) = cells.centre, between(before.centre, after.centre, share)

    def carry(spot: Spot) -> Spot:
        return turn.carry(spot, share) if turn else (spot[0] + to_row - row, spot[1] + to_col - col)

    yield from figures.body(view, cells, palette.BODY, palette.BODY_EDGE, carry=carry)


def _turn_arrows(view: View, stop: Stop) -> Iterator[Shape]:
    if turn := find_turn(stop.previous_body, stop.body):
        yield from figures.turn_arrows(view, stop.previous_body, turn)
