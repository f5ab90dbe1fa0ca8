"""Notes what 0.2.0 added: its actions and fields, `observe`, score sheets and notation."""

import hearts
from hearts import Claim, Expose, Phase, RuleEvent, ScoreSheet, notation
from tests.transcript import family_games, family_outside, values
from tests.transcript.notes import Observer

# What 0.2.0's own modules have announced since.
LATER_ANNOUNCEMENTS = {"cancelled", "round_again", "auction_won", "last_trick_carried", "cards_left_over"}


class FamilyObserver(Observer):
    """Plays game `number` of 0.2.0."""

    kinds = (*Observer.kinds, "observe", "sheet", "notation")
    games = family_games
    values = values.FAMILY
    extra_rules = family_outside.CLASSES

    def released(self, events):
        return tuple(each for each in events if not (isinstance(each, RuleEvent) and each.code in LATER_ANNOUNCEMENTS))

    def glance(self, state):
        yield from super().glance(state)
        if state.phase is Phase.PLAYING and not state.trick:
            yield "refusals", "why_not(Claim)", self.plain(state.why_not(Claim(state.to_act[0])))
        if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
            yield "sheet", "the hand, added to a ScoreSheet", self.outcome(scored_by_hand, state)
        if state.phase is Phase.HAND_OVER:
            yield "sheet", "new_game(results=...)", self.outcome(carried_on, state)

    def look(self, state):
        yield from super().look(state)
        seat = self.dice.between(0, state.ruleset.players - 1)
        since = max(0, len(state.history) - 2)
        yield "events", f"log({seat}, since={since})", self.plain(self.released(state.log(seat, since=since)))
        if state.history:
            same = state.view(seat).decision == state.undo().view(seat).decision
            yield "views", "the decision is as before the move", same
        if state.view(seat).position is None:
            yield "observe", f"observe({seat})", self.outcome(observed, state, seat)

    def probes(self, state, viewer):
        yield from super().probes(state, viewer)
        seat = self.dice.between(0, state.ruleset.players - 1) if viewer is None else viewer
        yield from (Claim(seat), Expose(seat, ()))
        if state.phase is Phase.EXPOSING:
            for cards in (state.hands[seat], state.exposed[seat], family_games.NOTABLE):
                yield Expose(seat, self.dice.some(cards, 1))

    def saved(self, state):
        yield from super().saved(state)
        # The same text must be written, so reading it is reading what 0.2.0 wrote.
        text = notation.write(state)
        yield "notation", "write(state)", text
        yield "notation", "read(text)", self.outcome(lambda: notation.read(text, extra_rules=self.extra_rules))


def observed(state, seat):
    view, tricks = state.view(seat), (*state.tricks, state.trick)
    start = next(each for each in state.timeline() if each.hand_number == state.hand_number)
    is_mix = view.passing is not None and view.passing.kind == "mix"
    return hearts.observe(
        state.ruleset,
        seat,
        start.hands[seat] - start.view(seat).drawn,
        leader=tricks[0].leader,
        passed=view.passed if is_mix else dict(enumerate(view.passed_to)),
        received=view.received if is_mix else dict(enumerate(view.received_from)),
        plays=[card for trick in tricks for card in trick],
        scores=start.scores,
        results=start.results,
        passing=view.passing and view.passing.name,
        answers=[answer.option for answer in view.answers],
        **{name: getattr(view, name) for name in ("dealer", "hand_number", "declined", "exposed", "drawn", "draws")},
        **{name: getattr(view, name) for name in ("kitty", "chosen", "phase", "to_act")},
    )


def scored_by_hand(state):
    earlier = state.results[:-1]
    sheet = ScoreSheet(state.ruleset, earlier) if earlier else ScoreSheet(state.ruleset, dealer=state.dealer)
    answers, chosen = [answer.option for answer in state.answers], state.view(None).chosen
    return sheet.add(state.taken, tricks_won=state.tricks_won, chosen=chosen, exposed=state.exposed, answers=answers)


def carried_on(state):
    game = hearts.new_game(state.ruleset, results=state.results, seed=1)
    return game.hand_number, game.dealer, game.scores, game.hands, game.to_act
