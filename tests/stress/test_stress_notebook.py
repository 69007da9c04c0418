"""Functions as a notebook holds them: in `__main__`, with their source in no file."""

import functools
import linecache

import pytest

from fastgrid import stress


@pytest.fixture
def cell(monkeypatch):
    def run(source):
        monkeypatch.setitem(linecache.cache, "cell-1.py", (len(source), None, source.splitlines(True), "cell-1.py"))
        names = {"__name__": "__main__"}
        exec(compile(source, "cell-1.py", "exec"), names)
        return names["solution"]

    return run


@pytest.mark.parametrize("decorator", ["cache", "lru_cache(maxsize=8)"])
def test_a_memoised_helper_may_call_itself_and_be_cleared(cell, decorator):
    solution = cell(
        f"import functools\n@functools.{decorator}\n"
        "def ways(n): return ways(n - 1) + ways(n - 2) if n > 1 else n\n"
        "def solution(rows):\n"
        "    ways.cache_clear()\n"
        "    return ways(60) + ways.cache_info().misses\n"
    )
    assert stress("maze", solution, seed=0).got == solution([]) == 1548008755920 + 61


def test_a_memoised_closure_is_sent_whole():
    seven = functools.cache(lambda: 7)
    assert stress("maze", lambda rows: seven(), seed=0).got == 7


def test_a_traceback_shows_the_cell_and_its_line(cell):
    detail = stress("maze", cell("def solution(rows):\n    return rows[99]\n"), seed=0).detail
    assert 'File "cell-1.py", line 2, in solution\n    return rows[99]\n' in detail
