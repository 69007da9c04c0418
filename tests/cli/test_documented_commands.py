import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cli.running import posix_only

PROJECT = Path(__file__).parents[2]


@posix_only
@pytest.mark.skipif(not (PROJECT / "docs").is_dir(), reason="needs the manual beside the tests")
@pytest.mark.parametrize("page", ["README.md", "docs/commands.md", "docs/pictures.md"])
def test_the_manual_shows_what_the_commands_print(page):
    shutil.copytree(PROJECT / "examples", "examples")
    sessions = "".join(re.findall(r"```console\n(.*?)```", (PROJECT / page).read_text("utf-8"), re.DOTALL))
    commands = re.findall(r"^\$ (.*)\n", sessions, re.MULTILINE)
    script = "\n".join([f'fastgrid() {{ {shlex.quote(sys.executable)} -m fastgrid "$@"; }}', *commands])
    run = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=False)
    assert commands
    assert (run.stdout, run.stderr) == (re.sub(r"^\$ .*\n", "", sessions, flags=re.MULTILINE), "")
