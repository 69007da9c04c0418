"""docs/api.md shows every name and signature that public_api.txt promises."""

import re
from pathlib import Path

TESTS = Path(__file__).parent
PAGE = (TESTS.parent / "docs" / "api.md").read_text("utf-8")
SHOWN = set(re.findall(r"`([^`\n]+)`", PAGE))


def as_on_the_page(line):
    name = line.removeprefix("fastgrid.").replace("'", '"')
    # These two classes have two names each, and are described under the shorter.
    return re.sub(r"^pieces\.(?=Move\b|Piece\b)", "", name)


PROMISED = {as_on_the_page(line) for line in (TESTS / "public_api.txt").read_text("utf-8").splitlines()}


def test_every_public_name_and_signature_is_on_the_page():
    assert sorted(PROMISED - SHOWN) == []


def test_every_signature_on_the_page_is_the_promised_one():
    functions = {line.partition("(")[0] for line in PROMISED if "(" in line}
    signatures = {code for code in SHOWN if "(" in code and code.partition("(")[0] in functions}
    assert sorted(signatures - PROMISED) == []
