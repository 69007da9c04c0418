# Blocks that grow with the map. They cost only what is touched.

cdef extern from * nogil:
    """
    #include <stdlib.h>
    #ifdef __linux__
    #include <sys/mman.h>
    #include <unistd.h>
    #endif
    /* Small pages take longer to fault in than a search takes to read them, and a front crosses more of them than the
       processor can keep track of. */
    static inline void *fg_in_huge_pages(void *block, size_t size) {
    #ifdef MADV_HUGEPAGE
        const size_t least_size = 4 << 20;
        if (block && size >= least_size) {
            const size_t to_next_page = -(size_t)block % (size_t)sysconf(_SC_PAGESIZE);
            madvise((char *)block + to_next_page, size - to_next_page, MADV_HUGEPAGE);
        }
    #endif
        return block;
    }
    static inline void *fg_raw_table(size_t count, size_t size) {
        return fg_in_huge_pages(malloc(count * size), count * size);
    }
    static inline void *fg_zeroed_table(size_t count, size_t size) {
        return fg_in_huge_pages(calloc(count, size), count * size);
    }
    """
    void* raw_table "fg_raw_table"(size_t count, size_t size) noexcept
    void* zeroed_table "fg_zeroed_table"(size_t count, size_t size) noexcept
