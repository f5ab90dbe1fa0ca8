"""The exchange of the kitty, which interrupts the play."""
