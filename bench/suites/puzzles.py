"""The four puzzles against their peers, and against the cost of reading a board."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

import numpy as np

import fastgrid
from bench.boards import FAMILIES, JUDGE_SIDES, Boards, answer_function, family, seas
from bench.peers import Field
from bench.peers.puzzles import PEERS, ours
from bench.race import Entrant, race
from bench.suites import Options
from bench.table import Ratio, Seconds, Table

LARGE_SIDE, LARGE_COUNT = 1024, 2
# Enough boards that the branch predictor cannot learn them by heart.
JUDGE_COUNTS = {"log": 200, "robot": 100, "maze": 4000}
SHARK_COUNTS = {4: 4000, 6: 20}


def puzzles(options: Options) -> Table:
    """the four puzzles against every peer (the default)"""
    field = Field(PEERS)
    caption = "fastgrid's time for one board, and how many times as long each peer takes."
    table = Table(caption, ["puzzle", "size", "family", "fastgrid", *PEERS])
    for labels, boards in _races(options.seed):
        _add_race(table, labels, ours(boards), field, boards)
    table.notes = field.notes()
    return table


def forms(options: Options) -> Table:
    """each puzzle in each form of input, and solve, against C++"""
    field = Field({"C++": PEERS["C++"]})
    caption = "fastgrid's time for one cluttered board of the judge's size, and how many times as long C++ takes."
    table = Table(caption, ["puzzle", "input", "fastgrid", "C++"])
    for puzzle, side in JUDGE_SIDES.items():
        if puzzle == "shark":
            boards = seas(side, SHARK_COUNTS[side], options.seed)
        else:
            boards = family(puzzle, "cluttered", side, JUDGE_COUNTS[puzzle], options.seed)
        for form, run in _runs_by_form(boards, options.seed).items():
            _add_race(table, [puzzle, form], Entrant("fastgrid", run), field, boards)
    table.notes = field.notes()
    return table


def _runs_by_form(boards: Boards, seed: int) -> dict[str, Callable[[], object]]:
    """Every form but the one that the main table times."""
    puzzle, has_letters = boards.puzzle, boards.puzzle in ("log", "maze")
    texts = [fastgrid.solve(puzzle, board).board for board in boards.inputs]
    lists = [list(map(list, board)) for board in boards.inputs] if has_letters else boards.cells.tolist()
    inputs = {
        "judge text": texts,
        "Windows text": [text.replace("\n", "\r\n") for text in texts],
        "`readlines()`": [text.splitlines(keepends=True) for text in texts],
        "nested lists": lists,
    }
    if has_letters:
        inputs["rows, scattered"] = _scattered(boards.inputs, seed)
    else:
        inputs["JSON text"] = list(map(json.dumps, lists))
    if puzzle == "maze":
        inputs["array"] = list(boards.cells)
    answer, answer_and_moves = answer_function(puzzle), attrgetter("answer", "moves")
    return {
        **{form: lambda given=given: list(map(answer, given)) for form, given in inputs.items()},
        "`batch`": partial(fastgrid.batch, puzzle, boards.inputs if puzzle == "log" else boards.cells, workers=1),
        "`solve`": lambda: [answer_and_moves(fastgrid.solve(puzzle, board))[0] for board in boards.inputs],
    }


def _add_race(table: Table, labels: list[str], entrant: Entrant, field: Field, boards: Boards) -> None:
    if rivals := field.entrants(boards):
        seconds = race([entrant, *rivals])
        table.rows.append([*labels, Seconds(seconds[entrant.name]), *field.leads(seconds)])
    else:  # With no peer to check the answers, there is no time to report.
        table.rows.append([*labels, "skipped", *field.leads({})])


def _scattered(boards: list[list[str]], seed: int) -> list[list[str]]:
    """Copies whose rows are made in a random order, and so lie far apart in memory."""
    copies = [list(rows) for rows in boards]
    for board, row in np.random.default_rng(seed).permutation(list(np.ndindex(len(boards), len(boards[0])))).tolist():
        copies[board][row] = boards[board][row].encode().decode()
    return copies


def limit(options: Options) -> Table:
    """a solve over one pass that only reads the board"""
    checkers = Field({name: PEERS[name] for name in ("C++", "Numba", "reference")})
    caption = "The time of a solve over the time of one vectorised pass that only reads the same bytes."
    table = Table(caption, ["puzzle", "size", "family", "solve", "read", "solve / read"])
    for labels, boards in _races(options.seed):
        if boards.puzzle != "shark" and (rivals := checkers.entrants(boards)):
            solve = race([ours(boards)], rivals[0].run())["fastgrid"]
            read = race([Entrant("read", boards.cells.max, lambda largest: [largest])])["read"] / len(boards)
            table.rows.append([*labels, Seconds(solve), Seconds(read), Ratio(solve / read)])
    return table


def _races(seed: int) -> Iterator[tuple[list[str], Boards]]:
    for puzzle, names in FAMILIES.items():
        for side, count in ((JUDGE_SIDES[puzzle], JUDGE_COUNTS[puzzle]), (LARGE_SIDE, LARGE_COUNT)):
            for name in names:
                yield [puzzle, f"{side}x{side}", name], family(puzzle, name, side, count, seed)
    for side, count in SHARK_COUNTS.items():
        yield ["shark", f"{side}x{side}", "random"], seas(side, count, seed)
