cimport cython

cdef enum:
    PAGE_BYTES = 1024  # Small enough to save for one cell's sake, and large enough to dwarf its era in a dict.

# A block of memory that updates write to. It never moves.
cdef struct Layer:
    char* memory
    size_t size


@cython.final
@cython.no_gc
cdef class Era:
    cdef Py_ssize_t updates  # How many the map had had.
    cdef Py_ssize_t holders  # How many Versions stand for it.
    cdef dict pages  # By its address, each page that was changed before the next era, as it was at this one.
    cdef Era older, newer


@cython.final
@cython.no_gc
cdef class Journal:
    cdef readonly Py_ssize_t updates  # How many the map has had.
    cdef Era newest  # None while no result needs the map's past.
    cdef const char* last_saved  # The newest era has this page, so neighbouring cells need not look it up.

    cdef Version version(self)
    cdef int save(self, Layer layer, size_t offset, size_t size) except -1
    cdef int rewind(self, Version version, Layer layer, char* copy) except -1
    cdef int remove(self, Era era) except -1


@cython.final
@cython.no_gc
cdef class Version:
    cdef Journal journal
    cdef Era era


cdef inline int save_bytes(Journal journal, Layer layer, size_t offset, size_t size) except -1:
    """Do what `Journal.save` does, with no call if the bytes lie in the page that was saved last."""
    cdef size_t within = offset % PAGE_BYTES
    if layer.memory + offset - within == journal.last_saved and within + size <= PAGE_BYTES:
        return 0
    return journal.save(layer, offset, size)
