"""Check which wheels cibuildwheel would build on each platform, and that the workflow has a job for each.

cibuildwheel itself exits 0 even for an empty list.
Needs: pip install ".[wheels]"
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent

OLDEST_MINOR = 11
PYTHONS = {"cp311", "cp312", "cp313", "cp314", "cp314t", "cp315", "cp315t"}
PLATFORMS = {
    "linux": ("manylinux_x86_64", "manylinux_aarch64", "musllinux_x86_64", "musllinux_aarch64"),
    "macos": ("macosx_x86_64", "macosx_arm64"),
    "windows": ("win_amd64",),
}


def identifiers(platform: str) -> set[str]:
    command = [sys.executable, "-m", "cibuildwheel", "--config-file", "cibuildwheel.toml", "--print-build-identifiers"]
    command += ["--platform", platform]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CIBW_")}
    listing = subprocess.run(command, cwd=PROJECT, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    if listing.returncode:
        sys.exit(f"cibuildwheel failed for {platform}")
    return set(listing.stdout.split())


def supported_pythons(listed: set[str]) -> set[str]:
    """A later cibuildwheel may know later Pythons, which are welcome."""
    matches = (re.match(r"cp3(\d+)t?", identifier) for identifier in listed)
    return PYTHONS | {match[0] for match in matches if match and int(match[1]) >= OLDEST_MINOR}


def platforms_without_a_job() -> set[str]:
    workflow = (PROJECT / ".github" / "workflows" / "wheels.yml").read_text("utf-8")
    with_a_job = set(re.findall(r"\{ platform: (\w+),", workflow))
    return {tag for tags in PLATFORMS.values() for tag in tags} - with_a_job


def main() -> int:
    faults = [f"no job builds {tag}" for tag in sorted(platforms_without_a_job())]
    for platform, tags in PLATFORMS.items():
        listed = identifiers(platform)
        wanted = {f"{python}-{tag}" for python in supported_pythons(listed) for tag in tags}
        faults += [f"missing: {identifier}" for identifier in sorted(wanted - listed)]
        faults += [f"unwanted: {identifier}" for identifier in sorted(listed - wanted)]
        print(f"{platform}: {len(listed)} wheels")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
