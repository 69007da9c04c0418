# One update of a map, from first to last. All that can fail comes before the first write.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free, malloc

from ..base.bits cimport word_t
from ..base.buffers cimport address_of
from ..base.call cimport Call, begin
from ..base.layout cimport Layout, top_word
from ..base.thresholds cimport LONGEST_UPDATE, RESURVEY_SHARE, WHOLE_MAP_GAIN
from ..piece.step_costs cimport price_size
from ..piece.survey cimport Bounds, no_bounds
from ..piece.tables cimport Prices
from ..search.box cimport Box
from .patching cimport (
    Extent, Values, extent_of, save_prices, save_walls, survey_new_prices, widen_price_bounds, write_prices,
    write_walls,
)
from .planes cimport Planes, whole_map, zero_words
from .pool cimport copy_changes
from .prepared_map cimport Lease, PreparedMap
from .rederiving cimport largest_part, words_for, work_for
from .segments cimport Segment, Selection, Window, before_first_segment, next_segment, no_window, window_of
from .states cimport StateList

# Where the planes are derived afresh.
cdef enum Scope:
    EACH_SEGMENT
    WHOLE_WINDOW
    WHOLE_MAP

cdef struct Update:
    Selection selection
    Extent extent
    Values walls
    Scope scope
    word_t* scratch
    Call call


cdef inline bint update_in_place(PreparedMap prepared, cells, walls, list prices) except -1:
    """Do what `PreparedMap.patch` says. The caller must have the lock."""
    cdef Planes planes = prepared.planes
    cdef Update update
    update.selection = selection_from(cells)
    update.extent = extent_of(&update.selection)
    update.walls = walls_from(walls)
    update.scratch = NULL
    if not is_on_the_map(&update.extent.window, &planes.layout):
        return False
    if update.extent.cells == 0:
        return True
    if prepared.readers or plan_update(&update, planes) > LONGEST_UPDATE:
        return False
    try:
        if prepared.journal.newest is not None:
            save_pages(prepared, &update, prices)
        if planes.prices and not admit_prices(prepared, &update, prices):
            return False
        prepared.journal.updates += 1
        write_all(prepared, &update, prices)
        return True
    finally:
        free(update.scratch)


# ---- What Python gives

cdef inline Selection selection_from(cells) except *:
    cdef Selection selection
    cdef Window* window = &selection.window
    selection.window = no_window()
    selection.listed = NULL
    selection.listed_count = 0
    selection.mask = NULL
    if type(cells) is StateList:
        selection.listed = (<StateList>cells).items
        selection.listed_count = (<StateList>cells).count
        return selection
    first, last, mask = cells
    window.first_frame, window.box.top, window.box.left = first
    window.last_frame, window.box.bottom, window.box.right = last
    if mask is not None:
        selection.mask = <const word_t*>address_of(mask)
    return selection


cdef inline Values walls_from(walls) except *:
    if walls is None:
        return Values(NULL, False)
    if type(walls) is bool:
        return Values("\1" if walls else "\0", True)
    return Values(<const char*>address_of(walls), False)


cdef inline Values prices_from(Planes planes, list prices, Py_ssize_t index) except *:
    cdef Py_buffer view
    if prices is None or prices[index] is None:
        return Values(NULL, False)
    PyObject_GetBuffer(prices[index], &view, PyBUF_C_CONTIGUOUS)
    cdef size_t size = price_size((<Prices>planes.prices[index]).table.kind)
    cdef Values values = Values(<const char*>view.buf, <size_t>view.len == size)
    PyBuffer_Release(&view)
    return values


cdef inline bint is_on_the_map(const Window* window, const Layout* layout) noexcept:
    return window.last_frame < layout.frames and window.box.bottom < layout.height and window.box.right < layout.width


# ---- Before the first write

cdef inline int64_t plan_update(Update* update, Planes planes) except -1:
    """Choose the scope that is least work, and return the work of the whole update. If that is short, get scratch."""
    cdef const Window* window = &update.extent.window
    cdef Py_ssize_t longest_segment = 1 if update.selection.listed != NULL else 64
    cdef Layout for_segment = largest_part(planes, 1, longest_segment)
    cdef Layout for_window = largest_part(
        planes, window.box.bottom + 1 - window.box.top, window.box.right + 1 - window.box.left
    )
    cdef int64_t work = update.extent.segments * work_for(planes, &for_segment)
    cdef int64_t window_work = (window.last_frame + 1 - window.first_frame) * work_for(planes, &for_window)
    cdef int64_t map_work = planes.layout.frames * work_for(planes, &planes.layout) // WHOLE_MAP_GAIN
    update.scope = EACH_SEGMENT
    if window_work < work:
        update.scope = WHOLE_WINDOW
        work = window_work
    if map_work < work:
        update.scope = WHOLE_MAP
        work = map_work
    work += update.extent.segments + update.extent.cells * len(planes.prices)
    if work <= LONGEST_UPDATE and update.scope != WHOLE_MAP:
        update.scratch = zero_words(words_for(planes, &for_segment if update.scope == EACH_SEGMENT else &for_window))
    return work


cdef inline int save_pages(PreparedMap prepared, const Update* update, list prices) except -1:
    cdef Py_ssize_t index
    if update.walls.data != NULL:
        save_walls(prepared.journal, prepared.planes, &update.selection)
    if prices is not None:
        for index in range(len(prices)):
            if prices[index] is not None:
                save_prices(prepared.journal, prepared.planes, prepared.planes.prices[index], &update.selection)
    return 0


cdef inline bint admit_prices(PreparedMap prepared, const Update* update, list prices) except -1:
    """Widen the bounds to the prices that come into use. Returns False if one is no cost, or is too great."""
    cdef Planes planes = prepared.planes
    cdef Bounds* added = <Bounds*>malloc(len(planes.prices) * sizeof(Bounds))
    cdef Values new_prices
    cdef Py_ssize_t index
    if added == NULL:
        raise MemoryError
    try:
        for index in range(len(planes.prices)):
            new_prices = prices_from(planes, prices, index)
            if not survey_new_prices(
                planes, planes.prices[index], &update.selection, update.walls, new_prices, &added[index]
            ):
                return False
        return widen_price_bounds(planes, prepared.costs, added)
    finally:
        free(added)


# ---- The writes

cdef inline int write_all(PreparedMap prepared, Update* update, list prices) except -1:
    cdef Planes planes = prepared.planes
    cdef Py_ssize_t index
    if prices is not None:
        for index in range(len(prices)):
            if prices[index] is not None:
                write_prices(planes, planes.prices[index], &update.selection, prices_from(planes, prices, index))
    if write_walls(planes, &update.selection, update.walls):
        begin(&update.call, None)
        update.call.next_poll = INT64_MAX  # It must not stop halfway.
        derive_afresh(prepared, update)
        if prepared.index is not None:
            prepared.index.forget()
    if prices is not None:
        for index in range(len(prices)):
            if prices[index] is not None:
                resurvey_in_step(planes, planes.prices[index], update.extent.cells)
        prepared.costs.find_bounds()
    return 0


cdef inline void resurvey_in_step(Planes planes, Prices prices, Py_ssize_t cells) noexcept:
    """Survey about as many prices afresh as were written, or all of them if that was much of the map."""
    cdef Py_ssize_t segments = cells // 64 + 1
    if RESURVEY_SHARE * cells >= planes.layout.height * planes.layout.width:
        prices.fresh_bounds = no_bounds()
        prices.next_segment = 0
        segments = planes.layout.plane
    prices.resurvey(&planes.layout, planes.unwalled, planes.tables.lands_on_walls, segments)


cdef inline void derive_afresh(PreparedMap prepared, Update* update) noexcept:
    cdef Segment segment = before_first_segment(&update.selection)
    cdef Window window = update.extent.window
    if update.scope == EACH_SEGMENT:
        while next_segment(&update.selection, &segment):
            derive_window(prepared, update, window_of(&segment))
        return
    if update.scope == WHOLE_MAP:
        window.first_frame = 0
        window.last_frame = prepared.planes.layout.frames - 1
        window.box = whole_map(&prepared.planes.layout)
    derive_window(prepared, update, window)


cdef inline void derive_window(PreparedMap prepared, Update* update, Window window) noexcept:
    """Bring up to date all that follows from the free cells of a window."""
    cdef Planes searched = prepared.searched
    cdef Py_ssize_t frame, searched_frame
    for frame in range(window.first_frame, window.last_frame + 1):
        derive_frame(prepared, update, prepared.planes, frame, window.box)
    if searched is prepared.planes:
        return
    # A searched frame has the walls of the frame before it too. Unless the frames repeat, there is one more of them.
    for frame in range(window.first_frame, window.last_frame + 2):
        searched_frame = frame % searched.layout.frames
        if searched_frame or searched.layout.repeats:
            merge_with_previous(prepared.planes, searched, searched_frame, window.box)
            derive_frame(prepared, update, searched, searched_frame, window.box)


cdef inline void derive_frame(PreparedMap prepared, Update* update, Planes planes, Py_ssize_t frame, Box box) noexcept:
    cdef Lease lease
    if update.scope == WHOLE_MAP:
        planes.derive_frame(frame, &update.call)
    else:
        box = planes.derive_box(frame, box, update.scratch, &update.call)
    if planes is prepared.searched:
        for lease in prepared.idle:
            copy_changes(&lease.space, frame, box)


cdef inline void merge_with_previous(Planes planes, Planes merged, Py_ssize_t frame, Box box) noexcept:
    """Free the cells of a box, in a frame of `merged`, that are free in that frame and the one before it."""
    cdef const Layout* layout = &planes.layout
    cdef const word_t* own = planes.free_cells + min(frame, layout.frames - 1) * layout.plane
    cdef const word_t* previous = planes.free_cells + (frame + layout.frames - 1) % layout.frames * layout.plane
    cdef word_t* both = merged.free_cells + frame * layout.plane
    cdef Py_ssize_t row, first, word
    for row in range(box.top, box.bottom + 1):
        first = top_word(layout) + row * layout.stride
        for word in range(first + (box.left >> 6), first + (box.right >> 6) + 1):
            both[word] = own[word] & previous[word]
