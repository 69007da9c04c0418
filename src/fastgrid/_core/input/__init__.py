"""Finds the cells inside Python objects, and packs them into bits."""
