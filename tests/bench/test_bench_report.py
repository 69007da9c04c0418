"""What the benchmark reports must be checked, complete and fairly put."""

import sys
from functools import partial

import pytest

from bench import page, summary
from bench.__main__ import SUITES
from bench.peak import extra_bytes
from bench.peers import Field
from bench.race import Entrant, WrongAnswerError, race
from bench.skipping import require
from bench.table import Lead, Seconds, Table


def test_a_wrong_answer_in_a_later_round_ends_the_race():
    answers = iter([[1, 2], [1, 3]])
    with pytest.raises(WrongAnswerError, match="input 1, rival answers 3 against 2"):
        race([Entrant("fastgrid", lambda: [1, 2]), Entrant("rival", partial(next, answers))])


def test_a_missing_peer_is_reported_as_skipped():
    field = Field({"absent": lambda name: require("bench.peers.no_such_library")})
    assert field.entrants() == []
    assert field.leads({"fastgrid": 1.0}) == ["skipped"]
    assert 'pip install ".[bench]"' in field.notes()[0]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (Lead(0.5), "**0.500x (loss)**"),
        (Lead(1.2), "1.20x (tie)"),
        (Lead(12345), "12,300x"),
        (Seconds(2.5e-5), "25.0 us"),
        (Seconds(3), "3.00 s"),
    ],
)
def test_a_figure_has_three_digits_and_a_tie_or_a_loss_is_marked(cell, text):
    assert str(cell) == text


def test_the_page_has_a_place_for_every_suite_and_keeps_its_prose():
    text = page.PAGE.read_text("utf-8")
    assert {*summary.SUMMARIES, *summary.MAP_SUITES} == set(SUITES)
    names = ["setting", *summary.figures(dict.fromkeys(SUITES, "Skipped."))]
    first = page.with_figures(text, dict.fromkeys(names, "OLD FIGURE"))
    second = page.with_figures(first, dict.fromkeys(names, "NEW FIGURE"))
    assert first.count("OLD FIGURE") == len(names)
    assert second == first.replace("OLD FIGURE", "NEW FIGURE")
    assert second.count("\n## ") == text.count("\n## ")


def test_a_summary_names_the_loss_that_its_mean_would_hide():
    rows = [[name, "9x9", Seconds(1), Lead(lead), Lead(lead)] for name, lead in [("open", 200), ("maze", 0.5)]]
    routes = Table("", ["map", "size", "fastgrid", "tcod", "fastest peer"], rows)
    text = summary.figures(dict.fromkeys(SUITES, "Skipped.") | {"routes": routes})["maps"]
    assert "10.0x | **0.500x (loss)**, maze |" in text
    assert "`routes`, maze (lost to tcod)" in text


def test_a_tolerance_forgives_rounding_alone():
    race([Entrant("rival", lambda: [100.001])], [100], tolerance=1e-4)
    for wrong in (100.1, float("nan")):
        with pytest.raises(WrongAnswerError):
            race([Entrant("rival", lambda wrong=wrong: [wrong])], [100], tolerance=1e-4)


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_peak_memory_sees_what_was_freed_before_the_call_returned():
    size, result = extra_bytes(partial(eval, "len(b'x' * 50_000_000)", {}))
    assert result == 50_000_000
    assert 45e6 < size < 70e6
