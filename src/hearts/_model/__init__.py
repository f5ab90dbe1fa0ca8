"""The values that a game is made of: cards, actions, tricks and results."""
