"""Puts rule modules together: it lays the table, checks it, describes it, and gathers the answers."""
