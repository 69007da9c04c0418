"""Install fastgrid into fresh environments outside the checkout, and solve the sample in each.

wheel   the newest wheel in the wheelhouse, with no compiler on the path
sdist   the newest sdist in the wheelhouse
git     the last commit of this checkout, by its URL

tools/build_wheel.py fills the wheelhouse.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SOURCES = ("wheel", "sdist", "git")

SAMPLE, ANSWER = "5\nB0011\nB0000\nB0000\n11000\nEEE00\n", "9"
LIBRARY_USE = """
import pathlib, sys, fastgrid
assert pathlib.Path(fastgrid.__file__).resolve().is_relative_to(pathlib.Path(sys.prefix).resolve()), fastgrid.__file__
assert fastgrid.Grid([[0, 1, 0], [0, 0, 0]]).distance((0, 0), (0, 2)) == 4
print(fastgrid.log_moves(sys.stdin.read()))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="wheel, sdist or git (default: all three)")
    parser.add_argument("--wheelhouse", type=Path, default=PROJECT / "wheelhouse")
    arguments = parser.parse_args()
    if not set(arguments.sources) <= set(SOURCES):
        parser.error(f"a source is one of {', '.join(SOURCES)}")
    requirements = {source: requirement(source, arguments.wheelhouse) for source in arguments.sources or SOURCES}
    for source, wanted in requirements.items():
        with tempfile.TemporaryDirectory() as folder:
            install_and_solve(wanted, Path(folder), may_compile=source != "wheel")
        print(f"{source}: installed {wanted} and solved the sample", flush=True)


def requirement(source: str, wheelhouse: Path) -> str:
    if source == "git":
        return f"git+{PROJECT.as_uri()}"
    python = "cp{}{}".format(*sys.version_info)
    pattern = f"fastgrid-*-{python}-*.whl" if source == "wheel" else "fastgrid-*.tar.gz"
    if not (files := list(wheelhouse.glob(pattern))):
        sys.exit(f"{wheelhouse} holds no {pattern}; run tools/build_wheel.py first")
    return str(max(files, key=os.path.getmtime).resolve())


def install_and_solve(wanted: str, folder: Path, *, may_compile: bool) -> None:
    venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if not may_compile:
        environment |= {"PATH": str(scripts), "PIP_ONLY_BINARY": ":all:"}

    def run(program: str, *arguments: str) -> str:
        command = [scripts / program, *arguments]
        result = subprocess.run(
            command, cwd=folder, env=environment, input=SAMPLE, capture_output=True, text=True, check=False
        )
        if result.returncode:
            sys.exit(f"{result.stdout}{result.stderr}{wanted}: {program} exited with {result.returncode}")
        return result.stdout.strip()

    run("python", "-m", "pip", "install", "--quiet", "--no-input", wanted)
    for answer in (run("fastgrid", "solve", "log"), run("python", "-c", LIBRARY_USE)):
        if answer != ANSWER:
            sys.exit(f"{wanted}: the sample gives {answer!r}, not {ANSWER}")


if __name__ == "__main__":
    main()
