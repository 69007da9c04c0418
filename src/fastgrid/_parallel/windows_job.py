"""The Windows calls on a process that the standard library does not offer: its job, and its peak memory."""

import ctypes
import subprocess
import sys

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_THIS_PROCESS = -1


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that stay zero lumped together."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set_process_count_and_affinity", ctypes.c_size_t * 4),
        ("priority_and_scheduling", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits_and_peaks", ctypes.c_size_t * 4),
    )


class _Counters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS, with the fields that go unread lumped together."""

    _fields_ = (
        ("size_and_page_faults", ctypes.c_uint32 * 2),
        ("peak_working_set", ctypes.c_size_t),
        ("working_set_pools_and_page_file", ctypes.c_size_t * 7),
    )


_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = ctypes.c_void_p
_native = ctypes.WinDLL("ntdll")


class Job:
    """Holds a process and its descendants, and ends them when it is closed or this process dies."""

    # The process starts suspended, so that it can start nothing before it is in the job.
    CREATION_FLAGS = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        member = ctypes.c_void_p(int(process._handle))  # type: ignore[attr-defined]
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        if not (
            self._handle
            and _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and _kernel.AssignProcessToJobObject(self._handle, member)
            and _native.NtResumeProcess(member) == 0
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            process.kill()
            self.close()
            raise error

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)


def peak_working_set(process: "subprocess.Popen[bytes] | None" = None) -> int:
    """Return the peak in bytes of a child, which may have ended, or else of this process. It is 0 if unknown."""
    handle = _THIS_PROCESS if process is None else int(process._handle)  # type: ignore[attr-defined]
    counters = _Counters()
    _kernel.K32GetProcessMemoryInfo(ctypes.c_void_p(handle), ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.peak_working_set)
