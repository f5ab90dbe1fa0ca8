"""The library's values as plain data, and the part of that data which no release may change."""

import enum
from collections.abc import Mapping

from hearts import Card, CardSet, Ruleset
from hearts.protocols import Rule

ENGLISH = {"message", "label", "prompt", "text"}

# Later releases may add fields, so those of 0.1.0 are spelled out.
_FIELDS = {
    "Play": "seat card",
    "Pass": "seat cards",
    "Scatter": "seat parcels cards",
    "Decline": "seat",
    "Choose": "seat option",
    "NextHand": "",
    "Trick": "leader cards seats winning winner",
    "Choice": "seat code options prompt",
    "PassRequest": "name kind count recipients may_decline",
    "ScoreItem": "seats code points label",
    "HandResult": "hand_number dealer taken tricks_won items points resets totals",
    "Position": "leader tricks_left stock_size taken tricks_won hearts_broken out_of_play",
    "Violation": "code message params rule",
    "Table": """rules values players deck kitty_size kitty_claimed_by hand_limit partners pooled tricks hand_size
        stock_size penalty_cards bonus_cards sides scorers""",
    "HandDealt": "hand_number dealer hands message",
    "SeatPassed": "seat cards message",
    "Transfer": "sender recipient count cards",
    "CardsExchanged": "transfers declined message",
    "CardPlayed": "seat card message",
    "HeartsBroken": "seat card message",
    "TrickWon": "seat trick points message",
    "KittyTaken": "seat cards message",
    "CardDrawn": "seat card message",
    "ChoiceMade": "seat code option message",
    "MoonShot": "seats message",
    "HandScored": "result message",
    "ScoreReset": "seat before after message",
    "MatchOver": "winners scores message",
    "RuleEvent": "code params text message",
    "State": """phase to_act choice dealer hand_number hands kitty stock trick tricks taken tricks_won hearts_broken
        scores results is_over winners""",
    "View": """ruleset seat phase to_act dealer hand_number hand hand_sizes passing passed passed_to received
        received_from declined choice chosen trick tricks hearts_broken taken points_taken tricks_won kitty kitty_size
        kitty_taker stock_size drawn out_of_play position scores results winners is_over last_trick""",
}
# A violation's params may gain keys. These are the ones that 0.1.0 gives.
_PARAMS = {
    "no_such_seat": "seat",
    "wrong_phase": "phase",
    "must_follow_suit": "suit",
    "must_lead_lowest_club": "card",
    "must_scatter": "count",
    "wrong_recipients": "count",
    "wrong_pass_count": "count",
    "unpassable": "card",
    "keep_aces": "card",
    "echo": "told",
}

# What 0.2.0 added to each.
_FAMILY_FIELDS = {
    "Expose": "seat cards",
    "Claim": "seat",
    "Answer": "seat code option",
    "Trick": "winning_round suit winning_card",
    "PassRequest": "unless_exposed",
    "HandResult": "shooters",
    "Position": "hand_sizes exposed answers",
    "Table": "clockwise draws_to_follow",
    "CardsExposed": "seat cards message",
    "ExposuresShown": "exposed message",
    "TrickCarried": "trick points message",
    "CardsCaptured": "seat cards points message",
    "RestPlayedOut": "claimant message",
    "State": "last_trick points_taken carried exposed answers values",
    "View": "exposed answers carried draws unplayed values",
    "ScoreSheet": "results scores winners is_over",
}
_FAMILY_PARAMS = {
    **dict.fromkeys(["must_scatter", "wrong_recipients", "wrong_pass_count"], "recipients"),
    **dict.fromkeys(["not_your_seat", "card_not_held", "cannot_claim"], "reason"),
    **dict.fromkeys(["already_exposed", "cannot_expose", "claim_not_proved", "must_lead_card"], "card"),
    "wrong_phase": "action",
    "not_your_turn": "turn",
    "no_such_option": "options",
}


def _joined(tables):
    keys = {key for table in tables for key in table}
    return {key: [name for table in tables for name in table.get(key, "").split()] for key in keys}


class Values:
    """Writes values as one release knows them: with its fields of each class, and its params of each violation.

    `ignored` are keys that a later release may add to this one's JSON.
    """

    def __init__(self, fields, params, ignored=()):
        self.fields, self.params, self.ignored = _joined(fields), _joined(params), ENGLISH.union(ignored)

    def plain(self, value):
        """`value` in JSON's types. Values of different types stay different, so a list cannot pass for a tuple."""
        kind = type(value)
        if value is None or kind in (int, bool, str):
            return value
        if kind is tuple:
            return [self.plain(item) for item in value]
        if kind is Card:
            return f"<{value}>"
        if kind is CardSet:
            return f"{{{value}}}"
        if kind.__name__ in self.fields:
            names = self.fields[kind.__name__]
            return {"is": kind.__name__} | {name: self.plain(getattr(value, name)) for name in names}
        if kind is Ruleset:
            return self.plain(value.rules)
        if isinstance(value, enum.Enum):
            return f"{kind.__name__}.{value.name}"
        if isinstance(value, Rule):
            return f"{kind.__name__}()"
        if isinstance(value, Mapping):
            return {str(key): self.plain(item) for key, item in value.items()}
        raise TypeError(f"The release never gives a {kind.__name__}")

    def lasting(self, data):
        """`data` without its English, and without the params and fields that it has gained since the release."""
        if type(data) is list:
            return [self.lasting(item) if type(item) in (list, dict) else item for item in data]
        if type(data) is not dict:
            return data
        kept = {key: self.lasting(item) for key, item in data.items() if key not in self.ignored}
        if "params" in kept and "rule" in kept:
            released = self.params.get(kept["code"], ())
            kept["params"] = {key: item for key, item in kept["params"].items() if key in released}
        return kept


FIRST = Values([_FIELDS], [_PARAMS])
FAMILY = Values([_FIELDS, _FAMILY_FIELDS], [_PARAMS, _FAMILY_PARAMS], ignored=["cancelled"])
