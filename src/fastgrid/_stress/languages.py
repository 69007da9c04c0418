"""How a source file in each language is compiled and run."""

import ast
import os
import re
import shutil
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fastgrid._stress.java import declarations

ANSWER_LABEL = "fastgrid-answer:"  # An adapter prints this before the answer, which tells it from other prints.

_STEM = "fastgrid_source"  # The copy's name is plain, as not every compiler takes every name. Adapters include it.
_COMMENT_OR_LITERAL = re.compile(r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"' r"|'(?:\\.|[^'\\\n])*'")


class Source(NamedTuple):
    path: Path
    text: str
    may_be_function: bool  # Whether the puzzle's judge calls `solution` instead of running a program.
    folder: Path  # Where it is built and run.

    @property
    def code(self) -> str:
        """The text without its comments and literals, in any language but Python."""
        return _COMMENT_OR_LITERAL.sub(" ", self.text)


class Build(NamedTuple):
    copy_name: str
    copy_text: str
    compile_commands: Sequence[list[str]]  # The first that succeeds is enough.
    command: list[str]
    calls_solution: bool
    adapter: str | None = None  # A file from adapters/ that must lie beside the copy.
    environment: Mapping[str, str] = {}


def _python(source: Source) -> Build:
    name = f"{_STEM}.py"
    # The copy is in UTF-8, whatever the first two lines say of the original.
    text = re.sub(r"\A((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source.text)
    calls = source.may_be_function and _defines_python_solution(text)
    command = [sys.executable, "-B", "-X", "utf8", *(["fastgrid_robot.py", name, ANSWER_LABEL] if calls else [name])]
    # As on the judge, the standard library is not hidden by the learner's own heapq.py or math.py.
    library = [folder for folder in map(str, sys.path) if Path(folder).is_relative_to(sys.base_prefix)]
    imports = os.pathsep.join(filter(None, [*library, str(source.path.resolve().parent), os.environ.get("PYTHONPATH")]))
    check = [sys.executable, "-I", "-X", "utf8", "-m", "py_compile", name]
    return Build(name, text, [check], command, calls, "fastgrid_robot.py" if calls else None, {"PYTHONPATH": imports})


def _defines_python_solution(text: str) -> bool:
    """Whether the last `def solution` needs exactly one argument."""
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
        for node in reversed(ast.parse(text).body):
            if isinstance(node, ast.FunctionDef) and node.name == "solution":
                return len(node.args.posonlyargs) + len(node.args.args) - len(node.args.defaults) == 1
    return False


def _native(suffix: str, compilers: list[str], standards: list[str], parameters: str, source: Source) -> Build:
    compiler = _find(source, *compilers)
    name, program = _STEM + suffix, "solution.exe"
    definition = rf"\w(?<!void)\s+solution\s*\({parameters}\)\s*\{{"
    calls = source.may_be_function and bool(re.search(definition, source.code))
    adapter = f"fastgrid_robot{suffix}" if calls else None
    options = ["-O2", "-w", "-DONLINE_JUDGE", "-iquote", str(source.path.resolve().parent), "-o", program]
    commands = [[compiler, f"-std={standard}", *options, adapter or name, "-lm"] for standard in standards]
    return Build(name, source.text, commands, [str(source.folder / program), *[ANSWER_LABEL] * calls], calls, adapter)


def _java(source: Source) -> Build:
    javac = _find(source, "javac")
    # The first java on the path may be older than the compiler.
    java = shutil.which("java", path=Path(javac).resolve().parent) or _find(source, "java")
    declared = declarations(source.code)
    name = f"{declared.public_class or _STEM}.java"
    if source.may_be_function and declared.with_solution:
        adapter, start = "FastgridRobot.java", ["fastgrid.FastgridRobot", declared.with_solution, ANSWER_LABEL]
    elif declared.with_main:
        adapter, start = None, [declared.with_main]
    else:
        wanted = "main method" + " or int solution(int[][] board)" * source.may_be_function
        raise ValueError(f"{source.path}: no class in this file has a {wanted}")
    utf8 = ["-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"]
    # One collector thread, as boards run side by side; a deep stack, as judges give; and no file left in /tmp.
    machine = ["-XX:+UseSerialGC", "-Xss64m", "-XX:-UsePerfData", *utf8]
    options = ["-J-XX:TieredStopAtLevel=1", *(f"-J{option}" for option in machine), "-encoding", "UTF-8", "-nowarn"]
    compiling = [javac, *options, "-cp", ".", "-d", ".", name, *filter(None, [adapter])]
    command = [java, *machine, "-DONLINE_JUDGE=1", "-cp", ".", *start]
    # Under the C locale, Java cannot open the file of a class with a Korean name.
    locale = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
    return Build(name, source.text, [compiling], command, adapter is not None, adapter, locale)


def _javascript(source: Source) -> Build:
    node = _find(source, "node", "nodejs")
    is_module = source.path.suffix == ".mjs" or re.search(r"^\s*(import|export)[\s{*]", source.code, re.MULTILINE)
    name = _STEM + (".mjs" if is_module else ".cjs")
    # Many solutions read a file of test input wherever they are not on the judge's system.
    text = source.text if sys.platform == "linux" else re.sub(r"(?<![\w.])process\.platform", '"linux"', source.text)
    definition = r"\bsolution\s*(=\s*(function\s*\w*\s*)?)?\(\s*\w+\s*\)\s*(\{|=>)|\bsolution\s*=\s*\w+\s*=>"
    calls = source.may_be_function and bool(re.search(definition, source.code))
    if calls:
        # A leftover test call could fill a global table before the real call.
        text = re.sub(r"^(?=(console\.log\(\s*)?solution\()", "false && ", text, flags=re.MULTILINE)
        text += "\n;fastgridCall(solution);\n"
    command = [node, "--require", "./fastgrid_judge.cjs", name, *[ANSWER_LABEL] * calls]
    return Build(name, text, [[node, "--check", name]], command, calls, "fastgrid_judge.cjs")


def _find(source: Source, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    raise FileNotFoundError(f"{source.path} needs {' or '.join(names)}, which is not on the PATH; install it first")


_C_BOARD = r"[^,()]*\*\s*\*[^,()]*,[^,()]+,[^,()]+"  # A pointer to pointers, and two sizes.
_CPP_BOARD = r"(?!\s*(void|int\s+\w+)?\s*\))[^,()\[*]+"  # One object, whose type may have any alias.
_c = partial(_native, ".c", ["gcc", "clang", "cc"], ["gnu11"], _C_BOARD)
_cpp = partial(_native, ".cpp", ["g++", "clang++", "c++"], ["gnu++17", "gnu++20"], _CPP_BOARD)

LANGUAGES: dict[str, Callable[[Source], Build]] = {
    ".py": _python,
    ".c": _c,
    **dict.fromkeys([".cpp", ".cc", ".cxx"], _cpp),
    ".java": _java,
    **dict.fromkeys([".js", ".cjs", ".mjs"], _javascript),
}
