"""The memory that a call needs, as the kernel sees it: the core uses malloc, which tracemalloc does not trace."""

import ctypes
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fastgrid
from bench.skipping import UnavailableError

STATUS = Path("/proc/self/status")
CLEAR_REFS = Path("/proc/self/clear_refs")
RESET_PEAK = "5"


def extra_bytes(call: Callable[[], Any]) -> tuple[int, Any]:
    """How far a picklable call raises the resident memory of a fresh process at its peak, and its result."""
    if not CLEAR_REFS.exists():
        raise UnavailableError("measuring peak memory needs Linux")
    child = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(call),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parent.parent,
        check=True,
    )
    return pickle.loads(child.stdout)


def _measure(call: Callable[[], Any]) -> tuple[int, Any]:
    fastgrid.Grid([[0]]).distance((0, 0), (0, 0))  # What a first call imports is no cost of the search.
    # Pages that were freed but are still resident would serve the call unseen.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    CLEAR_REFS.write_text(RESET_PEAK)
    before = _memory_status()
    result = call()
    after = _memory_status()
    code_paged_in = after["RssFile"] - before["RssFile"]
    return max(after["VmHWM"] - before["VmRSS"] - code_paged_in, 0), result


def _memory_status() -> dict[str, int]:
    lines = (line.split() for line in STATUS.read_text().splitlines() if line.endswith(" kB"))
    return {name.rstrip(":"): int(kilobytes) * 1024 for name, kilobytes, _ in lines}


if __name__ == "__main__":
    pickle.dump(_measure(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
