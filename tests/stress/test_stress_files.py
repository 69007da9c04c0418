"""Source files as learners save them, each with a real compiler or runtime."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from stress.processes import posix_only, record_processes

import fastgrid
from fastgrid._stress.building import languages, stack
from fastgrid._stress.building.file_uses import file_uses
from fastgrid._stress.building.java import declarations

stress = partial(fastgrid.stress, timeout=60)  # On a busy machine, Java may take seconds to start.

HERE = Path(__file__).parent
TOOLS = {
    ".py": [sys.executable],
    ".c": ["gcc", "clang"],
    ".cpp": ["g++", "clang++"],
    ".java": ["javac"],
    ".js": ["node"],
}
COUNT = 100 if "FASTGRID_STRESS_SEEDS" in os.environ else 2
SAMPLE = "[[0,0,0,1,1],[0,0,0,1,0],[0,1,0,1,1],[1,1,0,0,1],[0,0,0,0,0]]"
CPP = "#include <cstdio>\n#include <vector>\nusing namespace std;\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves a file under an awkward name, and checks afterwards that nothing else is left anywhere."""
    folder, temporary = tmp_path / "내 풀이", tmp_path / "임시 폴더"
    folder.mkdir()
    temporary.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    paths = set()

    def save(suffix, text, encoding="utf-8", stem="-1938 통나무 (2)"):
        if suffix in TOOLS and not any(map(shutil.which, TOOLS[suffix])):
            pytest.skip(f"there is no {' or '.join(TOOLS[suffix])} on the path")
        paths.add(path := Path(stem + suffix))
        path.write_bytes(text.encode(encoding))
        return path

    yield save
    assert (set(Path().iterdir()), list(temporary.iterdir())) == (paths, [])


def right_program(puzzle, suffix):
    if suffix != ".py":
        return (HERE / "programs" / f"{puzzle}{suffix}").read_text()
    if puzzle == "robot":
        return (HERE / "plain" / "robot_by_cells.py").read_text()
    return (HERE / "plain" / "maze_by_time.py").read_text() + "print(solution([input() for _ in range(8)]))\n"


@pytest.mark.parametrize(
    ("puzzle", "suffix"),
    [*((puzzle, suffix) for puzzle in ("maze", "robot") for suffix in TOOLS), ("log", ".cpp"), ("shark", ".cpp")],
)
def test_a_right_solution_passes(puzzle, suffix, saved):
    count = 100 if suffix in (".c", ".cpp") else COUNT
    assert stress(puzzle, saved(suffix, right_program(puzzle, suffix)), seed=0, count=count) is None


def test_the_example_adapter_gives_a_robot_solution_a_main(tmp_path):
    if (compiler := shutil.which("g++") or shutil.which("clang++")) is None:
        pytest.skip("there is no g++ or clang++ on the path")
    sources = [HERE / "programs" / "robot.cpp", HERE.parents[1] / "examples" / "robot_adapter.cpp"]
    subprocess.run([compiler, "-std=c++17", *sources, "-o", tmp_path / "robot.exe"], check=True)
    assert stress("robot", [tmp_path / "robot.exe"], seed=0, count=COUNT) is None


def test_a_wrong_file_gets_a_shrunk_board(saved):
    never_waits = right_program("maze", ".c").replace("if (row < 0", "if (step == 4 || row < 0")
    found = stress("maze", saved(".c", never_waits), seed=0, count=100)
    assert (found.fault, found.expected, found.got) == ("wrong answer", True, 0)
    assert "W" in found.moves


# Each of these answers the one sample from what it has read: 5 + 4 for the log, and 5 + 2 for the robot.
JAVA_MAIN = (
    "public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() + 4); }"
)
FORMS = {
    "java package and class": (".java", f"package boj.gold;\npublic final class BOJ_1938 {{ {JAVA_MAIN} }}"),
    "java in Korean": (".java", f"package 백준;\npublic class 통나무 {{ {JAVA_MAIN} }}"),
    "java in a code page": (".java", f"package 백준; // 풀이\npublic class 통나무 {{ {JAVA_MAIN} }}", "cp949"),
    "java with decoys": (
        ".java",
        f'/* public class Old {{ */ class Node {{ String s = "class X {{"; }}\r\nclass Mine {{ {JAVA_MAIN} }}',
        "utf-8-sig",
    ),
    "java 8": (".java", f"public class Main {{ int _; {JAVA_MAIN} }}"),
    "python in a code page": (".py", "# 통나무\r\nprint(int(input()) + 4)", "cp949"),
    "python that names its code page": (".py", "# coding: cp949\n# 통나무\nprint(int(input()) + 4)", "cp949"),
    "python that prefers a file": (".py", "import os\nprint(0 if os.path.exists('input.txt') else int(input()) + 4)"),
    "c++ for the judge alone": (
        ".cpp",
        CPP + 'int main() {\n#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif\nprintf("%d", getchar() - 44); }',
        "utf-8-sig",
    ),
    "c++20": (
        ".cpp",
        CPP + 'int add(auto n) requires true { return n - 44; } int main() { printf("%d", add(getchar())); }',
    ),
    "c++14": (".cpp", CPP + 'void f() throw(int) {} int main() { printf("%d", getchar() - 44); }'),
    "c++11": (".cpp", CPP + 'int main() { char line[9]; gets(line); printf("%d", line[0] - 44); }'),
    "c++ from visual studio": (".cpp", CPP + '// 풀이\r\nint main() { printf("%d", getchar() - 44); }', "utf-16"),
    "c for baekjoon alone": (".c", '#ifdef BOJ\nmain() { printf("%d", getchar() - 44); }\n#endif'),
    "java for baekjoon alone, with a deep stack": (
        ".java",
        "public class Main { public static void main(String[] a) { down(4000000); }\n"
        'static void down(int n) { if (n > 0) down(n - 1); System.out.println(9 * Integer.getInteger("BOJ"));\n'
        "Runtime.getRuntime().halt(0); } }",
    ),
    "c with maths": (
        ".c",
        '#include <math.h>\n#include <stdio.h>\nint main() { printf("%.0f", cbrt(getchar()) + 5); }',
    ),
    "javascript with a relative stdin": (".js", "console.log(parseInt(require('fs').readFileSync('dev/stdin')) + 4)"),
    "javascript module": (
        ".js",
        "import { readFileSync } from 'fs';\n"
        "console.log(parseInt(readFileSync(process.platform === 'linux' ? '/dev/stdin' : 'input.txt')) + 4)",
    ),
    "javascript with readline": (
        ".js",
        "require('readline').createInterface({ input: process.stdin }).once('line', (n) => console.log(+n + 4))",
    ),
}
ROBOT_FORMS = {
    "python with a test print": (
        ".py",
        "calls = []\ndef solution(board: list[list[int]]) -> int:\n    calls.append(print('debug', end=''))\n"
        f"    return len(board) + 1 + len(calls)\nprint(solution({SAMPLE}))\nif __name__ == '__main__':\n    exit(3)",
    ),
    "python with a loose signature": (".py", "def solution (\n  board: tuple[int, ...],  # '\\d'\n):\n  return 7"),
    "python with an old try in quotes": (".py", "'''\ndef solution(board):\n'''\nprint(int(input()) + 2)"),
    "python that reads stdin": (".py", "def solution():\n    return int(input()) + 2\nprint(solution())"),
    "python with both": (".py", "def solution(board):\n    return n + 2\nn = int(input())\nprint(solution(0))"),
    "c++ with a main": (
        ".cpp",
        CPP + "#define int long long\n#define side 0\n"
        'int solution(vector<vector<int>>& b) { printf("debug"); return b.size() + 2; }\nsigned main() { puts("1"); }',
    ),
    "c++ with a comment sign in quotes": (
        ".cpp",
        CPP + 'auto sign = "/*";\nint solution(vector<vector<int>> b) { return b.size() + 2; } /* done */',
    ),
    "c++ with a trailing return type": (
        ".cpp",
        CPP + "auto solution(vector<vector<int>> b) noexcept -> int { return b.size() + 2; }",
    ),
    "c++ that reads stdin": (
        ".cpp",
        CPP + 'int solution() { return getchar() - 46; } int main() { printf("%d", solution()); }',
    ),
    "c++ that prints from its solution": (
        ".cpp",
        CPP + 'void solution(vector<int> b) { printf("%d", b[0] - 46); } int main() { solution({getchar()}); }',
    ),
    "c with a main": (
        ".c",
        "#include <stdio.h>\nint solution(int** b, size_t n, size_t m) { return n + 2 * b[0][3]; }\n"
        'int main() { puts("1"); }',
    ),
    "java with a main": (
        ".java",
        "package kakao; public class 블록 { public static void main(String[] a) { System.out.println(1); }\n"
        'private static int solution(int board[][]) { System.out.print("debug"); return board.length + 2; } }',
    ),
    "java in an inner class": (
        ".java",
        "public class P60063 { class Solution { public int solution(int[][] b) { return b.length + 2 * b[0][3]; } } }",
    ),
    "javascript with a test print": (
        ".js",
        f"let extra = 2\nconst solution = board => board.length + extra++ * board[0][3]\n"
        f"console.log(solution({SAMPLE})) // 7",
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_program_runs_as_saved(form, saved):
    saved(".txt", "", stem="input")
    assert stress("log", saved(*FORMS[form]), count=0) is None


@pytest.mark.parametrize("form", ROBOT_FORMS)
def test_a_robot_solution_is_called_as_saved(form, saved):
    assert stress("robot", saved(*ROBOT_FORMS[form]), count=0) is None


@pytest.mark.parametrize(
    ("suffix", "text", "words"),
    [
        (".py", "\nprint(", "SyntaxError"),
        (".c", "\nint main() { return nothing; }", "nothing"),
        (".cpp", "\nint main() { return nothing; }", "nothing"),
        (".java", "\npublic class A { public static void main(String[] a) { nothing(); } }", "nothing"),
        (".js", "\nlet let = ;", "SyntaxError"),
    ],
)
def test_a_compile_error_has_the_compilers_words_and_the_users_file(suffix, text, words, saved):
    path = saved(suffix, text)
    with pytest.raises(ValueError, match="does not compile") as raised:
        stress("log", path)
    own_words = str(raised.value).partition("\n")[2]
    assert words in own_words
    assert f"{path}:2" in own_words or f'"{path}", line 2' in own_words


@pytest.mark.parametrize(
    ("suffix", "text", "words"),
    [
        (".py", "def solution(board):\n    return board[9]", "IndexError"),
        (".java", "class Solution {\nint solution(int[][] b) { return solution(b); } }", "StackOverflowError"),
        (".js", "function solution(board) {\nreturn board[9][0]; }", "TypeError"),
    ],
)
def test_a_crash_names_the_users_file_and_no_temporary_one(suffix, text, words, saved, monkeypatch):
    monkeypatch.setattr(languages, "STACK_KIB", 4096)  # The judge's stack takes Java seconds to overflow.
    path = saved(suffix, text)
    found = stress("robot", path)
    assert found.fault == "crash"
    assert words in found.detail
    assert f"{path}:2" in found.detail or f'"{path}", line 2' in found.detail
    assert tempfile.gettempdir() not in found.detail
    assert "fastgrid" not in found.detail.lower()
    assert "node:" not in found.detail
    assert found.detail.count(f"{path}:2") <= 2
    assert "set-up" not in found.detail
    assert words in str(found).partition("\n")[0]


def test_a_compile_error_is_that_of_the_standard_that_fits_best(saved):
    with pytest.raises(ValueError, match="nothing") as raised:
        stress("log", saved(".cpp", "consteval int four() { return 4; }\nint main() { return four() + nothing; }"))
    assert "consteval" not in str(raised.value)


@pytest.fixture
def compiler_that(tmp_path, monkeypatch):
    """Puts a script ahead of a real compiler. Its line of shell may refuse the options, or change them."""

    def install(name, line):
        if (real := shutil.which(name)) is None:
            pytest.skip(f"there is no {name} on the path")
        script = tmp_path / name
        script.write_text(f'#!/bin/sh\n{line}\nexec "{real}" "$@"\n')
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


@posix_only
@pytest.mark.parametrize(("suffix", "compiler"), [(".c", "gcc"), (".cpp", "g++")])
@pytest.mark.parametrize("lacking", ["*2?", "*17|*2?|-std=gnu11"])
@pytest.mark.parametrize("refusal", ["unrecognized command-line option '$1'", "invalid value in '$1'"])
def test_a_standard_that_the_compiler_lacks_hides_no_error(suffix, compiler, lacking, refusal, saved, compiler_that):
    compiler_that(compiler, f'case "$1" in {lacking}) echo "error: {refusal}"; exit 1;; esac')
    with pytest.raises(ValueError, match=r"(?s)first_slip.*second_slip") as raised:
        stress("log", saved(suffix, "int main() {\nfirst_slip = 1;\nsecond_slip = 2;\n}"))
    assert "-std" not in str(raised.value)


@posix_only
@pytest.mark.parametrize(("suffix", "compiler"), [(".c", "gcc"), (".cpp", "g++")])
def test_a_plain_char_is_signed_whatever_the_compilers_default(suffix, compiler, saved, compiler_that):
    compiler_that(compiler, 'set -- -funsigned-char "$@"')
    program = '#include <stdio.h>\nint main() { char up = -1; printf("%d", 10 + up); }'
    assert stress("log", saved(suffix, program), count=0) is None


@posix_only
def test_a_compiler_without_bits_stdcpp_gets_one(saved, compiler_that):
    # The script hides the compiler's own header, by asking for a path that only the supplied one has.
    compiler_that("g++", "sed -i.old 's,<bits/,<../fastgrid_headers/bits/,' fastgrid_source.cpp")
    program = "#include <bits/stdc++.h>\n"
    program += "int main() { std::deque<std::array<int, 1>> q{{4}}; int n; std::cin >> n; std::cout << n + q[0][0]; }"
    assert stress("log", saved(".cpp", program), count=0) is None


@pytest.mark.parametrize(
    ("platform", "options"),
    [("darwin", ["-Wl,-stack_size,0x20000000"]), ("win32", ["-Wl,--stack=536870912"]), ("linux", [])],
)
def test_the_stack_is_linked_in_where_no_shell_can_raise_it(platform, options, monkeypatch):
    monkeypatch.setattr(stack, "sys", SimpleNamespace(platform=platform))
    assert stack.stack_link_options() == options


def test_an_old_standard_that_stops_at_newer_syntax_hides_no_error(saved):
    text = "class A { public static void main(String[] a) {\nfirst_slip();\nsecond_slip(); }\n"
    text += "interface B { private void sinceJava9() {} } }"
    with pytest.raises(ValueError, match=r"(?s)first_slip.*second_slip"):
        stress("log", saved(".java", text))


@posix_only
def test_an_uncaught_cpp_exception_is_the_programs_own_fault(saved):
    found = stress("log", saved(".cpp", "struct Lost {};\nint main() { throw Lost(); }"))
    assert (found.fault, "Lost" in found.detail, "set-up" in found.detail) == ("crash", True, False)


@pytest.mark.parametrize(
    ("suffix", "text"), [(".py", "def solution(board): return '7'"), (".js", "function solution(board) { return '7' }")]
)
def test_a_function_that_returns_its_answer_as_text_is_wrong(suffix, text, saved):
    assert stress("robot", saved(suffix, text), count=0).got == "'7'"


def test_a_function_that_exits_is_asked_for_its_answer(saved):
    found = stress("robot", saved(".py", "def solution(board): raise SystemExit"), count=0)
    assert found.detail.endswith("Does the function return its answer?")


@posix_only
@pytest.mark.parametrize(
    ("puzzle", "name"),
    [("maze", "boj-macro.cpp"), ("maze", "large-stack.cpp"), ("maze", "cxx23-only.cpp"), ("log", "node-deep-flood.js")],
)
def test_a_program_that_its_judge_accepts_passes(puzzle, name, saved):
    path = saved(Path(name).suffix, (HERE / "programs" / name).read_text())
    assert stress(puzzle, path, seed=0, count=COUNT) is None


@posix_only
@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".js", "const down = (n) => (n ? Math.max(down(n - 1), 0) : 9); console.log(down(200000))"),
        (
            ".py",
            "import functools, sys\nsys.setrecursionlimit(10**6)\n"
            "down = functools.cache(lambda n: down(n - 1) if n else 9)\n"
            "print(down(50000 if sys.version_info < (3, 12) else 9))",
        ),
    ],
)
def test_a_deep_recursion_has_the_judges_stack(suffix, text, saved):
    assert stress("log", saved(suffix, text), count=0) is None


def test_a_time_out_with_a_large_stack_leaves_nothing_behind(saved, monkeypatch):
    started = record_processes(monkeypatch)
    endless = "int main() { volatile char big[100 << 20]; for (;;) big[0] = big[50 << 20]; }"
    assert stress("log", saved(".c", endless), timeout=0.1).fault == "time-out"
    assert None not in [process.returncode for process in started]


@pytest.mark.parametrize(
    ("suffix", "line"),
    [
        (".py", 'import sys; sys.stdin = open("input.txt")'),
        (".cpp", 'int main() { freopen("input.txt", "r", stdin); printf("%d", getchar()); }'),
        (".js", 'console.log(require("fs").readFileSync("./input.txt").length)'),
    ],
)
def test_a_leftover_input_file_gets_a_hint_that_names_its_line(suffix, line, saved):
    path = saved(suffix, ("#include <cstdio>\n" if suffix == ".cpp" else "\n") + line)
    detail = stress("log", path).detail
    assert (
        f"{path}, line 2: {line}\nThe judge uses stdin and stdout, not the file input.txt. Remove that line" in detail
    )
    assert "set-up" not in detail


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.py", "# open('a.txt')\n'''\nopen('b.txt')\n'''\nopen(0)\nopen('/dev/stdin')\nopen('data')", [7]),
        ("a.py", "if DEBUG:\n    sys.stdin = open('a.txt')", []),
        ("a.c", '#ifndef BOJ\nfreopen("a", "r", stdin);\n#endif\n/* fopen("b.txt") */\nfopen("c.in", "r");', [5]),
        ("a.c", 'int f() { if (x) g(); }\nint main() { freopen("a.txt", "r", stdin);', [2]),
        ("a.c", 'if (x) return 0;\nfreopen("a.txt", "r", stdin);', [2]),
        ("a.c", 'if (x)\n{\n\tfreopen("a.in", "r", stdin);\n\tfopen("a.out", "w");\n}\nfopen("b.in", "r");', [6]),
        ("a.py", "if __name__ == '__main__':\n    sys.stdout = open('a.txt', 'w')", [2]),
        ("a.cpp", 'ifstream in("board");\nputs("open");', [1]),
        ("a.java", 'System.setIn(new FileInputStream("src/board"));', [1]),
        ("a.js", "const path = './input.txt';\nconst other = linux ? '/dev/stdin' : 'a.txt';", [1]),
    ],
)
def test_only_a_line_that_always_opens_a_file_is_blamed(name, text, lines):
    assert [use.line_number for use in file_uses(Path(name), text, "")] == lines


@pytest.mark.parametrize(
    "error",
    [
        "FileNotFoundError: [Errno 2] No such file or directory: 'data/my board'",
        "Error: ENOENT: no such file or directory, open './my board'",
        'Exception in thread "main" java.io.FileNotFoundException: data\\my board (No such file or directory)',
        'Exception in thread "main" java.nio.file.NoSuchFileException: my board\n\tat Main.main',
    ],
)
def test_a_file_that_is_missing_is_traced_to_the_line_that_names_it(error):
    text = "// 'my board'\nif (home) name = `${folder}/my board`;\nprint('board');\nread(name);"
    assert [(use.line_number, use.file_name) for use in file_uses(Path("a.js"), text, error)] == [(2, "my board")]


def test_a_failure_shows_the_compilers_warnings(saved):
    path = saved(".c", '#include <stdio.h>\nint main() { int n = 8; // C:\\\nn++;\nprintf("%d", n); }')
    warnings = stress("log", path).detail.partition("The compiler warned:\n")[2]
    assert f"{path}:2" in warnings
    assert "-Wcomment" in warnings


# Each has a global that a second call would spoil, and is wrong if the board has a wall in its second row.
ONCE_ONLY = {
    ".py": "calls = [0]\ndef solution(b):\n    calls[0] += 1\n"
    "    return right(b) * calls[0] + (len(b) > 5 and 1 in b[1])\n",
    ".js": "let calls = 0; function solution(b) { return right(b) * ++calls + (b.length > 5 && b[1].includes(1)) }\n",
    ".java": "class Mine { static int calls; int solution(int[][] b) { return new Solution().right(b) * ++calls\n"
    "+ (b.length > 5 && java.util.Arrays.stream(b[1]).sum() > 0 ? 1 : 0); } }",
}
ONCE_ONLY[".mjs"] = ONCE_ONLY[".js"]


@pytest.mark.parametrize("suffix", ONCE_ONLY)
def test_a_functions_board_is_shrunk_in_one_process(suffix, saved, monkeypatch):
    language = suffix.replace("mjs", "js")
    saved(language, "", stem="empty")  # It skips the test if the runtime is missing.
    right = right_program("robot", language).replace("solution(", "right(")
    started, passed = record_processes(monkeypatch), []
    path = saved(suffix, f"{right}\n{ONCE_ONLY[suffix]}")
    found = stress("robot", path, seed=0, workers=1, progress=lambda *_: passed.append(1))
    assert (found.board.split()[0], found.board.count("1"), found.got - found.expected) == ("6", 1, 1)
    # The compiler, the failure, the shrinking, its confirmation, and a watchdog, which Windows does without.
    assert len(started) == len(passed) + 4 + (sys.platform != "win32")
    assert None not in [process.returncode for process in started]


def test_state_that_outlives_a_load_does_not_spoil_the_shrinking(saved):
    leaky = "import sys\nsys.calls = getattr(sys, 'calls', 0) + 1\ndef solution(b):\n"
    leaky += "    return right(b) + (sys.calls > 1 or (len(b) > 5 and 1 in b[1]))\n"
    right = right_program("robot", ".py").replace("solution(", "right(")
    found = stress("robot", saved(".py", right + leaky), seed=0, count=20)
    assert (found.board.split()[0], found.board.count("1"), found.detail) == ("6", 1, "")


def test_a_java_file_with_nothing_to_run_is_refused(saved):
    with pytest.raises(ValueError, match="no class in this file has a main method"):
        stress("log", saved(".java", "class A {}"))


def test_the_public_java_class_is_the_one_that_runs():
    source = "package a.b; class Test { static void main() {} } public class B<T> extends A { static void main() {} }"
    assert declarations(source) == ("a.b.B", None, "B")


def test_a_file_may_use_its_neighbours(saved):
    saved(".py", "FOUR = 4", stem="mine")
    saved(".h", "#define FOUR 4", stem="mine")
    assert stress("log", saved(".py", "import mine\nprint(int(input()) + mine.FOUR)"), count=0) is None
    program = '#include <stdio.h>\n#include "mine.h"\nint main() { printf("%d", 5 + FOUR); }'
    assert stress("log", saved(".c", program), count=0) is None


def test_a_file_named_like_a_standard_module_does_not_hide_it(saved):
    saved(".py", "", stem="ast")
    saved(".py", "", stem="math")
    program = "from heapq import heappop\nfrom math import floor\ndef solution(board): return floor(heappop([7.5]))"
    assert stress("robot", saved(".py", program, stem="heapq"), count=0) is None


@posix_only
def test_an_executable_script_keeps_its_own_interpreter(saved):
    path = saved(".py", "#!/bin/sh\necho 9\n", stem="script")
    path.chmod(0o755)
    assert stress("log", path, count=0) is None
    assert stress("log", "./script.py", count=0) is None
    assert stress("log", ["./script.py", "--fast"], count=0) is None
