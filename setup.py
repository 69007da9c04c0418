"""Builds the Cython extensions. Everything else is in pyproject.toml.

FASTGRID_PORTABLE=1 leaves out the vectors and every intrinsic. FASTGRID_CHECKED=1 adds bounds checks, AddressSanitizer
and UBSan. FASTGRID_MINGW=1 builds for Windows with MinGW's gcc; MSVC has no vector types, so it builds without them.
"""

import copy
import gc
import os
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
CORE = SOURCE / "fastgrid" / "_core"
PORTABLE = os.environ.get("FASTGRID_PORTABLE") == "1"
CHECKED = os.environ.get("FASTGRID_CHECKED") == "1"
MINGW = os.environ.get("FASTGRID_MINGW") == "1"
MSVC = sys.platform == "win32" and not MINGW
# Kept apart, so that one kind of build never reuses the files of another.
BUILD = Path("build", "-".join(["core", *["portable"] * PORTABLE, *["checked"] * CHECKED, *["mingw"] * MINGW]))
# Only the bounds checks change what Cython writes.
GENERATED = Path("build", "core-checked" if CHECKED else "core", "c")

# What the compiler may use at each vector width. base/cpu.h asks the processor for the same.
SSE4 = ["-msse4.2", "-mpopcnt"]
AVX2 = [*SSE4, "-mavx2", "-mbmi", "-mbmi2"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512dq"]
X86_FLAGS = {128: SSE4, 256: AVX2, 512: AVX512}

if MINGW:
    # gcc spills AVX registers with aligned moves, but cannot align the stack for them on Windows.
    # With ipa-ra it also keeps them across a call, though Windows has a function restore only their low halves.
    compile_flags = ["-O3", "-g0", "-fwrapv", "-DNDEBUG", "-DMS_WIN64"]
    compile_flags += ["-Wa,-muse-unaligned-vector-move", "-fno-ipa-ra"]
    link_flags = ["-static-libgcc", "-s"]
elif MSVC:
    compile_flags, link_flags = ["/O2", "/std:c11"], []
elif CHECKED:
    link_flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    compile_flags = ["-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv", *link_flags]
else:
    compile_flags, link_flags = ["-O3", "-g0"], []
if not MSVC:  # A fused multiply-add rounds once, so searches would differ in their last bits.
    compile_flags.append("-ffp-contract=off")
COMPILER = {"compiler": "mingw32"} if MINGW and sys.platform == "win32" else {}
# In these, a loop's body is a few vector or word operations, so its counting is a large part of its cost.
UNROLLED = ("dense_bfs", "solve") if "-O3" in compile_flags else ()
# Cython builds large trees, and would spend half of its time looking through them for garbage.
gc.set_threshold(1_000_000)


def flags_by_width() -> dict[int, list[str]]:
    """The vector widths of the platform that is being built for, each with its compiler flags."""
    platform = sysconfig.get_platform()
    if PORTABLE or MSVC or sys.maxsize < 2**32:
        return {}
    if platform.endswith("universal2"):
        return {bits: [word for flag in flags for word in ("-Xarch_x86_64", flag)] for bits, flags in X86_FLAGS.items()}
    if platform.endswith(("x86_64", "amd64")):
        return X86_FLAGS
    if platform.endswith(("aarch64", "arm64")):
        return {128: []}
    return {}


def macros_of_build() -> list[tuple[str, str | None]]:
    if PORTABLE:
        return [("FASTGRID_PORTABLE", "1")]
    if flags_by_width():
        return [("FG_HAS_COPIES", "1")]
    return []


def plain_extension(path: Path) -> Extension:
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in sorted(CORE.rglob("*.h"))],
        define_macros=macros_of_build(),
        extra_compile_args=compile_flags + ["-funroll-loops"] * (path.stem in UNROLLED),
        extra_link_args=link_flags,
    )


def widths_to_copy(plain: Extension) -> list[int]:
    """The widths that a module asks for, as simd/copies.pxd explains, and that the platform has."""
    source = SOURCE.joinpath(*plain.name.split(".")).with_suffix(".pyx").read_text(encoding="utf-8")
    line = re.search(r"^# vector widths: (.*)$", source, re.MULTILINE)
    asked = line[1].split() if line else []
    return [bits for bits in flags_by_width() if str(bits) in asked]


def copy_for_width(plain: Extension, bits: int) -> Extension:
    """An extension that compiles the C of a cythonized one again, under a name that ends in the width."""
    c_file = Path(plain.sources[0])
    # Each copy needs a source of its own, or they would all write one object file.
    wrapper = c_file.with_stem(f"{c_file.stem}_{bits}")
    includes = f'#include "{c_file.name}"\n#include "simd/copy_entry.h"\n'
    if not wrapper.exists() or wrapper.read_text(encoding="utf-8") != includes:
        wrapper.write_text(includes, encoding="utf-8")
    wide = copy.deepcopy(plain)
    wide.name = f"{plain.name}_{bits}"
    wide.sources = [wrapper.as_posix()]
    wide.depends = [*plain.depends, c_file.as_posix()]
    wide.define_macros = [
        *plain.define_macros,
        ("FG_COPY_BITS", str(bits)),
        ("FG_PLAIN_ENTRY", f"PyInit_{c_file.stem}"),
        ("FG_COPY_ENTRY", f"PyInit_{wrapper.stem}"),
    ]
    wide.extra_compile_args = plain.extra_compile_args + flags_by_width()[bits]
    return wide


def all_extensions() -> list[Extension]:
    plain_ones = cythonize(
        [plain_extension(path) for path in sorted(SOURCE.rglob("*.pyx"))],
        build_dir=str(GENERATED),
        nthreads=os.cpu_count(),
        include_path=[str(SOURCE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
            "freethreading_compatible": True,
        },
    )
    copies = []
    for plain in plain_ones:
        widths = widths_to_copy(plain)
        copies += [copy_for_width(plain, bits) for bits in widths]
        if widths:
            plain.define_macros = [*plain.define_macros, ("FG_WIDTHS_COPIED", str(sum(widths)))]
    return plain_ones + copies


if __name__ == "__main__":  # Cython's worker processes may import this file.
    setup(
        ext_modules=all_extensions(),
        options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count(), **COMPILER}},
    )
