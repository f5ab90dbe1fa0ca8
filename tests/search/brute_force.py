"""Finds the layouts that fit a view by trying every game, through the public API alone."""

import itertools
from fractions import Fraction

import hearts
from hearts import Bury, CardSet, Deal, Decline, HeartsError, Pass, Play, Scatter, rules


def shares(cards, sizes):
    """Every way to split `cards` into sets of these sizes."""
    if not sizes:
        yield ()
        return
    for first in itertools.combinations(cards, sizes[0]):
        for rest in shares([card for card in cards if card not in first], sizes[1:]):
            yield (CardSet(first), *rest)


def layout_of(state):
    """The hands, and the kitty as it was picked up. Samples are uniform over these."""
    taker = state.view(None).kitty_taker if state.ruleset.table.kitty_exchanged else None
    return state.hands, CardSet() if taker is None else state.view(taker).picked_up


def odds(layouts, unseen):
    players = range(len(next(iter(layouts))[0]))
    return {
        card: tuple(Fraction(sum(card in hands[seat] for hands, _ in layouts), len(layouts)) for seat in players)
        for card in unseen
    }


def _plays(state):
    return [action for action in state.history if isinstance(action, Play)]


def _after(state, actions):
    try:
        for action in actions:
            state = state.apply(action)
    except HeartsError:
        return None
    return state


def _start(view, ruleset, deal):
    return hearts.new_game(ruleset, deals=[deal], dealer=view.dealer, hand_number=view.hand_number, seed=0)


def endings(state, seat):
    """The layouts that fit, late in a full game. Any pass is taken to have been free of bans."""
    view, table = state.view(seat), state.ruleset.table
    others = [other for other in range(table.players) if other != seat]
    played = [CardSet(play.card for play in _plays(state) if play.seat == each) for each in range(table.players)]
    unseen = table.deck - view.hand - view.kitty - [play.card for play in _plays(state)]
    sizes = [*(view.hand_sizes[other] for other in others), table.kitty_size - len(view.kitty)]
    ruleset, plays, found = state.ruleset.without(rules.PassCycle), _plays(state), set()
    for *held, kitty in shares(list(unseen), sizes):
        hands = [dict(zip(others, held, strict=True)).get(each, view.hand) for each in range(table.players)]
        first = [hand | cards for hand, cards in zip(hands, played, strict=True)]
        if all(cards <= first[to] for to, cards in enumerate(view.passed_to)):
            twin = _after(_start(view, ruleset, Deal(first, kitty | view.kitty)), plays)
            if twin is not None and twin.to_act == state.to_act:
                found.add(layout_of(twin))
    return found


def tiny_games(state, seat):
    """The layouts that fit, from every deal of a tiny deck and order of its stock, and every pass, mix and burial."""
    view, table = state.view(seat), state.ruleset.table
    root = state
    while root.history:
        root = root.undo()
    passes = [number for number, action in enumerate(state.history) if isinstance(action, Pass | Scatter | Decline)]
    before, after = (state.history[: passes[0]], state.history[passes[-1] + 1 :]) if passes else ((), state.history)
    own = [state.history[number] for number in passes if state.history[number].seat == seat]
    others = [other for other in range(table.players) if other != seat]
    mine = CardSet() if seat is None else root.hands[seat]
    found = set()
    is_mix = view.passing.kind == "mix"
    sizes = [*[table.hand_size] * len(others), table.kitty_size, *[1] * table.stock_size]
    for parts in shares(list(table.deck - mine), sizes):
        dealt, (kitty, *stock) = parts[: len(others)], parts[len(others) :]
        hands = [dict(zip(others, dealt, strict=True)).get(each, mine) for each in range(table.players)]
        deal = Deal(hands, kitty, map(min, stock))
        start = _after(_start(view, state.ruleset, deal), [*before, *own])
        options = [
            [action for action in start.legal_actions(other) if isinstance(action, Decline) == (other in view.declined)]
            for other in (others if view.passing.count else [])
        ]
        for passes in itertools.product(*options):
            for exchanged in _mixes(deal, [*before, *own, *passes], view) if is_mix else [_after(start, passes)]:
                for twin in _with_any_burial(exchanged, after):
                    if layout_of(twin) not in found and twin.view(seat) == view:
                        found.add(layout_of(twin))
    return found


def _with_any_burial(state, actions):
    """The states that `actions` lead to, with each legal burial in the place of the one that was made."""
    burial = next((number for number, action in enumerate(actions) if isinstance(action, Bury)), len(actions))
    state = _after(state, actions[:burial])
    if state is None or burial == len(actions):
        return [] if state is None else [state]
    twins = [_after(state, [action, *actions[burial + 1 :]]) for action in state.legal_actions()]
    return [twin for twin in twins if twin is not None]


def _mixes(deal, actions, view):
    """The states after `actions`, which end with a mix: one for each way that it may have fallen."""
    given = {action.seat: action.cards for action in actions if isinstance(action, Pass)}
    pile = [card for cards in given.values() for card in cards]
    pile += deal.kitty if view.ruleset.table.kitty_in_mix else ()
    for mixed in shares(pile, [len(given.get(seat, ())) for seat in range(len(deal.hands))]):
        if view.seat is None or mixed[view.seat] == view.received:
            yield _after(_start(view, view.ruleset, Deal(deal.hands, deal.kitty, deal.stock, mixed=mixed)), actions)
