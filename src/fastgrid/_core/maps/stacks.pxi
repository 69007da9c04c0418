# The fields of a stack of maps, each of which in turn is loaded into one prepared map that nobody else holds.

from libc.math cimport INFINITY

cdef struct Stack:
    const Py_buffer* walls  # NULL for none.
    const char* prices
    char* distances  # The next map's, and so are the ways.
    Ways ways
    size_t states, price_bytes, distance_bytes
    bint is_filled


def label_stack(PreparedMap prepared not None, walls, prices, StateList sources not None, Py_ssize_t first,
                bint backward, distances, bint is_filled, ways, Control control):
    """Write the distances, unless they are filled already, and the ways, unless they are None.

    `walls` is None or bytes, and `prices` None or like the map's own. There is one source, or the maps have those from
    `first` on. Returns how many were done: it stops at a map that a Grid would refuse.
    """
    cdef Planes planes = prepared.planes
    cdef Prices table = planes.prices[0] if planes.prices else None
    cdef Py_ssize_t count = len(distances), done = 0
    cdef StateList starts = room_for(planes.mover.poses)
    cdef Query query = field_query(starts, None, prepared.costs, None, None, backward)
    cdef Lease lease = prepared.pool.borrow()
    cdef Stack stack = Stack(
        NULL, NULL, <char*>address_of(distances), Ways(NULL, False), count_states(&lease.space), 0, 0, is_filled
    )
    cdef Status status = OK
    cdef Py_buffer view
    cdef Call call
    stack.distance_bytes = stack.states * distances.itemsize
    if ways is not None:
        stack.ways = ways_in(ways)
    if table is not None:
        stack.prices, stack.price_bytes = <const char*>address_of(prices), table.cells.nbytes
    if walls is not None:
        PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
        stack.walls = &view
    begin(&call, control)
    with nogil:
        while done < count and status == OK:
            status = load_map(planes, table, prepared.costs, &stack, done, &call)
            if status == OK:
                query.start_count = fitting_poses(
                    &planes.layout, planes.masks, planes.mover.poses,
                    sources.items[first + done if sources.count > 1 else 0], 1, starts.items,
                )
                memcpy(lease.space.open, planes.masks, planes.layout.frame * sizeof(word_t))
                lease.space.states, lease.space.corners = planes.states, planes.corners
                status = label_map(&lease.space, &query, &stack, &call) if query.start_count else DECLINED
            done += status == OK
    if walls is not None:
        PyBuffer_Release(&view)
    prepared.end_call(lease, status, &call, control, False)
    return done


cdef inline Status load_map(Planes planes, Prices table, StepCosts costs, Stack* stack, Py_ssize_t index,
                            Call* call) noexcept nogil:
    cdef int status = planes.pack_walls(stack.walls, index, planes.free_cells, call)
    if status == OK and stack.prices != NULL:
        memcpy(table.table.cells, stack.prices + index * stack.price_bytes, stack.price_bytes)
        status = table.survey(&planes.layout, planes.free_cells, planes.tables.lands_on_walls, True, call)
        if status == OK:
            costs.find_bounds()
            status = DECLINED if overflows(planes, costs) else OK
    return <Status>(planes.derive_all(call) if status == OK else status)


cdef inline Status label_map(Workspace* space, Query* query, Stack* stack, Call* call) noexcept nogil:
    cdef Status status = OK
    cdef Cost unused
    cdef size_t index
    query.field = stack.distances
    if not stack.is_filled:
        if query.costs == NULL or query.costs.whole:
            memset(query.field, -1, stack.distance_bytes)
        else:
            for index in range(stack.states):
                (<double*>query.field)[index] = INFINITY
        status = search(space, query, &unused, UNLIMITED, call)
    if status >= NO_ROUTE and stack.ways.table != NULL:
        status = write_ways(space, query, stack.ways, call)
        stack.ways.table = <char*>stack.ways.table + stack.states * (1 if stack.ways.narrow else sizeof(int32_t))
    stack.distances += stack.distance_bytes
    if status < NO_ROUTE:
        return status
    return STOPPED if must_stop(call, 64 + stack.states // 4) else OK
