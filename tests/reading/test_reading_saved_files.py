import csv
from pathlib import Path

import pytest
from reading.forms import ANSWERS, READERS

import fastgrid
from fastgrid import BoardError, reference

INPUTS = Path(__file__).parent / "inputs"
CASES = list(csv.DictReader((INPUTS / "expected.tsv").read_text().splitlines(), delimiter="\t"))
CAUSES = {
    "log-cut-short.txt": "line 1, column 1: the size line says 6 rows, but 5 follow",
    "log-letter-o.txt": "line 1, column 3: 'O' (letter O) is not a log cell; use 0, 1, B or E",
    "log-ragged.txt": "line 4, column 5: this row has 4 cells, but the first row has 5",
    "log-bent.txt": "B stands at (0, 0), (0, 1) and (1, 0)",
    "log-gap.txt": "straight, unbroken line",
    "log-no-goal.txt": "the board has no E",
    "log-empty.txt": "the board is empty",
    "robot-start-on-wall.txt": "line 1, column 5: the robot starts on (0, 0) and (0, 1), but (0, 1) is a wall",
    "robot-value-two.txt": "line 1, column 13: '2' is not a robot cell",
    "robot-empty-cell.csv": "line 2, column 3: this cell is empty",
    "maze-typo-in-first-row.txt": "line 1, column 4: 'x' is not a maze cell",
    "maze-start-on-wall.txt": "line 8, column 1: the player starts at the bottom left",
    "shark-fish-twice.txt": "line 2, column 9: fish 14 is at both (0, 2) and (1, 2)",
    "shark-direction-zero.txt": "line 1, column 3: fish 7 has direction 0",
    "shark-row-missing.txt": "there is no fish 15 on a 3x4 board",
}


def test_every_file_has_an_expected_result():
    assert sorted(case["file"] for case in CASES) == sorted(path.name for path in INPUTS.glob("*-*"))
    assert len(CASES) == 43


@pytest.mark.parametrize("module", [fastgrid, reference], ids=["core", "reference"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_saved_file_gives_its_result(module, case):
    answer, path = getattr(module, ANSWERS[case["puzzle"]]), INPUTS / case["file"]
    if case["expected"] == "error":
        with pytest.raises(BoardError) as caught:
            answer(path)
        assert str(caught.value).startswith(str(path))
        assert CAUSES[path.name] in str(caught.value)
    else:
        assert answer(path) == answer(path.read_bytes()) == int(case["expected"])


@pytest.mark.parametrize("puzzle", READERS)
def test_missing_file_and_folder_raise_os_errors(puzzle, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        READERS[puzzle](tmp_path / "absent.txt")
    with pytest.raises((IsADirectoryError, PermissionError)):
        READERS[puzzle](tmp_path)
