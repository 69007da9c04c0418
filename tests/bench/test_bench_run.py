"""The command that rewrites the page takes minutes, so it is run here with every size cut down."""

import re
import shutil

import pytest

from bench import page
from bench.__main__ import main

SMALL = {
    "race.ROUNDS": 1,
    "race.CALLS_A_TURN": 1,
    "maps.SIDE": 31,
    "suites.puzzles.LARGE_SIDE": 13,
    "suites.puzzles.JUDGE_SIDES": {"log": 9, "robot": 9, "maze": 8, "shark": 4},
    "suites.puzzles.JUDGE_COUNTS": {"log": 2, "robot": 2, "maze": 2},
    "suites.puzzles.SHARK_COUNTS": {4: 2},
    "suites.pieces.LARGE_SIDE": 13,
    "suites.pieces.JUDGE_COUNTS": {"log": 2, "robot": 2},
    "suites.points.ROUTES": 3,
    "suites.points.OCTILE_ROUTES": 3,
    "suites.points.INDEX_PAIRS": 20,
    "suites.jobs.SIDE": 40,
    "suites.jobs.SMALL_MAPS": 5,
    "suites.variations.SIDE": 80,
    "suites.variations.FLOOR_SIDE": 21,
    "suites.variations.WINDOW": 12,
    "suites.variations.ROBOTS": 5,
    "suites.variations.TRIPS": 3,
    "suites.variations.ROOM_HALVES": (2, 4),
    "suites.playing.SIDES": (8,),
    "suites.scale.MEMORY_SIDE": 31,
    "suites.scale.SIDES": (11, 35),
    "suites.scale.MOVING_SIDES": (11, 35),
    "suites.scale.LENGTHS": (10, 100),
    "suites.scale.extra_bytes": lambda call: (10_000, call()),  # A process for each figure would take a minute.
    "suites.bulk.SHARK_STACKS": ((4, 20),),
    "suites.bulk.GENERATED": 3,
}


def test_one_command_fills_every_place_on_a_short_page(monkeypatch, tmp_path):
    pytest.importorskip("matplotlib")
    for name, value in SMALL.items():
        monkeypatch.setattr(f"bench.{name}", value)
    monkeypatch.setattr(page, "PAGE", shutil.copy(page.PAGE, tmp_path / "page.md"))
    monkeypatch.setattr(page, "CHART", tmp_path / "chart.svg")
    monkeypatch.delenv("FASTGRID_DATA", raising=False)
    monkeypatch.setattr("sys.argv", ["bench", "--update-docs"])
    old = page.PAGE.read_text("utf-8")

    assert main() == 0
    places = re.compile(r"<!-- (\S+) -->(.*?)<!-- /\1 -->", re.DOTALL)
    new = page.PAGE.read_text("utf-8")
    assert [name for name, figure in places.findall(new) if not figure.strip()] == []
    assert places.sub("", new) == places.sub("", old)
    assert new.count("\n") <= 275
    assert b"<svg" in page.CHART.read_bytes()
