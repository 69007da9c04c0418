"""The vector layer, and the packers of cells that are built on it."""
