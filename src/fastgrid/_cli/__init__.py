"""The command line: one module a command, loaded only when it is asked for."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from fastgrid._cli import console
from fastgrid._cli.arguments import Parser

_COMMANDS = {
    "solve": "print the judge's answer for a board",
    "check": "replay a move list, and say whether it is optimal",
    "generate": "make boards from a seed",
    "stress": "find a small board on which your program fails",
    "route": "find the shortest route for a piece on a map",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        with _unwinding_on_signals():
            status = _run(list(sys.argv[1:] if argv is None else argv))
            console.flush()
    except console.OutputLost as lost:
        return console.give_up_output(lost.error)
    except KeyboardInterrupt:
        # Python then ends by the signal itself, and only that stops a shell's loop around us.
        sys.excepthook = lambda *_: None
        raise
    return status


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Unwinding removes a draft file and ends child processes, which the default action would leave behind."""
    numbers = [signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _run(words: list[str]) -> int:
    try:
        name = words[0] if words and words[0] in _COMMANDS else _overview().parse_args(words[:1]).command
        command = import_module(f"{__name__}.{name}")
        parser = Parser(f"fastgrid {name}", description=command.__doc__)
        command.declare(parser)
        status: int = command.run(parser.read(words[1:]))
    except console.USER_ERRORS as error:
        console.complain(error)
        return console.BAD_INPUT
    except SystemExit as ending:
        if ending.code:
            raise
        return console.OK  # After --help, whose text has yet to be flushed.
    return status


def _overview() -> Parser:
    parser = Parser("fastgrid", description="Fast, exact solvers for grid puzzles and for any rigid piece on any map.")
    parser.add_version()
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True, title="commands")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.epilog = "For a command's options, run: fastgrid COMMAND --help"
    return parser
