"""The hardware and the versions behind a run."""

import os
import platform
from importlib import metadata
from pathlib import Path

from bench.peers import cpp
from bench.skipping import UnavailableError
from fastgrid import VECTOR_BITS

PACKAGES = ("fastgrid", "numpy", "numba", "scipy", "dijkstra3d", "pyastar2d", "tcod", "scikit-image", "w9-pathfinding")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def describe() -> str:
    versions = [f"Python {platform.python_version()}", *map(_package, PACKAGES), _compiler()]
    return (
        f"- Hardware: {_processor()}, {cores()} cores, {platform.system()} on {platform.machine()}, "
        f"with vectors of {VECTOR_BITS} bits\n"
        f"- Versions: {', '.join(versions)}"
    )


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    facts = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    name = facts.get("model name") or platform.processor() or "unknown processor"
    details = [f"family {facts['cpu family']}"] if "cpu family" in facts else []
    details += [flag for flag in ("avx2", "avx512bw") if flag in facts.get("flags", "").split()]
    return f"{name} ({', '.join(details)})" if details else name


def _package(name: str) -> str:
    try:
        return f"{name} {metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return "fastgrid built in place" if name == "fastgrid" else f"{name} not installed"


def _compiler() -> str:
    try:
        return cpp.compiler_version()
    except UnavailableError:
        return "no C++ compiler"
