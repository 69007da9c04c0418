"""What the machine lacks is reported as skipped, and the rest of the benchmark goes on."""

from importlib import import_module
from types import ModuleType


class UnavailableError(Exception):
    """A peer or a measurement cannot run here. The message says why."""


def require(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise UnavailableError(f'{error}; run pip install ".[bench]"') from error
