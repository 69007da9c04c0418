"""A command that is ready to run, with what is known of the source file that it was built from."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

# Lines of a stack trace that are Node's own, or an adapter's. Node opens the error's fields on the last of them.
_FOREIGN_FRAME = re.compile(
    r"\n[ \t]+at .*(\bnode:|fastgrid_(judge|robot)\.|FastgridRobot\.|\.reflect\.).*?(?=( \{)?$)", re.MULTILINE
)
_REPEATED_FRAME = re.compile(r"(\n[ \t]+at .*)\1{2,}$", re.MULTILINE)


class Program(NamedTuple):
    """A command. The other fields are for one that was built from a source file."""

    command: list[str] | str
    folder: Path | None = None
    environment: Mapping[str, str] | None = None
    answer_label: str | None = None  # What stands before the answer, if an adapter prints it.
    takes_many_boards: bool = False  # Whether that adapter answers every board on stdin.
    renames: Sequence[tuple[str, str]] = ()  # From temporary names to those that the user knows.
    warnings: str = ""
    source: tuple[Path, str] | None = None  # Its path and its text.
    language: str | None = None

    def text_of(self, file: IO[bytes]) -> str:
        text = file.read().decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        for temporary, known in self.renames:
            text = text.replace(temporary, known)
        return _REPEATED_FRAME.sub(r"\1 (repeated)", _FOREIGN_FRAME.sub("", text)).strip()
