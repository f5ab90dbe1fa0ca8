"""Events, refusals, choices, score lines, actions, cards and rules, in a player's own language and with names.

>>> from hearts import Card, events
>>> from hearts.messages import Narrator
>>> played = events.CardPlayed(1, Card.parse("QS"))
>>> Narrator(["North", "East", "South", "West"]).say(played)
'East played the queen of spades.'
>>> Narrator(you=1, language="es").say(played)
'Jugaste la reina de picas.'
"""

from hearts.messages._languages import LANGUAGES
from hearts.messages._narrator import Narrator

__all__ = ["LANGUAGES", "Narrator"]
