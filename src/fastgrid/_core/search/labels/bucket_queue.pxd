# A radix heap: a priority queue for whole keys that never fall below the one last taken.
#
# An item's level is the highest byte in which its key differs from that one, and its bucket is its own value of the
# byte. So a bucket of level 0 holds a single key. When that level runs out, the first bucket above is dealt into the
# levels below it. A bucket is a stack of chunks, which all come from one array and are reused while still in the cache.

from libc.stdint cimport UINT32_MAX, UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ...base.bits cimport bit, highest_bit, lowest_bit, unlikely, word_t

cdef enum:
    LEVELS = 8
    BUCKETS = 256  # On each level.
    CHUNK = 68  # Items. With a power of two, the ends of all the buckets would compete for the same few cache lines.

# The first item of a chunk is a link: its `entry` is where the next chunk begins, or 0.
cdef struct Item:
    uint64_t key, entry

# The free part of the newest chunk. Both are 0 if the bucket is empty.
cdef struct Bucket:
    uint32_t next, end

cdef struct BucketQueue:
    Item* items
    size_t capacity, used, spare_chunk
    uint64_t key
    bint overflowed  # An item was lost for lack of memory.
    word_t occupied[(LEVELS * BUCKETS) >> 6]
    word_t occupied_words
    Bucket buckets[LEVELS * BUCKETS]


cdef inline void open_queue(BucketQueue* queue) noexcept nogil:
    memset(queue, 0, sizeof(BucketQueue))
    queue.used = CHUNK


cdef inline void close_queue(BucketQueue* queue) noexcept nogil:
    free(queue.items)


cdef inline void push(BucketQueue* queue, uint64_t key, uint64_t entry) noexcept nogil:
    cdef size_t shift = highest_bit((key ^ queue.key) | 1) & -8
    cdef size_t index = shift * (BUCKETS // 8) + <uint8_t>(key >> shift)
    cdef Bucket* bucket = queue.buckets + index
    if unlikely(bucket.next == bucket.end) and not add_chunk(queue, index):
        return
    queue.items[bucket.next] = Item(key, entry)
    bucket.next += 1


cdef inline bint add_chunk(BucketQueue* queue, size_t index) noexcept nogil:
    cdef Bucket* bucket = queue.buckets + index
    cdef size_t chunk = queue.spare_chunk, capacity = 2 * queue.capacity + 64 * CHUNK
    cdef Item* items
    if chunk:
        queue.spare_chunk = queue.items[chunk].entry
    else:
        if queue.used + CHUNK > queue.capacity:
            items = <Item*>realloc(queue.items, capacity * sizeof(Item)) if capacity <= UINT32_MAX else NULL
            if items == NULL:
                queue.overflowed = True
                return False
            queue.items, queue.capacity = items, capacity
        chunk = queue.used
        queue.used += CHUNK
    queue.items[chunk].entry = bucket.end - CHUNK if bucket.end else 0
    bucket[0] = Bucket(chunk + 1, chunk + CHUNK)
    queue.occupied[index >> 6] |= bit(index)
    queue.occupied_words |= bit(index >> 6)
    return True


cdef inline bint advance(BucketQueue* queue) noexcept nogil:
    """Bring `queue.key` up to the least that is queued. Returns False if none is."""
    cdef size_t word, index
    while queue.occupied_words:
        word = lowest_bit(queue.occupied_words)
        index = 64 * word + lowest_bit(queue.occupied[word])
        if index < BUCKETS:
            queue.key = (queue.key & -<uint64_t>BUCKETS) | index
            return True
        deal(queue, index)
    return False


cdef inline size_t take(BucketQueue* queue, size_t most, const Item** taken) noexcept nogil:
    """After `advance`, remove some of the newest items of that key, and return how many. A push may overwrite them."""
    cdef size_t index = <uint8_t>queue.key
    cdef Bucket* bucket = queue.buckets + index
    cdef size_t chunk = bucket.end - CHUNK, count = min(most, bucket.next - chunk - 1), older
    bucket.next -= count
    taken[0] = queue.items + bucket.next
    if bucket.next == chunk + 1:
        older = recycle(queue, chunk)
        if older:
            bucket.next = bucket.end = older + CHUNK
        else:
            vacate(queue, index)
    return count


cdef inline void deal(BucketQueue* queue, size_t index) noexcept nogil:
    cdef Bucket bucket = queue.buckets[index]
    cdef size_t chunk = bucket.end - CHUNK, end = bucket.next, item
    cdef uint64_t least = UINT64_MAX
    while chunk:
        for item in range(chunk + 1, end):
            least = min(least, queue.items[item].key)
        chunk = queue.items[chunk].entry
        end = chunk + CHUNK
    vacate(queue, index)
    queue.key, chunk, end = least, bucket.end - CHUNK, bucket.next
    while chunk:
        for item in range(chunk + 1, end):
            push(queue, queue.items[item].key, queue.items[item].entry)
        chunk = recycle(queue, chunk)
        end = chunk + CHUNK


cdef inline size_t recycle(BucketQueue* queue, size_t chunk) noexcept nogil:
    """Returns the chunk that came before it in its bucket."""
    cdef size_t older = queue.items[chunk].entry
    queue.items[chunk].entry, queue.spare_chunk = queue.spare_chunk, chunk
    return older


cdef inline void vacate(BucketQueue* queue, size_t index) noexcept nogil:
    queue.buckets[index] = Bucket(0, 0)
    queue.occupied[index >> 6] ^= bit(index)
    queue.occupied_words ^= bit(index >> 6) & -<word_t>(queue.occupied[index >> 6] == 0)
