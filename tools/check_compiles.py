"""Compile and link every extension for macOS and for Linux with musl, with Zig's clang. Nothing is run.

docs/releasing.md says what to install.
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cross_building as cross


class Target(NamedTuple):
    zig_name: str
    platform: str
    conda_platform: str  # Its CPython gives the headers. conda-forge has none for musl, so glibc's stand in.
    link_flags: tuple[str, ...] = ()


# Python's own functions are found only when it loads an extension.
MACOS_LINK_FLAGS = ("-Wl,-undefined,dynamic_lookup",)
TARGETS = {
    "macos-arm64": Target("aarch64-macos.11.0", "macosx-11.0-arm64", "osx-arm64", MACOS_LINK_FLAGS),
    "macos-x86_64": Target("x86_64-macos.11.0", "macosx-11.0-x86_64", "osx-64", MACOS_LINK_FLAGS),
    "musl-arm64": Target("aarch64-linux-musl", "linux-aarch64", "linux-aarch64"),
    "musl-x86_64": Target("x86_64-linux-musl", "linux-x86_64", "linux-64"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)} (default: all)")
    parser.add_argument("--home", type=Path, default=cross.PROJECT / "build" / "zig", help="kept between runs")
    parser.add_argument("--quick", action="store_true", help="do not optimise")
    arguments = parser.parse_args()
    if not set(arguments.targets) <= set(TARGETS):
        parser.error(f"a target is one of {', '.join(TARGETS)}")
    if not find_spec("ziglang"):
        parser.error("first run: pip install '.[wheels]'")
    cross.require("micromamba")
    for name in arguments.targets or TARGETS:
        build(TARGETS[name], arguments.home.resolve() / name, quick=arguments.quick)
        print(f"{name}: every extension compiles and links", flush=True)


def build(target: Target, home: Path, *, quick: bool) -> None:
    cross.install_python(home / "python", target.conda_platform)
    # Without optimisation, Zig would add its checks of undefined behaviour.
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target.zig_name, "-fno-sanitize=undefined"]
    cross.build_wheel(
        home,
        platform=target.platform,
        suffix=".so",
        compiler=cross.at_level(compiler, "-O0") if quick else compiler,
        headers=home / "python" / "include" / f"python{cross.VERSION}",
        link_flags=target.link_flags,
    )


if __name__ == "__main__":
    main()
