"""Compiles baseline.cpp for this processor and calls it."""

import ctypes
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from bench.boards import Boards
from bench.skipping import UnavailableError

SOURCE = Path(__file__).with_name("baseline.cpp")
TUNING = "-march=native" if platform.machine() == "x86_64" else "-mcpu=native"


class Job(ctypes.Structure):
    _fields_ = (
        ("cells", ctypes.c_void_p),
        ("answers", ctypes.c_void_p),
        ("shape", ctypes.c_int * 3),
        ("start", ctypes.c_int * 3),
        ("goal", ctypes.c_int * 3),
    )


def solve(boards: Boards, *, depth_first: bool = False) -> np.ndarray:
    """Every board's answer, from one call."""
    cells = np.ascontiguousarray(boards.cells, np.uint8)
    answers = np.empty(len(boards), np.intc)
    function = getattr(library(), f"solve_{boards.puzzle}{'_depth_first' * depth_first}")
    function(ctypes.byref(Job(cells.ctypes.data, answers.ctypes.data, cells.shape, *boards.ends)))
    return answers


@cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "baseline.so")
        _run_compiler("-std=c++17", "-O3", TUNING, "-shared", "-fPIC", str(SOURCE), "-o", str(built))
        try:
            return ctypes.CDLL(str(built))
        except OSError as error:
            raise UnavailableError("this Python cannot load what the C++ compiler builds") from error


def compiler_version() -> str:
    return _run_compiler("--version").partition("\n")[0]


def _run_compiler(*arguments: str) -> str:
    command = shlex.split(os.environ.get("CXX") or "c++")
    if os.name != "posix" or not shutil.which(command[0]):
        raise UnavailableError("it needs g++ or clang++ on Linux or macOS, as c++ or named in CXX")
    finished = subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)
    if finished.returncode:
        raise UnavailableError(f"{command[0]} failed: {finished.stderr.strip()[:200]}")
    return finished.stdout
