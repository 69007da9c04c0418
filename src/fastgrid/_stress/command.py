"""Running a program on judge text, under limits on time and output."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

from fastgrid._parallel.tree import POLL_SECONDS, ProcessTree, describe_exit
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.guard import Guard
from fastgrid._stress.runner import CRASH, SHOWN_ERROR, TOO_MUCH_OUTPUT, Outcome, Runner, abridged, timed_out

Command: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_MAX_OUTPUT_MIB = 16  # stdout and stderr together.
_COMPILED_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".cs", ".go", ".java", ".kt", ".rs", ".swift")


class CommandRunner(Runner):
    """Each board gets a fresh process. Its streams are files, which neither fill up nor stay open as pipes can."""

    def __init__(self, rules: Puzzle[Any], command: Command, guard: Guard) -> None:
        self._rules = rules
        self._command = _arguments(command)
        self._guard = guard

    def prepare(self) -> None:
        self._guard.watch(None)

    def run(self, rows: list[Any], timeout: float) -> Outcome:
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(self._rules.write(rows).encode())
            stdin.flush()
            stdin.seek(0)
            try:
                tree = ProcessTree(self._command, stdin, stdout, stderr)
            except OSError as error:
                raise _with_advice(error, self._command) from None
            try:
                self._guard.watch(tree.process.pid)
                broken_limit = _wait(tree.process, timeout, (stdout, stderr))
            finally:
                status = tree.kill()
                self._guard.watch(None)
            if broken_limit:
                return broken_limit
            if status:
                stderr.seek(max(0, _size(stderr) - SHOWN_ERROR))
                return Outcome(fault=CRASH, detail=f"{describe_exit(status)}\n{_text(stderr)}".strip())
            stdout.seek(0)
            output = _text(stdout)
            return Outcome(int(output) if re.fullmatch("0|-?[1-9][0-9]{0,17}", output) else abridged(output))

    def stop(self) -> None:
        """No process outlasts its run."""


def _arguments(command: Command) -> list[str] | str:
    if isinstance(command, str):
        # Windows takes a command line as it is, and its backslashes are not escapes.
        arguments: list[str] | str = command.strip() if sys.platform == "win32" else shlex.split(command)
    elif isinstance(command, os.PathLike):
        arguments = [os.path.abspath(command)]
    elif isinstance(command, Sequence) and all(isinstance(part, str | os.PathLike) for part in command):
        arguments = [os.fspath(part) for part in command]
        if command and isinstance(command[0], os.PathLike) and os.path.isfile(command[0]):
            arguments[0] = os.path.abspath(command[0])  # Path("./a.out") drops the "./" that keeps it off PATH.
    else:
        raise TypeError(f"the solution must be a callable or a command such as ['./a.out'], not {command!r:.40}")
    if not arguments:
        raise ValueError("the command is empty")
    return arguments


def _with_advice(error: OSError, command: list[str] | str) -> OSError:
    """The system's own words mislead here: it finds "no such file" for `a.out` in the current folder."""
    program = command if isinstance(command, str) else command[0]
    suffix = os.path.splitext(program)[1].lower()
    if not os.path.isfile(program):
        words = program.split()
        if isinstance(command, str) or len(words) < 2 or not shutil.which(words[0]):
            return error
        advice = "no shell splits this, so give the program and each argument separately"
    elif suffix in _COMPILED_SUFFIXES:
        advice = "this is source code, so compile it and name the program"
    elif suffix == ".py":
        advice = f"name its interpreter first, as in python {program}"
    elif not os.path.dirname(program) and isinstance(error, FileNotFoundError):
        advice = f"for the program in this folder, write ./{program}"
    else:
        advice = "if it is a script, name its interpreter first"
    return OSError(error.errno, f"Cannot be started; {advice}", program)


def _wait(process: "subprocess.Popen[bytes]", timeout: float, outputs: Sequence[IO[bytes]]) -> Outcome | None:
    """Wait for the process to end, or to break a limit."""
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_SECONDS / 4)
        if sum(map(_size, outputs)) > _MAX_OUTPUT_MIB << 20:
            return Outcome(fault=TOO_MUCH_OUTPUT, detail=f"it wrote more than {_MAX_OUTPUT_MIB} MiB")
        if process.returncode is not None:
            return None
        if time.monotonic() >= deadline:
            return timed_out(timeout)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes]) -> str:
    return file.read().decode("utf-8-sig", errors="replace").replace("\r\n", "\n").strip()
