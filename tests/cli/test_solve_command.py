import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from cli.running import COMMAND, LOG, SHARK, fastgrid, on_terminal, posix_only, refusal

INPUTS = Path(__file__).parents[1] / "reading" / "inputs"
SAVED_FILES = list(csv.DictReader((INPUTS / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


@pytest.mark.parametrize("problem", ["log", "robot", "maze", "statues", "shark"])
def test_published_boards_give_exactly_the_judges_output_and_moves_that_check(problem, data_dir):
    lines = (data_dir / "cases" / "published.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["problem"] == problem]
    puzzle = "maze" if problem == "statues" else problem
    assert cases
    for case in cases:
        answer = {"WIN": 1, "LOSE": 0}.get(case["expected"], case["expected"])
        assert fastgrid("solve", puzzle, stdin=case["input"]) == (0, f"{answer}\n", ""), case["source"]
        printed, moves = fastgrid("solve", puzzle, "--moves", stdin=case["input"]).out.splitlines()
        assert printed == str(answer)
        assert fastgrid("check", puzzle, "-", *moves.split(), stdin=case["input"]).status == 0


@pytest.mark.parametrize("case", SAVED_FILES, ids=lambda case: case["file"])
def test_files_as_people_save_them(case):
    path, words = INPUTS / case["file"], ("solve", case["puzzle"])
    if case["expected"] == "error":
        assert case["file"] in refusal(*words, path)
        assert refusal(*words, stdin=path.read_bytes())
    else:
        assert fastgrid(*words, path) == fastgrid(*words, stdin=path.read_bytes()) == (0, f"{case['expected']}\n", "")


@pytest.mark.parametrize("words", [[], ["log.txt"], ["--moves"], ["--json"]])
def test_solving_never_imports_numpy(words):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", "log", *words]
    run = subprocess.run(command, input=LOG, capture_output=True, text=True, check=True)
    assert "9" in run.stdout
    assert "fastgrid._cli" in run.stderr
    assert "numpy" not in run.stderr


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="argparse itself imports dataclasses")
def test_a_plain_answer_does_not_wait_for_dataclasses():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", "log"]
    run = subprocess.run(command, input=LOG, capture_output=True, text=True, check=True)
    assert run.stdout == "9\n"
    assert "dataclasses" not in run.stderr.partition("| fastgrid\n")[2]


def test_bad_files_get_a_line_each_and_the_rest_are_solved():
    Path("folder").mkdir()
    Path("typo.txt").write_text(LOG.replace("B0000", "B00O0", 1))
    status, out, err = fastgrid("solve", "log", "missing.txt", "log.txt", "folder", "typo.txt", "blocked.txt")
    missing, folder, typo = err.splitlines()
    assert (status, out) == (2, "error\n9\nerror\nerror\n0\n")
    assert missing == "fastgrid: missing.txt: no such file or directory"
    assert folder == "fastgrid: folder: this is a folder, not a file"
    assert typo.startswith("fastgrid: typo.txt, line 3, column 4: 'O'")


def test_a_bad_file_keeps_its_place_among_moves_and_json():
    lines = fastgrid("solve", "log", "missing.txt", "blocked.txt", "--moves").out.splitlines()
    assert lines == ["error", "", "0", ""]
    bad, good = map(json.loads, fastgrid("solve", "log", "missing.txt", "log.txt", "--json").out.splitlines())
    assert bad == {
        "file": "missing.txt",
        "answer": None,
        "moves": None,
        "error": "missing.txt: no such file or directory",
    }
    assert good["answer"] == 9


def test_control_characters_in_files_and_names_are_spelled_out():
    assert r"\x1b" in refusal("solve", "log", stdin="BBB\n0\x1b0\nEEE")
    assert r"a\x1b[2J\nb" in refusal("solve", "log", "a\x1b[2J\nb")


def test_options_and_files_come_in_any_order():
    Path("-odd").write_text(LOG)
    lines = fastgrid("solve", "log", "log.txt", "--moves", "blocked.txt", "--", "-odd").out.splitlines()
    assert lines[::2] == ["9", "0", "9"]
    assert [len(line.split()) for line in lines[1::2]] == [9, 0, 9]


def test_json_has_one_line_a_board_and_the_judges_number():
    solved, blocked = map(json.loads, fastgrid("solve", "log", "--json", "log.txt", "blocked.txt").out.splitlines())
    assert (solved["file"], solved["answer"], len(solved["moves"])) == ("log.txt", 9, 9)
    assert blocked == {"file": "blocked.txt", "answer": 0, "moves": None}
    assert fastgrid("solve", "maze", "--json", stdin="..\n..\n").out == '{"file": "-", "answer": 1, "moves": ["UR"]}\n'


def test_show_prints_plain_frames_in_a_pipe():
    out = fastgrid("solve", "log", "--show", stdin="BBB\nEEE").out
    assert out == "1\n\nstart\n  0 1 2\n0 @ @ @\n1 * * *\n\n1: D\n  0 1 2\n0 . . .\n1 @ @ @\n"


@posix_only
@pytest.mark.parametrize(
    ("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_show_is_in_colour_on_a_terminal_that_wants_it(environment, coloured):
    shown = on_terminal("stdout", "solve", "log", "log.txt", "--show", **environment)
    assert "9: " in shown
    assert ("\x1b[" in shown) == coloured


@pytest.mark.parametrize(("encoding", "shark"), [("utf-8", "@↘"), ("ascii", "@DR")])
def test_fish_directions_suit_the_encoding(encoding, shark, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    run = subprocess.run([*COMMAND, "solve", "shark", "--show"], input=SHARK.encode(), capture_output=True, check=True)
    assert shark in run.stdout.decode(encoding)


@pytest.mark.parametrize(("name", "signature"), [("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.gif", b"GIF8")])
@pytest.mark.parametrize(
    ("puzzle", "board", "answer"),
    [("log", LOG, 9), ("robot", "[[0,0],[1,0]]", -1), ("maze", ".#.\n...\n...", 1), ("shark", SHARK, 33)],
)
def test_every_puzzle_saves_in_every_format(puzzle, board, answer, name, signature):
    if name != "a.svg":
        pytest.importorskip("PIL")
    assert fastgrid("solve", puzzle, "-o", name, stdin=board) == (0, f"{answer}\n", "")
    assert Path(name).read_bytes().startswith(signature)


def test_a_picture_replaces_a_file_only_when_asked():
    Path("a.svg").write_text("mine")
    assert "--overwrite" in refusal("solve", "log", "log.txt", "-o", "a.svg")
    assert Path("a.svg").read_text() == "mine"
    assert fastgrid("solve", "log", "log.txt", "-o", "a.svg", "--overwrite").status == 0
    assert "9 moves" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("log.txt -o a.bmp", ".svg, .png or .gif"),
        ("log.txt -o nowhere/a.svg", "nowhere: no such folder"),
        ("log.txt blocked.txt -o a.svg", "one board"),
        ("log.txt --json --show", "together"),
    ],
)
def test_an_impossible_output_is_refused(words, cause):
    assert cause in refusal("solve", "log", *words.split())
    assert len(list(Path().iterdir())) == 2
