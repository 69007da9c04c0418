"""Turns a piece into tables of moves, and finds where it fits."""
