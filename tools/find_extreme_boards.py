"""Rebuild the extreme boards that `stress` always tries, at the largest size that a puzzle's judge allows.

The first is the longest answer that a search finds. The others, such as the empty board, are written down here.
A puzzle takes under a minute. The work is counted, not timed, so every run gives the same file.
"""

import argparse
from pathlib import Path
from typing import Any

from fastgrid._puzzles import PUZZLES
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.protocol import Puzzle

FOLDER = Path(__file__).resolve().parent.parent / "src/fastgrid/_stress/extreme"

DRAWS_PER_FAMILY = 1000
CHANGES = {"log": 3_000_000, "robot": 600_000, "maze": 500_000, "shark": 1_000_000}
CHANGES_PER_SETBACK = 200  # So often a change may shorten the answer by one, which leads off a local peak.

PLAIN_BOARDS = {
    "log": [
        ["BBB" + "0" * 47, *["0" * 50] * 46, *["0" * 49 + "E"] * 3],
        # The goal is sealed off, so a search visits every other state.
        ["BBB" + "0" * 47, *["0" * 50] * 45, "0" * 48 + "11", *["0" * 48 + "1E"] * 3],
    ],
    # The robot's judge promises a route, so no board is sealed.
    "robot": [["0" * 100] * 100],
    # The empty maze is a sample. The first of these is sealed as late as can be, and the second at once.
    "maze": [["#" * 8, *["." * 8] * 7], [*["#" * 8] * 7, "." + "#" * 7]],
    # The shark eats the smallest fish, and faces off the board.
    "shark": [[[value for col in range(4) for value in (4 * row + col + 1, 1)] for row in range(4)]],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzle", choices=list(CHANGES))
    rules = PUZZLES[parser.parse_args().puzzle]
    boards = [longest_board(rules), *map(rules.read, PLAIN_BOARDS[rules.name])]
    (FOLDER / f"{rules.name}.txt").write_text("\n".join(map(rules.write, boards)), newline="\n")
    print(f"{rules.name}: the best results are {[rules.best(rows) for rows in boards]}")


def longest_board(rules: Puzzle[Any]) -> list[Any]:
    """Start from the best board that the families draw, and keep each small change that makes it no shorter."""

    def length_of(rows: list[Any]) -> int:
        return rules.best(rows) or 0

    rng = SeededRandom(f"extreme {rules.name}")
    side = rules.sides[-1]
    drawn = (family(rng, side, side) for family in rules.families.values() for _ in range(DRAWS_PER_FAMILY))
    rows = longest = max(drawn, key=length_of)
    length = record = length_of(rows)
    for turn in range(CHANGES[rules.name]):
        changed = rules.nudge(rows, rng)
        changed_length = length_of(changed)
        setback = 1 if turn % CHANGES_PER_SETBACK == 0 else 0
        if changed_length >= length - setback:
            rows, length = changed, changed_length
        if length > record:
            longest, record = rows, length
    return longest


if __name__ == "__main__":
    main()
