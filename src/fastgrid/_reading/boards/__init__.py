"""The way into the parser for a puzzle's board."""
