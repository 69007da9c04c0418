"""Race the installed fastgrid against its peers, check every answer, and print Markdown tables."""

import argparse
import os
import sys
import time
from pathlib import Path

import fastgrid
from bench import chart, machine, page, summary
from bench.maps import MAP_SUFFIXES, map_files
from bench.race import WrongAnswerError
from bench.skipping import UnavailableError, require
from bench.suites import Options, bulk, jobs, pieces, playing, points, puzzles, scale, variations
from bench.table import Table

SUITES = {
    "puzzles": puzzles.puzzles,
    "forms": puzzles.forms,
    "limit": puzzles.limit,
    "routes": points.routes,
    "fields": points.fields,
    "octile": points.octile,
    "cost-routes": points.cost_routes,
    "cost-fields": points.cost_fields,
    "other-pieces": pieces.other_pieces,
    "jobs": jobs.jobs,
    "variations": variations.variations,
    "route-cost": points.route_cost,
    "index": points.index,
    "pieces": pieces.pieces,
    "memory": scale.memory,
    "growth": scale.growth,
    "workers": bulk.workers,
    "generate": bulk.generate,
    "playing": playing.playing,
}


def main() -> int:
    arguments = _parse_arguments()
    options = Options(arguments.seed, arguments.maps)
    setting = f"{machine.describe()}\n- Seed: {options.seed}"
    print(setting, flush=True)
    results: dict[str, Table | str] = {}
    for name in arguments.suites:
        print(f"\n## {name}\n", flush=True)
        began = time.monotonic()
        try:
            results[name] = SUITES[name](options)
        except UnavailableError as reason:
            results[name] = f"Skipped: {reason}."
        except (WrongAnswerError, fastgrid.BoardError) as error:
            print(f"bench: {name}, seed {options.seed}: {error}", file=sys.stderr)
            return 1 if isinstance(error, WrongAnswerError) else 2
        print(results[name], flush=True)
        print(f"bench: {name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    if arguments.chart:
        page.replace_file(arguments.chart, chart.draw(results["puzzles"], arguments.chart.suffix[1:]))
    if arguments.update_docs:
        figures = summary.figures(results)
        figures["setting"] = f"{setting}\n\n![Each peer's time over fastgrid's](images/{page.CHART.name})"
        page.replace_file(page.CHART, chart.draw(results["puzzles"]))
        page.replace_file(page.PAGE, page.with_figures(page.PAGE.read_text("utf-8"), figures).encode())
    return 0


def _parse_arguments() -> argparse.Namespace:
    listing = "".join(f"  {name:14}{suite.__doc__}\n" for name, suite in SUITES.items())
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        description=__doc__,
        epilog=f"suites:\n{listing}  {'all':14}every suite",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="what to run; see below")
    parser.add_argument("--seed", type=int, default=0, help="seed of the boards and queries (default: 0)")
    parser.add_argument("--maps", type=Path, metavar="FOLDER", help="real maps (default: $FASTGRID_DATA/maps)")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the puzzles table as .svg or .png")
    parser.add_argument("--update-docs", action="store_true", help="run all, and rewrite the figures in docs/")
    arguments = parser.parse_args()

    for name in arguments.suites:
        if name not in (*SUITES, "all"):
            parser.error(f"no suite is named {name!r}; choose from {', '.join(SUITES)} or all")
    if arguments.update_docs or "all" in arguments.suites:
        arguments.suites = list(SUITES)
    elif arguments.chart or not arguments.suites:
        arguments.suites = list(dict.fromkeys(["puzzles", *arguments.suites]))
    if arguments.seed < 0:
        parser.error("--seed must not be negative")
    if arguments.maps and not map_files(arguments.maps):
        parser.error(f"{arguments.maps} is not a folder with maps in it ({', '.join(MAP_SUFFIXES)})")
    if not arguments.maps and os.environ.get("FASTGRID_DATA"):
        arguments.maps = Path(os.environ["FASTGRID_DATA"], "maps")
    if arguments.chart and (arguments.chart.suffix not in (".svg", ".png") or not arguments.chart.parent.is_dir()):
        parser.error("--chart must name an .svg or .png file in a folder that exists")
    if arguments.chart or arguments.update_docs:
        try:
            require("matplotlib")
        except UnavailableError as reason:
            parser.error(f"cannot draw the chart: {reason}")
    return arguments


if __name__ == "__main__":
    sys.exit(main())
