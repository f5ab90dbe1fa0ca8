"""Puts rule modules together: works out the seats, deck and card values, checks them, and prepares for play."""
