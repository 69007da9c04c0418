"""`solve`, `check`, `play` and `batch`, each written once for all puzzles."""
