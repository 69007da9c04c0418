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

from fastgrid._stress.building.java import declarations
from fastgrid._stress.building.stack import STACK_KIB, stack_kib, stack_link_options

ANSWER_LABEL = "fastgrid-answer:"  # An adapter prints this before the answer, which tells it from other prints.

_STEM = "fastgrid_source"  # The copy's name is plain, as not every compiler takes every name. Adapters include it.
_FALLBACK_FOLDER = "fastgrid_headers"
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


class Compilation(NamedTuple):
    """One way to compile a file."""

    command: list[str]
    standard: str = ""  # The option that picks the language's standard.
    is_old: bool = False  # Whether that standard is older than the likeliest one.

    def speaks_of_the_code(self, complaint: str) -> bool:
        """Whether a failure tells a learner anything.

        A compiler that lacks a standard quotes the option. An old standard stops at newer syntax, before the mistakes.
        """
        is_lacking = bool(self.standard) and self.standard in complaint
        return not (is_lacking or self.is_old)


class Build(NamedTuple):
    copy_name: str
    copy_text: str
    compilations: Sequence[Compilation]  # The first that succeeds is enough.
    command: list[str]
    calls_solution: bool
    adapters: Sequence[str] = ()  # The files from adapters/ that the build needs, by their paths from the copy.
    environment: Mapping[str, str] = {}
    takes_many_boards: bool = False


class Language(NamedTuple):
    name: str
    build: Callable[[Source], Build]


def _python(source: Source) -> Build:
    name = f"{_STEM}.py"
    # The copy is in UTF-8, whatever the first two lines say of the original.
    text = re.sub(r"\A((?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", source.text)
    calls = source.may_be_function and _defines_python_solution(text)
    python, environment = _python_without_launcher()
    command = [python, "-B", "-X", "utf8", *(["fastgrid_robot.py", name, ANSWER_LABEL] if calls else [name])]
    # As on the judge, the standard library is not hidden by the learner's own heapq.py or math.py.
    library = [folder for folder in map(str, sys.path) if Path(folder).is_relative_to(sys.base_prefix)]
    imports = os.pathsep.join(filter(None, [*library, str(source.path.resolve().parent), os.environ.get("PYTHONPATH")]))
    check = Compilation([sys.executable, "-I", "-X", "utf8", "-m", "py_compile", name])
    environment["PYTHONPATH"] = imports
    return Build(name, text, [check], command, calls, ["fastgrid_robot.py"] * calls, environment, calls)


def _python_without_launcher() -> tuple[str, dict[str, str]]:
    """On Windows, a virtual environment's Python only starts the real one, whose memory would then go unmeasured.

    Return the program to run, and the variables that keep it in that environment.
    """
    real = getattr(sys, "_base_executable", sys.executable)
    if sys.platform == "win32" and real != sys.executable:
        return real, {"__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, {}


def _defines_python_solution(text: str) -> bool:
    """Whether the last `def solution` needs exactly one argument."""
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
        for node in reversed(ast.parse(text).body):
            if isinstance(node, ast.FunctionDef) and node.name == "solution":
                return len(node.args.posonlyargs) + len(node.args.args) - len(node.args.defaults) == 1
    return False


def _native(
    suffix: str, compilers: list[str], standards: list[str], tolerated: list[str], parameters: str, source: Source
) -> Build:
    compiler = _find(source, *compilers)
    name, program = _STEM + suffix, "solution.exe"
    definition = rf"\w(?<!void)\s+solution\s*\({parameters}\)\s*(noexcept\s*)?(->[\w\s:]+)?\{{"
    calls = source.may_be_function and bool(re.search(definition, source.code))
    adapter = f"fastgrid_robot{suffix}"
    options = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-iquote", str(source.path.resolve().parent), "-o", program]
    # These would bury the warnings that point to a fault.
    options += ["-Wall", "-Wno-sign-compare", "-Wno-unused-result", "-Wno-unknown-pragmas"]
    options += [f"-Wno-error={warning}" for warning in tolerated]  # Newer compilers than the judges' refuse these.
    options.append("-fsigned-char")  # As on the judge's x86. On Linux for arm64, a plain char is unsigned.
    options += ["-idirafter", _FALLBACK_FOLDER]  # The compiler looks there last, so its own header wins.
    options += stack_link_options()
    options += [adapter if calls else name, "-lm"]
    compilations = [Compilation([compiler, each, *options], each, each in _OLD_STANDARDS) for each in standards]
    command = [str(source.folder / program), *[ANSWER_LABEL] * calls]
    adapters = [f"{_FALLBACK_FOLDER}/bits/stdc++.h", *[adapter] * calls]
    return Build(name, source.text, compilations, command, calls, adapters)


def _java(source: Source) -> Build:
    javac = _find(source, "javac")
    # The first java on the path may be older than the compiler.
    java = shutil.which("java", path=Path(javac).resolve().parent) or _find(source, "java")
    declared = declarations(source.code)
    name = f"{declared.public_class or _STEM}.java"
    if source.may_be_function and declared.with_solution:
        adapters, start = ["FastgridRobot.java"], ["fastgrid.FastgridRobot", declared.with_solution, ANSWER_LABEL]
    elif declared.with_main:
        adapters, start = [], [declared.with_main]
    else:
        wanted = "main method" + " or int solution(int[][] board)" * source.may_be_function
        raise ValueError(f"{source.path}: no class in this file has a {wanted}")
    utf8 = ["-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"]
    machine = ["-XX:+UseSerialGC", f"-Xss{STACK_KIB}k", "-XX:-UsePerfData", *utf8]  # The third leaves no file in /tmp.
    options = ["-J-XX:TieredStopAtLevel=1", *(f"-J{option}" for option in machine), "-encoding", "UTF-8"]
    compiling = [javac, *options, "-Xlint:divzero,empty,fallthrough", "-cp", ".", "-d", ".", name, *adapters]
    # Baekjoon offers Java 8 too, where `_` and `yield` are names like any other.
    compilations = [Compilation(compiling), Compilation([*compiling, "-source", "8", "-Xlint:-options"], is_old=True)]
    # With reserved pages, which Java 8 does not know, so large a stack takes longer to overflow than the time limit.
    machine += ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"]
    # The judge's first heap keeps the peak memory from growing with this machine's, which Java would size it by.
    command = [java, *machine, "-Xms1024m", "-Xmx1920m", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp", ".", *start]
    # Under the C locale, Java cannot open the file of a class with a Korean name.
    locale = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
    return Build(name, source.text, compilations, command, bool(adapters), adapters, locale, bool(adapters))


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
    # Node must reach its own limit before the process's, or it dies without a word.
    stack = [f"--stack-size={min(65536, limit * 3 // 4)}"] if (limit := stack_kib()) else []
    start = ["fastgrid_robot.cjs", name, ANSWER_LABEL] if calls else [name]
    command = [node, *stack, "--require", "./fastgrid_judge.cjs", *start]
    adapters = ["fastgrid_judge.cjs", "fastgrid_robot.cjs"]
    check = Compilation([node, "--check", name])
    return Build(name, text, [check], command, calls, adapters, takes_many_boards=calls)


def _find(source: Source, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    raise FileNotFoundError(f"{source.path} needs {' or '.join(names)}, which is not on the PATH; install it first")


_C_BOARD = r"[^,()]*\*\s*\*[^,()]*,[^,()]+,[^,()]+"  # A pointer to pointers, and two sizes.
_CPP_BOARD = r"(?!\s*(void|int\s+\w+)?\s*\))[^,()\[*]+"  # One object, whose type may have any alias.
# Baekjoon lets its users pick the standard. The likeliest comes first; 2x, 2b and 2c are C23, C++23 and C++26.
_C_STANDARDS = [f"-std=gnu{version}" for version in ("11", "2x", "99", "90")]
_CPP_STANDARDS = [f"-std=gnu++{version}" for version in ("17", "20", "14", "2b", "2c", "11", "98")]
_OLD_STANDARDS = {f"-std=gnu{version}" for version in ("99", "90", "++14", "++11", "++98")}
_OLD_C = ["implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types"]
_c = partial(_native, ".c", ["gcc", "clang", "cc"], _C_STANDARDS, _OLD_C, _C_BOARD)
_cpp = partial(_native, ".cpp", ["g++", "clang++", "c++"], _CPP_STANDARDS, ["narrowing"], _CPP_BOARD)

LANGUAGES = {
    ".py": Language("Python", _python),
    ".c": Language("C", _c),
    **dict.fromkeys([".cpp", ".cc", ".cxx"], Language("C++", _cpp)),
    ".java": Language("Java", _java),
    **dict.fromkeys([".js", ".cjs", ".mjs"], Language("JavaScript", _javascript)),
}
