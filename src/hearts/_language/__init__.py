"""Builds sentences from translatable templates, with the players' names and each language's grammar."""
