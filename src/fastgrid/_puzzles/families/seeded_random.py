"""Random numbers that depend on a key alone."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")

_WORDS_A_BLOCK = 84  # Two rounds of SHAKE-128.
_BYTES_A_DRAW = 1 << 20  # A hash cannot be interrupted, so a huge board is drawn in parts.


class SeededRandom:
    """A stream of SHAKE-128 output. Unlike `random` and NumPy, a standard fixes it for every platform and version."""

    def __init__(self, key: str) -> None:
        # Solving a board needs no random numbers, and should not wait for OpenSSL to load.
        from hashlib import shake_128
        from struct import unpack

        self._hash = shake_128
        self._unpack = unpack
        self._key = key.encode()
        self._draws = 0
        self._words: list[int] = []

    def octets(self, count: int) -> bytes:
        """Return `count` random bytes."""
        if count > _BYTES_A_DRAW:
            return b"".join(self.octets(min(_BYTES_A_DRAW, left)) for left in range(count, 0, -_BYTES_A_DRAW))
        self._draws += 1
        return self._hash(b"%d %b" % (self._draws, self._key)).digest(count)

    def below(self, limit: int) -> int:
        """Return a number from 0 to `limit` - 1."""
        if not self._words:
            self._words += self._unpack(f"<{_WORDS_A_BLOCK}I", self.octets(4 * _WORDS_A_BLOCK))
        return self._words.pop() * limit >> 32

    def between(self, lowest: int, highest: int) -> int:
        """Return a number from `lowest` to `highest`, both included."""
        return lowest + self.below(highest - lowest + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.below(1 << 32))
