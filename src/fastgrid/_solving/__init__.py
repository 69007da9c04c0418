"""`solve`, `check` and `batch`, each written once for all puzzles."""
