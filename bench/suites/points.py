"""A point on generated and real maps."""

from collections.abc import Callable
from functools import partial
from statistics import fmean, geometric_mean

import fastgrid
from bench.maps import Terrain, terrains
from bench.peers import Field
from bench.peers.points import FIELD_PEERS, ROUTE_PEERS, Pairs, our_distances, our_fields, our_routes, our_states
from bench.race import Entrant, check, race, timed
from bench.skipping import UnavailableError
from bench.suites import Options
from bench.table import Amount, Lead, Ratio, Seconds, Table

ROUTES = 50
FIELDS = 3
INDEX_PAIRS = 200
INDEX_PASSES = 25  # How often the pairs are gone through before we stop waiting for an index.


def routes(options: Options) -> Table:
    """point routes against pyastar2d, tcod and dijkstra3d"""
    caption = (
        f"fastgrid's time for one of {ROUTES} routes, set-up included, and how many times as long each peer takes."
    )
    return _against(Field(ROUTE_PEERS), our_routes, lambda terrain: terrain.pairs(ROUTES), caption, options)


def fields(options: Options) -> Table:
    """distance fields against dijkstra3d, tcod, scikit-image and SciPy"""

    def sources(terrain: Terrain) -> list:
        return [start for start, _ in terrain.pairs(FIELDS)]

    caption = (
        f"fastgrid's time for one of {FIELDS} fields, set-up included, and how many times as long each peer takes."
    )
    return _against(Field(FIELD_PEERS), our_fields, sources, caption, options)


def route_cost(options: Options) -> Table:
    """a route's time over its distance's"""
    caption = f"The time for one of {ROUTES} queries on a new `Grid`, set-up included."
    table = Table(caption, ["map", "size", "distance", "route", "route / distance", "with `.states`"])
    for terrain in terrains(options.seed, options.maps):
        pairs = terrain.pairs(ROUTES)
        entrants = [query(terrain.walls, pairs) for query in (our_distances, our_routes, our_states)]
        distance, route, states = race(entrants).values()
        figures = [Seconds(distance), Seconds(route), Ratio(route / distance), Ratio(states / distance)]
        table.rows.append([terrain.name, terrain.size, *figures])
    table.rows.append(_means(table))
    return table


def index(options: Options) -> Table:
    """when a Grid builds its index, what it gains and how large it is"""
    header = ["map", "size", "first query", "mean before", "built in query", "that query", "mean after"]
    table = Table("`distance` queries on one `Grid`.", [*header, "index bytes", "bytes a cell"])
    for terrain in terrains(options.seed, options.maps):
        table.rows.append([terrain.name, terrain.size, *_index_figures(terrain, terrain.pairs(INDEX_PAIRS))])
    table.notes.append(f"A map marked never had no index after {INDEX_PAIRS * INDEX_PASSES:,} queries.")
    return table


def _index_figures(terrain: Terrain, pairs: Pairs) -> list[object]:
    expected = [fastgrid.Grid(terrain.walls).distance(*pair) for pair in pairs]
    grid = fastgrid.Grid(terrain.walls)
    times = []
    for pair, right in list(zip(pairs, expected, strict=True)) * INDEX_PASSES:
        seconds, answer = timed(partial(grid.distance, *pair))
        check("a reused Grid", [answer], [right])
        times.append(seconds)
        if size := grid._index_bytes():
            break
    else:
        return [Seconds(times[0]), Seconds(fmean(times)), "never", "-", "-", Amount(0), Amount(0)]
    after = race([Entrant("an indexed Grid", lambda: [grid.distance(*pair) for pair in pairs])], expected)
    before = [Seconds(times[0]), Seconds(fmean(times[:-1])) if times[:-1] else "-"]
    later = [Seconds(times[-1]), Seconds(*after.values())]
    return [*before, f"{len(times):,}", *later, Amount(size), Amount(size / terrain.walls.size)]


def _against(field: Field, ours: Callable, queries_on: Callable, caption: str, options: Options) -> Table:
    table = Table(caption, ["map", "size", "fastgrid", *field.peers, "fastest peer"])
    for terrain in terrains(options.seed, options.maps):
        queries = queries_on(terrain)
        if not (rivals := field.entrants(terrain.walls, queries)):
            raise UnavailableError(f'none of {", ".join(field.peers)} is installed; run pip install ".[bench]"')
        seconds = race([ours(terrain.walls, queries), *rivals])
        leads = field.leads(seconds)
        closest = min(lead for lead in leads if isinstance(lead, Lead))
        table.rows.append([terrain.name, terrain.size, Seconds(seconds["fastgrid"]), *leads, closest])
    table.rows.append(_means(table))
    table.notes = field.notes()
    return table


def _means(table: Table) -> list[object]:
    """A last row, with the geometric mean of each column of ratios."""
    _, *columns = zip(*table.rows, strict=True)
    means = [type(cells[0])(geometric_mean(cells)) if isinstance(cells[0], Ratio) else "" for cells in columns]
    return ["**geometric mean**", *means]
