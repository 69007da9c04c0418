from pathlib import Path

import pytest
from cli.running import BLOCKED_LOG, LOG


@pytest.fixture(autouse=True)
def _in_a_folder_with_boards(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It would hide failures that wait for the last flush.
    monkeypatch.chdir(tmp_path)
    Path("log.txt").write_text(LOG)
    Path("blocked.txt").write_text(BLOCKED_LOG)
