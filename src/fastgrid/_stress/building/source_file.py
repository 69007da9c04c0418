"""Turning the file that a user would submit into a program, in a temporary folder."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from fastgrid._parallel.tree import POLL_SECONDS, ProcessTree, describe_exit
from fastgrid._stress.building.languages import ANSWER_LABEL, LANGUAGES, Compilation, Source
from fastgrid._stress.building.stack import with_large_stack
from fastgrid._stress.running.program import Program
from fastgrid._stress.running.watchdog import Watchdog

_SHOWN_LINES = 40  # One slip in a C++ template can cost thousands.
_NOISE = re.compile("In file included from fastgrid_|Note: ")  # Of our adapters, and javac's of its own options.
# A code page's bytes stand in comments, strings and names. As letters, every compiler takes them in all three.
_STRAY_BYTES_AS_LETTERS = {0xDC00 + byte: 0x80 + byte for byte in range(0x80, 0x100)}


class CompileError(ValueError):
    """The lines after the first are the compiler's own."""


def source_file_in(solution: object) -> Path | None:
    """The source file that a solution names, unless it is a command. Raises ValueError if arguments follow it."""
    arguments: Sequence[object] = ()
    if isinstance(solution, Sequence) and not isinstance(solution, str) and solution:
        solution, *arguments = solution
    if not isinstance(solution, str | os.PathLike) or not os.path.isfile(solution):
        return None
    path = Path(solution)
    if path.suffix.lower() not in LANGUAGES:
        return None
    if os.name == "posix" and (script := shutil.which(solution if isinstance(solution, str) else path.absolute())):
        with open(script, "rb") as file:
            if file.read(2) == b"#!":  # It names its own interpreter.
                return None
    if arguments:
        raise ValueError(
            f"{str(arguments[0])!r} follows the source file {path}, which takes no arguments; to try a board of your "
            "own, use --board FILE (boards= in Python); to pass arguments, give the whole command that runs the program"
        )
    return path


@contextmanager
def compiled(path: Path, watchdog: Watchdog, *, may_be_function: bool) -> Iterator[Program]:
    """Raises FileNotFoundError if there is no compiler, and CompileError if it refuses the file."""
    try:
        text = path.read_text(json.detect_encoding(path.read_bytes()), "surrogateescape")
    except UnicodeError as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    text = text.translate(_STRAY_BYTES_AS_LETTERS)
    with TemporaryDirectory(prefix="fastgrid-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        language = LANGUAGES[path.suffix.lower()]
        build = language.build(Source(path, text, may_be_function, folder))
        (folder / build.copy_name).write_bytes(build.copy_text.encode())
        for adapter in build.adapters:
            _copy_adapter(folder / adapter)
        program = Program(
            with_large_stack(build.command),
            folder,
            {**os.environ, "TMPDIR": str(folder), **build.environment},
            ANSWER_LABEL if build.calls_solution else None,
            build.takes_many_boards,
            [(f"{folder.as_uri()}/", ""), (f"{folder}{os.sep}", ""), (build.copy_name, path.name)],
            source=(path, text),
            language=language.name,
        )
        yield program._replace(warnings=_compile_by_any(build.compilations, path, program, watchdog))


def _copy_adapter(target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes((files("fastgrid._stress") / "adapters" / target.name).read_bytes())


def _compile_by_any(compilations: Sequence[Compilation], path: Path, program: Program, watchdog: Watchdog) -> str:
    """Return the warnings of the first compilation that succeeds, or raise CompileError."""
    complaints = []
    telling_complaints = []
    for compilation in compilations:
        status, words = _compile(program._replace(command=compilation.command), watchdog)
        if status == 0:
            return _first_lines(words)
        complaint = words or describe_exit(status)
        complaints.append(complaint)
        if compilation.speaks_of_the_code(complaint):
            telling_complaints.append(complaint)
    # The standard that finds the fewest errors is the one that the file was written for.
    fewest = min(telling_complaints, key=lambda words: words.count("error:"), default=complaints[-1])
    raise CompileError(f"{path} does not compile:\n{_first_lines(fewest)}")


def _compile(compiler: Program, watchdog: Watchdog) -> tuple[int, str]:
    """Return the compiler's exit status and its words."""
    with TemporaryFile() as output:
        tree = ProcessTree(compiler.command, subprocess.DEVNULL, output, output, compiler.folder, compiler.environment)
        with watchdog.watching(tree):
            while tree.process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    tree.process.wait(POLL_SECONDS)
        output.seek(0)
        return tree.process.returncode, compiler.text_of(output)


def _first_lines(words: str) -> str:
    return "\n".join([line for line in words.splitlines() if not _NOISE.match(line)][:_SHOWN_LINES])
