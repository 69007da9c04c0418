"""What every other folder shares. Nothing here imports from outside it."""
