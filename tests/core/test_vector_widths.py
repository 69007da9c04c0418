"""No code runs that is wider than the processor, or than FASTGRID_VECTOR_BITS, allows."""

import os
import pkgutil
import subprocess
import sys

import pytest

import fastgrid
from fastgrid._core.base.call import VECTOR_WIDTHS

MODULES = [module.name for module in pkgutil.walk_packages(fastgrid.__path__, "fastgrid.")]
COPIES = [name for name in MODULES if name.endswith(("_128", "_256", "_512"))]


def run_capped(cap, program):
    environment = {**os.environ, "FASTGRID_VECTOR_BITS": str(cap)}
    return subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("cap", VECTOR_WIDTHS)
def test_a_cap_keeps_wider_copies_from_loading(cap):
    program = "import sys, fastgrid; fastgrid.Grid, fastgrid.log_moves; print(fastgrid.VECTOR_BITS, *sys.modules)"
    width, *loaded = run_capped(cap, program).stdout.split()
    assert int(width) == cap
    assert max([int(name[-3:]) for name in loaded if name in COPIES], default=0) == cap


@pytest.mark.skipif(not COPIES, reason="this build has no vectors")
def test_a_copy_that_is_too_wide_refuses_to_be_imported():
    finished = run_capped(0, f"import {COPIES[0]}")
    assert f"ImportError: this module needs vectors of {COPIES[0][-3:]} bits" in finished.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no global symbols")
@pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""), reason="AddressSanitizer objects to a flag that Cython gives each copy"
)
def test_the_copies_load_where_symbols_are_global():
    program = (
        "import os, sys; sys.setdlopenflags(os.RTLD_GLOBAL | os.RTLD_NOW); import fastgrid;"
        "print(fastgrid.Grid(costs=[[1, 2] * 30] * 60).distances((0, 0))[59, 0])"
    )
    assert run_capped(fastgrid.VECTOR_BITS, program).stdout == "59\n"


@pytest.mark.parametrize("cap", ["1", "64", "-128", "avx2"])
def test_a_cap_must_be_a_width(cap):
    finished = run_capped(cap, "import fastgrid; fastgrid.VECTOR_BITS")
    assert f"FASTGRID_VECTOR_BITS is {cap!r}; use 0, 128, 256 or 512" in finished.stderr
