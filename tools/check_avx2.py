"""Fail unless the installed fastgrid has its AVX2 path. Run it on a processor with AVX2.

A build without that path gives the same answers more slowly, so no other test would notice.
"""

import sys

from fastgrid._core.base.call import VECTOR_WIDTHS

print("vector paths:", VECTOR_WIDTHS)
if 256 not in VECTOR_WIDTHS:
    sys.exit("there is no AVX2 path: either the build or the processor lacks it")
