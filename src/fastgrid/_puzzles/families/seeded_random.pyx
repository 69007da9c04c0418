"""Random numbers that depend on a key alone."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

cdef enum:
    BYTES_PER_BLOCK = 336  # This is two rounds of SHAKE-128.
    BYTES_PER_DRAW = 1 << 20  # A hash cannot be interrupted, so a huge board is drawn in parts.


@cython.final
cdef class SeededRandom:
    """A stream of SHAKE-128 output. Unlike `random` and NumPy, a standard fixes it for every platform and version."""

    def __init__(self, str key):
        import hashlib  # Solving a board needs no random numbers, and should not wait for OpenSSL to load.

        self._hash = hashlib.shake_128
        self._key = key

    cpdef bytes octets(self, Py_ssize_t count):
        """Return `count` random bytes."""
        if count <= BYTES_PER_DRAW:
            self._draws += 1
            return self._hash(f"{self._draws} {self._key}".encode()).digest(count)
        parts = []
        while count > 0:
            PyErr_CheckSignals()
            parts.append(self.octets(min(count, BYTES_PER_DRAW)))
            count -= BYTES_PER_DRAW
        return b"".join(parts)

    cpdef int64_t below(self, uint64_t limit) except -1:
        """Return a number from 0 to `limit` - 1. The limit is at most 2 ** 32."""
        if not self._bytes_left:
            self._block = self.octets(BYTES_PER_BLOCK)
            self._bytes_left = BYTES_PER_BLOCK
        self._bytes_left -= 4
        cdef const unsigned char* word = <const unsigned char*>self._block + self._bytes_left
        cdef uint64_t fraction = word[0] | (word[1] << 8) | (word[2] << 16) | (<uint64_t>word[3] << 24)
        return (fraction * limit) >> 32

    cpdef int64_t between(self, int64_t lowest, int64_t highest) except? -1:
        """Return a number from `lowest` to `highest`, both included."""
        return lowest + self.below(highest - lowest + 1)

    cpdef pick(self, items):
        return items[self.below(len(items))]

    def shuffled(self, items):
        return sorted(items, key=lambda _: self.below(<uint64_t>1 << 32))
