"""Finding, shrinking and reporting a board on which a user's solution fails."""

from fastgrid._stress.counterexample import Counterexample
from fastgrid._stress.search import stress

__all__ = ["Counterexample", "stress"]
