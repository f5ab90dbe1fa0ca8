"""Seeded games, and all that the library says about them, to hold every release to what 0.1.0 and 0.2.0 did.

This package runs unchanged on those releases, so it may use no private name, and none that the release lacks. The
`family_` modules are for 0.2.0, and the rest for both. Changing what it plays or notes means writing a release's
digests again, with that release. See `python -m tests.transcript --help`.
"""
