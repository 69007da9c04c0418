"""A process's peak memory on Windows, which the standard library does not offer."""

import ctypes
import subprocess
import sys

assert sys.platform == "win32"

_THIS_PROCESS = -1


class _Counters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS, with the fields that go unread lumped together."""

    _fields_ = (
        ("size_and_page_faults", ctypes.c_uint32 * 2),
        ("peak_working_set", ctypes.c_size_t),
        ("working_set_pools_and_page_file", ctypes.c_size_t * 7),
    )


_kernel = ctypes.WinDLL("kernel32")


def peak_working_set(process: "subprocess.Popen[bytes] | None" = None) -> int:
    """Return the peak in bytes of a child, which may have ended, or else of this process. It is 0 if unknown."""
    handle = _THIS_PROCESS if process is None else int(process._handle)  # type: ignore[attr-defined]
    counters = _Counters()
    _kernel.K32GetProcessMemoryInfo(ctypes.c_void_p(handle), ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.peak_working_set)
