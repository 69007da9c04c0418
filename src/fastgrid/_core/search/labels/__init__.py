"""Searches for moves that differ in cost, and for pieces that only an estimate can speed up."""
