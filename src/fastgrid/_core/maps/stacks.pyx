"""Finds the fields of a stack of maps, by loading each in turn into one prepared map that nobody else holds."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop
from ..base.layout cimport State
from ..piece.step_costs cimport Cost
from ..piece.tables cimport Prices, StepCosts
from ..search.labels.link_table cimport Links
from ..search.labels.links cimport find_links_of_field
from ..search.plan cimport search
from ..search.query cimport Query
from ..search.workspace cimport Workspace, count_states
from .field_arguments cimport field_query, links_in
from .planes cimport Planes, overflows
from .pool cimport copy_planes
from .prepared_map cimport Lease, PreparedMap
from .states cimport StateList, fitting_poses, room_for

cdef struct Stack:
    const Py_buffer* walls  # It is NULL if there are none.
    const char* prices  # It is NULL if there are none.
    size_t price_bytes  # Each map has so many.
    const State* sources
    Py_ssize_t source_step  # It is 0 if all maps have the same source, and else 1.
    char* distances
    size_t distance_bytes  # Each map has so many.
    bint is_filled  # Whether the distances have been found already.
    Links links  # The table is NULL if the links are not wanted.


def fill_stack(PreparedMap prepared not None, walls, prices, StateList sources not None, Py_ssize_t first,
               bint backward, distances, bint is_filled, links, Control control):
    """Write the distances of some maps, unless they are filled already, and their links, unless that is None.

    `walls` is None or an array of bytes, and `prices` None or of the prepared map's own type. There is one source, or
    the maps have those from `first` on. Returns how many maps were done: it stops at one that a Grid would refuse.
    """
    cdef Planes planes = prepared.planes
    cdef Prices own_prices = planes.prices[0] if planes.prices else None
    cdef Py_ssize_t count = len(distances)
    cdef Stack stack
    memset(&stack, 0, sizeof(Stack))
    stack.source_step = sources.count > 1
    stack.sources = sources.items + first * stack.source_step
    stack.distances = <char*>address_of(distances)
    stack.distance_bytes = distances.nbytes // max(count, 1)
    stack.is_filled = is_filled
    if links is not None:
        stack.links = links_in(links)
    if prices is not None:
        stack.prices = <const char*>address_of(prices)
        stack.price_bytes = own_prices.cells.nbytes

    cdef StateList starts = room_for(planes.mover.poses)
    cdef Query query = field_query(starts, prepared.costs, None, None, backward)
    cdef Lease lease = prepared.borrow()
    cdef Py_ssize_t done = 0
    cdef Status status = OK
    cdef Py_buffer view
    cdef Call call
    if walls is not None:
        PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
        stack.walls = &view
    begin(&call, control)
    with nogil:
        while done < count:
            status = load_map(planes, own_prices, prepared.costs, &stack, done, &call)
            if status == OK:
                status = search_loaded_map(&lease.space, planes, &query, starts.items, &stack, done, &call)
            if status != OK:
                break
            done += 1
    if walls is not None:
        PyBuffer_Release(&view)
    prepared.give_back(lease, status, &call, control)
    return done


cdef inline Status load_map(Planes planes, Prices prices, StepCosts costs, const Stack* stack, Py_ssize_t number,
                            Call* call) noexcept nogil:
    """Put a map's walls and prices in place of the last map's. Returns DECLINED if a Grid would refuse them."""
    cdef int status = planes.pack_walls(stack.walls, number, planes.free_cells, call)
    if status != OK:
        return <Status>status
    if stack.prices != NULL:
        memcpy(prices.table.cells, stack.prices + number * stack.price_bytes, stack.price_bytes)
        status = prices.survey(&planes.layout, planes.free_cells, planes.tables.lands_on_walls, True, call)
        if status != OK:
            return <Status>status
        costs.find_bounds()
        if overflows(planes, costs):
            return DECLINED
    return <Status>planes.derive_all(call)


cdef inline Status search_loaded_map(Workspace* space, Planes planes, Query* query, State* starts, const Stack* stack,
                                     Py_ssize_t number, Call* call) noexcept nogil:
    """Write what is wanted of a map's field. Returns DECLINED if its source does not fit.

    `starts` must have room for every pose.
    """
    copy_planes(space, planes)
    cdef State source = stack.sources[number * stack.source_step]
    query.starts = starts
    query.start_count = fitting_poses(space.layout, space.masks, space.mover.poses, source, 1, starts)
    if query.start_count == 0:
        return DECLINED
    query.field = stack.distances + number * stack.distance_bytes

    cdef size_t states = count_states(space)
    cdef Status status = OK
    cdef Cost unused
    if not stack.is_filled:
        fill_with_no_route(query, states, stack.distance_bytes)
        status = search(space, query, &unused, UNLIMITED, call)
    if status == OK and stack.links.table != NULL:
        status = find_links_of_field(space, query, links_from(stack.links, number * states), call)
    if status == OK and must_stop(call, 64 + states // 4):
        return STOPPED
    return status


cdef inline void fill_with_no_route(const Query* query, size_t states, size_t size) noexcept nogil:
    cdef double* reals = <double*>query.field
    cdef size_t index
    if query.costs == NULL or query.costs.whole:
        memset(query.field, -1, size)
        return
    for index in range(states):
        reals[index] = INFINITY


cdef inline Links links_from(Links links, size_t first) noexcept nogil:
    cdef size_t size = 1 if links.narrow else sizeof(int32_t)
    return Links(<char*>links.table + first * size, links.narrow)
