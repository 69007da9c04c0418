"""Finds the rows in a JSON, Python, C++ or Java literal, or in a printed array. Nothing is evaluated."""

import re
from typing import NamedTuple, TypeAlias

from fastgrid._base.limits import MAX_NESTING, MAX_SIDE, MAX_TITLE_LENGTH
from fastgrid._reading.cells import LEFT_OUT
from fastgrid._reading.wording import error_at, show

_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_JSON_KEY = re.compile(r"""\{\s*+["'][^"'\n]++["']\s*+:\s*+(?=\[)""")
# A bracket opens the data if more data follows it. That passes over "int[][]", "board[5][5]" and "array(".
_OPENING = re.compile(
    r"""
    (?:[\[{]|(?<![\w>])\() (?=\s*+(?:[\[{("']|b["']|//|/\*|\#|new\s|$))  # before rows, a comment or the line's end
    | (?<!\w)[\[{] (?=\s*+[0-9.]++[,\s]++[0-9])                          # before numbers
    | (?<==)\s*+[\[{(]                                                   # after an equals sign
    """,
    re.VERBOSE,
)
_DECLARATION = re.compile(r"[A-Za-z_>`]|[^\0-\x7f]")  # How one starts. A name may be in any script, or garbled.
_BARE_ROW = re.compile(r"[\[{(]\s*+(?:[-+]?[0-9][0-9.e+-]*+|true|false|[.#a-z])?+(?:[\s,]|[\]})]\s*+,?$)", re.I)
_COMMENT = r"//[^\n]*+|\#(?![,\]])[^\n]*+|/\*(?s:.*?)\*/"
_SPACE_OR_COMMENT = re.compile(rf"\s++|{_COMMENT}")
_ROW_TYPE = re.compile(r"new \w++\s*+\[\]\s*+(?=\{)")
_STRING = re.compile(r"""b?(?:"[^"\n]*+"|'[^'\n]*+')""")
_ROW_OF_QUOTED_CELLS = re.compile(r""".\s*+b?["'].{1,2}["']\s*+[,\]})\s]""")
_UP_TO_BRACKET = re.compile(r"[^\[\]{}()]*+")
_TRAILER = re.compile(rf"""[\s,;)}}`~]++|{_COMMENT}|dtype\s*+=\s*+[\w.'"<>|]++|(?:np\.)?(?:u?int|float|bool)\w*+""")


class Span(NamedTuple):
    """Where a quoted row, or the inside of the innermost brackets, lies in the text."""

    start: int
    end: int


class Group(NamedTuple):
    """Brackets that hold strings or more brackets."""

    start: int
    items: "list[Node]"


Node: TypeAlias = Span | Group


def find_literal(text: str, start: int, end: int) -> int | None:
    """The offset of the bracket that opens a literal on this line, after any declaration."""
    if key := _JSON_KEY.match(text, start):
        return key.end()
    end = min(end, start + MAX_TITLE_LENGTH)
    if _BARE_ROW.match(text, start, end):
        return start
    opening = _OPENING.search(text, start, end)
    if opening and (opening.start() == start or _DECLARATION.match(text, start)):
        return opening.end() - 1
    return None


def parse_literal(text: str, start: int) -> Node:
    """The literal at `start`, which must end the text. Bracketed rows need no brackets around them all."""
    parser = _Parser(text, start)
    nodes = [parser.node(depth=1)]
    if parser.skip_to_item() in _CLOSERS and _ROW_OF_QUOTED_CELLS.match(text, start):
        parser.offset = start
        nodes = [parser.node(depth=2)]
    while parser.skip_to_item() in _CLOSERS:
        if isinstance(nodes[0], Group):
            raise error_at(text, parser.offset, "a second board starts here; give one board at a time")
        nodes.append(parser.node(depth=2))
    parser.skip(_TRAILER)
    if parser.offset < len(text):
        raise error_at(text, parser.offset, f"there is text after the board: {parser.show_rest()}")
    return nodes[0] if len(nodes) == 1 else Group(start, nodes)


class _Parser:
    def __init__(self, text: str, offset: int) -> None:
        self.text = text
        self.offset = offset
        self._nodes_left = MAX_SIDE + 1

    def skip(self, pattern: re.Pattern[str]) -> str:
        """Pass over all that matches. Returns the next character, or "" at the end."""
        while match := pattern.match(self.text, self.offset):
            self.offset = match.end()
        return self.text[self.offset : self.offset + 1]

    def skip_to_item(self) -> str:
        if self.skip(_SPACE_OR_COMMENT) == ",":
            self.offset += 1
        return self.skip(_SPACE_OR_COMMENT)

    def show_rest(self) -> str:
        return show(self.text[self.offset : self.offset + 100].partition("\n")[0])

    def node(self, depth: int) -> Node:
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise error_at(self.text, self.offset, f"the board is too large: the limit is {MAX_SIDE:,} cells a side")
        if string := _STRING.match(self.text, self.offset):
            self.offset = string.end()
            return Span(*string.span())
        if self.skip(_ROW_TYPE) in _CLOSERS:
            return self._brackets(depth)
        if self.text.startswith(":", self.offset):
            cause = 'this is a JSON object, as from generate --count; give only the text of its "board"'
            raise error_at(self.text, self.offset, cause)
        is_left_out = self.text.startswith("...", self.offset)
        cause = LEFT_OUT if is_left_out else f"a row in brackets or quotes should start here, not {self.show_rest()}"
        raise error_at(self.text, self.offset, cause)

    def _brackets(self, depth: int) -> Node:
        start = self.offset
        if depth > MAX_NESTING:
            raise error_at(self.text, start, f"brackets nest too deeply: the limit is {MAX_NESTING}")
        self.offset += 1
        first = self.skip(_SPACE_OR_COMMENT)
        holds_rows = depth == 1 and _STRING.match(self.text, self.offset)
        node: Node
        if holds_rows or first in _CLOSERS or _ROW_TYPE.match(self.text, self.offset):
            node = Group(start, [self.node(depth + 1)])
            while self.skip_to_item() not in ("", *_CLOSERS.values()):
                node.items.append(self.node(depth + 1))
        else:
            inside = _UP_TO_BRACKET.match(self.text, self.offset)
            assert inside  # The pattern also matches nothing.
            node = Span(*inside.span())
            self.offset = node.end
        closer = _CLOSERS[self.text[start]]
        if self.offset == len(self.text):
            raise error_at(self.text, start, f"this {self.text[start]!r} is never closed; is the text cut short?")
        if self.text[self.offset] != closer:
            raise error_at(self.text, self.offset, f"{closer!r} should stand here, not {self.show_rest()}")
        self.offset += 1
        return node
