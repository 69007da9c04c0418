"""Quick searches for pieces whose moves all cost 1."""
