"""Costs mean what they mean elsewhere: in SciPy, in scikit-image and in the Moving AI benchmarks."""

import re
from pathlib import Path

import numpy as np
import pytest

from fastgrid import Grid, pieces, read_map, read_scenario

PAGE = Path(__file__).parents[2] / "docs" / "costs.md"
SHAPE, SOURCE = (37, 70), (5, 9)
COSTS = {
    "digits": lambda rng: rng.integers(0, 10, SHAPE),
    "floats": lambda rng: rng.uniform(1, 10, SHAPE),
    "twelve decades": lambda rng: 10 ** rng.uniform(-6, 6, SHAPE),
}


def terrain(kind):
    rng = np.random.default_rng(7)
    walls = rng.random(SHAPE) < 0.2
    walls[SOURCE] = False
    return walls, COSTS[kind](rng)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("piece", ["POINT", "KING", "OCTILE"])
@pytest.mark.parametrize("kind", COSTS)
def test_a_field_equals_scipys(kind, piece, reverse):
    sparse = pytest.importorskip("scipy.sparse")
    piece, (walls, costs) = getattr(pieces, piece), terrain(kind)
    number, free = np.arange(walls.size).reshape(SHAPE), np.pad(~walls, 1)
    edges = []
    for move in piece.moves:
        needed = [np.roll(free, (-down, -right), (0, 1)) for down, right in [(0, 0), move.shift, *move.sweep]]
        rows, cols = np.nonzero(np.all(needed, axis=0)[1:-1, 1:-1])
        landing = rows + move.shift[0], cols + move.shift[1]
        edges.append((move.cost * costs[landing], number[rows, cols], number[landing]))
    weights, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_matrix((weights, (heads, tails) if reverse else (tails, heads)), (walls.size,) * 2)
    expected = sparse.csgraph.dijkstra(graph, indices=number[SOURCE]).reshape(SHAPE)

    field = Grid(walls, piece, costs=costs).distances(SOURCE, reverse=reverse)
    np.testing.assert_allclose(np.where(field < 0, np.inf, field), expected, rtol=1e-12)


@pytest.mark.parametrize("kind", COSTS)
def test_the_manuals_recipe_equals_mcp_geometric(kind):
    graph = pytest.importorskip("skimage.graph")
    names = {}
    exec(re.search(r"```python\n([^`]*def geometric[^`]*)```", PAGE.read_text("utf-8"))[1], names)
    walls, costs = terrain(kind)
    costs = np.where(walls, np.inf, costs)
    expected, _ = graph.MCP_Geometric(costs).find_costs([SOURCE])
    np.testing.assert_allclose(names["geometric"](costs).distances(SOURCE), expected, rtol=1e-12)


def test_octile_gives_the_published_length_of_every_scenario_row(data_dir):
    paths = sorted((data_dir / "maps").glob("*.scen"))
    assert paths
    for path in paths:
        scenario, grid = read_scenario(path), Grid(read_map(path.with_suffix(".map")), pieces.OCTILE)
        lengths = grid.distance_many(scenario.starts, scenario.goals)
        # Some files give six figures.
        np.testing.assert_allclose(lengths, scenario.lengths, rtol=1e-5, err_msg=path.name)
