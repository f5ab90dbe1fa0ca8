"""What one seat can work out about the cards that it cannot see. It counts, and never searches."""
