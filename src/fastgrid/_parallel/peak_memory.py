"""The most memory that a process has held at once, in bytes. Memory that it never touched does not count."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

_FIRST_PAUSE = 0.0005  # Seconds between two looks at a process. Most programs end within a few.
_LONGEST_PAUSE = 0.005
_DRIFT = 1.1  # Linux counts pages loosely, so two readings of one peak may differ by up to this factor.


class MeteredProcess:
    """Waits for a child, and learns its `peak`. That is 0 until the system has told anything."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.peak = 0
        self._process = process
        self._pause = _FIRST_PAUSE

    def wait(self, seconds: float) -> int | None:
        """Return the exit status, or None if the child is still running after so long."""
        deadline = time.monotonic() + seconds
        while self._process.returncode is None and (left := deadline - time.monotonic()) > 0:
            self._wait_briefly(min(self._pause, left))
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        return self._process.returncode

    def _wait_briefly(self, seconds: float) -> None:
        if sys.platform == "win32":
            from fastgrid._parallel.windows_job import peak_working_set

            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
            self.peak = max(self.peak, peak_working_set(self._process))  # Wine forgets a process that has ended.
        else:
            self.peak = max(self.peak, _peak_so_far(self._process.pid))
            time.sleep(seconds)
            try:
                ended, status, usage = os.wait4(self._process.pid, os.WNOHANG)
            except ChildProcessError:  # Where SIGCHLD is ignored, the system keeps no record of a child.
                self._process.poll()
                return
            if ended:
                self._process.returncode = os.waitstatus_to_exitcode(status)
                self._take_final_peak(_in_bytes(usage.ru_maxrss))

    def _take_final_peak(self, peak: int) -> None:
        """Linux starts a child's figure at its parent's peak. Up to there, only a look at the live child is true."""
        if sys.platform == "darwin" or peak > _DRIFT * _own_recorded_peak():
            self.peak = peak


def own_peak() -> int:
    """Return this process's peak, with nothing of its parent's in it."""
    if sys.platform == "win32":
        from fastgrid._parallel.windows_job import peak_working_set

        return peak_working_set()
    return _own_recorded_peak() if sys.platform == "darwin" else _peak_so_far(os.getpid())


def _peak_so_far(pid: int) -> int:
    """Return 0 for a process that has ended, and on any system but Linux."""
    with suppress(OSError):
        if found := re.search(rb"^VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_bytes(), re.MULTILINE):
            return int(found[1]) * 1024
    return 0


def _own_recorded_peak() -> int:
    if sys.platform == "win32":
        return own_peak()
    import resource

    return _in_bytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def _in_bytes(maxrss: int) -> int:
    return maxrss if sys.platform == "darwin" else maxrss * 1024
