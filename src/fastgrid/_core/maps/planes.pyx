"""A map as bit planes for one piece: the free cells, and the states and the gates that follow from them."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..base.bits cimport bits_below, count_bits, count_corners, word_t
from ..base.call cimport DECLINED, OK, STOPPED, Call, begin, must_stop, raise_for
from ..base.layout cimport Layout, lay_out, top_word
from ..input.packing cimport CellBuffer, pack
from ..piece.move_tables cimport Mover
from ..piece.placement cimport bar, place
from ..piece.tables cimport MoveTables, Prices
from ..search.box cimport Box
from .rederiving cimport rederive


@cython.final
cdef class Planes:
    def __cinit__(self, MoveTables tables not None, tuple shape, frames, list masks, pose_masks, bint repeats,
                  list prices, bint closes):
        """`frames` is None or has that (T, H, W) shape, and a mask (1, H, W). Both are bytes, nonzero for a wall.

        Raises OverflowError if the map is too large, and ValueError if a price is no cost.
        """
        cdef const Mover* mover = &tables.mover
        cdef Layout* layout = &self.layout
        self.tables = tables
        self.mover = mover
        self.prices = prices
        self.closes = closes
        self.mask_count = len(masks)
        if not lay_out(layout, shape[1], shape[2], mover.reach_rows, mover.reach_cols, mover.planes, shape[0]):
            raise OverflowError
        layout.repeats = repeats

        cdef Py_ssize_t given_planes = layout.frames + self.mask_count
        self.free_cells = zero_words((given_planes + SCRATCH_PLANES + closes) * layout.plane)
        self.scratch = self.free_cells + given_planes * layout.plane
        self.unwalled = self.free_cells
        self.fits = zero_words(layout.frames * layout.frame)

        cdef Py_ssize_t frame
        cdef Status status
        cdef Call call
        begin(&call, None)
        for frame in range(layout.frames):
            self.pack_array(frames, frame, self.free_cells + frame * layout.plane, &call)
        if masks:
            self.restrict(masks, pose_masks, &call)
        if closes:
            self.unwalled = self.scratch + SCRATCH_PLANES * layout.plane
            memcpy(self.unwalled, self.free_cells, layout.plane * sizeof(word_t))
        self.survey_prices(&call)
        if is_tiny(layout):
            status = self.derive_all(&call)
        else:
            with nogil:
                status = self.derive_all(&call)
        raise_for(status)

    def __dealloc__(self):
        free(self.free_cells)
        free(self.fits)
        free(self.restrictions)

    cdef int restrict(self, list masks, pose_masks, Call* call) except -1:
        """Pack the masks, and list the poses and the gates that each restricts."""
        lowered = self.tables.lowered
        self.restrictions = <Restriction*>calloc(len(pose_masks) + len(lowered.bars) + 1, sizeof(Restriction))
        if self.restrictions == NULL:
            raise MemoryError
        for pose, mask in pose_masks.items():
            self.restrictions[self.restriction_count] = Restriction(pose, mask, 0, 0, False)
            self.restriction_count += 1
        for gate, (mask, rows, cols) in lowered.bars.items():
            self.restrictions[self.restriction_count] = Restriction(gate, mask, rows, cols, bool(lowered.recipes[gate]))
            self.restriction_count += 1
        cdef Py_ssize_t index
        for index in range(self.mask_count):
            self.pack_array(masks[index], 0, self.free_cells + (1 + index) * self.layout.plane, call)
        return 0

    cdef int survey_prices(self, Call* call) except -1:
        cdef bint reads_walls = self.tables.lands_on_walls
        cdef Prices prices
        cdef Status status
        for prices in self.prices:
            if is_tiny(&self.layout):
                status = prices.survey(&self.layout, self.free_cells, reads_walls, self.closes, call)
            else:
                with nogil:
                    status = prices.survey(&self.layout, self.free_cells, reads_walls, self.closes, call)
            if status == DECLINED:
                raise ValueError
            raise_for(status)
        return 0

    cdef int pack_array(self, walls, Py_ssize_t frame, word_t* plane, Call* call) except -1:
        """Write the free cells of one frame of an array. None stands for an array with no walls."""
        cdef Py_buffer view
        cdef Status status
        if walls is None:
            return self.pack_walls(NULL, 0, plane, call)
        PyObject_GetBuffer(walls, &view, PyBUF_STRIDES)
        with nogil:
            status = self.pack_walls(&view, frame, plane, call)
        PyBuffer_Release(&view)
        return raise_for(status)

    cdef Status pack_walls(self, const Py_buffer* view, Py_ssize_t frame, word_t* plane, Call* call) noexcept nogil:
        """Write the free cells of one frame of a buffer. With no buffer, there are no walls."""
        cdef const Layout* layout = &self.layout
        cdef Py_ssize_t row, word
        if view == NULL:
            for row in range(layout.margin, layout.margin + layout.height):
                for word in range(layout.stride):
                    plane[row * layout.stride + word] = bits_below(layout.width - 64 * word)
            return OK
        cdef CellBuffer cells = CellBuffer(
            height=layout.height, width=layout.width, data=<const char*>view.buf + frame * view.strides[0],
            row_spacing=view.strides[1], cell_spacing=view.strides[2], size=1, free=0, wall=1,
        )
        return pack(&cells, plane + top_word(layout), layout.stride, NULL, call)

    cdef Status derive_all(self, Call* call) noexcept nogil:
        cdef Py_ssize_t frame
        for frame in range(self.layout.frames):
            if self.derive_frame(frame, call) != OK:
                return STOPPED
        return OK

    cdef Status derive_frame(self, Py_ssize_t frame, Call* call) noexcept nogil:
        """Make the planes of a frame from its free cells. For the first, also count the states and the corners."""
        cdef const Layout* layout = &self.layout
        cdef word_t* free_cells = self.free_cells + frame * layout.plane
        if self.derive(layout, free_cells, self.scratch, self.fits + frame * layout.frame, call) != OK:
            return STOPPED
        if frame == 0:
            self.states = 0
            self.corners = 0
            self.add_to_counts(whole_map(layout), 1)
        return OK

    cdef Box derive_box(self, Py_ssize_t frame, Box changed, word_t* words, Call* call) noexcept nogil:
        """Do what `rederive` says. An update calls this from several places, which would each get a copy of that."""
        return rederive(self, frame, changed, words, call)

    cdef Status derive(self, const Layout* layout, word_t* free_cells, word_t* scratch, word_t* frame,
                       Call* call) noexcept nogil:
        """Make the planes of one frame, for the map or for a part of it that has a layout of its own.

        The planes of the masks must follow `free_cells`, and `scratch` must have two planes.
        """
        cdef word_t* free_and_allowed = scratch + layout.plane
        cdef const word_t* allowed
        cdef Restriction rule
        cdef Py_ssize_t word
        cdef int index
        if place(layout, self.mover, 0, self.mover.planes, free_cells, scratch, frame, call) != OK:
            return STOPPED
        for index in range(self.restriction_count):
            rule = self.restrictions[index]
            allowed = free_cells + (1 + rule.mask) * layout.plane
            if rule.plane >= self.mover.poses:
                bar(layout, frame + rule.plane * layout.plane, rule.has_swept_cells, allowed, rule.rows, rule.cols)
            else:
                for word in range(layout.plane):
                    free_and_allowed[word] = free_cells[word] & allowed[word]
                if place(layout, self.mover, rule.plane, 1, free_and_allowed, scratch, frame, call) != OK:
                    return STOPPED
            if must_stop(call, layout.plane):
                return STOPPED
        return OK

    cdef void add_to_counts(self, Box box, int sign) noexcept nogil:
        """Add the states and the corners in the first frame that a box's cells bear on, or with -1 take them away."""
        cdef const Layout* layout = &self.layout
        cdef Py_ssize_t first_word = box.left >> 6
        # A corner is counted at the cell below it and to its right, which may be just outside the box.
        cdef Py_ssize_t end_word = min(((box.right + 1) >> 6) + 1, layout.stride)
        cdef int64_t states = 0
        cdef int64_t corners = 0
        cdef const word_t* words
        cdef Py_ssize_t pose, row, word
        for pose in range(self.mover.poses):
            for row in range(box.top, box.bottom + 1):
                words = self.fits + pose * layout.plane + top_word(layout) + row * layout.stride
                for word in range(first_word, end_word):
                    states += count_bits(words[word])
        if counts_corners(self.mover):
            for row in range(box.top, box.bottom + 2):
                words = self.fits + top_word(layout) + row * layout.stride
                for word in range(first_word, end_word):
                    corners += count_corners(words + word, layout.stride)
        self.states += sign * states
        self.corners += sign * corners

    def words_of(self, Py_ssize_t plane, Py_ssize_t first_row=0, end_row=None):
        """Return the rows of a frame's free cells, or of a mask's, in whole native 64-bit words."""
        cdef const Layout* layout = &self.layout
        cdef Py_ssize_t rows = (layout.height if end_row is None else end_row) - first_row
        if not 0 <= plane < layout.frames + self.mask_count or not 0 <= first_row <= first_row + rows <= layout.height:
            raise IndexError
        cdef const word_t* words = self.free_cells + plane * layout.plane + top_word(layout) + first_row * layout.stride
        return (<const char*>words)[:rows * layout.stride * sizeof(word_t)]


cdef inline bint counts_corners(const Mover* mover) noexcept nogil:
    """Only searches for a piece of one pose read the count. It looks beyond the row above, so it needs a margin."""
    return mover.poses == 1 and mover.reach_rows > 0
