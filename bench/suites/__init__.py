"""A suite is a function from the options to a table. Its docstring is its line in the help."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    seed: int
    maps: Path | None
