"""On Windows, a pipe takes the system's code page, and cannot hold every character."""

import subprocess
from pathlib import Path

import pytest
from cli.running import COMMAND


@pytest.fixture(params=["cp949", "cp1252", "cp437"])
def page(request, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", request.param)
    return request.param


def run(page, *words):
    ended = subprocess.run([*COMMAND, *words], input=b"", capture_output=True, check=False)
    return ended.returncode, (ended.stdout + ended.stderr).decode(page).splitlines()


def test_an_error_names_a_file_in_any_script(page):
    Path("지도é.txt").write_text("00\n0\uff11\n", "utf-8")
    name = "지도é.txt".encode(page, "backslashreplace").decode(page)
    status, (line,) = run(page, "solve", "robot", "지도é.txt")
    assert status == 2
    assert line.startswith(f"fastgrid: {name}, line 2, column 2: ")


def test_fish_have_arrows_only_where_the_page_has_them(page):
    Path("two.txt").write_text("1 7 2 3\n")
    status, lines = run(page, "solve", "shark", "two.txt", "--show")
    assert (status, lines[4].split()[1:]) == (0, ["@→", "2←"] if page == "cp949" else ["@R", "2L"])
