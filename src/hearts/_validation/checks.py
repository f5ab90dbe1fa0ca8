"""The checks that notation uses."""

from hearts._validation.deals import placement_problems
from hearts._validation.hand_info import info_problems

__all__ = ["info_problems", "placement_problems"]
