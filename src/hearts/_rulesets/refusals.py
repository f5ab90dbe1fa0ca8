"""The sentence for each refusal under the basic rules of the game, from its code and params alone.

A stored violation may lack a param that a later release added, so each has a sentence that does without.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Mapping

from hearts._base.errors import ParseError
from hearts._base.frozen import Params
from hearts._language import options
from hearts._language.wording import ENGLISH, Text, Voice
from hearts._model.cards import Card, Suit, written_cards
from hearts._rulesets.violation import Violation

_FIXED = {
    "match_over": Text("The match is over."),
    "not_your_turn": Text("It is not your turn."),
    "not_your_seat": Text("You can only act for your own seat."),
    "already_passed": Text("You have already settled your pass for this hand."),
    "already_answered": Text("You have already said what you expose."),
    "must_pass": Text("You cannot decline the pass."),
    "cannot_scatter": Text("You do not choose where your cards go in this pass."),
    "card_repeated": Text("You cannot pass the same card twice."),
    "card_not_held": Text("You do not hold that card."),
    "no_such_option": Text("That is not one of the options."),
}
_BY_REASON = {
    ("not_your_seat", "spectator"): Text("A spectator cannot act."),
    ("card_not_held", "pass"): Text("You can only pass cards that you hold."),
    ("card_not_held", "expose"): Text("You can only expose cards that you hold."),
    ("card_not_held", "bury"): Text("You can only bury cards that you hold."),
    ("cannot_claim", "not_allowed"): Text("These rules have no claims."),
    ("cannot_claim", "not_on_lead"): Text("You can only claim when you are on lead."),
    ("cannot_claim", "last_card"): Text("You have only one card left, so play it."),
    ("cannot_claim", "stock"): Text("You cannot claim while there are cards in the stock."),
    ("cannot_claim", "kitty"): Text("You cannot claim until the kitty has been exchanged."),
}
_NOT_NOW = {
    "play": Text("You cannot play a card now."),
    "pass": Text("You cannot pass now."),
    "decline": Text("You cannot decline a pass now."),
    "choose": Text("You cannot make a choice now."),
    "expose": Text("You cannot expose cards now."),
    "bury": Text("You cannot bury cards now."),
    "claim": Text("You cannot claim the rest now."),
    "next_hand": Text("You cannot start the next hand now."),
}
_WAITING_FOR = {
    "passing": Text("Cards are being passed."),
    "exposing": Text("Cards are being exposed."),
    "playing": Text("The hand is being played."),
    "burying": Text("The kitty is being exchanged."),
    "choosing": Text("A choice has to be made first."),
    "hand_over": Text("The hand is over."),
}
_SUITS = {str(suit): suit for suit in Suit}


@functools.lru_cache(maxsize=1024)
def refusal(code: str, **params: int | str) -> Violation:
    """The violation with this code and params, and its English message."""
    message = sentence_for(code, params, ENGLISH)
    assert message is not None
    return Violation(code, message, params)


def sentence_for(code: str, params: Params, voice: Voice, english: str = "") -> str | None:
    """The sentence for a refusal, or `None` if its code or params are not the library's."""
    match code, params:
        case "not_your_turn", {"turn": int(seat)} if voice.names is not None:
            return voice.about(seat, "It is {name}'s turn.", "It is your turn.")
        case "no_such_seat", {"seat": seat}:
            return voice.tell("There is no seat {seat}.", seat=seat)
        case "wrong_phase", {"phase": str(phase)} if phase in _WAITING_FOR:
            refused = _NOT_NOW.get(str(params.get("action"))) or Text("You cannot do that now.")
            return voice.paragraph(map(voice.retold, [refused, _WAITING_FOR[phase]]))
        case "must_follow_suit", {"suit": str(suit)} if suit in _SUITS:
            return voice.tell("You must follow {suit}.", suit=_SUITS[suit])
        case (("must_scatter" | "wrong_recipients" | "wrong_pass_count"), {"count": int(count)}):
            return _wanted_pass(code, count, params, voice)
        case "card_not_held", {"cards": str(written)} if cards := written_cards(written):
            return voice.tell("You do not hold {cards:or}.", cards=cards)
        case "wrong_bury_count", {"count": int(count)}:
            return voice.plural("You must bury {count} card.", "You must bury {count} cards.", count=count)
        case "no_such_option", {"options": str(written)} if offered := _options(written):
            return voice.tell("You must choose {options:or}.", options=options.listed(offered, voice))
        case _, {"card": str(card)}:
            return _about_a_card(code, card, voice)
    # With no reason among the params, the `english` that was stored still tells which it was.
    reasons = (
        text
        for (own, reason), text in _BY_REASON.items()
        if own == code and (reason == params.get("reason") or text == english)
    )
    text = next(reasons, _FIXED.get(code))
    return text and voice.retold(text)


def shares_in_words(counts: Mapping[int, int], voice: Voice) -> list[str]:
    """For each recipient of a split pass, words such as "2 cards to East"."""
    return [
        voice.plural("{count} card to {name}", "{count} cards to {name}", count=count, name=voice.name(seat))
        for seat, count in counts.items()
    ]


def _numbers(param: object) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]{1,2}", str(param))]


def _wanted_pass(code: str, count: int, params: Params, voice: Voice) -> str:
    seats, counts = _numbers(params.get("recipients")), _numbers(params.get("counts"))
    if counts and len(counts) == len(seats):
        return voice.tell(
            "You must pass {shares}.", shares=shares_in_words(dict(zip(seats, counts, strict=True)), voice)
        )
    names = [voice.name(seat) for seat in seats]
    if len(names) == 1:
        return voice.plural(
            "You must pass {count} card to {name}.", "You must pass {count} cards to {name}.", count=count, name=names
        )
    if names:
        return voice.plural(
            "You must pass {count} card to each of {names}.",
            "You must pass {count} cards to each of {names}.",
            count=count,
            names=names,
        )
    if code == "wrong_pass_count":
        return voice.plural("You must pass {count} card.", "You must pass {count} cards.", count=count)
    return voice.plural(
        "You must pass {count} card to each recipient.", "You must pass {count} cards to each recipient.", count=count
    )


def _options(written: str) -> list[str]:
    try:
        loaded = json.loads(written)
    except (ValueError, RecursionError):
        return []
    return [option for option in loaded if isinstance(option, str)] if isinstance(loaded, list) else []


def _about_a_card(code: str, text: str, voice: Voice) -> str | None:
    try:
        card = Card.parse(text)
    except ParseError:
        return None
    match code:
        case "already_exposed":
            return voice.tell("You have already exposed {card}.", card=card)
        case "cannot_expose":
            return voice.tell("You cannot expose {card}.", card=card)
        case "cannot_bury":
            return voice.tell("You cannot bury {card}, as it is exposed.", card=card)
        case "claim_not_proved":
            return voice.tell("You cannot claim the rest, as {card} might not win.", card=card)
    return None
