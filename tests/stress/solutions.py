"""Solutions as people write them, each with a switch for the usual mistakes. With no mistake they are right."""

from collections import deque
from functools import partial

SLIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
PIVOTS = ["PLU", "PLD", "PRU", "PRD", "PUL", "PUR", "PDL", "PDR"]
SIDES = dict(zip("UDLR", SLIDES, strict=True))
COMPASS = [None, (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def log(rows, mistake=None):
    free = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "1"}

    def find(mark):
        first, centre, _ = sorted(cell for cell in free if rows[cell[0]][cell[1]] == mark)
        return (*centre, first[0] != centre[0])

    def fits(r, c, upright):
        return free.issuperset(((r - 1, c), (r, c), (r + 1, c)) if upright else ((r, c - 1), (r, c), (r, c + 1)))

    def can_slide_to(r, c, upright):
        return (r, c) in free if mistake == "slide tests the centre only" else fits(r, c, upright)

    def can_turn(r, c, upright):
        if mistake == "turn tests the corners only":
            return all((r + dr, c + dc) in free for dr in (-1, 1) for dc in (-1, 1))
        if mistake == "turn tests the new position only":
            return fits(r, c, not upright)
        return all(fits(r + dr, c, False) for dr in (-1, 0, 1))

    start, goal = find("B"), find("E")
    remembered = 2 if mistake == "visited forgets the orientation" else 3
    compared = 2 if mistake == "goal forgets the orientation" else 3
    queue, seen = deque([(start, 0)]), {start[:remembered]}
    turned_into = set()
    while queue:
        state, moves = queue.popleft()
        if state[:compared] == goal[:compared] and state not in turned_into:
            return moves
        r, c, upright = state
        onward = [(r + dr, c + dc, upright) for dr, dc in SLIDES if can_slide_to(r + dr, c + dc, upright)]
        if can_turn(*state):
            onward.append((r, c, not upright))
            if mistake == "goal is tested after slides only" and onward[-1] not in seen:
                turned_into.add(onward[-1])
        for state in onward:
            if state[:remembered] not in seen:
                seen.add(state[:remembered])
                queue.append((state, moves + 1))
    return 0


def robot(board, mistake=None):
    free = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == 0}
    corner = (len(board) - 1, len(board[0]) - 1)
    banned = {"never slides up or left": "UL", "never slides up": "U", "never slides left": "L"}.get(mistake, "")
    slides = [shift for name, shift in SIDES.items() if name not in banned]
    pivots = [name for name in PIVOTS if mistake != f"omits {name}"]

    start = ((0, 0), (0, 1))
    queue, seen = deque([(start, 0)]), {start}
    marked = {(cell, True) for cell in start}
    while queue:
        (first, second), moves = queue.popleft()
        lying = first[0] == second[0]
        if second == corner and mistake != ("goal upright only" if lying else "goal lying only"):
            return moves
        onward = [((first[0] + dr, first[1] + dc), (second[0] + dr, second[1] + dc)) for dr, dc in slides]
        for _, end, side in pivots:
            if (end in "LR") == lying:
                stays, swings = (first, second) if end in "LU" else (second, first)
                dr, dc = SIDES[side]
                if mistake == "skips the swept corner" or (swings[0] + dr, swings[1] + dc) in free:
                    lands = (stays[0] + dr, stays[1] + dc)
                    onward.append((stays, lands) if stays < lands else (lands, stays))
        for state in onward:
            if state not in seen and state[0] in free and state[1] in free:
                if mistake == "visited marks cells":
                    marks = {(cell, state[0][0] == state[1][0]) for cell in state}
                    if marks <= marked:
                        continue
                    marked |= marks
                seen.add(state)
                queue.append((state, moves + 1))
    return -1


def maze(rows, mistake=None):
    def is_wall(r, c, time):
        if mistake == "bottom walls vanish early" and r == 7 and time > 0:
            return False
        if mistake == "overwrites a wall on the goal" and (r - time, c) == (0, 7):
            return False
        return r >= time and rows[r - time][c] == "#"

    steps = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc or mistake != "never waits"]
    one_table = mistake in ("one visited table", "one visited table, but waits")
    here, seen = {(7, 0)}, {(7, 0)}
    for time in range(8):
        onward = set()
        for r, c in here:
            for dr, dc in steps:
                cell = (r + dr, c + dc)
                if not (0 <= cell[0] < 8 and 0 <= cell[1] < 8):
                    continue
                if is_wall(*cell, time) and mistake != "tests after the drop only":
                    continue
                if is_wall(*cell, time + 1) and mistake != "tests before the drop only":
                    continue
                if not one_table or cell not in seen or (mistake.endswith("waits") and cell == (r, c)):
                    onward.add(cell)
        if (0, 7) in onward:
            return 1
        here = onward
        seen |= onward
    return int(bool(here))  # The walls are gone, so whoever is alive arrives.


def shark(board, mistake=None):
    def swim(sea, shark_at):
        for number in range(1, 17):
            for (r, c), fish in sea.items():
                if fish and fish[0] == number:
                    for turns in range(8):
                        facing = (fish[1] + turns - 1) % 8 + 1
                        target = (r + COMPASS[facing][0], c + COMPASS[facing][1])
                        if target in sea and target != shark_at:
                            if mistake != "loses the new direction":
                                fish[1] = facing
                            sea[r, c], sea[target] = sea[target], fish
                            break
                    break

    def hunt(sea, at, heading):
        sea = {cell: fish if mistake == "shallow copies" else fish and fish.copy() for cell, fish in sea.items()}
        eaten, heading = sea[at] or (0, heading)
        sea[at] = None
        swim(sea, at)
        targets = []
        for distance in (1, 2, 3):
            target = (at[0] + COMPASS[heading][0] * distance, at[1] + COMPASS[heading][1] * distance)
            if target not in sea or (not sea[target] and mistake == "stops at an empty cell"):
                break
            if sea[target] or mistake == "lands on an empty cell":
                targets.append(target)
        if targets and mistake == "takes the biggest fish":
            targets = [max(targets, key=sea.get)]
        return eaten + max((hunt(sea, target, heading) for target in targets), default=0)

    return hunt({(r, c): row[2 * c : 2 * c + 2] for r, row in enumerate(board) for c in range(4)}, (0, 0), None)


RIGHT = {"log": log, "robot": robot, "maze": maze, "shark": shark}

MISTAKES = {
    "log": [
        "slide tests the centre only",
        "turn tests the corners only",
        "turn tests the new position only",
        "visited forgets the orientation",
        "goal forgets the orientation",
        "goal is tested after slides only",
    ],
    "robot": [
        "never slides up or left",
        "never slides up",
        "never slides left",
        *(f"omits {name}" for name in PIVOTS),
        "skips the swept corner",
        "goal lying only",
        "goal upright only",
        "visited marks cells",
    ],
    "maze": [
        "never waits",
        "tests before the drop only",
        "tests after the drop only",
        "one visited table",
        "one visited table, but waits",
        "bottom walls vanish early",
        "overwrites a wall on the goal",
    ],
    "shark": [
        "shallow copies",
        "stops at an empty cell",
        "lands on an empty cell",
        "loses the new direction",
        "takes the biggest fish",
    ],
}

WRONG = {
    (puzzle, mistake): partial(RIGHT[puzzle], mistake=mistake) for puzzle in MISTAKES for mistake in MISTAKES[puzzle]
}

# Mistakes that hardly any board shows: one that does, the right answer and the wrong one.
ON_RECORD = {
    ("robot", "visited marks cells"): (
        "001000000 001000000 001000000 000010011 000010100 000100000 000010000 000000100 000000010",
        19,
        -1,
    ),
    ("maze", "one visited table, but waits"): (
        "###..... ....#... ........ .###...# #...#... #..#.... ..#...#. ...#.##.",
        1,
        0,
    ),
    ("maze", "overwrites a wall on the goal"): (
        ".####### ........ .#...... ........ ##...... ........ ........ ........",
        0,
        1,
    ),
}
