"""The four puzzles, for one board or a stack of them."""
