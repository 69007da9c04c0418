"""What the benchmark reports must be checked, complete and fairly put."""

import sys
from functools import partial

import pytest

from bench import page
from bench.__main__ import SUITES
from bench.peak import extra_bytes
from bench.peers import Field
from bench.race import Entrant, WrongAnswerError, race
from bench.skipping import require
from bench.table import Lead, Seconds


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
    [(Lead(0.5), "**0.500x (loss)**"), (Lead(12345), "12,300x"), (Seconds(2.5e-5), "25.0 us"), (Seconds(3), "3.00 s")],
)
def test_a_figure_has_three_digits_and_a_loss_is_marked(cell, text):
    assert str(cell) == text


def test_the_page_has_a_place_for_every_suite_and_keeps_its_prose():
    text = page.PAGE.read_text("utf-8")
    names = ["setting", *SUITES]
    first = page.with_figures(text, dict.fromkeys(names, "OLD FIGURE"))
    second = page.with_figures(first, dict.fromkeys(names, "NEW FIGURE"))
    assert first.count("OLD FIGURE") == len(names)
    assert second == first.replace("OLD FIGURE", "NEW FIGURE")
    assert second.count("\n## ") == text.count("\n## ")


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_peak_memory_sees_what_was_freed_before_the_call_returned():
    size, result = extra_bytes(partial(eval, "len(b'x' * 50_000_000)", {}))
    assert result == 50_000_000
    assert 45e6 < size < 70e6
