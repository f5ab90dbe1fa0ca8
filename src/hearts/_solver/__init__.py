"""Exact search of a hand with every card known. `solve.py` is the way in."""
