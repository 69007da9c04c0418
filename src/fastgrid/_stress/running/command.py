"""Running a program on judge text, under limits on time and output."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

from fastgrid._parallel.peak_memory import MeteredProcess
from fastgrid._parallel.tree import ProcessTree, describe_exit
from fastgrid._puzzles.protocol import Puzzle
from fastgrid._stress.running.advice import with_advice
from fastgrid._stress.running.program import Program
from fastgrid._stress.running.runner import CRASH, SHOWN_ERROR, TOO_MUCH_OUTPUT, Outcome, Runner, printed_answer
from fastgrid._stress.running.shared_process import SharedProcessRunner
from fastgrid._stress.running.watchdog import Watchdog

Command: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_MAX_OUTPUT_MIB = 16  # stdout and stderr together.


class CommandRunner(Runner):
    """Each board gets a fresh process. Its streams are files, which neither fill up nor stay open as pipes can."""

    program: Program

    def __init__(self, rules: Puzzle[Any], program: Program, watchdog: Watchdog) -> None:
        self.reads_stdin = program.answer_label is None
        self._rules = rules
        self.program = program
        self.language = program.language
        self._watchdog = watchdog
        self._cleanup = ExitStack()

    def clone(self) -> Runner:
        return CommandRunner(self._rules, self.program, self._watchdog)

    def quicker(self) -> Runner | None:
        if not self.program.takes_many_boards:
            return None
        return SharedProcessRunner(self._rules, self.program, self._watchdog)

    def prepare(self) -> None:
        """A command's start is part of its run."""

    def start(self, rows: list[Any]) -> None:
        program = self.program
        stdin, self._stdout, self._stderr = (self._cleanup.enter_context(TemporaryFile()) for _ in range(3))  # noqa: SIM115
        stdin.write(self._rules.write(rows).encode())
        stdin.flush()
        stdin.seek(0)
        try:
            tree = ProcessTree(program.command, stdin, self._stdout, self._stderr, program.folder, program.environment)
        except OSError as error:
            raise with_advice(error, program.command, self._rules.name) from None
        self._cleanup.enter_context(self._watchdog.watching(tree))
        self._process = MeteredProcess(tree.process)

    def wait(self, seconds: float) -> Outcome | None:
        status = self._process.wait(seconds)
        if (outcome := self._outcome(status)) is not None:
            self.stop()
        return outcome

    def _outcome(self, status: int | None) -> Outcome | None:
        if _size(self._stdout) + _size(self._stderr) > _MAX_OUTPUT_MIB << 20:
            return Outcome(fault=TOO_MUCH_OUTPUT, detail=f"it wrote more than {_MAX_OUTPUT_MIB} MiB")
        if status is None:
            return None
        if status:
            self._stderr.seek(0)
            error = _both_ends(self.program.text_of(self._stderr))
            return Outcome(fault=CRASH, detail=f"{describe_exit(status)}\n{error}".strip())
        self._stdout.seek(0)
        output = self.program.text_of(self._stdout)
        if (label := self.program.answer_label) and label in output:
            output = output.rpartition(label)[2].partition("\n")[0]
        return printed_answer(output)._replace(peak_bytes=self._process.peak)

    def stop(self) -> None:
        self._cleanup.close()


def arguments_of(command: Command) -> list[str] | str:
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
        raise TypeError(
            f"the solution must be a source file, a callable or a command such as ['./a.out'], not {command!r:.40}"
        )
    if not arguments:
        raise ValueError("the command is empty")
    return arguments


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _both_ends(error: str) -> str:
    """Python names the exception last, and Java first."""
    half = SHOWN_ERROR // 2
    return error if len(error) <= SHOWN_ERROR else f"{error[:half]}\n...\n{error[-half:]}"
