"""Plays hands out quickly from a layout in which every card is known, and scores them. It holds no judgement."""
