# Passes on the names that registry.pyx and plan.pyx cimport from here.

from .bucket_search cimport bucket_cost, bucket_search
from .label_table cimport Labels, clear_labels, close_labels, label_at, open_labels
from .tile_sweeps cimport sweeping_cost, tile_sweeps, tile_sweeps_apply
from .tracing cimport trace
