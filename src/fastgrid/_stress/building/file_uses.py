"""The lines of a source file that open a file of test data, which the judge does not have."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_LITERAL = r'"(?:\\.|[^"\\\n])*"' r"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`"
_PYTHON_COMMENT = re.compile(rf"(#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?''')|{_LITERAL}")
# What stands under #if was put there to keep it from the judge.
_OTHER_COMMENT = re.compile(rf"(//.*|/\*[\s\S]*?\*/|#\s*if[\s\S]*?#\s*endif)|{_LITERAL}")
_OPENING = r"\b(?:f?(?:re)?open(?:_s)?|readFile\w*|createReadStream|new\s+[\w.]*File\w*|\w*fstream\s+\w+)\s*\("
_FILE_NAME = re.compile(rf"""{_OPENING}[^"'`()]*["'`]([^"'`]{{2,}})["'`]|["'`]([^"'`]*\.(?:txt|in|out))["'`]""")
_CONDITION = re.compile(r"\b(?:if(?!\s+__name__)|else|try)\b|\?|&&")
# As Python, Node.js and Java say it.
_MISSING_FILE = re.compile(
    r"(?:FileNotFoundError: .*|ENOENT: .*open) '(.+)'|(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \(|$)",
    re.MULTILINE,
)


class FileUse(NamedTuple):
    line_number: int
    line: str
    file_name: str


def file_uses(path: Path, text: str, error: str) -> list[FileUse]:
    """The lines that name the file which `error` says is missing, or else those that always open a file."""
    comment = _PYTHON_COMMENT if path.suffix.lower() == ".py" else _OTHER_COMMENT
    code = comment.sub(lambda found: "\n" * found[0].count("\n") if found[1] else found[0], text)
    lines = [(number, line.rstrip()) for number, line in enumerate(code.split("\n"), start=1) if line.strip()]
    if missing := _MISSING_FILE.search(error):
        name = _file_name(missing[1] or missing[2])
        return [FileUse(number, line.strip(), name) for number, line in lines if name in _names_in(line)]
    return list(_certain_uses(lines))


def _certain_uses(lines: list[tuple[int, str]]) -> Iterator[FileUse]:
    """Many programs open their file only where they are not on the judge, so a condition excuses a line."""
    above: list[str] = []
    for number, line in lines:
        found = "dev/std" not in line and _FILE_NAME.search(line)
        if found and not any(map(_CONDITION.search, [line, *_governing(line, above)])):
            yield FileUse(number, line.strip(), _file_name(found[1] or found[2]))
        if line.strip() != "{":
            above.append(line)


def _governing(line: str, above: list[str]) -> Iterator[str]:
    """The lines that may decide whether `line` runs: an unfinished one just above it, and the head of its block."""
    yield from (text for text in above[-1:] if not text.endswith((";", "}")))
    yield next((text for text in reversed(above) if _indent(text) < _indent(line)), "")


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _names_in(line: str) -> list[str]:
    return [_file_name(literal[1:-1]) for literal in re.findall(_LITERAL, line)]


def _file_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]
