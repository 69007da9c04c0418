"""The Python in the README, the manual and the docstrings runs, and prints what it says."""

import doctest
import importlib
import pkgutil
import re
from contextlib import contextmanager
from pathlib import Path

import pytest

import fastgrid
from fastgrid._base import limits

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
LINKING_PAGES = [*PAGES, PROJECT / "CHANGELOG.md", PROJECT / "docs/images/README.md"]
MODULES = [module.name for module in pkgutil.walk_packages(fastgrid.__path__, "fastgrid.")]
UNIMPORTABLE = ("__main__", "windows_job", "windows_memory", "_128", "_256", "_512")
IMAGES_EXTRA = ("PIL", "yaml", "rasterio")


@contextmanager
def skipping_without_the_extra():
    try:
        yield
    except ImportError as error:
        missing = getattr(error.__cause__ or error, "name", None)
        if missing in IMAGES_EXTRA:
            pytest.skip(f"needs {missing}")
        raise


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_in_pages(page):
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, code in re.findall(
        r"^```(pycon|python)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        if language == "python":
            with skipping_without_the_extra():
                exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            runner.run(test, clear_globs=False)
            names = test.globs
    assert runner.failures == 0


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """Return the anchor that GitHub gives to each heading."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", LINKING_PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_links_lead_to_files_and_headings(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_a_broken_link(tmp_path):
    (tmp_path / "other.md").write_text("## Word A\\*\n```python\n# A comment\n```\n")
    page = tmp_path / "page.md"
    sound = ["other.md", "other.md#word-a", "#read_mappath"]
    broken = ["gone.md", "other.md#gone", "other.md#a-comment", "#word-a"]
    page.write_text("# `read_map(path)`\n" + " ".join(f"[text]({link})" for link in sound + broken))
    assert broken_links(page) == broken


def test_the_manual_states_every_limit():
    table = (PROJECT / "docs/input.md").read_text("utf-8").partition("\n## Limits\n")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"^\| .* \| (\d+(?:,\d{3})*)", table, re.MULTILINE)]
    assert stated == [value for name, value in vars(limits).items() if name.startswith("MAX_")]  # In the same order.


def test_examples_in_docstrings():
    pytest.importorskip("PIL")  # One module imports it.
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES if not name.endswith(UNIMPORTABLE)]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 40


def test_every_public_function_has_an_example():
    functions = [getattr(fastgrid, name) for name in fastgrid.__all__ if name.islower()]
    assert [item for item in functions if callable(item) and ">>>" not in item.__doc__] == []
