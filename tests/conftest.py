import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    folder = os.environ.get("FASTGRID_DATA")
    if not folder:
        pytest.skip("FASTGRID_DATA does not name the folder of published cases and maps")
    return Path(folder).resolve()
