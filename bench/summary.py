"""The full tables cut down for docs/benchmarks.md: each figure once, as a mean and a worst case."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median

from bench.peers.routes import PEERS as LIBRARIES
from bench.table import TIE_BELOW, Lead, Ratio, Table

MAP_SUITES = ("routes", "fields", "octile", "cost-routes", "cost-fields", "other-pieces")


def figures(results: Mapping[str, Table | str]) -> dict[str, str]:
    """The text for each place on the page. A suite that was skipped gives its reason."""
    tables = {name: results[name] for name in MAP_SUITES if isinstance(results[name], Table)}
    skipped = [f"`{name}`: {results[name]}" for name in MAP_SUITES if name not in tables]
    texts = {"maps": "\n\n".join([str(_maps(tables)), *skipped])}
    for name, summarise in SUMMARIES.items():
        texts[name] = str(summarise(results[name]) if isinstance(results[name], Table) else results[name])
    return texts


def _puzzles(table: Table) -> Table:
    brief = Table("", table.header, notes=[_close_races(_races(table, 3)), *table.notes])
    for group in table.grouped("puzzle", "size").values():
        closest = min(group.rows, key=lambda row: min((cell for cell in row if isinstance(cell, Lead)), default=0))
        brief.rows += [row for row in group.rows if row is closest or row[2] == "cluttered"]
    return brief


def _forms(table: Table) -> Table:
    puzzles = list(dict.fromkeys(table.column("puzzle")))
    brief = Table("", ["input", *puzzles], notes=table.notes)
    for (form,), group in table.grouped("input").items():
        leads = dict(zip(group.column("puzzle"), group.column("C++"), strict=True))
        brief.rows.append([form, *(leads.get(puzzle, "-") for puzzle in puzzles)])
    return brief


def _limit(table: Table) -> Table:
    brief = Table("", ["board", "solving / reading: best family", "worst family"])
    for (puzzle, size), group in table.grouped("puzzle", "size").items():
        brief.rows.append([f"{puzzle}, {size}", *(end(group.column("solve / read")) for end in (min, max))])
    return brief


def _maps(tables: Mapping[str, Table]) -> Table:
    brief = Table("", ["suite", "maps", "fastgrid", *LIBRARIES, "fastest peer", "worst case"])
    races = []
    for name, table in tables.items():
        races += [(f"`{name}`, {label}", peer, lead) for label, peer, lead in _races(table, table.header.index("size"))]
        brief.notes += [note for note in table.notes if note not in brief.notes]
        # Different pieces have no mean worth giving.
        parts = table.grouped("piece") if "piece" in table.header else {(f"`{name}`",): table}
        for (label,), part in parts.items():
            means = [part.mean(peer) if peer in part.header else "-" for peer in (*LIBRARIES, "fastest peer")]
            worst = "{}, {}".format(*min(zip(part.column("fastest peer"), part.column("map"), strict=True)))
            brief.rows.append([label, len(part.rows), _span(part.column("fastgrid")), *means, worst])
    brief.notes.insert(0, _close_races(races))
    return brief


def _route_cost(table: Table) -> Table:
    rows = [[form, table.mean(form), max(table.column(form))] for form in table.header[3:]]
    return Table("", ["route read by", "route / distance: mean", "worst map"], rows)


def _index(table: Table) -> str:
    built = Table("", table.header, [row for row in table.rows if "never" not in row])
    if not built.rows:
        return "No map got an index."
    times = zip(built.column("mean before"), built.column("mean after"), strict=True)
    gains = [Ratio(before / after) for before, after in times if before != "-"]
    queries, builds = (_span(built.column(title)) for title in ("built in query", "that query"))
    return (
        f"{len(built.rows)} of the {len(table.rows)} maps got an index, after {queries} queries. "
        f"The query that built it took {builds}. Later queries were {_span(gains)} as fast. "
        f"An index took at most {max(built.column('bytes a cell'))} bytes a cell."
    )


def _copies(table: Table) -> str:
    copies = [*table.column("copy"), *table.column("reordered copy")]
    functions = [cell for cell in table.column(table.header[-1]) if isinstance(cell, Ratio)]
    return (
        f"A copy takes {_span(copies)} as long as the built-in piece. "
        f"It takes {_span(functions)} as long as the puzzle's function."
    )


def _memory(table: Table) -> Table:
    rows = [[call, _span(group.column("bytes a cell"))] for (call,), group in table.grouped("call").items()]
    return Table("", ["call", "extra bytes a cell"], rows)


def _growth(table: Table) -> Table:
    brief = Table("", ["search", "time grows: median", "worst", "bytes a cell, when larger"])
    for (search,), group in table.grouped("search").items():
        grown = group.column("time grows")
        worst = "{}, {}".format(*max(zip(grown, group.column("family"), strict=True)))
        brief.rows.append([search, Ratio(median(grown)), worst, _span(group.column("its bytes a cell"))])
    return brief


def _whole(table: Table) -> Table:
    return Table("", table.header, table.rows, table.notes)


SUMMARIES: dict[str, Callable[[Table], Table | str]] = {
    "puzzles": _puzzles,
    "forms": _forms,
    "limit": _limit,
    "jobs": _whole,
    "variations": _whole,
    "route-cost": _route_cost,
    "index": _index,
    "pieces": _copies,
    "memory": _memory,
    "growth": _growth,
    "workers": _whole,
    "generate": _whole,
    "playing": _whole,
}


def _span(cells: list) -> str:
    return " to ".join(dict.fromkeys(str(end(cells, default="-")) for end in (min, max)))


def _races(table: Table, labels: int) -> list[tuple[str, str, Lead]]:
    """Each row's label, with its fastest peer and the lead over that."""
    races = []
    for row in table.rows:
        if leads := [(peer, cell) for peer, cell in zip(table.header, row, strict=True) if isinstance(cell, Lead)]:
            races.append((" ".join(row[:labels]), *min(leads, key=lambda pair: pair[1])))
    return races


def _close_races(races: Iterable[tuple[str, str, Lead]]) -> str:
    """A mean must not hide a tie or a loss."""
    close = [
        f"{label} ({'lost to' if lead < 1 else 'tied with'} {peer})" for label, peer, lead in races if lead < TIE_BELOW
    ]
    return f"Every tie and loss: {'; '.join(close)}." if close else "No race was tied or lost."
