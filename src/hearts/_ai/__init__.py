"""The bots' judgement: a heuristic policy, beliefs about the unseen cards, a utility, and the search over them."""
