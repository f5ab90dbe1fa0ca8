"""The course of a hand: deal, pass, play, score. It asks the rule modules, and names none of them."""
