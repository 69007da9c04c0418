"""What a map was before its updates, for as long as a route or a field may look back at it.

Each result holds a Version. Before an update first writes to a page of memory, it saves the page in the era of the
newest Version. When no result holds an era any more, its pages pass to the one before, or are freed if there is none.
So an era never outgrows the map, an update saves only what it changes, and with no result held it saves nothing.

The Journal is also the lock of its map, where there is no GIL.
"""

cimport cython
from libc.string cimport memcpy


@cython.final
@cython.no_gc
cdef class Era:
    """Stands for the map at one time. The eras that are held make a list, from the oldest to the newest."""


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Version:
    """While it lives, the map can be rewound to what it was when this was made."""

    @property
    def updates(self):
        """How many updates the map had had."""
        return self.era.updates

    @property
    def is_latest(self):
        return self.era.updates == self.journal.updates

    def __dealloc__(self):
        if self.era is None:
            return
        with cython.critical_section(self.journal):
            self.era.holders -= 1
            if self.era.holders == 0:
                self.journal.remove(self.era)


@cython.final
@cython.no_gc
cdef class Journal:
    cdef Version version(self):
        """Return a hold on the map as it is now. The caller must have the lock."""
        cdef Version version = Version.__new__(Version)
        cdef Era era
        if self.newest is None or self.newest.updates != self.updates:
            era = Era.__new__(Era)
            era.pages = {}  # This may collect garbage, and so remove eras. The rest cannot.
            era.updates = self.updates
            if self.newest is not None:
                era.older = self.newest
                era.older.newer = era
            self.newest = era
            self.last_saved = NULL
        version.journal = self
        version.era = self.newest
        version.era.holders += 1
        return version

    cdef int save(self, Layer layer, size_t offset, size_t size) except -1:
        """Save the pages of some bytes that are about to change. The caller must have the lock, and a newest era."""
        cdef size_t first = offset - offset % PAGE_BYTES
        cdef const char* page
        cdef object address
        while first < offset + size:
            page = layer.memory + first
            if page != self.last_saved:
                address = <size_t>page
                if address not in self.newest.pages:
                    self.newest.pages[address] = page[:min(<size_t>PAGE_BYTES, layer.size - first)]
                self.last_saved = page
            first += PAGE_BYTES
        return 0

    cdef int rewind(self, Version version, Layer layer, char* copy) except -1:
        """Turn a copy of a layer as it is now into the layer as it was at a version."""
        cdef Era era
        cdef bytes page
        cdef size_t offset
        with cython.critical_section(self):
            era = self.newest
            while era is not version.era.older:
                for address, page in era.pages.items():
                    offset = <size_t>address - <size_t>layer.memory  # That of another layer's page is out of range.
                    if offset < layer.size:
                        memcpy(copy + offset, <const char*>page, len(page))
                era = era.older
        return 0

    cdef int remove(self, Era era) except -1:
        """Take an era out of the list. The one before it gets those of its pages that it lacks."""
        cdef Era older = era.older
        if older is not None:
            older.pages = merged(older.pages, era.pages)
            older.newer = era.newer
        if era.newer is not None:
            era.newer.older = older
        else:
            self.newest = older
            self.last_saved = NULL
        return 0


cdef dict merged(dict older, dict newer):
    """Pour the smaller dict into the larger, so that no order of removals is slow. The older pages win."""
    if len(older) < len(newer):
        for address, page in older.items():
            newer[address] = page
        return newer
    for address, page in newer.items():
        older.setdefault(address, page)
    return older
