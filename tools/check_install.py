"""Install fastgrid into fresh environments outside the checkout, and solve the sample in each.

wheel   by the manual's commands, from the wheelhouse among wheels that do not fit, with no compiler on the path
sdist   the newest sdist in the wheelhouse
git     the last commit of this checkout, by its URL

An index offers a stranger's package of our name throughout. tools/build_wheel.py fills the wheelhouse.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SOURCES = ("wheel", "sdist", "git")
PYTHON_TAG = "cp{}{}".format(*sys.version_info)

SAMPLE, ANSWER = "5\nB0011\nB0000\nB0000\n11000\nEEE00\n", "9"
LIBRARY_USE = """
import importlib.metadata, pathlib, sys, fastgrid
assert pathlib.Path(fastgrid.__file__).resolve().is_relative_to(pathlib.Path(sys.prefix).resolve()), fastgrid.__file__
assert fastgrid.Grid([[0, 1, 0], [0, 0, 0]]).distance((0, 0), (0, 2)) == 4
named = [wanted for wanted in importlib.metadata.requires("fastgrid") if wanted.lower().startswith("fastgrid")]
assert not named, f"an installer may look for these in an index: {named}"
print(fastgrid.log_moves(sys.stdin.read()))
"""
# Each is later than any of ours, so that only its tags can rule it out.
LATE_VERSION = "999"
FOREIGN_TAGS = [f"{PYTHON_TAG}-{PYTHON_TAG}-{platform}" for platform in ("win32", "musllinux_1_2_s390x")]
FOREIGN_TAGS += ["cp399-cp399-manylinux_2_17_x86_64"]


class Environment:
    """A fresh virtual environment in a folder, whose pip is offered a stranger's fastgrid."""

    def __init__(self, folder: Path) -> None:
        venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
        self.folder = folder
        self.scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        indexes = [*os.environ.get("PIP_EXTRA_INDEX_URL", "").split(), write_strangers_index(folder / "index")]
        self.variables |= {"PIP_EXTRA_INDEX_URL": " ".join(indexes), "PIP_NO_INPUT": "1"}

    def attempt(self, program: str, *arguments: str) -> "subprocess.CompletedProcess[str]":
        command = [self.scripts / program, *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=self.variables, input=SAMPLE, capture_output=True, text=True, check=False
        )

    def run(self, *command: str) -> str:
        result = self.attempt(*command)
        if result.returncode:
            sys.exit(f"{result.stdout}{result.stderr}{command[0]} exited with {result.returncode}")
        return result.stdout.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="wheel, sdist or git (default: all three)")
    parser.add_argument("--wheelhouse", type=Path, default=PROJECT / "wheelhouse")
    arguments = parser.parse_args()
    if not set(arguments.sources) <= set(SOURCES):
        parser.error(f"a source is one of {', '.join(SOURCES)}")
    for source in arguments.sources or SOURCES:
        with tempfile.TemporaryDirectory() as folder:
            environment = Environment(Path(folder))
            install(source, arguments.wheelhouse, environment)
            solve_sample(environment)
        print(f"{source}: installed, and solved the sample", flush=True)


def install(source: str, wheelhouse: Path, environment: Environment) -> None:
    if source == "wheel":
        install_as_the_manual_says(newest(wheelhouse, f"fastgrid-*-{PYTHON_TAG}-*.whl"), environment)
    elif source == "sdist":
        environment.run("pip", "install", str(newest(wheelhouse, "fastgrid-*.tar.gz")))
    else:
        environment.run("pip", "install", f"git+{PROJECT.as_uri()}")


def newest(wheelhouse: Path, pattern: str) -> Path:
    if not (files := list(wheelhouse.glob(pattern))):
        sys.exit(f"{wheelhouse} holds no {pattern}; run tools/build_wheel.py first")
    return max(files, key=os.path.getmtime).resolve()


def install_as_the_manual_says(wheel: Path, environment: Environment) -> None:
    environment.variables["PATH"] = str(environment.scripts)
    wheelhouse = environment.folder / "wheelhouse"
    for tag in FOREIGN_TAGS:
        write_empty_wheel(wheelhouse, tag)
    *preparations, last_command = commands_in_the_manual()
    for command in preparations:
        environment.run(*command)
    if environment.attempt(*last_command).returncode == 0:
        sys.exit("with no wheel that fits, the manual's command installed another package")
    shutil.copy(wheel, wheelhouse)
    environment.run(*last_command)


def commands_in_the_manual() -> list[list[str]]:
    page = (PROJECT / "docs" / "installing.md").read_text("utf-8")
    blocks = re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    block = next(block for block in blocks if "wheelhouse" in block)
    return [shlex.split(line) for line in block.splitlines()]


def write_strangers_index(folder: Path) -> str:
    """Return the URL of an index that holds a package of our name, which fits every platform."""
    wheel = write_empty_wheel(folder / "fastgrid", "py3-none-any")
    wheel.with_name("index.html").write_text(f'<!DOCTYPE html><a href="{wheel.name}">{wheel.name}</a>')
    return folder.as_uri()


def write_empty_wheel(folder: Path, tag: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"fastgrid-{LATE_VERSION}-{tag}.whl"
    records = f"fastgrid-{LATE_VERSION}.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{records}/METADATA", f"Metadata-Version: 2.1\nName: fastgrid\nVersion: {LATE_VERSION}\n")
        wheel.writestr(f"{records}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
        wheel.writestr(f"{records}/RECORD", "")
    return path


def solve_sample(environment: Environment) -> None:
    for answer in (environment.run("python", "-c", LIBRARY_USE), environment.run("fastgrid", "solve", "log")):
        if answer != ANSWER:
            sys.exit(f"the sample gives {answer!r}, not {ANSWER}")


if __name__ == "__main__":
    main()
