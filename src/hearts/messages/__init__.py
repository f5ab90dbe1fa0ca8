"""Says events, prompts, refusals and rules in a player's own language and with names, and reads what they type.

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
