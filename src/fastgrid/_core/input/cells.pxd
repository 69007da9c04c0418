# These names have moved. This file goes once nothing cimports it.

from ..simd.packers cimport load_cell as read_cell
from .packing cimport pack
