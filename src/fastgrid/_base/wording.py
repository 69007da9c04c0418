"""Small helpers for the words that people read."""


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or XML would refuse."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def short_number(number: float, figures: int = 6) -> str:
    """An int in full, and a float to this many figures, or to the nearest whole number if that is longer."""
    if isinstance(number, int) or 10 ** (figures - 1) <= number < 1e12:
        return f"{round(number):,}"
    return f"{number:,.{figures}g}"
