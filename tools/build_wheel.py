"""Build the sdist, and from it a manylinux wheel for this Python, without Docker.

Needs Linux, a C compiler and: pip install ".[wheels]"
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--wheelhouse", type=Path, default=PROJECT / "wheelhouse", help="where both files go")
    wheelhouse = parser.parse_args().wheelhouse

    # pip puts patchelf beside this Python, whose environment need not be activated.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    if sys.platform != "linux":
        parser.error("a manylinux wheel is built on Linux; elsewhere, run: python -m build")
    if not (find_spec("build") and find_spec("auditwheel") and shutil.which("patchelf", path=path)):
        parser.error("first run: pip install '.[wheels]'")

    # Python's own link command can write a library folder of this machine into the extensions.
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    environment = {"LDSHARED": f"{compiler} -shared", **os.environ, "PATH": path}

    with tempfile.TemporaryDirectory() as folder:
        built, repaired = Path(folder, "built"), Path(folder, "repaired")
        run_module("build", "--outdir", built, PROJECT, env=environment)
        run_module("auditwheel", "repair", "--strip", "--wheel-dir", repaired, *built.glob("*.whl"), env=environment)
        wheelhouse.mkdir(parents=True, exist_ok=True)
        for product in (*built.glob("*.tar.gz"), *repaired.glob("*.whl")):
            print(shutil.copy(product, wheelhouse))


def run_module(name: str, *arguments: str | Path, env: dict[str, str]) -> None:
    """Its output goes to stderr, which leaves stdout to the paths of the two files."""
    command = [sys.executable, "-m", name, *arguments]
    if subprocess.run(command, env=env, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"{name} failed")


if __name__ == "__main__":
    main()
