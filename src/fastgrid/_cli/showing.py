"""The ways in which `solve` and `route` show more than a number."""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from fastgrid._cli import console
from fastgrid._cli.arguments import Parser

if TYPE_CHECKING:
    from fastgrid._draw.drawable import Drawable


def declare(parser: Parser, other_outputs: str = "") -> None:
    parser.add_argument("--moves", action="store_true", help="also print one optimal move list, on the next line")
    parser.add_argument("--show", action="store_true", help="also print the board after each move")
    parser.add_argument("--json", action="store_true", help="print one line of JSON instead")
    parser.add_output(f"save a picture: FILE ends with .svg, .png or .gif{other_outputs}")


def check(arguments: argparse.Namespace) -> None:
    """Refuse now what would otherwise fail after the search."""
    if arguments.json and arguments.show:
        raise ValueError("--json and --show cannot be used together: the boards would spoil the JSON")
    if arguments.output is not None:
        from fastgrid._draw.saving import check_picture_target

        check_picture_target(arguments.output, overwrite=arguments.overwrite)


def needs_moves(arguments: argparse.Namespace) -> bool:
    return bool(arguments.moves or arguments.show or arguments.json or arguments.output is not None)


def say_answer(answer: float) -> None:
    """Twelve figures of a float hide the rounding in its sum."""
    console.say(f"{answer:.12g}" if isinstance(answer, float) else f"{answer:d}")


def show(
    arguments: argparse.Namespace, result: "Drawable", answer: float, moves: list[str] | None, record: dict[str, object]
) -> None:
    """Save and print what was asked for. `record` is what --json prints."""
    if arguments.output is not None:  # First, so that a pipe closed early does not cost the picture.
        result.save(arguments.output, overwrite=arguments.overwrite)
    if arguments.json:
        import json

        console.say(json.dumps(record))
        return
    say_answer(answer)
    if arguments.moves:
        console.say(" ".join(moves or ()))
    if arguments.show:
        _print_scenes(result)


def _print_scenes(result: "Drawable") -> None:
    from shutil import get_terminal_size

    from fastgrid._draw.screen import Screen, can_show_arrows
    from fastgrid._draw.terminal import scene_texts

    on_terminal = console.is_terminal(sys.stdout)
    screen = Screen(
        colour=on_terminal and _terminal_takes_colour(),
        arrows=can_show_arrows(getattr(sys.stdout, "encoding", None) or "ascii"),
        columns=get_terminal_size().columns if on_terminal else None,
    )
    for text in scene_texts(result._scenes(), screen):
        console.say(f"\n{text}")


def _terminal_takes_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escape codes as they are.
    return sys.platform != "win32" or any(name in os.environ for name in ("WT_SESSION", "TERM", "TERM_PROGRAM"))
