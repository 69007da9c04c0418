"""Bits, their layout, and the state of one call and one query."""
