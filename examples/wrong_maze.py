"""A solution of the maze with a common mistake, for `fastgrid stress maze` to find: the player never waits."""

import sys

SIDE = 8
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def is_free(rows: list[str], row: int, col: int, time: int) -> bool:
    if not (0 <= row < SIDE and 0 <= col < SIDE):
        return False
    return row < time or rows[row - time][col] == "."


def escapes(rows: list[str]) -> bool:
    places = {(SIDE - 1, 0)}
    for time in range(SIDE):  # After that, every wall has fallen off the board.
        places = {(row + down, col + right) for row, col in places for down, right in STEPS}
        places = {place for place in places if is_free(rows, *place, time) and is_free(rows, *place, time + 1)}
    return bool(places)


if __name__ == "__main__":
    print(int(escapes(sys.stdin.read().split())))
