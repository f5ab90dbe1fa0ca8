"""Tools for studying a hand: an exact solver for play with all cards known, and a review of one seat's decisions."""

from hearts._ai.review import review
from hearts._ai.verdict import Verdict
from hearts._base.field_docs import document_fields
from hearts._solver.solve import Solution, solve

__all__ = ["Solution", "Verdict", "review", "solve"]


document_fields(__name__)
