"""Counts the work that Python does, so that a test can bound it without a clock."""

import sys


def python_steps(call):
    """How many lines, calls and returns of Python code `call()` runs."""
    steps = 0

    def trace(*_):
        nonlocal steps
        steps += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(previous)
    return steps
