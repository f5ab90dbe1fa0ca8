"""What a client is sent. Each frame is made from that seat's own view and events, so none can hold a hidden card."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from hearts import Action, Event, Phase, Play, Ruleset, View, codec
from hearts import events as kinds
from hearts.analysis import Verdict
from hearts.messages import Narrator

from .labels import label
from .seats import Client, Seats

LOGGED_FIELDS = ("type", "message", "seat", "card", "cards")


def narrator_for(client: Client, seats: Seats) -> Narrator:
    return Narrator(seats.names(), you=client.seat, language=client.language)


def _calling(seat: int | None, name: str, names: list[str], language: str) -> Narrator:
    """A narrator who gives one seat another name."""
    return Narrator([name if at == seat else usual for at, usual in enumerate(names)], language=language)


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
    is_scored = view.phase in (Phase.HAND_OVER, Phase.GAME_OVER)
    return {
        "view": codec.to_data(view),
        "decision": view.decision,
        "prompt": narrator.prompt(view),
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
        "answer_labels": [narrator.option(answer.option) for answer in view.answers],
        "item_labels": [narrator.say(item) for result in view.results[-1:] for item in result.items],
        "scored_cards": [[str(card) for card in cards if view.values.get(card)] for cards in view.taken if is_scored],
        "side_totals": view.ruleset.table.side_totals(view.scores),
        "outcome": narrator.say(kinds.MatchOver(view.winners, view.scores)) if view.is_over else None,
    }


def _pass_to(view: View) -> list[int | None]:
    """Whom each card of a pass goes to, in the order picked. None is the mix."""
    if view.phase is not Phase.PASSING or view.passing is None or not view.legal_cards():
        return []
    shares: tuple[int | None, ...] = view.passing.recipients or (None,)
    return [seat for seat in shares for _ in range(view.passing.count // len(shares))]


def hint(view: View, action: Action, names: list[str], language: str = "en") -> dict[str, object]:
    expert = _calling(view.seat, label("The expert", language), names, language)
    return {"type": "hint", "decision": view.decision} | _move(action, expert)


def _move(action: Action, narrator: Narrator) -> dict[str, object]:
    # The page points at the card, so the sentence need not say which of two decks it is from.
    said = Play(action.seat, action.card.face) if isinstance(action, Play) else action
    return {"action": codec.to_data(action), "message": narrator.say(said)}


def decision(view: View, verdict: Verdict, client: Client, seats: Seats) -> dict[str, object]:
    """One decision of a review: the table as the seat saw it then, what it did, and what the expert does."""
    narrator = narrator_for(client, seats)
    return game(view, narrator) | {
        "step": verdict.index,
        "grade": verdict.grade,
        "loss": round(verdict.loss, 1),
        "made": _move(verdict.action, narrator),
        "best": hint(view, verdict.best, seats.names(), client.language),
    }


class StandIn(NamedTuple):
    """A bot that moved for the person in `seat`, and a narrator who says so."""

    seat: int
    narrator: Narrator


def stand_in_for(seat: int, client: Client, seats: Seats) -> StandIn:
    names = seats.names()
    name = label("A bot in your seat" if seat == client.seat else "A bot in {name}'s seat", client.language)
    return StandIn(seat, _calling(seat, name.format(name=names[seat]), names, client.language))


def events(
    happened: Iterable[Event], narrator: Narrator, stand_in: StandIn | None = None, passed_by_bot: int | None = None
) -> list[dict[str, object]]:
    """The events of one move, each with its sentence. `passed_by_bot` is the reader's seat, if a bot made its pass."""

    def sentence(event: Event) -> str:
        if isinstance(event, kinds.CardsExchanged) and passed_by_bot is not None:
            event = _without_pass(event, passed_by_bot)
        return (stand_in.narrator if stand_in and _doer(event) == stand_in.seat else narrator).say(event)

    return [codec.to_data(event) | {"message": sentence(event)} for event in happened]


def _without_pass(exchange: kinds.CardsExchanged, seat: int) -> kinds.CardsExchanged:
    """The exchange with no "You passed" or "you declined" to tell. An earlier line has said what the bot did."""
    return kinds.CardsExchanged(
        tuple(each if each.recipient == seat else attrs.evolve(each, cards=None) for each in exchange.transfers),
        tuple(other for other in exchange.declined if other != seat),
    )


def _doer(event: Event) -> int | None:
    """The seat whose own move this event tells of. A trick is still won by the person, whoever played the card."""
    match event:
        case kinds.CardPlayed() | kinds.HeartsBroken() | kinds.ChoiceMade():
            return event.seat
        case kinds.SeatPassed() | kinds.CardsExposed() | kinds.CardsBuried():
            return event.seat
        case kinds.RestPlayedOut():
            return event.claimant
    return None


def log(told: Iterable[dict[str, object]]) -> list[dict[str, object]]:
    """Earlier events, for a client that has just come, without what only an animation needs."""
    return [{name: event[name] for name in LOGGED_FIELDS if name in event} for event in told]
