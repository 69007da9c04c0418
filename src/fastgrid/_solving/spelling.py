"""Moves as people and language models write them."""

import re
from functools import cache

from fastgrid._rules.game import IllegalMove

_ARROWS = {
    **dict(zip("↑↓←→↖↗↙↘", ("U", "D", "L", "R", "UL", "UR", "DL", "DR"), strict=True)),
    **dict(zip("⬆⬇⬅➡", "UDLR", strict=True)),
}
_RIGHT_ARROWS = frozenset(arrow for arrow, name in _ARROWS.items() if name == "R")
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
    """Cut text into moves. What has no reading as `names`, or several, stays whole for the game to refuse."""
    words = text.split()
    if _spellings(names).issuperset(words):
        return words
    words = _words_and_arrows(text)
    if _spellings(names).issuperset(words):
        return words
    if _has_ambiguous_arrow(words, names):
        return [" ".join(words)]
    if _is_chain(words):
        words = words[::2]
    moves = []
    for word in words:
        moves += _moves_in(word, names, stands_alone=len(words) == 1)
    return moves


def illegal_move(number: int, move: object, rule: IllegalMove, names: tuple[str, ...]) -> str:
    """Say which move of a list is illegal, and why."""
    word, cause = str(move), str(rule)
    parts = _parts(word, names)
    if _has_ambiguous_arrow(_words_and_arrows(word), names):
        cause = 'it has more than one reading, as a right arrow may mean R or "then"; use names and spaces alone'
    elif len(parts) > 1 and (_has_other_readings(parts, names) or _is_jumbled_name(word, names)):
        cause = f"it has more than one reading; use {' '.join(names)}, with spaces between moves"
    elif len(parts) > 1:
        cause = "it is several moves; give them one by one"
    return f"move {number} ({word[:_LONGEST_QUOTE]!r}) is illegal: {cause}"


def _words_and_arrows(text: str) -> list[str]:
    """Leave out punctuation, and typed arrows, which always mean "then". Every other arrow is a word of its own."""
    text = text.translate(_PUNCTUATION_AS_SPACES).rstrip().removesuffix(".")
    if ">" in text or not text.isascii():
        text = _ONE_ARROW.sub(r" \g<0> ", _TYPED_ARROW.sub(" ", text))
    return text.split()


def _is_chain(words: list[str]) -> bool:
    """Whether a right arrow stands between every two words, and no arrow stands elsewhere."""
    linked, links = words[::2], words[1::2]
    return len(linked) > len(links) > 0 and _RIGHT_ARROWS.issuperset(links) and _ARROWS.keys().isdisjoint(linked)


def _has_ambiguous_arrow(words: list[str], names: tuple[str, ...]) -> bool:
    """Whether a right arrow may as well mean R as "then". A direction in letters is a sign that it means "then"."""
    if "R" not in names or _RIGHT_ARROWS.isdisjoint(words):
        return False
    named = {part for word in words for part in _parts(word, names)}
    names_a_direction = not named.isdisjoint(_ARROWS.values())
    if _is_chain(words):
        return bool(named) and not names_a_direction
    return names_a_direction


def _moves_in(word: str, names: tuple[str, ...], *, stands_alone: bool) -> list[str]:
    """Cut up a word whose names are run together, if it has just one reading."""
    if word in _ARROWS:
        return [_ARROWS[word]]
    if word.upper() in names or (not stands_alone and _is_jumbled_name(word, names)):
        return [word]
    parts = _parts(word, names)
    if not parts or _has_other_readings(parts, names):
        return [word]
    return parts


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
