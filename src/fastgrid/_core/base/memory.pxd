# Large tables that cost only what is touched.

cdef extern from * nogil:
    """
    #include <stdlib.h>
    #ifdef __linux__
    #include <sys/mman.h>
    #endif
    static inline void *fg_zeroed_table(size_t count, size_t size) {
        char *table = calloc(count, size);
    #ifdef MADV_HUGEPAGE
        /* A search's front crosses thousands of small pages, more than the processor can keep track of. */
        size_t skipped = -(size_t)table % 4096;
        if (table && count * size >= 1 << 22) madvise(table + skipped, count * size - skipped, MADV_HUGEPAGE);
    #endif
        return table;
    }
    """
    void* zeroed_table "fg_zeroed_table"(size_t count, size_t size) noexcept
