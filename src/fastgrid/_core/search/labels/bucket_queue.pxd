# A radix heap: a priority queue for whole keys that never fall below the key that was last taken.
#
# An item's tier is the highest byte in which its key differs from that key, and its bucket is its own value of the
# byte. So a bucket of tier 0 holds a single key. When that tier runs out, the first bucket above it is dealt into the
# tiers below. A bucket is a stack of chunks, which all come from one array and are reused while still in the cache.

from libc.stdint cimport UINT32_MAX, UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ...base.bits cimport bit, highest_bit, lowest_bit, unlikely, word_t

cdef enum:
    TIERS = 8
    BUCKETS = 256  # Each tier has so many.
    # A chunk has so many items. With a power of two, the ends of all buckets would compete for a few cache lines.
    CHUNK = 68
    FIRST_CHUNKS = 64
    NO_CHUNK = 0  # A chunk is known by the place of its first item. The one at 0 is never used.

# The first item of a chunk is its header, whose `value` is the next older chunk of the bucket.
cdef struct Item:
    uint64_t key, value

# The free places in a bucket's newest chunk run from `next` up to `end`. Both are 0 if the bucket is empty.
cdef struct Bucket:
    uint32_t next, end

cdef struct BucketQueue:
    Item* items
    size_t capacity, used
    size_t spare_chunk  # This is the first of the chunks that have been given back. Its header names the next.
    uint64_t key  # No item has a lower key.
    bint overflowed  # Whether an item was lost for lack of memory.
    word_t occupied[(TIERS * BUCKETS) >> 6]  # It has a bit for each bucket that holds an item.
    word_t occupied_words  # It has a bit for each of those words that is not zero.
    Bucket buckets[TIERS * BUCKETS]


cdef inline void open_queue(BucketQueue* queue) noexcept nogil:
    memset(queue, 0, sizeof(BucketQueue))
    queue.used = CHUNK


cdef inline void close_queue(BucketQueue* queue) noexcept nogil:
    free(queue.items)


cdef inline void push(BucketQueue* queue, uint64_t key, uint64_t value) noexcept nogil:
    """Add an item, whose key must not be below `queue.key`. If there is no memory, `overflowed` is set."""
    cdef size_t tier = <size_t>highest_bit((key ^ queue.key) | 1) // 8
    cdef size_t number = tier * BUCKETS + <uint8_t>(key >> (8 * tier))
    cdef Bucket* bucket = &queue.buckets[number]
    if unlikely(bucket.next == bucket.end) and not add_chunk(queue, number):
        return
    queue.items[bucket.next] = Item(key, value)
    bucket.next += 1


cdef inline bint advance(BucketQueue* queue) noexcept nogil:
    """Bring `queue.key` up to the least key that is queued. Returns False if the queue is empty."""
    cdef size_t word, number
    while queue.occupied_words:
        word = lowest_bit(queue.occupied_words)
        number = 64 * word + lowest_bit(queue.occupied[word])
        if number < BUCKETS:
            queue.key = queue.key - <uint8_t>queue.key + number
            return True
        deal(queue, number)
    return False


cdef inline size_t take(BucketQueue* queue, size_t most, const Item** taken) noexcept nogil:
    """Remove some of the newest items that have `queue.key`, point `taken` at them, and return how many they are.

    `advance` must come first. The next push may overwrite the items.
    """
    cdef size_t number = <uint8_t>queue.key
    cdef Bucket* bucket = &queue.buckets[number]
    cdef size_t chunk = bucket.end - CHUNK
    cdef size_t held = bucket.next - (chunk + 1)
    cdef size_t count = min(most, held)
    bucket.next -= count
    taken[0] = queue.items + bucket.next
    if count < held:
        return count
    cdef size_t older = give_back(queue, chunk)
    if older == NO_CHUNK:
        vacate(queue, number)
    else:
        bucket[0] = Bucket(older + CHUNK, older + CHUNK)
    return count


cdef inline void deal(BucketQueue* queue, size_t number) noexcept nogil:
    """Make the least key of a bucket the queue's key, and move all the bucket's items to lower tiers."""
    cdef Bucket bucket = queue.buckets[number]
    cdef size_t chunk = bucket.end - CHUNK
    cdef size_t end = bucket.next
    cdef size_t place
    queue.key = least_key_in(queue, bucket)
    vacate(queue, number)
    while chunk != NO_CHUNK:
        for place in range(chunk + 1, end):
            push(queue, queue.items[place].key, queue.items[place].value)
        chunk = give_back(queue, chunk)
        end = chunk + CHUNK


cdef inline uint64_t least_key_in(const BucketQueue* queue, Bucket bucket) noexcept nogil:
    cdef uint64_t least = UINT64_MAX
    cdef size_t chunk = bucket.end - CHUNK
    cdef size_t end = bucket.next
    cdef size_t place
    while chunk != NO_CHUNK:
        for place in range(chunk + 1, end):
            least = min(least, queue.items[place].key)
        chunk = queue.items[chunk].value
        end = chunk + CHUNK
    return least


cdef inline void vacate(BucketQueue* queue, size_t number) noexcept nogil:
    """Record that a bucket which held items is empty now."""
    cdef size_t word = number >> 6
    queue.buckets[number] = Bucket(0, 0)
    queue.occupied[word] ^= bit(number)
    queue.occupied_words ^= <word_t>(queue.occupied[word] == 0) << word


# ---- Chunks

cdef inline bint add_chunk(BucketQueue* queue, size_t number) noexcept nogil:
    """Put an empty chunk on top of a bucket. Returns False if there is no memory."""
    cdef size_t chunk = unused_chunk(queue)
    if chunk == NO_CHUNK:
        queue.overflowed = True
        return False
    cdef Bucket* bucket = &queue.buckets[number]
    queue.items[chunk].value = bucket.end - CHUNK if bucket.end else NO_CHUNK
    bucket[0] = Bucket(chunk + 1, chunk + CHUNK)
    queue.occupied[number >> 6] |= bit(number)
    queue.occupied_words |= bit(number >> 6)
    return True


cdef inline size_t unused_chunk(BucketQueue* queue) noexcept nogil:
    """Return a spare chunk or a new one, or NO_CHUNK if there is no memory."""
    cdef size_t chunk = queue.spare_chunk
    if chunk != NO_CHUNK:
        queue.spare_chunk = queue.items[chunk].value
        return chunk
    if queue.used + CHUNK > queue.capacity and not grow_items(queue):
        return NO_CHUNK
    chunk = queue.used
    queue.used += CHUNK
    return chunk


cdef inline bint grow_items(BucketQueue* queue) noexcept nogil:
    cdef size_t capacity = 2 * queue.capacity + FIRST_CHUNKS * CHUNK
    if capacity > UINT32_MAX:
        return False
    cdef Item* items = <Item*>realloc(queue.items, capacity * sizeof(Item))
    if items == NULL:
        return False
    queue.items = items
    queue.capacity = capacity
    return True


cdef inline size_t give_back(BucketQueue* queue, size_t chunk) noexcept nogil:
    """Make a chunk spare, and return the next older chunk of its bucket."""
    cdef size_t older = queue.items[chunk].value
    queue.items[chunk].value = queue.spare_chunk
    queue.spare_chunk = chunk
    return older
