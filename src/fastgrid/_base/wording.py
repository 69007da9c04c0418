"""Small helpers for the words that people read."""


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey or XML would refuse."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
