"""Cross-build the Linux arm64 wheel, and test it under QEMU.

It must use NEON, give the seeded answers of the fastgrid that this Python has, and pass the core's tests.
Other arguments go to pytest, and a path replaces those tests. docs/releasing.md says what to install.
"""

import argparse
import shlex
import zipfile
from pathlib import Path

import cross_building as cross
import seeded_answers

COMPILER = "aarch64-linux-gnu-gcc"
EMULATOR = "qemu-aarch64-static"
C_LIBRARY = "/usr/aarch64-linux-gnu"
PIP_PLATFORMS = ["manylinux2014_aarch64", "manylinux_2_28_aarch64"]
ALL_TESTS = ["tests/core"]
# These reach the vector code with the least Python, which is what an emulator runs slowest.
QUICK_TESTS = [f"tests/core/test_{name}.py" for name in ("cost_work", "tile_sweeps", "work")]
# QEMU ignores a limit on memory, and its own memory counts as the program's.
TESTS_OF_MEMORY = [f"tests/core/test_safety.py::test_{name}" for name in ("a_failed_allocation", "memory_stays_flat")]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--home", type=Path, default=cross.PROJECT / "build" / "arm", help="kept between runs")
    parser.add_argument("--no-build", action="store_true", help="test the wheel that the last run installed")
    parser.add_argument("--quick", action="store_true", help="optimise less, and run only a few of the tests")
    arguments, for_pytest = parser.parse_known_args()
    cross.require(COMPILER, EMULATOR, "micromamba")

    home = arguments.home.resolve()
    prefix = home / "python"
    site = prefix / "lib" / f"python{cross.VERSION}" / "site-packages"
    cross.install_python(prefix, "linux-aarch64")
    cross.install_packages(site, PIP_PLATFORMS)
    if not arguments.no_build:
        wheel = build_wheel(home, quick=arguments.quick)
        cross.remove_fastgrid(site)
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)

    python = write_launcher(prefix)
    cross.run(python, "tools/check_vectors.py", "128")
    cross.run(python, "tools/seeded_answers.py", home / "answers.txt")
    seeded_answers.require_same(home / "answers.txt")
    tests = QUICK_TESTS if arguments.quick else ALL_TESTS
    # pytest takes its testpaths only if no argument names a path.
    default_tests = f"--override-ini=testpaths={' '.join(tests)}"
    left_out = [f"--deselect={test}" for test in TESTS_OF_MEMORY]
    cross.run(python, "-m", "pytest", "-p", "no:cacheprovider", default_tests, *left_out, *for_pytest)


def build_wheel(home: Path, *, quick: bool) -> Path:
    compiler = cross.cached(COMPILER)
    return cross.build_wheel(
        home,
        platform="linux-aarch64",
        suffix=f".cpython-{cross.TAG}-aarch64-linux-gnu.so",
        compiler=cross.at_level(compiler, "-O1") if quick else compiler,
        headers=home / "python" / "include" / f"python{cross.VERSION}",
    )


def write_launcher(prefix: Path) -> Path:
    """Write a script that starts the emulated Python. It is also `sys.executable` there, so children start too."""
    launcher = prefix / "bin" / "emulated-python"
    emulator = [EMULATOR, "-cpu", "neoverse-n1", "-L", C_LIBRARY, "-0", str(launcher)]
    command = shlex.join([*emulator, str(prefix / "bin" / "python")])
    # OPENBLAS_CORETYPE would name a core of this machine.
    launcher.write_text(f'#!/bin/sh\nunset OPENBLAS_CORETYPE\nexec {command} "$@"\n')
    launcher.chmod(0o755)
    return launcher


if __name__ == "__main__":
    main()
