"""Checks what a caller or a stored file says about a deal, a position or a score sheet."""
