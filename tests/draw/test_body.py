from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from fastgrid._draw.body import Body

cell_sets = st.sets(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1) | st.builds(
    set(product(range(5), range(5))).difference, st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=3)
)


def half_steps(body, blocks):
    """The cells' centres and the points midway between them that the blocks cover, in half cells."""
    return {
        (row + 2 * body.top, col + 2 * body.left)
        for top, left, bottom, right in blocks
        for row, col in product(range(2 * top, 2 * bottom + 1), range(2 * left, 2 * right + 1))
    }


@given(cell_sets)
def test_a_body_holds_its_cells(cells):
    body = Body.of(cells)
    assert sorted(body) == sorted(cells)
    assert len(body) == len(cells)
    assert {cell for cell in product(range(-4, 7), repeat=2) if cell in body} == cells
    assert body.shifted(3, -1) == Body.of([(row + 3, col - 1) for row, col in cells])


@given(cell_sets)
def test_strokes_and_slabs_cover_the_space_between_the_cells_and_no_more(cells):
    body = Body.of(cells)
    expected = {
        (row, col)
        for row, col in product(range(-6, 11), repeat=2)
        if set(product({row // 2, (row + 1) // 2}, {col // 2, (col + 1) // 2})) <= cells
    }
    assert half_steps(body, body.outline.strokes + body.outline.slabs) == expected


def test_a_rectangle_of_any_size_is_four_strokes_and_a_slab():
    outline = Body.of(list(product(range(128), range(200)))).outline
    assert (len(outline.strokes), len(outline.slabs)) == (4, 1)
