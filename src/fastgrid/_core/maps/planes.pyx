"""A map as bit planes for one piece."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..base.bits cimport bits_below, count_bits, count_corners, word_t
from ..base.call cimport DECLINED, OK, STOPPED, Call, begin, must_stop, raise_for
from ..base.layout cimport Layout, lay_out, top_word
from ..input.cells cimport pack
from ..input.packing cimport CellBuffer
from ..piece.move_tables cimport Mover
from ..piece.placement cimport bar, place
from ..piece.tables cimport MoveTables, Prices


@cython.final
cdef class Planes:
    def __cinit__(self, MoveTables tables not None, tuple shape, frames, list masks, dict pose_masks, bint repeats,
                  list prices, bint closes):
        """`frames` is None or has that (T, H, W) shape, and a mask (1, H, W). Both are bytes, nonzero for a wall.

        Raises OverflowError if the map is too large, and ValueError if a price is no cost.
        """
        cdef const Mover* mover = &tables.mover
        cdef Layout* layout = &self.layout
        cdef Py_ssize_t index
        cdef Call call
        self.tables, self.mover, self.prices, self.closes = tables, mover, prices, closes
        if not lay_out(layout, shape[1], shape[2], mover.reach_rows, mover.reach_cols, mover.planes, shape[0]):
            raise OverflowError
        layout.repeats, self.mask_count = repeats, len(masks)
        self.free_cells = zero_words((layout.frames + self.mask_count + 3) * layout.plane)
        self.unwalled = self.free_cells + (layout.frames + self.mask_count) * layout.plane
        self.masks = zero_words(layout.frames * layout.frame)
        begin(&call, None)
        for index in range(layout.frames):
            self.pack_array(frames, index, self.free_cells + index * layout.plane, &call)
        if masks:
            self.restrict(masks, pose_masks, &call)
        memcpy(self.unwalled, self.free_cells, layout.plane * sizeof(word_t))
        cdef Prices table
        cdef int status = OK
        for table in prices:
            with nogil:
                status = table.survey(layout, self.free_cells, tables.lands_on_walls, closes, &call)
            if status == DECLINED:
                raise ValueError
            raise_for(status)
        with nogil:
            status = self.derive_all(&call)
        raise_for(status)

    def __dealloc__(self):
        free(self.free_cells)
        free(self.masks)
        free(self.restrictions)

    cdef int restrict(self, list masks, dict pose_masks, Call* call) except -1:
        lowered = self.tables.lowered
        listed = [(pose, mask, 0, 0) for pose, mask in pose_masks.items()]
        listed += [(gate, *barred) for gate, barred in lowered.bars.items()]
        self.restrictions = <Restriction*>zero_words(len(listed) * sizeof(Restriction) // sizeof(word_t) + 1)
        for plane, mask, rows, cols in listed:
            self.restrictions[self.restriction_count] = Restriction(
                plane, mask, rows, cols, bool(lowered.recipes[plane])
            )
            self.restriction_count += 1
        for index, walls in enumerate(masks, 1):
            self.pack_array(walls, 0, self.free_cells + <Py_ssize_t>index * self.layout.plane, call)
        return 0

    cdef int pack_array(self, walls, Py_ssize_t frame, word_t* plane, Call* call) except -1:
        cdef Py_buffer view
        cdef int status
        if walls is None:
            return self.pack_walls(NULL, 0, plane, call)
        PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
        with nogil:
            status = self.pack_walls(&view, frame, plane, call)
        PyBuffer_Release(&view)
        return raise_for(status)

    cdef int pack_walls(self, const Py_buffer* view, Py_ssize_t frame, word_t* plane, Call* call) noexcept nogil:
        """With no view, there are no walls."""
        cdef const Layout* layout = &self.layout
        cdef Py_ssize_t row, word
        if view == NULL:
            for row in range(layout.margin, layout.margin + layout.height):
                for word in range(layout.stride):
                    plane[row * layout.stride + word] = bits_below(layout.width - 64 * word)
            return OK
        cdef const char* first = <const char*>view.buf + frame * view.strides[0]
        cdef CellBuffer cells = CellBuffer(
            layout.height, layout.width, first, view.strides[1], view.strides[2], 1, 0, 1
        )
        return pack(&cells, plane + top_word(layout), layout.stride, NULL, call)

    cdef int derive_all(self, Call* call) noexcept nogil:
        cdef const Layout* layout = &self.layout
        cdef Py_ssize_t frame, word
        cdef int64_t states = 0, corners = 0
        for frame in range(layout.frames):
            if self.derive(layout, self.free_cells + frame * layout.plane, self.unwalled + layout.plane,
                           self.masks + frame * layout.frame, call) != OK:
                return STOPPED
        for word in range(self.mover.poses * layout.plane):
            states += count_bits(self.masks[word])
        for word in range(top_word(layout), layout.plane if counts_corners(self.mover) else 0):
            corners += count_corners(self.masks + word, layout.stride)
        self.states, self.corners = states, corners
        return OK

    cdef int derive(self, const Layout* layout, word_t* free_cells, word_t* scratch, word_t* frame,
                    Call* call) noexcept nogil:
        """Make a frame's planes, of the map or of a part that is laid out by itself. The masks follow `free_cells`."""
        cdef int status = place(layout, self.mover, 0, self.mover.planes, free_cells, scratch, frame, call), index
        cdef word_t* both = scratch + layout.plane
        cdef const word_t* allowed
        cdef Restriction rule
        cdef Py_ssize_t word
        for index in range(self.restriction_count if status == OK else 0):
            rule = self.restrictions[index]
            allowed = free_cells + (1 + rule.mask) * layout.plane
            if rule.plane >= self.mover.poses:
                bar(layout, frame + rule.plane * layout.plane, rule.has_sweep, allowed, rule.rows, rule.cols)
            else:
                for word in range(layout.plane):
                    both[word] = free_cells[word] & allowed[word]
                status = place(layout, self.mover, rule.plane, 1, both, scratch, frame, call)
            if status != OK or must_stop(call, layout.plane):
                return STOPPED
        return status

    def words_of(self, Py_ssize_t plane):
        """A frame or a mask, or with -1 the cells that are no walls: its rows, in whole native 64-bit words."""
        cdef const Layout* layout = &self.layout
        if not -1 <= plane < layout.frames + self.mask_count:
            raise IndexError(plane)
        cdef const word_t* words = self.unwalled if plane < 0 else self.free_cells + plane * layout.plane
        return (<const char*>(words + top_word(layout)))[:layout.height * layout.stride * sizeof(word_t)]
