"""Checks what a caller or a stored file says about a deal, a position or a score sheet.

A function whose name ends in `_problems` yields a sentence for each thing that is wrong, so that one
`InvalidPosition` can list them all. The engine trusts whatever has passed through here.
"""
