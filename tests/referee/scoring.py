"""The score of a hand, and the end of the match."""

from tests.referee.cards import copies, of_suit


class Scoring:
    def captured_by(self, scorer):
        return set().union(*(self.taken[seat] for seat in scorer))

    def tricks_of(self, scorer):
        return sum(self.tricks_won[seat] for seat in scorer)

    def worth(self, cards):
        return sum(self.value[card] for card in cards)

    def doublers(self):
        return copies(self.deck, str(self.option("Doubler", "card")))

    def shooter(self):
        if "Moon" not in self.rules or not self.penalties or self.going_down:
            return None
        for scorer in self.scorers:
            captured = self.captured_by(scorer)
            if self.penalties <= captured:
                if not self.rules["Moon"].needs_bonus or self.bonuses <= captured:
                    return scorer
                self.met.add("moon lacked a bonus card")
        return None

    def has_all_hearts(self, scorer):
        hearts = of_suit(self.deck, "H")
        return "AllHearts" in self.rules and not self.going_down and bool(hearts) and hearts <= self.captured_by(scorer)

    def moons(self):
        return [scorer for scorer in self.scorers if scorer == self.shooter() or self.has_all_hearts(scorer)]

    def score(self):
        shooter = self.shooter()
        self.told += [("MoonShot", scorer) for scorer in self.moons()]
        if self.going_down and any(self.bonuses <= self.captured_by(scorer) for scorer in self.scorers):
            self.met.add("no moon on the way down")
        if self.going_down and self.penalties and any(self.penalties <= self.captured_by(s) for s in self.scorers):
            self.met.add("no moon for the cards that now cost")
        if shooter is None:
            self.write_down(None)
            return
        way = self.rules["Moon"].scoring
        self.met.add(f"moon {way}")
        if len(shooter) > 1:
            self.met.add("pooled moon")
        if way == "choice":
            chooser = [shooter[0], *(winner for _, _, winner in self.tricks if winner in shooter)][-1]
            self.ask(chooser, "moon", ["add", "subtract"], self.write_down)
            return
        if way == "auto":
            winners = self.winners_with(self.totals_after(self.points("add"))[0])
            way = "subtract" if winners and shooter[0] not in winners else "add"
            self.met.add(f"auto {way}")
        self.write_down(way)

    def points(self, way):
        points = [None] * self.players
        for scorer in self.scorers:
            total = self.doubled(scorer, self.for_cards(scorer, way) + self.for_no_tricks(scorer))
            for seat in scorer:
                points[seat] = total + (self.bid if self.bidder in scorer else 0)
        return points

    def for_cards(self, scorer, way):
        captured, shooter = self.captured_by(scorer), self.shooter()
        if self.has_all_hearts(scorer):
            turned = self.turned(captured)
            return self.worth(captured - turned) - self.worth(turned)
        if shooter is None:
            return self.worth(captured)
        moon = self.rules["Moon"].value
        if moon is None:
            moon = self.worth(self.penalties)
        if "Sun" in self.rules and self.tricks_of(shooter) == len(self.tricks):
            self.met.add("sun")
            moon *= 2
        total = self.worth(captured & self.bonuses)
        if way == "add" and scorer != shooter:
            return total + moon
        if way == "subtract" and scorer == shooter:
            return total - moon
        return total

    def turned(self, captured):
        """The cards whose values are negated for whoever captured every heart."""
        slam = self.penalties | self.bonuses | self.doublers() <= captured
        self.met.add("grand slam" if slam else "all hearts")
        queen_turns = {"always": True, "never": False, "grand_slam": slam}[self.rules["AllHearts"].queen_turns]
        return of_suit(captured, "H") | (copies(captured, "QS") if queen_turns else set())

    def for_no_tricks(self, scorer):
        if "NoTrickBonus" not in self.rules or self.moons() or self.tricks_of(scorer):
            return 0
        self.met.add("no-trick bonus")
        return self.rules["NoTrickBonus"].points

    def doubled(self, scorer, total):
        captured = self.captured_by(scorer)
        doublers = captured & self.doublers()
        if not doublers:
            return total
        exposed = bool(doublers & self.all_exposed())
        self.met.add("doubler exposed" if exposed else "both doublers" if len(doublers) > 1 else "doubler")
        total *= 4 if exposed else 2 ** len(doublers)
        if not of_suit(captured, "H") and not (captured - doublers) & (self.penalties | self.bonuses):
            self.met.add("doubler alone")
            total += self.rules["Doubler"].alone * (2 if exposed else 1)
        return total

    def totals_after(self, points):
        """The new totals, and what a reset added to each."""
        reset = self.rules.get("ResetOnExact")
        plain = [total + gain for total, gain in zip(self.totals, points, strict=True)]
        totals = [reset.to if reset and total == reset.score else total for total in plain]
        return totals, [new - old for new, old in zip(totals, plain, strict=True)]

    def reaches_target(self, total):
        rule = self.rules["PlayTo"]
        return total > rule.target if rule.exceed else total >= rule.target

    def contenders(self, totals):
        """The sides that may win."""
        if not self.option("PlayTo", "reacher_loses"):
            return self.sides
        highest = {side: max(totals[seat] for seat in side) for side in self.sides}
        if short := [side for side in self.sides if not self.reaches_target(highest[side])]:
            if min(self.sides, key=lambda side: sum(totals[seat] for seat in side)) not in short:
                self.met.add("lowest side reached the target")
            return short
        lower = [side for side in self.sides if highest[side] < max(totals)]
        self.met.add("every side reached the target" if lower else "every side reached the same total")
        return lower or self.sides

    def winners_with(self, totals):
        """Who has won if the hand leaves these totals. Nobody, if the match goes on."""
        if "MoonWins" in self.rules and self.moons():
            self.met.add("moon won the match")
            ((shooter, *_),) = self.moons()
            return next(side for side in self.sides if shooter in side)
        standing = {side: sum(totals[seat] for seat in side) for side in self.contenders(totals)}
        lowest = [side for side in standing if standing[side] == min(standing.values())]
        last_hand = self.option("FixedHands", "count") or self.option("PlayTo", "max_hands")
        over = last_hand is not None and self.hand_number >= last_hand
        if over:
            self.met.add("last hand")
        elif self.going_down:
            over = min(totals) <= 0
            self.met.add("came down to zero" if over else "going down")
        elif rule := self.rules.get("PlayTo"):
            over = self.reaches_target(max(totals))
            if not over and max(totals) == rule.target:
                self.met.add("target not exceeded")
            if over and len(lowest) > 1 and rule.ties == "play_on":
                self.met.add("tie played on")
                over = False
        if over and len(lowest) > 1:
            self.met.add("tie shared")
        return tuple(sorted(seat for side in lowest for seat in side)) if over else ()

    def write_down(self, way):
        points = self.points(way)
        self.totals, resets = self.totals_after(points)
        if any(resets):
            self.met.add("reset")
        self.sheet.append(
            {
                "hand_number": self.hand_number,
                "dealer": self.dealer,
                "taken": self.taken,
                "tricks_won": self.tricks_won,
                "points": points,
                "resets": resets,
                "totals": self.totals,
            }
        )
        self.winners = self.winners_with(self.totals)
        self.phase, self.to_act = "game_over" if self.winners else "hand_over", []
