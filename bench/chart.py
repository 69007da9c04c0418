"""The main table as a picture."""

import io

from bench.skipping import require
from bench.table import Lead, Table

LABEL_COLUMNS = 3  # puzzle, size, family; fastgrid's time and the peers follow
# Okabe and Ito's colours, which colour-blind readers can tell apart; the shapes serve in grey.
STYLES = (("#0072B2", "o"), ("#D55E00", "D"), ("#009E73", "s"), ("#E69F00", "^"), ("#666666", "x"), ("#CC79A7", "v"))


def draw(table: Table, file_format: str = "svg") -> bytes:
    """One line for each race, with a mark for each peer at its time over fastgrid's."""
    matplotlib = require("matplotlib")
    figure = require("matplotlib.figure").Figure(figsize=(9, 1.4 + 0.23 * len(table.rows)), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.08)
    axes = figure.subplots()
    for column, (colour, marker) in enumerate(STYLES, LABEL_COLUMNS + 1):
        if marks := [(row[column], line) for line, row in enumerate(table.rows) if isinstance(row[column], Lead)]:
            axes.scatter(*zip(*marks, strict=True), s=30, c=colour, marker=marker, label=table.header[column], zorder=3)
    groups = [" ".join(row[:2]) for row in table.rows]
    for number, group in enumerate(dict.fromkeys(groups)):
        top, lines = groups.index(group), groups.count(group)
        axes.axhspan(top - 0.5, top + lines - 0.5, color="#F0F0F0" if number % 2 else "white", zorder=0)
        axes.text(-0.36, top, group, transform=axes.get_yaxis_transform(), va="center", weight="bold")
    axes.axvline(1, color="black", linewidth=1.2, label="fastgrid")
    axes.set_xscale("log")
    axes.set_xlim(left=min(axes.get_xlim()[0], 0.5))
    axes.xaxis.set_major_formatter(lambda ratio, _: f"{ratio:,.10g}x")
    axes.set_xlabel("The peer's time over fastgrid's. Left of the black line, the peer is faster.")
    axes.set_yticks(range(len(table.rows)), [row[2] for row in table.rows])
    axes.set_ylim(len(table.rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(color="#DDDDDD", linewidth=0.5)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(STYLES) + 1, frameon=False, handletextpad=0.3)
    picture = io.BytesIO()
    # Fixed ids and no date, so that the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "fastgrid"}):
        figure.savefig(picture, format=file_format, metadata={"Date": None, "Creator": None})
    return picture.getvalue()
