"""Plan for a cart of 0.6 by 0.4 metres on a ROS map. It sets off facing the map's right edge.

Run `python cart.py MAP.yaml X Y X Y`, with the start and the goal in metres. Prints each move, and the (x, y) after it.
"""

import sys

from fastgrid import Grid, pieces, read_map

LENGTH, WIDTH = 0.6, 0.4


def plan(path: str, start: tuple[float, float], goal: tuple[float, float]) -> list[tuple[str, float, float]] | None:
    floor = read_map(path)
    cart = pieces.cart(LENGTH / floor.resolution, WIDTH / floor.resolution, turn_cost=2, reverse=True)
    route = Grid(floor, cart).route((*floor.cell(*start), 0), floor.cell(*goal))
    if route is None:
        return None
    return [(move, *floor.point(row, col)) for move, (row, col, _) in zip(route.moves, route.states[1:], strict=True)]


if __name__ == "__main__":
    start_x, start_y, goal_x, goal_y = map(float, sys.argv[2:])
    steps = plan(sys.argv[1], (start_x, start_y), (goal_x, goal_y))
    print("no route" if steps is None else "\n".join(f"{move} {x:.3f} {y:.3f}" for move, x, y in steps))
