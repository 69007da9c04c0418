"""The figures in docs/benchmarks.md, each between a pair of comments that names it."""

from collections.abc import Mapping
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
PAGE = DOCS / "benchmarks.md"
CHART = DOCS / "images" / "speed.svg"


def with_figures(text: str, figures: Mapping[str, str]) -> str:
    for name, figure in figures.items():
        before, opening, rest = text.partition(f"<!-- {name} -->")
        _, closing, after = rest.partition(f"<!-- /{name} -->")
        if not closing:
            raise ValueError(f"the page has no <!-- {name} --> followed by <!-- /{name} -->")
        text = f"{before}{opening}\n{figure}\n{closing}{after}"
    return text


def replace_file(path: Path, content: bytes) -> None:
    """Write the whole file or leave the old one."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
