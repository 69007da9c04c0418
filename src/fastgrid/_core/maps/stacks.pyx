"""Finds the fields of a stack of maps.

Small maps with prices are searched side by side. Any other is loaded into one prepared map that nobody else holds.
"""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from ..base.buffers cimport address_of
from ..base.call cimport DECLINED, OK, STOPPED, UNLIMITED, Call, Control, Status, begin, must_stop
from ..base.layout cimport State
from ..piece.step_costs cimport Cost
from ..piece.tables cimport MoveTables, Prices, StepCosts
from ..search.labels.link_table cimport Links
from ..search.labels.links cimport find_links_of_field
from ..search.plan cimport search
from ..search.query cimport Query
from ..search.workspace cimport Workspace, count_states
from .field_arguments cimport field_query, links_in
from .planes cimport Planes, overflows
from .pool cimport copy_planes
from .prepared_map cimport Lease, PreparedMap
from .side_by_side cimport MAPS_SIDE_BY_SIDE, SideBySide, close_side_by_side, open_side_by_side, search_side_by_side
from .stack cimport Stack, source_of
from .states cimport StateList, fitting_poses, reserve_states

from fastgrid import pieces

from ..piece.lowering import lower

cdef enum:
    WORK_PER_MAP = 64
    STATES_FILLED_PER_WORK = 4

cdef object ONE_CELL_RECIPE = lower(pieces.POINT).recipes[0]


def fill_stack(PreparedMap prepared not None, walls, prices, StateList sources not None, Py_ssize_t first,
               bint backward, distances, bint is_filled, links, Control control):
    """Write the distances of some maps, unless they are filled already, and their links, unless that is None.

    `walls` is None or an array of bytes, and `prices` None or of the prepared map's own type. There is one source, or
    the maps have those from `first` on. Returns how many maps were done: it stops at one that a Grid would refuse.
    """
    cdef Py_ssize_t count = len(distances)
    if count == 0:
        return 0
    cdef Stack stack
    memset(&stack, 0, sizeof(Stack))
    stack.source_spacing = sources.count > 1
    stack.sources = sources.items + first * stack.source_spacing
    stack.distances = <char*>address_of(distances)
    stack.distance_bytes = distances.nbytes // count
    stack.is_filled = is_filled
    if links is not None:
        stack.links = links_in(links)
    if prices is not None:
        stack.prices = <const char*>address_of(prices)
        stack.price_bytes = prices.nbytes // len(prices)
    if walls is None:
        return search_stack(prepared, &stack, count, backward, control)

    cdef Py_buffer view
    PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
    stack.walls = &view
    try:
        return search_stack(prepared, &stack, count, backward, control)
    finally:
        PyBuffer_Release(&view)


cdef Py_ssize_t search_stack(PreparedMap prepared, const Stack* stack, Py_ssize_t count, bint backward,
                             Control control) except -1:
    cdef Planes planes = prepared.planes
    cdef Prices prices = planes.prices[0] if planes.prices else None
    cdef StepCosts costs = prepared.costs
    cdef StateList starts = reserve_states(planes.mover.poses)
    cdef Query query = field_query(starts, costs, None, None, backward)
    cdef bint goes_side_by_side = stack.prices != NULL and stack.links.table != NULL and is_plain_cell(planes.tables)
    cdef Lease lease = prepared.borrow()
    cdef bint is_done[MAPS_SIDE_BY_SIDE]  # It is for the group of maps that holds the present one.
    cdef Py_ssize_t number = 0
    cdef Status status = OK
    cdef SideBySide together
    cdef Call call
    begin(&call, control)
    memset(is_done, 0, sizeof(is_done))
    if goes_side_by_side:
        goes_side_by_side = open_side_by_side(&together, lease.space.layout, planes.mover, query.costs, backward, &call)
    with nogil:
        while number < count:
            if goes_side_by_side and number % MAPS_SIDE_BY_SIDE == 0:
                status = search_group(&together, stack, number, count, is_done, &call)
            if status == OK and not is_done[number % MAPS_SIDE_BY_SIDE]:
                status = load_map(planes, prices, costs, stack, number, &call)
                if status == OK:
                    status = search_loaded_map(&lease.space, planes, &query, starts.items, stack, number, &call)
            if status != OK:
                break
            number += 1
    if goes_side_by_side:
        close_side_by_side(&together)
    prepared.give_back(lease, status, &call, control)
    return number


cdef bint is_plain_cell(MoveTables tables) except -1:
    """Return whether a piece is one cell in one pose, and has no gates or else those of OCTILE."""
    if tables.guards_corners:
        return True
    return tables.mover.planes == 1 and tables.lowered.recipes[0] == ONE_CELL_RECIPE


cdef inline Status search_group(const SideBySide* together, const Stack* stack, Py_ssize_t first, Py_ssize_t end,
                                bint* is_done, Call* call) noexcept nogil:
    """Search the next few maps side by side, and note which of them that has done."""
    cdef int count = min(end - first, <Py_ssize_t>MAPS_SIDE_BY_SIDE)
    cdef int64_t work = search_side_by_side(together, stack, first, count, is_done, call.vector_bits)
    return STOPPED if must_stop(call, work) else OK


cdef inline Status load_map(Planes planes, Prices prices, StepCosts costs, const Stack* stack, Py_ssize_t number,
                            Call* call) noexcept nogil:
    """Put a map's walls and prices in place of the last map's. Returns DECLINED if a Grid would refuse them."""
    cdef Status status = planes.pack_walls(stack.walls, number, planes.free_cells, call)
    if status != OK:
        return status
    if stack.prices != NULL:
        memcpy(prices.table.cells, stack.prices + number * stack.price_bytes, stack.price_bytes)
        status = prices.survey(&planes.layout, planes.free_cells, planes.tables.lands_on_walls, True, call)
        if status != OK:
            return status
        costs.find_bounds()
        if overflows(planes, costs):
            return DECLINED
    return planes.derive_all(call)


cdef inline Status search_loaded_map(Workspace* space, Planes planes, Query* query, State* starts, const Stack* stack,
                                     Py_ssize_t number, Call* call) noexcept nogil:
    """Write what is wanted of a map's field. Returns DECLINED if its source does not fit.

    `starts` must be able to hold every pose.
    """
    copy_planes(space, planes)
    cdef State source = source_of(stack, number)
    query.starts = starts
    query.start_count = fitting_poses(space.layout, space.fits, space.mover.poses, source, 1, starts)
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
    if status == OK and must_stop(call, WORK_PER_MAP + states // STATES_FILLED_PER_WORK):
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
