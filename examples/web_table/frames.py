"""What a client is sent. Each frame is made from that seat's own view and events, so none can hold a hidden card."""

from collections.abc import Iterable

from hearts import Action, Event, Ruleset, View, codec
from hearts.messages import Narrator

from .seats import Seats


def room(seats: Seats, ruleset: Ruleset) -> dict[str, object]:
    """The part of a "table" frame that is the same for everyone."""
    return {
        "players": [
            {"name": name, "bot": seat not in seats.people, "online": seats.is_online(seat)}
            for seat, name in enumerate(seats.names())
        ],
        "covered": [seat for seat, person in seats.people.items() if person.covered],
        "partners": ruleset.table.partners,
    }


def game(view: View, narrator: Narrator) -> dict[str, object]:
    """The view, and beside it whatever the page would need a rule or a sentence for."""
    reasons, choice = view.reasons(), view.choice
    return {
        "view": codec.to_data(view),
        "decision": view.decision,
        "hand": [
            {
                "card": str(card),
                "points": view.values.get(card, 0),
                "reason": narrator.say(reasons[card]) if card in reasons else None,
            }
            for card in view.hand.arranged()
        ],
        "pass_name": None if view.passing is None else narrator.option(view.passing.name),
        "question": None if choice is None else narrator.say(choice),
        "options": []
        if choice is None
        else [{"name": name, "label": narrator.option(name)} for name in choice.options],
        "side_totals": view.ruleset.table.side_totals(view.scores),
    }


def hint(view: View, action: Action, narrator: Narrator) -> dict[str, object]:
    return {"type": "hint", "decision": view.decision, "action": codec.to_data(action), "message": narrator.say(action)}


def events(happened: Iterable[Event], narrator: Narrator) -> list[dict[str, object]]:
    return [codec.to_data(event) | {"message": narrator.say(event)} for event in happened]


def log(happened: Iterable[Event], narrator: Narrator) -> list[dict[str, object]]:
    """Earlier events, for a client that has just come: the sentences alone."""
    return [{"type": event["type"], "message": event["message"]} for event in events(happened, narrator)]
