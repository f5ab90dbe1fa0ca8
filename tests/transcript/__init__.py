"""Seeded games, and all that the library says about them, to hold every release to what 0.1.0 did.

This package runs unchanged on 0.1.0, so it may use no later name and no private one. Changing what it plays or notes
means writing `digests.txt` again, with 0.1.0. See `python -m tests.transcript --help`.
"""
