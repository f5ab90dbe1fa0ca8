"""The checks that `new_game`, saves and notation share."""

from hearts._validation.deals import deal_problems, placement_problems, places_of
from hearts._validation.hand_info import FIRST_HAND, info_problems

__all__ = ["FIRST_HAND", "deal_problems", "info_problems", "placement_problems", "places_of"]
