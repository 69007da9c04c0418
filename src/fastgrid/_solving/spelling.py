"""Moves as people and language models write them."""

import re
from functools import cache

from fastgrid._rules.game import IllegalMove

_ARROWS = {
    **dict(zip("↑↓←→↖↗↙↘", ("U", "D", "L", "R", "UL", "UR", "DL", "DR"), strict=True)),
    **dict(zip("⬆⬇⬅➡", "UDLR", strict=True)),
}
_EMOJI_STYLE = "\ufe0f"  # It may follow an arrow, and is invisible.
_ONE_ARROW = re.compile(f"[{''.join(_ARROWS)}]")
_TYPED_ARROW = re.compile(r"[-=]+>")

# Commas and semicolons, and the brackets and quotes of a list as Python, JSON, C++ or Java prints it.
_PUNCTUATION_AS_SPACES = str.maketrans(dict.fromkeys(",;[](){}'\"" + _EMOJI_STYLE, " "))

_LONGEST_QUOTE = 20


def move_name(move: object) -> str:
    """Return the name that a game knows one move by."""
    word = str(move).strip().upper().removesuffix(_EMOJI_STYLE)
    return _ARROWS.get(word, word)


def split_moves(text: str, names: tuple[str, ...]) -> list[str]:
    """Cut text into moves. A word that has no reading as `names`, or several, stays whole for the game to refuse."""
    text = text.translate(_PUNCTUATION_AS_SPACES).rstrip().removesuffix(".")
    words = text.split()
    if _spellings(names).issuperset(words):
        return words
    words = _words_and_arrows(text)
    moves = []
    for word in words:
        if word in _ARROWS:
            moves.append(_ARROWS[word])
        elif word.upper() in names or (len(words) > 1 and _is_jumbled_name(word, names)):
            moves.append(word)
        elif (parts := _parts(word, names)) and not _has_other_readings(parts, names):
            moves += parts
        else:
            moves.append(word)
    return moves


def illegal_move(number: int, move: object, rule: IllegalMove, names: tuple[str, ...]) -> str:
    """Say which move of a list is illegal, and why."""
    word, cause = str(move), str(rule)
    parts = _parts(word, names)
    if len(parts) > 1 and (_has_other_readings(parts, names) or _is_jumbled_name(word, names)):
        cause = f"it has more than one reading; use {' '.join(names)}, with spaces between moves"
    elif len(parts) > 1:
        cause = "it is several moves; give them one by one"
    return f"move {number} ({word[:_LONGEST_QUOTE]!r}) is illegal: {cause}"


def _words_and_arrows(text: str) -> list[str]:
    """Leave out the arrows that mean "then": typed ones, and a right arrow that stands between every two words."""
    words = _ONE_ARROW.sub(r" \g<0> ", _TYPED_ARROW.sub(" ", text)).split()
    odd, even = words[::2], words[1::2]
    if len(odd) > len(even) and set(even) == {"→"} and _ARROWS.keys().isdisjoint(odd):
        return odd
    return words


def _is_jumbled_name(word: str, names: tuple[str, ...]) -> bool:
    """Whether the word has the letters of a name. Among other words, RU is as likely UR as it is R and U."""
    letters = sorted(word.upper())
    return any(letters == sorted(name) for name in names)


def _parts(word: str, names: tuple[str, ...]) -> list[str]:
    """Cut a word into names, each as long as it can be. Return none if the word holds anything else."""
    capitals = word.upper()
    parts = _any_name(names).findall(capitals)
    return parts if "".join(parts) == capitals else []


def _has_other_readings(parts: list[str], names: tuple[str, ...]) -> bool:
    """Whether a shorter name starts where one of the parts does, as U does in UR."""
    return any(part != name and part.startswith(name) for part in set(parts) for name in names)


@cache
def _spellings(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset([*names, *map(str.lower, names)])


@cache
def _any_name(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
