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
MODULES = [module.name for module in pkgutil.walk_packages(fastgrid.__path__, "fastgrid.")]
UNIMPORTABLE = ("__main__", "windows_job", "windows_memory")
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
