"""Cross-build the Windows wheel with MinGW, install it into a Windows CPython under Wine, and test it there.

It must use vectors, give the seeded answers of the fastgrid that this Python has, and pass the tests.
Other arguments go to pytest. docs/releasing.md says what to install.
"""

import argparse
import os
import subprocess
import sys
import threading
from pathlib import Path

import cross_building as cross
import seeded_answers

COMPILER = "x86_64-w64-mingw32-gcc"
# pip judges a requirement's markers by this machine, so it would leave out what only Windows needs.
WINDOWS_ONLY = ["colorama"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--home", type=Path, default=cross.PROJECT / "build" / "wine", help="kept between runs")
    parser.add_argument("--no-build", action="store_true", help="test the wheel that the last run installed")
    arguments, for_pytest = parser.parse_known_args()
    cross.require("wine", COMPILER, "micromamba")

    home = arguments.home.resolve()
    site = home / "python" / "Lib" / "site-packages"
    cross.install_python(home / "python", "win-64")
    cross.install_packages(
        site, ["win_amd64"], ["pip", *WINDOWS_ONLY, *cross.PYPROJECT["optional-dependencies"]["images"]]
    )
    if not arguments.no_build:
        wheel = build_wheel(home)
        cross.remove_fastgrid(site)
        run_in_wine(home, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", on_drive_z(wheel))

    run_in_wine(home, "tools/check_vectors.py", "128")
    run_in_wine(home, "tools/seeded_answers.py", on_drive_z(home / "answers.txt"))
    seeded_answers.require_same(home / "answers.txt")
    run_in_wine(home, "-m", "pytest", "-p", "no:cacheprovider", *for_pytest)


def build_wheel(home: Path) -> Path:
    return cross.build_wheel(
        home,
        platform="win-amd64",
        suffix=f".cp{cross.TAG}-win_amd64.pyd",
        compiler=cross.cached(COMPILER),
        headers=home / "python" / "include",
        build_options=["-L", home / "python" / "libs", "-l", f"python{cross.TAG}"],
        FASTGRID_MINGW="1",
    )


def run_in_wine(home: Path, *arguments: str) -> None:
    python = home / "python"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "WINEPREFIX": str(home / "prefix"),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's own C library. Without the other two, Wine would offer to download Mono and Gecko.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "WINEPATH": ";".join(on_drive_z(python / folder) for folder in (".", "Scripts", "Library/bin")),
    }
    # Python under Wine cannot start with a file as a standard stream, so all three are pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    child = subprocess.Popen(["wine", python / "python.exe", *arguments], cwd=cross.PROJECT, env=environment, **pipes)
    child.stdin.close()
    relay = threading.Thread(target=copy_to_stdout, args=[child.stdout.fileno()], daemon=True)
    relay.start()
    child.wait()
    relay.join(2)  # A process that a failed test left behind may hold the pipe open for ever.
    if child.returncode:
        sys.exit(f"failed under Wine: python {' '.join(arguments)}")


def copy_to_stdout(pipe: int) -> None:
    while output := os.read(pipe, 1 << 16):
        sys.stdout.buffer.write(output)
        sys.stdout.flush()


def on_drive_z(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


if __name__ == "__main__":
    main()
