from ...base.call cimport Call, Status
from ..query cimport Query
from ..workspace cimport Workspace
from .edges cimport Edge, Label, Pricing, can_step, extended
from .entries cimport Entry
from .label_table cimport Labels, label_of
from .link_table cimport ON_PLATEAU, Links


cdef Status find_links(Workspace* space, const Query* query, Labels* labels, Call* call) noexcept nogil
cdef Status find_links_of_field(Workspace* space, const Query* query, Links links, Call* call) noexcept nogil


cdef inline int link_down(const Workspace* space, const Labels* labels, Entry entry, int pose, size_t cell,
                          Pricing pricing) noexcept nogil:
    """Return the first step from a reached state to a lower label that accounts for its own, or else ON_PLATEAU."""
    cdef Label label = label_of(labels, entry)
    cdef const Edge* edge
    cdef Label other
    cdef int link
    for link in range(labels.back.table.first[pose], labels.back.table.first[pose + 1]):
        edge = &labels.back.edges[link]
        if can_step(space, entry, edge):
            other = label_of(labels, entry + edge.to_entry)
            if (other < label) & (extended(other, edge, cell, pricing) <= label):  # One branch is quicker than two.
                return link
    return ON_PLATEAU
