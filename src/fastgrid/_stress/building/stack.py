"""The judges give a program a far larger stack than a desktop does."""

import sys

STACK_KIB = 512 * 1024


def stack_kib() -> int | None:
    """How much of that this system allows, or None on Windows, where a program's own file fixes its stack."""
    if sys.platform == "win32":
        return None
    import resource

    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return STACK_KIB if hard == resource.RLIM_INFINITY else min(STACK_KIB, hard // 1024)


def stack_link_options() -> list[str]:
    """Windows takes a program's stack from its file, and macOS lets no shell raise the limit past 64 MiB."""
    size = STACK_KIB * 1024
    options = {"win32": [f"-Wl,--stack={size}"], "darwin": [f"-Wl,-stack_size,{size:#x}"]}
    return options.get(sys.platform, [])


def with_large_stack(command: list[str]) -> list[str]:
    """A shell sets the limit and becomes the program, as `preexec_fn` is unsafe among threads."""
    if (size := stack_kib()) is None:
        return command
    # An endless recursion would otherwise dump its whole stack to disk.
    return ["/bin/sh", "-c", f'ulimit -s {size}; ulimit -c 0; exec "$@"', "sh", *command]
