"""What a report says of time-outs and of the set-up, and that the number of workers has no say in it."""

import sys
import threading
import time

import pytest
from stress.processes import record_processes
from stress.solutions import RIGHT, WRONG

from fastgrid import log_moves, maze_escape, stress
from fastgrid._parallel import ordered_map
from fastgrid._puzzles import PUZZLES
from fastgrid._stress.running.runner import Outcome, Runner
from fastgrid._stress.running.side_by_side import run_side_by_side

# Right on every maze, and quick to start.
MAZE = """
import os, sys, time
rows = sys.stdin.read().split()
def free(r, c, t): return 0 <= r < 8 and 0 <= c < 8 and (r < t or rows[r - t][c] == ".")
alive = {(7, 0)}
for t in range(8):
    alive = {(r + dr, c + dc) for r, c in alive for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
    alive = {cell for cell in alive if free(*cell, t) and free(*cell, t + 1)}
answer = int(bool(alive))
"""


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_a_failing_first_sample_is_named_and_not_shrunk():
    found = stress("log", lambda rows: log_moves(rows) + 1)
    assert found.board == PUZZLES["log"].samples[0]
    assert found.detail.startswith("This is the problem's first sample")
    assert found.detail.endswith("\nfastgrid solve log board.txt --show")
    assert "?" not in found.detail
    assert "set-up" not in found.detail


def test_output_that_is_no_number_on_the_first_sample_points_to_the_set_up():
    assert "check the set-up" in stress("log", python("print('answer: 9')")).detail


@pytest.mark.parametrize(
    ("solution", "note"),
    [
        (python("pass"), "It printed nothing. Does the program read stdin"),
        (python("print(4)"), "same answer for every board. Does the program read stdin?"),
        (python("print(9)"), "same answer for every board. Does the program read stdin?"),
        (lambda rows: 9, "same answer for every board. Does the function use its argument?"),
    ],
)
def test_an_answer_that_never_changes_raises_the_question_of_input(solution, note):
    assert note in stress("log", solution, seed=0).detail


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("slow_run", [0, 7])
def test_one_slow_run_is_no_time_out(slow_run, workers, tmp_path):
    runs = str(tmp_path / "runs")
    stall = f"with open({runs!r}, 'a') as f: number = f.tell(); f.write('x')\nif number == {slow_run}: time.sleep(60)\n"
    assert stress("maze", python(f"{MAZE}{stall}print(answer)"), count=6, timeout=0.5, workers=workers) is None


def test_a_function_that_is_slow_on_the_first_call_of_each_process_passes():
    calls = []

    def compiles_itself(rows):
        time.sleep(0 if calls else 0.45)
        calls.append(rows)
        return maze_escape(rows)

    assert stress("maze", compiles_itself, count=20, timeout=0.4, workers=1) is None


def test_slowness_is_reported_by_size_and_not_shrunk(tmp_path):
    def slow_when_large(rows):
        if len(rows) > 12:
            with open(tmp_path / "runs", "a") as runs:
                print(len(rows), file=runs)
            time.sleep(60)
        return log_moves(rows)

    passed = []
    found = stress(
        "log", slow_when_large, seed=0, count=8, timeout=0.4, workers=1, progress=lambda *_: passed.append(1)
    )
    side = int(found.board.split()[0])
    assert found.fault == "time-out"
    assert f"{len(passed)} boards were right, up to " in found.detail
    assert str(found).startswith(f"time-out on this log board: too slow from {side}x{side}\n")
    assert "--timeout" in found.detail
    assert "moves:" not in str(found)
    assert (tmp_path / "runs").read_text().split() == [str(side)] * 2


def test_a_maze_with_no_way_shows_where_the_player_can_be():
    report = str(stress("maze", lambda rows: 1, seed=0))
    assert report.startswith("wrong answer on this maze board: expected 0, got 1\n")
    assert "0 s       1 s\n" in report
    assert "##......  ........\n@.......  ##......\n" in report


def test_a_log_with_no_way_shows_where_it_can_get_to():
    found = stress("log", lambda rows: log_moves(rows) or -1, seed=0)
    assert (found.expected, found.got) == (0, -1)
    assert "@" in str(found).partition("seed:")[2]


def test_a_wrong_answer_is_not_shrunk_into_a_time_out():
    def hangs_on_one_wall(rows):
        time.sleep(60 * ("".join(rows).count("#") == 1))
        return 1

    assert stress("maze", hangs_on_one_wall, seed=0, timeout=0.3).fault == "wrong answer"


@pytest.mark.parametrize(
    "wrong", [WRONG["robot", "omits PUL"], lambda board: RIGHT["robot"](board) + (len(board) == 12)]
)
def test_the_report_is_the_same_for_any_number_of_workers(wrong):
    alone, crowded = (stress("robot", wrong, seed=3, workers=workers) for workers in (1, 4))
    assert alone is not None
    assert crowded == alone


def test_boards_run_side_by_side(tmp_path):
    # The five samples and one more board run before the other workers join. The next three wait for each other.
    meet = f"""
os.chdir({str(tmp_path)!r})
open(str(os.getpid()), "w").close()
while 6 < len(os.listdir()) < 9: time.sleep(0.01)
"""
    assert stress("maze", python(f"{MAZE}{meet}print(answer)"), count=6, timeout=20, workers=3) is None
    assert len(list(tmp_path.iterdir())) == 11


def test_no_board_is_running_while_a_worker_loads():
    """Its time would include the loading, and an endless loop would then be reported as slowness."""
    running, running_at_loads = set(), []

    class Counted(Runner):
        is_loaded = False

        def clone(self):
            return Counted()

        def prepare(self):
            if not self.is_loaded:
                running_at_loads.append(len(running))
            self.is_loaded = True

        def start(self, rows):
            running.add(self)

        def wait(self, seconds):
            running.remove(self)
            return Outcome(1)

        def stop(self):
            pass

    assert len(list(run_side_by_side(Counted(), iter([["."]] * 9), 1, 3, 1e-9))) == 9
    assert running_at_loads == [0, 0, 0]


def test_runs_that_disturb_each_other_raise_no_false_alarm(tmp_path):
    scratch = str(tmp_path / "scratch")
    exclusive = f"""
with open({scratch!r}, "w") as file: file.write(str(os.getpid()))
time.sleep(0.03)
if open({scratch!r}).read() != str(os.getpid()): answer = 7
"""
    done = []
    program = python(f"{MAZE}{exclusive}print(answer)")
    assert stress("maze", program, count=8, workers=4, progress=lambda count, _: done.append(count)) is None
    assert done == list(range(1, 14))


def test_workers_that_cannot_start_are_done_without(monkeypatch):
    started, start = record_processes(monkeypatch), threading.Thread.start

    def start_few(thread):
        if len(started) > 3:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(ordered_map, "_repays", lambda *_: True)
    monkeypatch.setattr(threading.Thread, "start", start_few)
    assert stress("maze", maze_escape, count=60, workers=8) is None
    assert [process.returncode is not None for process in started] == [True] * 4
    with pytest.raises(MemoryError):
        stress("maze", maze_escape)
