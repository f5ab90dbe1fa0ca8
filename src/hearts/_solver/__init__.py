"""Exact search of a hand with every card known. The side to act ("the side", or "ours") minimises its cost.

- `solve` checks the arguments, costs each move and follows the best line.
- `engine_search` is alpha-beta for any rules, and uses `position_key` for its table of `transpositions`.
- `kernel_search` is the same for ordinary hands, and much faster. It plays on a `search_board`, which is keyed by the
  relative ranks in `suits`, and it tries cards in the `move_order`.
- `outlook` bounds the cost from the cards captured so far, which lets both stop early. It rests on `scoring_inputs`,
  which says what the scoring rules can read, and on `capture_scoring`, which asks them.
"""
