"""One board with all that is on it."""

from collections.abc import Iterator, Sequence

from fastgrid._base.scene import Scene
from fastgrid._draw import figures, ground, palette
from fastgrid._draw.geometry import Spot, between, centre, find_turn, is_slide
from fastgrid._draw.shapes import Line, Shape
from fastgrid._draw.story import Stop, Story, walls_differ
from fastgrid._draw.trail import trail
from fastgrid._draw.view import View

_TURN_CELL = 8  # The smallest cell, in pixels, on which turns are drawn.


def overview(view: View, story: Story) -> Iterator[Shape]:
    """The whole route at once, among walls that stand still."""
    turns = story.turns if view.cell >= _TURN_CELL else []
    yield from backdrop(view, story.first)
    yield from _walls(view, story, story.last)
    for _, after, before in turns:
        for scene in (before, after):
            yield from figures.body(view, scene.body, palette.GHOST, palette.GHOST_EDGE, girth=0.4)
    yield from _goal(view, story.last.scene)
    if story.last.step and set(story.last.scene.body) != set(story.last.scene.goal):
        yield from figures.body(view, story.last.scene.body, palette.GHOST, palette.GHOST_EDGE, girth=0.4)
    yield from figures.body(view, story.first.body, palette.BODY, palette.BODY_EDGE)
    for stop in turns:
        yield from _turn_arrows(view, stop)
    yield from trail(view, story.trail, story.last.step)
    if view.cell < _TURN_CELL:  # At this scale, the trail would bury its ends.
        yield from _goal(view, story.last.scene)
        yield from figures.body(view, story.first.body, palette.BODY, palette.BODY_EDGE)


def moment(view: View, story: Story, stop: Stop, share: float, floor: Sequence[Shape] = ()) -> Iterator[Shape]:
    """The board when this share of the move to `stop` is done. `floor` saves drawing a backdrop again."""
    if stop.scene.heading is not None:
        yield from _sea(view, stop, share)
        return
    # The player steps first, and the walls fall after.
    moved, fallen = (min(1, 2 * share), max(0, 2 * share - 1)) if story.falls else (share, share)
    yield from floor or backdrop(view, stop.scene)
    if ground.has_tiles(view) and walls_differ(stop.previous, stop.scene):
        yield from ground.wall_tiles(view, stop.previous, palette.OLD_WALL)
    yield from trail(view, story.trail, stop.step - 1 + moved)
    yield from _walls(view, story, stop, fallen)  # Over the trail, as they came later.
    yield from _goal(view, stop.scene)
    yield from _moving_body(view, stop, moved)


def backdrop(view: View, scene: Scene) -> Iterator[Shape]:
    return (
        ground.floor(view, palette.FLOOR, palette.GRID) if ground.has_tiles(view) else ground.wall_bitmap(view, scene)
    )


def _walls(view: View, story: Story, stop: Stop, fallen: float = 1) -> Iterator[Shape]:
    if not ground.has_tiles(view):
        return  # They are in the backdrop.
    if story.falls and fallen < 1:
        yield from ground.wall_tiles(view, stop.previous, falling=True, fallen=fallen)
    else:
        yield from ground.wall_tiles(view, stop.scene, falling=story.falls)


def _goal(view: View, scene: Scene) -> Iterator[Shape]:
    """A wall may lie on the goal, so where one does, the goal is marked small enough to show both."""
    rows = scene.walls
    walled = any(row >= scene.drop and rows[row - scene.drop][col] == "#" for row, col in scene.goal)
    yield from figures.body(view, scene.goal, palette.GOAL, palette.GOAL_EDGE, girth=0.4 if walled else 0.76)


def _moving_body(view: View, stop: Stop, share: float) -> Iterator[Shape]:
    before, after = stop.previous.body, stop.scene.body
    if share == 1:
        yield from figures.body(view, after, palette.BODY, palette.BODY_EDGE)
        if view.cell >= _TURN_CELL:
            yield from _turn_arrows(view, stop)
        return
    turn = find_turn(before, after)
    cells = before if turn or share < 0.5 or is_slide(before, after) else after
    (row, col), (to_row, to_col) = centre(cells), between(centre(before), centre(after), share)

    def carry(spot: Spot) -> Spot:
        return turn.carry(spot, share) if turn else (spot[0] + to_row - row, spot[1] + to_col - col)

    yield from figures.body(view, cells, palette.BODY, palette.BODY_EDGE, carry=carry)


def _turn_arrows(view: View, stop: Stop) -> Iterator[Shape]:
    if turn := find_turn(stop.previous.body, stop.scene.body):
        yield from figures.turn_arrows(view, stop.previous.body, turn)


def _sea(view: View, stop: Stop, share: float) -> Iterator[Shape]:
    """The fish swim during the first half of a move, and the shark jumps during the second."""
    _, scene, previous = stop
    assert scene.heading is not None
    assert previous.heading is not None
    swum, jumped = min(1, 2 * share), max(0, 2 * share - 1)
    start, end = previous.body[0], scene.body[0]
    yield from ground.floor(view, palette.WATER, palette.WATER_GRID)
    if share == 0.5:
        yield from _jump_arrow(view, start, end)
    origins = {number: cell for cell, (number, _) in previous.fish.items()}
    for cell, (number, direction) in scene.fish.items():
        yield from figures.fish(view, between(origins.pop(number), cell, swum), number, direction, palette.FISH)
    if share < 1:
        for number, origin in origins.items():  # The one fish left over is about to be eaten.
            yield from figures.fish(view, between(origin, end, swum), number, scene.heading, palette.PREY)
    yield from figures.shark(view, between(start, end, jumped), scene.heading if share == 1 else previous.heading)


def _jump_arrow(view: View, start: Spot, end: Spot) -> Iterator[Shape]:
    cells = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    tail, neck, tip = (view.point(between(start, end, at / cells)) for at in (0.3, cells - 0.45, cells - 0.3))
    yield Line([tail, neck], view.cell * 0.04, palette.SHARK)
    yield figures.arrowhead(tail, tip, view.cell * 0.22, palette.SHARK)
