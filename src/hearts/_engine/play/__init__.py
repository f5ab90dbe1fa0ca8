"""The play of the cards. A set of cards is a mask here: an `int` with bit `card.index` set for each."""
