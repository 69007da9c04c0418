"""Interruption, failed allocations, threads, forks and leaks. What could kill the process runs in a child."""

import os
import signal
import subprocess
import sys
import sysconfig
import textwrap
import threading
from pathlib import Path

import numpy as np
import pytest
from core import boards

import fastgrid
from fastgrid import _answers
from fastgrid._core.base.call import Cancelled, Control
from fastgrid._core.maps.sharing import pairwise
from fastgrid._core.maps.states import parse
from fastgrid._core.search.registry import forcing

SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")
needs_alarm = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs setitimer")
measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or SANITIZED, reason="needs Linux's memory accounting, without AddressSanitizer"
)
PRELUDE = f"""
import os, signal, sys, threading
sys.path.append({str(Path(__file__).parent.parent)!r})
import numpy as np
import fastgrid
from core import boards

def pages(column):
    with open("/proc/self/statm") as statm:
        return int(statm.read().split()[column]) * os.sysconf("SC_PAGE_SIZE")
"""


def run_child(script):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(script)], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@needs_alarm
@pytest.mark.parametrize(
    "endless",
    [
        "fastgrid.batch('shark', np.broadcast_to(shoal, (10**9, 6, 12)), workers=1)",
        "fastgrid.batch('shark', np.broadcast_to(shoal, (10**9, 6, 12)), workers=3)",
        "fastgrid.batch('robot', np.broadcast_to(walls, (10**9, *walls.shape)), workers=3)",
        "fastgrid.batch('robot', iter(lambda: walls.tolist(), None), workers=3)",
        "fastgrid.Grid(costs=np.broadcast_to(1.5, (999, 999))).distance_many(cells, cells[::-1], workers=1)",
        "fastgrid.Grid(walls, fastgrid.pieces.ROBOT).distance_many(cells, cells[::-1], workers=3)",
    ],
)
def test_ctrl_c_ends_work_that_would_take_hours(endless):
    script = f"""
        shoal, walls = boards.shoal(np.random.default_rng(1), 6, 6), boards.serpentine(999, 999, 3)
        cells = np.argwhere((walls[:, :-1] == 0) & (walls[:, 1:] == 0))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 1)
        try:
            {endless}
        except KeyboardInterrupt:
            print("interrupted", threading.active_count())
    """
    assert run_child(script) == ["interrupted", "1"]


@pytest.mark.parametrize(
    "search",
    [None, "bfs", "word_astar", "linear_astar", "hops", "room_astar", "bucket_search", "jump_points"],
)
def test_a_cancelled_search_stops_early_and_leaves_the_grid_usable(search):
    walls = boards.clutter(np.random.default_rng(2), 3000, 3000, 0.35)
    walls[::2, ::300] = walls[1::2, ::300] = walls[0] = 0
    walls[1500, 30:] = 1
    ends = (0, 2999), (2999, 2700)
    piece = fastgrid.pieces.KING if search == "jump_points" else fastgrid.pieces.POINT
    grid = fastgrid.Grid(walls, piece)
    expected = fastgrid.Grid(walls, piece).distances(ends[0])
    grid._control = forcing(search) if search else Control()
    grid._control.cancel()
    for query in (grid.distance, grid.route):
        with pytest.raises(Cancelled):
            query(*ends)
    assert grid._control.spent < 6 * 10**6  # Each call stops at its first look for a cancellation.
    grid._control = forcing(search) if search else Control()
    assert grid.distance(*ends) == expected[ends[1]] > 0
    grid._control = None
    assert np.array_equal(grid.distances(ends[0]), expected)


@pytest.mark.parametrize(
    ("search", "walls", "goal", "pairs"),
    [
        ("dense_bfs", boards.serpentine(31, 64, 1), (30, 0), 8000),  # Few enough rows for a build with one lane.
        ("monotone", np.zeros((3000, 3000), bool), (2999, 2999), 4000),
    ],
    ids=["dense_bfs", "monotone"],
)
def test_many_short_searches_add_up_to_a_poll(search, walls, goal, pairs):
    control, found = forcing(search), np.full(pairs, -2, np.int32)
    control.cancel()
    ends = [parse([state] * pairs) for state in ((0, 0), goal)]
    with pytest.raises(Cancelled):
        pairwise(fastgrid.Grid(walls)._ground.map, *ends, False, np.arange(pairs), np.arange(pairs + 1), found, control)
    assert (found >= 0).sum() < pairs // 4


@pytest.mark.skipif(SANITIZED, reason="AddressSanitizer pads every frame")
def test_every_search_fits_the_smallest_stack_that_a_thread_gets():
    script = """
        from fastgrid._core.base.call import VECTOR_WIDTHS, Control, NotApplicable
        from fastgrid._core.search.registry import SEARCHES, forcing
        from contextlib import suppress
        from fastgrid._core.puzzles.stacks import solve_stack
        stacks = {
            "shark": np.stack([boards.shoal(np.random.default_rng(seed), 5, 5) for seed in range(9)]),
            "robot": np.stack([boards.serpentine(101, 101, 2)]),
        }

        def solve_all():
            for name, stack in stacks.items():
                answers = np.zeros(len(stack), np.int32)
                for bits in VECTOR_WIDTHS:
                    solve_stack(name, stack, answers, Control(vector_bits=bits))
                    for search in SEARCHES:
                        with suppress(NotApplicable):
                            solve_stack(name, stack, answers, forcing(search, vector_bits=bits))
                print(answers.min() > 0)

        threading.stack_size(128 * 1024)
        threading.Thread(target=solve_all).start()
    """
    assert run_child(script) == ["True", "True"]


@pytest.mark.parametrize("puzzle", ["robot", "maze"])
def test_packing_can_be_cancelled(puzzle):
    control = Control()
    control.cancel()
    with pytest.raises(Cancelled):
        _answers.answer(puzzle, np.broadcast_to(np.uint8(0), (8000, 8000)), control)
    assert control.spent < 3 * 10**6


@needs_alarm
def test_a_signal_handler_may_change_the_list_being_read():
    script = """
        whole = [[0] * 4000] * 4000
        rows = []
        signal.signal(signal.SIGALRM, lambda *_: rows.clear())
        outcomes = set()
        for _ in range(20):
            rows[:] = whole
            signal.setitimer(signal.ITIMER_REAL, 0.0005)
            try:
                outcomes.add(fastgrid.robot_moves(rows))
            except fastgrid.BoardError:
                outcomes.add("refused")
            signal.setitimer(signal.ITIMER_REAL, 0)
        print(outcomes <= {7997, "refused"})
    """
    assert run_child(script) == ["True"]


def test_other_threads_may_change_the_list_being_read():
    rows, stop = [[0] * 200 for _ in range(200)], threading.Event()

    def churn():
        while not stop.is_set():
            rows.append([0] * 200)
            rows[7].clear()
            rows[7] = [0] * 200
            rows.pop()

    churner = threading.Thread(target=churn)
    churner.start()
    try:
        for _ in range(100):
            try:
                answer = fastgrid.robot_moves(rows)
            except fastgrid.BoardError:
                continue
            assert answer in (397, 398)
    finally:
        stop.set()
        churner.join()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_amid_searches_can_search():
    script = """
        grid, stop = fastgrid.Grid(boards.serpentine(301, 301, 1)), threading.Event()
        ends = (0, 0), (300, 300)
        expected = grid.distance(*ends)

        def keep_searching():
            while not stop.is_set():
                assert grid.distance(*ends) == expected

        thread = threading.Thread(target=keep_searching)
        thread.start()
        for _ in range(10):
            if os.fork() == 0:
                found = grid.distance_many([ends[0]] * 50, [ends[1]] * 50, workers=2)
                os._exit(0 if set(found) == {expected} else 1)
            print(os.wait()[1])
        stop.set()
    """
    assert run_child(script) == ["0"] * 10


@measures_memory
def test_a_failed_allocation_is_a_memory_error_and_the_grid_still_works():
    script = """
        import contextlib, resource
        side = 6001
        walls = boards.serpentine(side, side, 1)
        grid, fresh = fastgrid.Grid(walls, fastgrid.pieces.KING), fastgrid.Grid(walls)
        rows = ["0" * 16384] * 16384
        ends = (0, 0), (side - 1, side - 1)
        expected = grid.distance(*ends)
        fastgrid.robot_moves(["00"]), fastgrid.batch, fastgrid.MovingGrid
        resource.setrlimit(resource.RLIMIT_AS, (pages(0) + 2**21, resource.RLIM_INFINITY))
        ballast = []
        for call in (
            lambda: grid.route(*ends),
            lambda: grid.distances(ends[0]),
            lambda: fresh.distance(*ends),
            lambda: fastgrid.Grid(walls),
            lambda: fastgrid.robot_moves(rows),
            lambda: fastgrid.robot_moves(np.broadcast_to(np.uint8(0), (10**6, 10**6))),
            lambda: fastgrid.Grid(np.broadcast_to(0.0, (10**6, 10**6))),
        ):
            with contextlib.suppress(MemoryError):  # Memory that was freed earlier would serve the call.
                while True:
                    ballast.append(bytearray(2**20))
            del ballast[-1:]
            try:
                call()
            except (MemoryError, fastgrid.BoardError) as error:
                print("MemoryError" if isinstance(error, MemoryError) else "BoardError")
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        print(grid.distance(*ends) == expected, fresh.distance((0, 0), (0, 9)))
    """
    assert run_child(script) == ["MemoryError"] * 5 + ["BoardError"] * 2 + ["True", "9"]


@measures_memory
def test_memory_stays_flat_over_a_million_calls():
    script = """
        log, bent = ["B0011", "B0000", "B0000", "11000", "EEE00"], ["BB0", "B00", "EEE"]
        tall, shoal = np.zeros((700, 2), np.uint8), boards.shoal(np.random.default_rng(0), 4, 4)
        blocked = tall + 1
        grid = fastgrid.Grid(boards.serpentine(9, 9, 1))
        calls = [
            *[lambda: fastgrid.log_moves(list(log)), lambda: fastgrid.shark_score(shoal.copy())] * 10,
            *[lambda: fastgrid.maze_escape(np.zeros((9, 9))), lambda: grid.route((0, 0), (8, 8)).moves] * 10,
            lambda: fastgrid.robot_moves(tall.copy()),
            lambda: fastgrid.batch("shark", np.broadcast_to(shoal, (9, 4, 8))),
            lambda: fastgrid.Grid(tall).distances((0, 0)),
            lambda: fastgrid.MovingGrid([[[0, 0]]]).route((0, 0), (0, 1)),
            *[lambda: fastgrid.log_moves(bent), lambda: grid.distance((0, 0), (1, 0))] * 2,
            lambda: fastgrid.robot_moves([[1, 0]]),
            lambda: fastgrid.shark_score(shoal * 0),
        ]

        def run(rounds):
            for call in [*calls * rounds, lambda: fastgrid.robot_moves(blocked.copy())]:
                try:
                    call()
                except fastgrid.BoardError:
                    pass

        run(500)
        sizes = [pages(1)]
        for _ in range(40):
            run(500)
            sizes.append(pages(1))
        print(len(calls) * 500 * 40, np.count_nonzero(np.diff(sizes) > 0), sizes[-1] - sizes[0])
    """
    calls, rises, growth = map(int, run_child(script))
    assert calls == 10**6
    # A leak grows in nearly every run. Python's own allocator takes a few steps, of up to 0.7 MB, and then rests.
    assert rises <= 10
    assert growth < 2**21


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded Python")
def test_the_gil_stays_off():
    assert run_child("[getattr(fastgrid, name) for name in fastgrid.__all__]; print(sys._is_gil_enabled())") == [
        "False"
    ]
