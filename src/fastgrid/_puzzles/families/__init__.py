"""What the puzzles draw their random boards with, and shrink failing ones with."""
