"""The benchmark's peers must solve the same problems as fastgrid, or its ratios mean nothing."""

from dataclasses import replace

import numpy as np
import pytest

from bench import boards, costs, walls
from bench.maps import Terrain
from bench.peers import fields, puzzles, routes
from bench.skipping import UnavailableError
from bench.suites.pieces import OTHER_PIECES
from fastgrid import pieces

FAMILIES = [(puzzle, name) for puzzle, names in boards.FAMILIES.items() for name in names]
LOG_ONLY = ("dijkstra3d", "SciPy", "C++ depth-first")


def assert_agrees(ours, peers, name, *inputs, tolerance=0):
    try:
        entrants = peers[name](name, *inputs)
    except UnavailableError as reason:
        pytest.skip(str(reason))
    expected = np.asarray(ours.read(ours.run()))
    assert entrants
    for entrant in entrants:
        answers = entrant.read(entrant.run())
        assert len(answers) > 0
        np.testing.assert_allclose(answers, expected[: len(answers)], rtol=tolerance, equal_nan=False)


@pytest.mark.parametrize(
    ("peer", "puzzle"),
    [(peer, puzzle) for peer in puzzles.PEERS for puzzle in boards.FAMILIES if puzzle == "log" or peer not in LOG_ONLY],
)
def test_peer_agrees_on_every_family(peer, puzzle):
    for name in boards.FAMILIES[puzzle]:
        made = boards.family(puzzle, name, side=13, count=20, seed=1)
        assert_agrees(puzzles.ours(made), puzzles.PEERS, peer, made)


@pytest.mark.parametrize("peer", ["C++", "Numba"])
@pytest.mark.parametrize("puzzle", ["robot", "maze"])
@pytest.mark.parametrize("shape", [(1, 4), (2, 2), (3, 7), (7, 3), (6, 6)])
def test_peer_agrees_on_dense_boards_that_are_not_square(peer, puzzle, shape):
    cells = (np.random.default_rng(2).random((300, *shape)) < 0.3).astype(np.uint8)
    cells[:, 0, :2] &= puzzle != "robot"
    cells[:, -1, 0] &= puzzle != "maze"
    made = boards.Boards(puzzle, cells)
    assert_agrees(puzzles.ours(made), puzzles.PEERS, peer, made)


@pytest.mark.parametrize("peer", ["C++", "Numba", "reference"])
@pytest.mark.parametrize("side", [1, 2, 4, 5])
def test_peer_agrees_on_the_shark(peer, side):
    made = boards.seas(side, count=20, seed=3)
    assert_agrees(puzzles.ours(made), puzzles.PEERS, peer, made)


def oblong(rules):
    """A small map with costs of that kind, or for the piece of that name."""
    rng = np.random.default_rng(4)
    piece, density = {**OTHER_PIECES, "octile": (pieces.OCTILE, 0.2)}.get(rules, (pieces.POINT, 0.3))
    terrain = Terrain("oblong", walls.scattered(rng, 24, density)[:15].astype(bool), 4, piece)
    return replace(terrain, costs=costs.KINDS[rules](rng, 24)[:15]) if rules in costs.KINDS else terrain


POINT_RULES = ["point", *costs.KINDS]
NO_ZEROS = [rules for rules in POINT_RULES if rules != "zeros and ones"]
ROUTE_RULES = {
    "pyastar2d": [*NO_ZEROS, "king"],
    "tcod": [*NO_ZEROS, "king", "octile", "knight"],
    "dijkstra3d": [*POINT_RULES, "king", "octile"],
    "w9-pathfinding": [*POINT_RULES, "king", "octile"],
    "scikit-image": POINT_RULES,
    "SciPy": [*POINT_RULES, "octile", *OTHER_PIECES],
}


@pytest.mark.parametrize(("peer", "rules"), [(peer, rules) for peer in routes.PEERS for rules in ROUTE_RULES[peer]])
def test_peer_finds_routes_of_the_same_cost(peer, rules):
    terrain = oblong(rules)
    pairs = terrain.pairs(30)
    pairs.append((pairs[0][0], pairs[0][0]))
    assert_agrees(routes.ours(terrain, pairs), routes.PEERS, peer, terrain, pairs, tolerance=terrain.tolerance)


@pytest.mark.parametrize("peer", fields.PEERS)
def test_peer_gives_the_same_fields(peer):
    for terrain in map(oblong, ["point", "digits", "a few swamps"] if peer == "tcod" else POINT_RULES):
        sources = [start for start, _ in terrain.pairs(3)]
        assert_agrees(fields.ours(terrain, sources), fields.PEERS, peer, terrain, sources, tolerance=terrain.tolerance)


def test_a_route_that_breaks_the_rules_has_no_cost():
    terrain = Terrain("bend", np.array([[0, 1], [0, 0]], bool), 0, costs=np.array([[9, 1], [2, 3]], np.uint8))
    ways = [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1)], [(0, 0), (1, 0)]]
    np.testing.assert_equal([terrain.cost_of(np.array(way), (0, 0), (1, 1)) for way in ways], [5, *[np.nan] * 3])


@pytest.mark.parametrize(("puzzle", "name"), FAMILIES)
def test_only_the_family_of_that_name_has_no_route(puzzle, name):
    made = boards.family(puzzle, name, boards.JUDGE_SIDES[puzzle], count=10, seed=5)
    assert {answer > 0 for answer in puzzles.ours(made).run()} == {name != "no route"}
