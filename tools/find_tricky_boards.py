"""Rebuild the tricky boards that `stress` tries after the samples, by a search for boards that expose wrong solutions.

The wrong solutions are in tests/stress: the usual mistakes of solutions.py, one in seven of the visited tables of
forgetful.py, and the mutants of mutants.py, less those that are kept aside. With --witnesses, the same search runs on
the mutants kept aside that the shipped boards miss. That ships nothing: it tells the tests which of them are wrong.

A puzzle takes about a minute. The work is counted, not timed, so every run gives the same files.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from fastgrid._puzzles import PUZZLES
from fastgrid._puzzles.families.seeded_random import SeededRandom
from fastgrid._puzzles.walls import WallsPuzzle
from fastgrid._stress.boards import is_legal, tricky_boards

PROJECT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(PROJECT / "tests"))

from stress.forgetful import FORGETFUL, HEAD_ON  # noqa: E402
from stress.mutants import exposes, mutants, survivors  # noqa: E402
from stress.solutions import MISTAKES, ON_RECORD, WRONG  # noqa: E402

Rows = list[Any]
Solution = Callable[[Any], object]

SHIPPED = 48
SIDES = {"log": range(4, 10), "robot": range(5, 11), "maze": [8], "shark": [4]}
RUNS = {"log": 120_000, "robot": 100_000, "maze": 120_000, "shark": 6_000}  # Of a wrong solution on a board.
ENOUGH_WITNESSES = 6
EASY_WITHIN = 24  # A solution with enough witnesses among so many boards needs no board of its own.
WORTH_OF_A_REPEAT = 0.4  # A second board for one mutant may catch its relatives.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzle", choices=list(SIDES))
    parser.add_argument("--witnesses", action="store_true", help="search for the mutants kept aside; run it last")
    arguments = parser.parse_args()
    (record_witnesses if arguments.witnesses else ship_boards)(arguments.puzzle)


def ship_boards(puzzle: str) -> None:
    rules = PUZZLES[puzzle]
    wrong = [mutant for mutant in mutants(puzzle) if not mutant.kept_aside]
    wrong += [WRONG[puzzle, mistake] for mistake in MISTAKES[puzzle]]
    wrong += FORGETFUL.get(puzzle, [])[::7]
    unseen = survivors(puzzle, map(rules.read, rules.samples), wrong)
    on_record = [board.split() for (name, _), (board, *_) in ON_RECORD.items() if name == puzzle]
    for rows in map(str.split, HEAD_ON.get(puzzle, [])):
        on_record += [rows, ["".join(column) for column in zip(*rows, strict=True)]]
    witnesses, easy = search(puzzle, unseen, SeededRandom(f"tricky {puzzle}"), RUNS[puzzle], on_record)

    hard = [solution for solution in witnesses if solution not in easy] or list(witnesses)
    boards = {rules.write(rows): rows for solution in hard for rows in witnesses[solution]}
    chosen = best_cover({text: exposes(puzzle, rows, hard) for text, rows in boards.items()})
    (PROJECT / f"src/fastgrid/_stress/tricky/{puzzle}.txt").write_text("\n".join(chosen), newline="\n")
    missed = survivors(puzzle, map(rules.read, chosen), list(witnesses))
    print(
        f"{puzzle}: {len(wrong)} wrong solutions, {len(unseen)} pass the samples, the search exposes {len(witnesses)} "
        f"of those, and the {len(chosen)} boards chosen from {len(boards)} miss {len(missed)}"
    )


def record_witnesses(puzzle: str) -> None:
    rules = PUZZLES[puzzle]
    aside = [mutant for mutant in mutants(puzzle) if mutant.kept_aside]
    tricky = tricky_boards(rules)
    missed = survivors(puzzle, [*map(rules.read, rules.samples), *tricky], aside)
    witnesses, _ = search(puzzle, missed, SeededRandom(f"witnesses {puzzle}"), RUNS[puzzle] // 3, tricky)
    path = PROJECT / "tests/stress/witnesses.json"
    known = json.loads(path.read_text()) if path.exists() else {}
    known[puzzle] = {mutant.name: rules.write(boards[0]) for mutant, boards in witnesses.items()}
    path.write_text(json.dumps(known, indent=2, sort_keys=True) + "\n", newline="\n")
    print(
        f"{puzzle}: {len(aside)} kept aside, {len(missed)} pass the shipped boards, {len(witnesses)} of those wrongly"
    )


def search(
    puzzle: str, solutions: list[Solution], rng: SeededRandom, runs: int, first: list[Rows]
) -> tuple[dict[Solution, list[Rows]], set[Solution]]:
    """Return some boards for each solution that any exposes, and the solutions that many boards expose."""
    witnesses: dict[Solution, list[Rows]] = {}
    easy: set[Solution] = set()
    parents = list(first)
    for turn, rows in enumerate(candidates(puzzle, rng, parents)):
        if turn == EASY_WITHIN:
            easy = set(witnesses) - set(solutions)
        if failed := exposes(puzzle, rows, solutions):
            parents.append(rows)
        for solution in failed:
            witnesses.setdefault(solution, []).append(rows)
        solutions = [solution for solution in solutions if len(witnesses.get(solution, ())) < ENOUGH_WITNESSES]
        runs -= len(solutions)
        if runs <= 0 or not solutions:
            break
    return witnesses, easy


def candidates(puzzle: str, rng: SeededRandom, parents: list[Rows]) -> Iterator[Rows]:
    """Legal boards, each once: fresh ones, and variations on the `parents`, a list that grows meanwhile."""
    rules = PUZZLES[puzzle]
    seen = set()
    yield from list(parents)
    while True:
        if len(seen) > EASY_WITHIN and parents and rng.below(3) == 0:
            rows = rng.pick(parents)
            for _ in range(rng.between(2, 10)):
                rows = rules.nudge(rows, rng)
        else:
            side = rng.pick(SIDES[puzzle])
            rows = rng.pick(list(rules.families.values()))(rng, side, side)
        rows = lengthened(puzzle, rows, rng)
        if isinstance(rules, WallsPuzzle):
            rows = on_the_edge(puzzle, rows, rng)
        if is_legal(rules, rows) and (text := rules.write(rows)) not in seen:
            seen.add(text)
            yield rows


def lengthened(puzzle: str, rows: Rows, rng: SeededRandom) -> Rows:
    """A long route takes many kinds of move, and passes many short cuts that are barred."""
    rules = PUZZLES[puzzle]
    moves = rules.move_count(rows) or 0
    for _ in range(rng.pick((0, 0, 30, 300))):
        changed = rules.nudge(rows, rng)
        if (changed_moves := rules.move_count(changed) or 0) >= moves:
            rows, moves = changed, changed_moves
    return rows


def on_the_edge(puzzle: str, rows: Rows, rng: SeededRandom) -> Rows:
    """Add all the walls that leave the answer as it is, or remove all those, or leave the board alone.

    A solution that lacks a move then has no other way, and one that overlooks a wall finds a better one.
    """
    rules = PUZZLES[puzzle]
    free, wall = rules.free, rules.wall
    before, after = rng.pick(((free, wall), (wall, free), (None, None)))
    under_the_start = {"robot": [(0, 0), (0, 1)], "maze": [(len(rows) - 1, 0)]}.get(puzzle, [])
    answer = rules.answer(rows)
    for row, col in rng.shuffled(list(product(range(len(rows)), repeat=2))):
        if rows[row][col] == before and (row, col) not in under_the_start:
            changed = [*rows[:row], rows[row][:col] + after + rows[row][col + 1 :], *rows[row + 1 :]]
            if rules.answer(changed) == answer:
                rows = changed
    return rows


def best_cover(exposed: dict[str, list[Solution]]) -> list[str]:
    """Choose boards greedily: first until every solution is exposed, then to expose the rarely exposed again."""
    rarity = Counter(solution for solutions in exposed.values() for solution in solutions)
    times: Counter[Solution] = Counter()

    def worth(text: str) -> tuple[float, float, int]:
        first_times = sum(1 / rarity[each] for each in exposed[text] if not times[each])
        repeats = sum(WORTH_OF_A_REPEAT ** times[each] / rarity[each] for each in exposed[text])
        return round(first_times, 9), round(repeats, 9), -len(text)

    chosen: list[str] = []
    while len(chosen) < min(SHIPPED, len(exposed)):
        chosen.append(max((text for text in exposed if text not in chosen), key=worth))
        times.update(exposed[chosen[-1]])
    return chosen


if __name__ == "__main__":
    main()
