"""Draw docs/images/search.svg: the order in which two searches visit one small map. Needs the bench extra."""

from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import fastgrid

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "search.svg"
ROWS = [
    "................",
    "....#.......#...",
    "..S.#...........",
    "....#....#......",
    ".........#......",
    "..#......#......",
    "......####...G..",
    "................",
    "...........#....",
]


def draw_panel(axes: Axes, cells: np.ndarray, rounds: np.ndarray, title: str) -> None:
    """`rounds` is masked where the search never comes."""
    axes.pcolormesh(np.ma.masked_where(cells != "#", np.ones(cells.shape)), cmap="gray", vmin=0, vmax=4)
    axes.pcolormesh(rounds, cmap="YlGnBu", vmin=-0.15 * rounds.max(), vmax=2 * rounds.max())
    for (row, col), symbol in np.ndenumerate(cells):
        if symbol in "SG":
            axes.text(col + 0.5, row + 0.55, symbol, ha="center", va="center", weight="bold", color="#C02020")
        elif not rounds.mask[row, col]:
            axes.text(col + 0.5, row + 0.55, rounds[row, col], ha="center", va="center", size=8)
    axes.set(title=title, aspect="equal", xticks=[], yticks=[], ylim=(len(cells), 0))


def main() -> None:
    cells = np.array([list(row) for row in ROWS])
    start, goal = (tuple(np.argwhere(cells == symbol)[0]) for symbol in "SG")
    moves = fastgrid.Grid(cells == "#").distances(start)
    rows, cols = np.indices(cells.shape)
    estimate = abs(rows - goal[0]) + abs(cols - goal[1])
    panels = {"Breadth first: by moves made": moves, "Word A*: by detour": moves + estimate - estimate[start]}
    figure = Figure(figsize=(9, 2.9), layout="constrained")
    for axes, (title, rounds) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        draw_panel(axes, cells, np.ma.masked_where((moves < 0) | (rounds > rounds[goal]), rounds), title)
    with matplotlib.rc_context({"svg.hashsalt": "fastgrid"}):
        figure.savefig(PICTURE, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
