"""What a client is sent. Each frame is made from that seat's own view and events, so none can hold a hidden card."""

from collections.abc import Iterable

from hearts import Action, Event, Phase, Ruleset, Scatter, View, codec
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
        "pass_to": _pass_to(view),
        "question": None if choice is None else narrator.say(choice),
        "options": []
        if choice is None
        else [{"name": name, "label": narrator.option(name)} for name in choice.options],
        "side_totals": view.ruleset.table.side_totals(view.scores),
    }


def _pass_to(view: View) -> list[int | None]:
    """Whom each card of a pass goes to, in the order picked. None is the mix."""
    if view.phase is not Phase.PASSING or view.passing is None or not view.legal_cards():
        return []
    match view.pass_action(list(view.hand)[: view.passing.count]):
        case Scatter(_, parcels):
            return [seat for seat in view.passing.recipients for _ in parcels[seat]]
        case _:
            return [next(iter(view.passing.recipients), None)] * view.passing.count


def hint(view: View, action: Action, names: list[str]) -> dict[str, object]:
    narrator = Narrator(["The expert" if seat == view.seat else name for seat, name in enumerate(names)])
    return {"type": "hint", "decision": view.decision, "action": codec.to_data(action), "message": narrator.say(action)}


def events(happened: Iterable[Event], narrator: Narrator) -> list[dict[str, object]]:
    return [codec.to_data(event) | {"message": narrator.say(event)} for event in happened]


def log(happened: Iterable[Event], narrator: Narrator) -> list[dict[str, object]]:
    """Earlier events, for a client that has just come: the sentences alone."""
    return [{"type": event["type"], "message": event["message"]} for event in events(happened, narrator)]
