"""The vector code of the tile sweeps."""
