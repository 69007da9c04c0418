# Turns the arguments that Python gives for a field into the core's structs, which point into them.

from ..base.buffers cimport address_of
from ..piece.step_costs cimport Cost
from ..piece.tables cimport StepCosts
from ..search.labels.link_table cimport Links
from ..search.query cimport Query, plain_query
from .prepared_map cimport set_costs
from .states cimport StateList


cdef inline Query field_query(StateList starts, StepCosts costs, limit, initial, bint backward) except *:
    cdef Query query = plain_query(starts.items, starts.count, NULL, 0, NULL)
    set_costs(&query, costs, limit)
    query.backward = backward
    if initial is not None:
        query.initial = <Cost*>address_of(initial)
    return query


cdef inline Links links_in(array) except *:
    return Links(address_of(array), narrow=array.itemsize == 1)
