import hashlib
import signal
import subprocess
import sys
import threading
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from stress.processes import eventually, is_running, posix_only, record_processes

from fastgrid import generate, generate_solved, solve
from fastgrid._parallel import processes
from fastgrid._puzzles import PUZZLES

FAMILIES = [(name, family) for name, puzzle in PUZZLES.items() for family in puzzle.families]


def shape(puzzle, board):
    rows = PUZZLES[puzzle].read(board)
    return len(rows), len(rows[0]) // (2 if puzzle == "shark" else 1)


def is_refused(puzzle, height, width):
    try:
        PUZZLES[puzzle].check_request(height, width, None)
    except ValueError:
        return True
    return False


@pytest.fixture
def eager_workers(monkeypatch):
    """Hand over to workers at once, and return the list of them."""
    monkeypatch.setattr(processes, "_SECONDS_WORTH_PROCESSES", 0)
    return record_processes(monkeypatch)


@pytest.mark.parametrize(
    ("puzzle", "sides"), [("log", (4, 50)), ("robot", (5, 100)), ("maze", (8, 8)), ("shark", (4, 4))]
)
def test_default_boards_keep_the_original_limits_and_promises(puzzle, sides):
    solutions = list(generate_solved(puzzle, 600, seed=0, workers=1))
    heights, widths = zip(*(shape(puzzle, each.board) for each in solutions), strict=True)
    assert heights == widths
    assert (min(heights), max(heights)) == sides
    assert {each.solved for each in solutions} == ({True} if puzzle in ("robot", "shark") else {True, False})


@pytest.mark.parametrize(("puzzle", "family"), FAMILIES)
def test_every_family_is_well_formed_at_every_small_size(puzzle, family):
    for height, width in product(range(1, 6 if puzzle == "shark" else 11), repeat=2):
        if is_refused(puzzle, height, width):
            assert height * width < 6 or min(height, width) < 2
            continue
        for seed in range(5):
            board = generate(puzzle, seed=seed, size=(height, width), family=family)
            assert shape(puzzle, board) == (height, width)
            assert solve(puzzle, board).board == board


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize("size", [None, 5, (3, 40), 130])
@pytest.mark.parametrize("puzzle", ["log", "robot", "maze"])
def test_solvability_is_as_asked(puzzle, size, solvable):
    for solution in generate_solved(puzzle, 10, seed=1, size=size, solvable=solvable):
        assert solve(puzzle, solution.board) == solution
        assert solution.solved is solvable


@pytest.mark.parametrize(
    ("puzzle", "size", "family", "least"),
    [
        ("log", 12, None, 20),
        ("log", 12, None, 50),
        ("log", 12, "cluttered", 20),
        ("log", 5, None, 9),
        ("log", (1, 20), None, 17),
        ("log", None, None, 500),
        ("robot", 10, None, 40),
        ("robot", None, None, 2500),
        ("maze", None, None, 13),
        ("maze", 30, None, 45),
        ("shark", None, None, 10),
    ],
)
def test_the_least_number_of_moves_is_met(puzzle, size, family, least):
    for seed in range(3):
        board = generate(puzzle, seed=seed, size=size, family=family, min_moves=least)
        assert len(solve(puzzle, board).moves) >= least


def test_hard_boards_are_varied():
    solutions = list(generate_solved("log", 1000, seed=3, size=12, min_moves=20, workers=1))
    assert len({each.board for each in solutions}) >= 995
    assert len({tuple(each.moves) for each in solutions}) >= 800
    assert len({each.board.index("B") for each in solutions}) >= 100
    assert max(Counter(each.answer for each in solutions).values()) < 300
    assert len({each.board.count("1") for each in solutions}) >= 50


def test_a_seed_gives_the_same_boards_everywhere():
    """The digest changes with a family. It must never differ between platforms or versions of Python."""
    families = [(puzzle, family) for puzzle, family in FAMILIES if puzzle in ("log", "robot", "maze", "shark")]
    boards = [generate(puzzle, seed=seed, family=family) for puzzle, family in families for seed in (0, -1, 2**70)]
    boards += [generate("log", seed=1, size=12, min_moves=45), generate("robot", seed=1, size=8, min_moves=25)]
    assert hashlib.sha256("".join(boards).encode()).hexdigest()[:16] == "51e780cba876329f"


def test_numpy_integers_serve_as_arguments():
    assert generate("log", seed=np.int64(4), size=np.uint8(9)) == generate("log", seed=4, size=(9, 9))


@pytest.mark.parametrize(
    ("puzzle", "options", "error", "words"),
    [
        ("log", {"size": 2}, ValueError, "no room"),
        ("robot", {"size": (5, 1)}, ValueError, "no room"),
        ("shark", {"size": 7}, ValueError, "limit is 6"),
        ("log", {"size": 10**6}, ValueError, "too large"),
        ("log", {"size": 0}, ValueError, "size must be at least 1"),
        ("log", {"size": (4, 4, 4)}, ValueError, "height, width"),
        ("log", {"size": 4.5}, TypeError, "whole number"),
        ("log", {"seed": None}, TypeError, "seed"),
        ("log", {"solvable": "no"}, TypeError, "solvable"),
        ("log", {"family": "tunnel"}, ValueError, "open, cluttered"),
        ("log", {"solvable": False, "min_moves": 3}, ValueError, "not solvable"),
        ("log", {"solvable": False, "max_moves": 3}, ValueError, "not solvable"),
        ("log", {"min_moves": 4, "max_moves": 3}, ValueError, "max_moves must be at least 4"),
        ("log", {"unique": "no"}, TypeError, "unique"),
        ("log", {"size": 4, "min_moves": 1000}, ValueError, "none can take more"),
        ("maze", {"min_moves": 16}, ValueError, "none can take more"),
        ("shark", {"min_moves": 16}, ValueError, "none can take more"),
        ("shark", {"solvable": False}, ValueError, "every shark board"),
        ("maze", {"size": (1, 8), "solvable": False}, ValueError, "always solvable"),
    ],
)
def test_a_plainly_impossible_request_is_refused_before_the_first_board(puzzle, options, error, words):
    with pytest.raises(error, match=words):
        generate_solved(puzzle, 5, **{"seed": 0, **options})


def test_a_search_that_cannot_succeed_ends_and_says_what_it_reached():
    with pytest.raises(ValueError, match=r"no solvable 4x4 log board that takes 30 moves or more: the longest took \d"):
        generate("log", seed=0, size=4, min_moves=30)
    with pytest.raises(ValueError, match="no unsolvable 1x2 robot board"):
        generate("robot", seed=0, size=(1, 2), solvable=False)


def test_the_series_is_the_same_for_any_count_and_any_number_of_workers(eager_workers):
    def series(count, workers):
        return list(generate_solved("log", count, seed=7, size=9, min_moves=12, workers=workers))

    alone = series(700, 1)
    assert alone[0].board == generate("log", seed=7, size=9, min_moves=12)
    assert (series(0, 2), eager_workers) == ([], [])
    assert series(700, 2) == alone
    assert series(100, 3) == alone[:100]
    assert [process.returncode is not None for process in eager_workers] == [True] * 5


def test_an_abandoned_stream_ends_its_workers(eager_workers):
    stream = generate_solved("maze", 10**30, seed=0, workers=2)
    assert len(list(islice(stream, 500))) == 500
    assert [process.poll() for process in eager_workers] == [None, None]
    del stream
    assert None not in [process.returncode for process in eager_workers]


def test_a_worker_that_dies_is_an_error_not_a_hang(eager_workers):
    stream = generate_solved("maze", 10**9, seed=0, workers=2)
    next(stream), next(stream)
    eager_workers[0].kill()
    with pytest.raises(RuntimeError, match="worker process ended early"):
        sum(1 for _ in stream)


def test_a_workers_error_reaches_the_caller(eager_workers):
    with pytest.raises(ValueError, match="no unsolvable"):
        next(generate_solved("robot", 2, seed=0, size=(1, 2), solvable=False, workers=2))
    assert [process.returncode is not None for process in eager_workers] == [True, True]


@pytest.mark.parametrize("room", [0, 1])
@pytest.mark.parametrize("shortage", ["threads", "processes", "memory in the worker"])
def test_workers_that_cannot_start_are_done_without(shortage, room, eager_workers, monkeypatch):
    start, popen = threading.Thread.start, subprocess.Popen

    def start_thread(thread):
        if shortage == "threads" and len(eager_workers) > room:
            raise RuntimeError("can't start new thread")
        start(thread)

    def start_process(command, **options):
        if shortage == "threads" or len(eager_workers) < room:
            return popen(command, **options)
        if shortage == "processes":
            raise BlockingIOError
        return popen([sys.executable, "-S", "-c", "raise MemoryError"], **options)

    monkeypatch.setattr(threading.Thread, "start", start_thread)
    monkeypatch.setattr(subprocess, "Popen", start_process)
    crowded, alone = (list(generate_solved("maze", 50, seed=0, workers=workers)) for workers in (3, 1))
    assert crowded == alone
    assert None not in [process.returncode for process in eager_workers]


def test_unique_is_the_same_series_without_its_repeats(eager_workers):
    firsts = list(dict.fromkeys(each.board for each in generate_solved("robot", 1500, seed=0, size=5, workers=1)))
    assert len(firsts) < 1000
    for workers in (1, 2):
        unique = generate_solved("robot", len(firsts), seed=0, size=5, unique=True, workers=workers)
        assert [each.board for each in unique] == firsts
    assert [process.returncode is not None for process in eager_workers] == [True, True]


def test_unique_says_when_new_boards_give_out():
    with pytest.raises(ValueError, match="found only 1 different board of the 3 asked for"):
        list(generate_solved("log", 3, seed=0, size=(1, 6), unique=True))


@pytest.mark.parametrize(
    ("puzzle", "size", "least", "most"),
    [
        ("log", 12, 30, 30),
        ("log", 50, None, 2),
        ("log", None, 5, 6),
        ("robot", None, None, 9),
        ("robot", 8, 15, 16),
        ("maze", None, None, 7),
        ("shark", None, None, 0),
    ],
)
def test_the_greatest_number_of_moves_is_met(puzzle, size, least, most):
    for solution in generate_solved(puzzle, 5, seed=0, size=size, min_moves=least, max_moves=most, workers=1):
        assert (least or 0) <= len(solution.moves) <= most


def test_a_search_for_too_few_moves_says_what_it_reached():
    with pytest.raises(ValueError, match="0 to 50 moves: the nearest took 197; ask for more moves or a smaller size"):
        generate("robot", seed=0, size=100, family="open", max_moves=50)


@posix_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL", "exit"])
def test_workers_need_no_main_guard_and_end_with_their_parent(ending, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
import signal, subprocess, fastgrid
signal.signal(signal.SIGINT, signal.default_int_handler)
pids = []
class Recorded(subprocess.Popen):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        pids.append(self.pid)
subprocess.Popen = Recorded
stream = fastgrid.generate_solved("log", 10**9, seed=0, workers=2)
while not pids:
    next(stream)
print(*pids, flush=True)
while {ending != "exit"}:
    next(stream)
"""
    )
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as parent:
        pids = parent.stdout.readline().split()
        if ending != "exit":
            parent.send_signal(getattr(signal, ending))
        output, errors = parent.communicate(timeout=20)
    assert (len(pids), output) == (2, "")
    # The signal may come while another exception is being handled, which Python then prints as well.
    assert errors.count("Traceback") - errors.count("During handling") == (ending == "SIGINT")
    assert (parent.returncode == 0) == (ending == "exit")
    assert eventually(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("family", PUZZLES["maze"].families)
def test_a_maze_family_seldom_repeats_itself(family):
    assert len({each.board for each in generate_solved("maze", 500, seed=0, family=family, workers=1)}) > 450


def test_an_option_of_the_wrong_kind_is_named():
    with pytest.raises(ValueError, match="is not a log family"):
        generate("log", seed=0, family=["open"])
    with pytest.raises(TypeError, match="size must be a whole number"):
        generate("log", seed=0, size=np.array([5, 6]))
