"""Rebuilds a view without the deal: from a loaded view's fields, or from what a player tells `observe`.

A view is a hand's public record and one seat's secrets. The `from_` files work those out, and the `_checks` files
refuse what cannot have happened.
"""
