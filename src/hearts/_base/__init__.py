"""What every layer needs, and knows nothing of cards: errors, checks on arguments, words and frozen mappings."""
