"""The benchmark's peers must solve the same problems as fastgrid, or its ratios mean nothing."""

import numpy as np
import pytest

from bench import boards, walls
from bench.maps import Terrain
from bench.peers import points, puzzles
from bench.skipping import UnavailableError

FAMILIES = [(puzzle, name) for puzzle, names in boards.FAMILIES.items() for name in names]
LOG_ONLY = ("dijkstra3d", "SciPy", "C++ depth-first")


def assert_agrees(ours, peers, name, *inputs):
    try:
        entrants = peers[name](name, *inputs)
    except UnavailableError as reason:
        pytest.skip(str(reason))
    expected = np.asarray(ours.read(ours.run()))
    assert entrants
    for entrant in entrants:
        answers = entrant.read(entrant.run())
        assert len(answers) > 0
        np.testing.assert_array_equal(answers, expected[: len(answers)])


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


@pytest.fixture
def terrain():
    return Terrain("oblong", walls.scattered(np.random.default_rng(4), 24, 0.3)[:15].astype(bool), seed=4)


@pytest.mark.parametrize("peer", points.ROUTE_PEERS)
def test_peer_finds_routes_of_the_same_length(peer, terrain):
    pairs = terrain.pairs(30)
    pairs.append((pairs[0][0], pairs[0][0]))
    assert_agrees(points.our_routes(terrain.walls, pairs), points.ROUTE_PEERS, peer, terrain.walls, pairs)


@pytest.mark.parametrize("peer", points.FIELD_PEERS)
def test_peer_gives_the_same_fields(peer, terrain):
    sources = [start for start, _ in terrain.pairs(3)]
    assert_agrees(points.our_fields(terrain.walls, sources), points.FIELD_PEERS, peer, terrain.walls, sources)


@pytest.mark.parametrize(("puzzle", "name"), FAMILIES)
def test_only_the_family_of_that_name_has_no_route(puzzle, name):
    made = boards.family(puzzle, name, boards.JUDGE_SIDES[puzzle], count=10, seed=5)
    assert {answer > 0 for answer in puzzles.ours(made).run()} == {name != "no route"}
