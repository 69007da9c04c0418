"""Eighteen judge problems, solved by the public API alone. Each takes its judge's text, or its named arguments."""

import runpy
from bisect import bisect_left
from pathlib import Path

import numpy as np

from fastgrid import Grid, Move, Piece, pieces

EXAMPLES = Path(__file__).parents[2] / "examples"
DOT = [(0, 0)]
STEPS = pieces.POINT.moves
HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def example(name, function="solve"):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))[function]


def letters(rows):
    return np.array([list(row) for row in rows])


def digits(rows):
    return letters(rows).astype(int)


def find(cells, letter):
    return tuple(np.argwhere(cells == letter)[0])


def or_minus_one(distance):
    return -1 if distance is None else distance


def last_cell(array):
    return tuple(side - 1 for side in np.shape(array))


def cross(costs):
    """The least sum of the cells entered, from corner to corner."""
    return Grid(np.zeros(np.shape(costs)), costs=costs).distance((0, 0), last_cell(costs))


def rises(heights):
    """For each step, how far it climbs to land on each cell."""
    return {step.name: heights - np.roll(heights, step.shift, axis=(0, 1)) for step in STEPS}


def turner(step_cost, turn_cost):
    moves = [Move("F", shift=shift, from_pose=pose, cost=step_cost) for pose, shift in enumerate(HEADINGS)]
    for name, turn in (("CW", 1), ("CCW", -1)):
        moves += [Move(name, from_pose=pose, to_pose=(pose + turn) % 4, cost=turn_cost) for pose in range(4)]
    return Piece([DOT] * 4, moves)


def tomatoes_3d(text):
    width, height, depth, *numbers = map(int, text.split())
    layers = np.reshape(numbers, (depth, height, width))
    lifts = [Move("above", from_pose=layer, to_pose=layer + 1) for layer in range(depth - 1)]
    lifts += [Move("below", from_pose=layer + 1, to_pose=layer) for layer in range(depth - 1)]
    ripeness = Piece([DOT] * depth, [*STEPS, *lifts])
    grid = Grid(np.zeros((height, width)), ripeness, pose_walls=dict(enumerate(layers == -1)))
    box = layers.transpose(1, 2, 0)
    days = grid.distances(np.argwhere(box == 1)).reshape(box.shape)[box == 0]
    return -1 if (days < 0).any() else days.max(initial=0)


def break_k_walls(text):
    _, _, budget, *rows = text.split()
    steps = example("breaking_walls", "fewest_steps")(digits(rows), int(budget))
    return -1 if steps is None else steps + 1


def break_one_wall(text):
    return break_k_walls(text.replace("\n", " 1\n", 1))


def moon_keys(text):
    return example("keys_and_doors")(text.split()[2:])


def algospot(text):
    return cross(digits(text.split()[2:]))


def zelda_rupees(text):
    numbers, lines = map(int, text.split()), []
    while side := next(numbers):
        cave = np.fromiter(numbers, int, side * side).reshape(side, side)
        totals = Grid(np.zeros(cave.shape), costs=cave).distances([(0, 0)], initial=[cave[0, 0]])
        lines.append(f"Problem {len(lines) + 1}: {totals[-1, -1]}")
    return "\n".join(lines)


def laser_mirrors(text):
    cells = letters(text.split()[2:])
    return Grid(cells == "*", turner(0, 1)).distance(*np.argwhere(cells == "C"))


def make_a_maze(text):
    return cross(letters(text.split()[1:]) == "0")


def rectangle_escape(text):
    height, width, *cells, tall, wide, start_row, start_col, goal_row, goal_col = map(int, text.split())
    grid = Grid(np.reshape(cells, (height, width)), pieces.rectangle(tall, wide))
    ends = [(start_row - 1, start_col - 1), (goal_row - 1, goal_col - 1)]
    return or_minus_one(grid.distance(*ends)) if grid.fits(ends).all() else -1


def race_track(board):
    return Grid(board, turner(100, 500)).distance((0, 0), last_cell(board))


def ricochet_robot(board):
    return example("sliding")(board)


def obstacle_elimination(grid, k):
    return or_minus_one(example("breaking_walls", "fewest_steps")(grid, k))


def obstacle_removal(grid):
    return cross(grid)


def minimum_effort(heights):
    efforts = {name: abs(rise) for name, rise in rises(np.array(heights)).items()}

    def is_enough(most):
        too_steep = {name: effort > most for name, effort in efforts.items()}
        return Grid(np.zeros(np.shape(heights)), move_walls=too_steep).distance((0, 0), last_cell(heights)) is not None

    return bisect_left(range(np.max(heights)), True, key=is_enough)


def chiton(text, part):
    risks, tiles = digits(text.split()), range(1 if part == 1 else 5)
    return cross(np.block([[(risks + down + right - 1) % 9 + 1 for right in tiles] for down in tiles]))


def hill_climbing(text, part):
    cells = letters(text.split())
    heights = letters(text.replace("S", "a").replace("E", "z").split()).view(np.int32)
    grid = Grid(np.zeros(cells.shape), move_walls={name: rise > 1 for name, rise in rises(heights).items()})
    return grid.distance(np.argwhere(cells == "S" if part == 1 else heights == ord("a")), find(cells, "E"))


def crucible(text, part):
    return example("crucible")(text.split(), *((1, 3) if part == 1 else (4, 10)))


def reindeer_maze(text, part):
    cells = letters(text.split())
    grid, start, goal = Grid(cells == "#", turner(1, 1000)), (*find(cells, "S"), 0), find(cells, "E")
    least = grid.distance(start, goal)
    if part == 1:
        return least
    before, after = grid.distances(start), grid.distances(goal, reverse=True)
    return int(((before >= 0) & (after >= 0) & (before + after == least)).any(axis=2).sum())
