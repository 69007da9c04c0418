"""Builds the Cython extensions. Everything else is in pyproject.toml.

FASTGRID_PORTABLE=1 leaves out the vectors and every intrinsic. FASTGRID_CHECKED=1 adds bounds checks, AddressSanitizer
and UBSan. FASTGRID_MINGW=1 builds for Windows with MinGW's gcc; MSVC has no vector types, so it builds without them.
"""

import gc
import os
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
CORE = SOURCE / "fastgrid" / "_core"
MODULES = sorted(SOURCE.rglob("*.pyx"))
HEADERS = sorted(CORE.rglob("*.h"))
PORTABLE = os.environ.get("FASTGRID_PORTABLE") == "1"
CHECKED = os.environ.get("FASTGRID_CHECKED") == "1"
MINGW = os.environ.get("FASTGRID_MINGW") == "1"
MSVC = sys.platform == "win32" and not MINGW
# Kept apart, so that one kind of build never reuses the files of another.
BUILD = Path("build", "-".join(["core", *["portable"] * PORTABLE, *["checked"] * CHECKED, *["mingw"] * MINGW]))
# Only a checked build changes what Cython writes.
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
# In these, a loop's body is a few vector or word operations, so its counting is a tenth of its cost.
UNROLLED = ("dense_bfs_128", "solve") if "-O3" in compile_flags else ()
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


def macros_of_build() -> dict[str, object]:
    if PORTABLE:
        return {"FASTGRID_PORTABLE": 1}
    if flags_by_width():
        return {"FG_HAS_COPIES": 1}
    return {}


def c_file_of(module: Path) -> Path:
    return GENERATED / module.with_suffix(".c")


def header_of(module: Path, name: str) -> list[int]:
    """The numbers on one of the lines that simd/copies.pxd explains, or none if a module lacks the line."""
    line = re.search(rf"^# {name}: (.*)$", module.read_text(encoding="utf-8"), re.MULTILINE)
    return [int(word) for word in line[1].split()] if line else []


def widths_to_copy(module: Path) -> list[int]:
    return [bits for bits in flags_by_width() if bits in header_of(module, "vector widths")]


def copy_file_of(module: Path, bits: int) -> Path:
    """Each copy needs a source of its own, or they would all write one object file."""
    return c_file_of(module).with_stem(f"{module.stem}_{bits}")


def extension(module: Path, c_file: Path, macros: dict[str, object], flags: list[str]) -> Extension:
    """An extension that lies beside a module, and is named after its C file."""
    return Extension(
        ".".join([*module.relative_to(SOURCE).parent.parts, c_file.stem]),
        [c_file.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[path.as_posix() for path in (*HEADERS, c_file_of(module))],
        define_macros=[(name, str(value)) for name, value in (macros_of_build() | macros).items()],
        extra_compile_args=compile_flags + flags + ["-funroll-loops"] * (c_file.stem in UNROLLED),
        extra_link_args=link_flags,
    )


def plain_extension(module: Path) -> Extension:
    return extension(module, c_file_of(module), {"FG_WIDTHS_COPIED": sum(widths_to_copy(module))}, [])


def copy_for_width(module: Path, bits: int) -> Extension:
    """An extension that compiles a module's C again, under a name that ends in the width."""
    c_file = copy_file_of(module, bits)
    macros = {
        "FG_WIDTHS_COPIED": 0,
        "FG_COPY_BITS": bits,
        "FG_MOST_BITS": min([bits, *header_of(module, "widest vectors")]),
        "FG_COPY_INIT": f"PyInit_{c_file.stem}",
        # Under RTLD_GLOBAL, a call of the usual name would reach the plain module's function.
        f"PyInit_{module.stem}": f"fg_init_{c_file.stem}",
        "FG_CYTHON_INIT": f"fg_init_{c_file.stem}",
    }
    return extension(module, c_file, macros, flags_by_width()[bits])


def write_c_files() -> None:
    cythonize(
        [module.as_posix() for module in MODULES],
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
            "emit_code_comments": CHECKED,
            "freethreading_compatible": True,
        },
    )
    for module in MODULES:
        includes = f'#include "{module.stem}.c"\n#include "simd/copy_init.h"\n'
        for bits in widths_to_copy(module):
            c_file = copy_file_of(module, bits)
            if not c_file.exists() or c_file.read_text(encoding="utf-8") != includes:
                c_file.write_text(includes, encoding="utf-8")


class BuildFromCython(build_ext):
    """Runs Cython only for a build, as pip also runs this file twice just to read the metadata."""

    def run(self) -> None:
        write_c_files()
        super().run()


if __name__ == "__main__":  # Cython's worker processes may import this file.
    copies = [copy_for_width(module, bits) for module in MODULES for bits in widths_to_copy(module)]
    setup(
        ext_modules=[*copies, *map(plain_extension, MODULES)],
        cmdclass={"build_ext": BuildFromCython},
        options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count(), **COMPILER}},
    )
