# A binary heap of (key, value) pairs. The least key comes out first, and of equal keys the least value.

from libc.stdint cimport uint32_t, uint64_t

from .scratch cimport Scratch, grow_scratch, release_scratch

cdef struct HeapItem:
    uint32_t key, value

# An item is stored as one word, with the key above the value, so that one comparison orders two of them.
cdef struct Heap:
    Scratch scratch
    Py_ssize_t count


cdef inline Heap empty_heap() noexcept nogil:
    return Heap(Scratch(NULL, 0, False), 0)


cdef inline void release_heap(Heap* heap) noexcept nogil:
    release_scratch(&heap.scratch)
    heap.count = 0


cdef inline bint heap_push(Heap* heap, uint32_t key, uint32_t value) noexcept nogil:
    """Add an item. Returns False if there is no memory."""
    cdef size_t used = heap.count * sizeof(uint64_t)
    if not grow_scratch(&heap.scratch, used + sizeof(uint64_t), used):
        return False
    sift_up(<uint64_t*>heap.scratch.memory, heap.count, <uint64_t>key << 32 | value)
    heap.count += 1
    return True


cdef inline HeapItem heap_top(const Heap* heap) noexcept nogil:
    """Return the least item. The heap must not be empty."""
    cdef uint64_t word = (<const uint64_t*>heap.scratch.memory)[0]
    return HeapItem(word >> 32, <uint32_t>word)


cdef inline HeapItem heap_pop(Heap* heap) noexcept nogil:
    """Remove and return the least item. The heap must not be empty."""
    cdef HeapItem least = heap_top(heap)
    cdef uint64_t* words = <uint64_t*>heap.scratch.memory
    cdef Py_ssize_t last = heap.count - 1
    cdef Py_ssize_t hole = 0
    cdef Py_ssize_t child
    # The hole sinks to the bottom, which needs no branch, and the last word seldom rises far from there.
    while 2 * hole + 1 < last:
        child = 2 * hole + 1
        child += words[child + 1] < words[child]
        words[hole] = words[child]
        hole = child
    if hole < last:
        sift_up(words, hole, words[last])
    heap.count = last
    return least


cdef inline void sift_up(uint64_t* words, Py_ssize_t hole, uint64_t word) noexcept nogil:
    """Put a word in the hole, or above it where the order asks for that."""
    cdef Py_ssize_t parent
    while hole > 0:
        parent = (hole - 1) >> 1
        if word >= words[parent]:
            break
        words[hole] = words[parent]
        hole = parent
    words[hole] = word
