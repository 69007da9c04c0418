"""What the checks of other platforms share: that platform's CPython, a wheel for it, and its test packages."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = "{}.{}".format(*sys.version_info)
TAG = VERSION.replace(".", "")
# micromamba cannot ask another platform for its version.
SYSTEM_VERSIONS = {"CONDA_OVERRIDE_GLIBC": "2.28", "CONDA_OVERRIDE_OSX": "11.0", "CONDA_OVERRIDE_WIN": "10"}


def run(*command: str | Path, **environment: str) -> None:
    if subprocess.run(command, cwd=PROJECT, env=os.environ | environment, check=False).returncode:
        sys.exit(f"failed: {shlex.join(map(str, command))}")


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"first install {', '.join(missing)}, as docs/releasing.md says")


def install_python(prefix: Path, conda_platform: str) -> None:
    """Fetch conda-forge's CPython of this version for another platform, unless an earlier run did."""
    if not any(prefix.glob(f"conda-meta/python-{VERSION}.*.json")):
        options = ["--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", "--platform", conda_platform]
        run("micromamba", "create", *options, f"python={VERSION}", **SYSTEM_VERSIONS)


def install_packages(site: Path, pip_platforms: Sequence[str], more: Sequence[str] = ()) -> None:
    """Install what a wheel's test gets from cibuildwheel, and `more`, unless an earlier run did."""
    wheels = tomllib.loads((PROJECT / "cibuildwheel.toml").read_text("utf-8"))["tool"]["cibuildwheel"]
    wanted = [*PYPROJECT["dependencies"], *wheels["test-requires"], *more]
    record = site / "requirements.txt"
    if record.exists() and record.read_text().splitlines() == wanted:
        return
    platforms = [f"--platform={platform}" for platform in pip_platforms]
    options = ["--quiet", "--upgrade", "--only-binary", ":all:", "--target", site, *platforms]
    run(sys.executable, "-m", "pip", "install", *options, *wanted)
    record.write_text("\n".join(wanted))


def remove_fastgrid(site: Path) -> None:
    """A reinstall alone can leave an old extension behind."""
    for installed in site.glob("fastgrid*"):
        shutil.rmtree(installed)


def at_level(compiler: Sequence[str], level: str) -> list[str]:
    """Wrap a compiler so that an optimisation level such as -O1 comes last, and so overrules that of setup.py."""
    return ["sh", "-c", f'exec "$@" {level}', "sh", *compiler]


def cached(compiler: str) -> list[str]:
    return ["ccache", compiler] if shutil.which("ccache") else [compiler]


def build_wheel(
    home: Path,
    *,
    platform: str,
    suffix: str,
    compiler: Sequence[str],
    headers: Path,
    link_flags: Sequence[str] = (),
    build_options: Sequence[str | Path] = (),
    **environment: str,
) -> Path:
    """Build with setup.py, as a release does. `platform` is as sysconfig names it, and `suffix` ends an extension."""
    for stale in ("lib", "wheel"):
        shutil.rmtree(home / stale, ignore_errors=True)
    run(
        *(sys.executable, "-W", "ignore", "setup.py", "--quiet"),
        *("build", "--build-lib", home / "lib", "--build-temp", home / "temp"),
        *("build_ext", "-I", headers, *build_options),
        *("bdist_wheel", "--bdist-dir", home / "staging", "--dist-dir", home / "wheel"),
        CC=shlex.join(compiler),
        CFLAGS="-DNDEBUG -fwrapv",  # In place of the flags of this machine's Python.
        LDSHARED=shlex.join([*compiler, "-shared", *link_flags]),
        SETUPTOOLS_EXT_SUFFIX=suffix,
        _PYTHON_HOST_PLATFORM=platform,
        **environment,
    )
    return next((home / "wheel").glob("*.whl"))
