"""What each module tells a help screen."""

import pytest

from hearts import presets, rules
from tests.helpers import house

DESCRIPTIONS = [
    (rules.Players(4), presets.STANDARD, "There are 4 players."),
    (
        rules.RemoveCards("2C 2D 2H QS"),
        presets.STANDARD,
        "The deck is used without the 2 of clubs, the 2 of diamonds, the 2 of hearts and the queen of spades.",
    ),
    (rules.RemoveCards(""), presets.STANDARD, ""),
    (
        rules.Kitty(),
        presets.STANDARD,
        "A kitty of 4 cards lies face down. Whoever wins the first trick with a penalty card (or else the "
        "last trick) takes it, and alone may look at it. It scores like any other captured cards, but never "
        "breaks hearts.",
    ),
    (
        rules.Kitty(4, "first_trick"),
        presets.STANDARD,
        "A kitty of 4 cards lies face down. Whoever wins the first trick takes it, and alone may look at it. "
        "It scores like any other captured cards, but never breaks hearts.",
    ),
    (
        rules.Kitty(8, "last_trick"),
        presets.STANDARD,
        "A kitty of 8 cards lies face down. Whoever wins the last trick takes it, and alone may look at it. "
        "It scores like any other captured cards, but never breaks hearts.",
    ),
    (
        rules.Stock(10),
        presets.STANDARD,
        "A stock of 12 cards lies face down. After each trick its winner draws one, unseen by the others, "
        "then each player to the left, until the stock is empty.",
    ),
    (rules.Stock(), presets.STANDARD, ""),
    (
        rules.Kitty(4, "first_trick", exchange=True, in_mix=True),
        presets.FLORIDA,
        "A kitty of 4 cards lies face down. When the passed cards are shuffled, the kitty is shuffled with them. "
        "Whoever wins the first trick takes it, and alone may look at it. Unless that was the last trick, the taker "
        "picks it up and buries as many cards, which become the kitty. It scores like any other captured cards, but "
        "never breaks hearts.",
    ),
    (
        rules.PassCycle(["dealers_call"]),
        presets.STANDARD,
        "Before every hand, everyone passes 3 cards, and the dealer says how many go left, across or right, or that "
        "all go into a pile that is shuffled and dealt back. Everyone passes before looking at the cards that they "
        "receive.",
    ),
    (
        rules.PassCycle(["dealers_call"]),
        presets.for_players(2),
        "Before every hand, the dealer says whether 3 cards each go left, or into a pile that is shuffled and dealt "
        "back. Everyone passes before looking at the cards that they receive.",
    ),
    (
        rules.ForceDiscard("2C TD QS"),
        presets.HARTENJAGEN,
        "If you cannot follow suit and may play the 10 of diamonds or the queen of spades, you must.",
    ),
    (
        rules.QueenTakerDeals(),
        presets.LIKHA,
        "Whoever took the queen of spades deals the next hand. If nobody did, the deal moves to the right.",
    ),
    (
        rules.PlayTo(101, reacher_loses=True),
        presets.LIKHA,
        "The match ends after a hand that leaves anyone at 101 or more. A side with such a player cannot win. If every "
        "side has one, the highest single total rules its side out. The side with the lowest total wins. A tie shares "
        "the win.",
    ),
    (
        rules.MoonWins(),
        presets.GONG_ZHU,
        "If you take every heart, you win the match after that hand, whatever the totals.",
    ),
    (
        rules.UpAndDown(),
        presets.STANDARD,
        "Once a hand has left anyone at 50 or more, the match turns: in every later hand each card's value is negated, "
        "so you want the cards that you avoided before. There is no moon in those hands. The match ends when one of "
        "them leaves anyone at 0 or less. The player with the lowest total wins. A tie shares the win.",
    ),
    (
        rules.Partnerships(),
        presets.STANDARD,
        "Players who sit opposite each other are partners. They pool the cards and tricks that they take, and"
        " score as one player.",
    ),
    (
        rules.Partnerships(False),
        presets.STANDARD,
        "Players who sit opposite each other are partners. Each scores alone, and their totals are added only"
        " to decide who wins.",
    ),
    (
        rules.PassCycle(["left", "right", "across", "hold"]),
        presets.STANDARD,
        "Hand 1: pass 3 cards to the left. Hand 2: pass 3 cards to the right. Hand 3: pass 3 cards across. "
        "Hand 4: nobody passes. Then the cycle repeats. Everyone passes before looking at the cards that they"
        " receive.",
    ),
    (
        rules.PassCycle([2, -1, 1], 1),
        presets.STANDARD,
        "Hand 1: pass 1 card to the player 2 to the left. Hand 2: pass 1 card to the player 1 to the right. "
        "Hand 3: pass 1 card to the player 1 to the left. Then the cycle repeats. Everyone passes before "
        "looking at the cards that they receive.",
    ),
    (
        rules.PassCycle(["scatter"], 6),
        presets.STANDARD,
        "Before every hand, pass 2 cards to each other player. Everyone passes before looking at the cards "
        "that they receive.",
    ),
    (
        rules.PassCycle(["mix"]),
        presets.STANDARD,
        "Before every hand, put 3 cards each into a pile, which is shuffled and dealt back. Everyone passes "
        "before looking at the cards that they receive.",
    ),
    (
        rules.PassCycle(["dealers_choice"]),
        presets.STANDARD,
        "Before every hand, the dealer chooses whether 3 cards each go left, right or across, or nobody "
        "passes. Everyone passes before looking at the cards that they receive.",
    ),
    (rules.PassCycle(["hold"]), presets.STANDARD, "Before every hand, nobody passes."),
    (
        rules.OptionalPassing(),
        presets.STANDARD,
        "You may decline a pass: you keep your hand and receive nothing. Cards meant for you travel on, "
        "unseen, by the same number of seats again until they reach someone who passed.",
    ),
    (
        rules.Unpassable("QS AS"),
        presets.STANDARD,
        "You may not pass the queen of spades or the ace of spades, unless you hold too few other cards.",
    ),
    (rules.Unpassable(""), presets.STANDARD, ""),
    (rules.LowestClubLeads(), presets.STANDARD, "Whoever holds the 2 of clubs leads it to the first trick."),
    (rules.LowestClubLeads(True), presets.STANDARD, "Whoever holds the 2 of clubs leads any club to the first trick."),
    (rules.DealersLeftLeads(), presets.STANDARD, "The player on the dealer's left leads to the first trick."),
    (
        rules.BreakHearts(),
        presets.STANDARD,
        "You may not lead a heart until hearts are broken, unless you hold nothing but hearts. Playing a "
        "heart breaks them.",
    ),
    (
        rules.BreakHearts(queen_breaks=True),
        presets.STANDARD,
        "You may not lead a heart until hearts are broken, unless you hold nothing but hearts. Playing a "
        "heart or the queen of spades breaks them.",
    ),
    (
        rules.BreakHearts(spare_queen=True),
        presets.STANDARD,
        "You may not lead a heart until hearts are broken, unless you hold nothing but hearts and the queen "
        "of spades. Playing a heart breaks them.",
    ),
    (
        rules.BreakHearts(queen_waits=True),
        presets.STANDARD,
        "You may not lead a heart or the queen of spades until hearts are broken, unless you hold nothing but"
        " hearts and the queen of spades. Playing a heart breaks them.",
    ),
    (
        rules.NoPointsOnFirstTrick(),
        presets.STANDARD,
        "No penalty card may be played to the first trick by a player who has another legal card.",
    ),
    (rules.ForceQueen(), presets.STANDARD, "If you cannot follow suit and may play the queen of spades, you must."),
    (
        rules.ForceQueen(True),
        presets.STANDARD,
        "If you cannot follow suit and may play the queen of spades, you must. You must also play it when "
        "spades are led and the king or ace is in the trick.",
    ),
    (rules.HeartPoints(), presets.STANDARD, "Each heart is worth 1 point."),
    (
        rules.HeartPoints("rank"),
        presets.STANDARD,
        "Each heart is worth its number: the jack 11, the queen 12, the king 13 and the ace 14.",
    ),
    (
        rules.HeartPoints("pips"),
        presets.STANDARD,
        "Each heart is worth its number: the jack, queen and king 10 each, and the ace 15.",
    ),
    (
        rules.HeartPoints("faces"),
        presets.STANDARD,
        "Each heart is worth 1 point, but the jack 2, the queen 3, the king 4 and the ace 5.",
    ),
    (rules.CardPoints("JD", -10), presets.STANDARD, "The jack of diamonds is worth -10 points."),
    (rules.NoTrickBonus(), presets.STANDARD, "Winning no trick is worth -5 points, except in a hand with a moon."),
    (
        rules.Moon(),
        presets.STANDARD,
        "If you take every penalty card, you shoot the moon: the penalty cards score nothing, and you choose "
        "whether 26 is added to each other player's score or 26 is subtracted from yours.",
    ),
    (
        rules.Moon("add"),
        presets.STANDARD,
        "If you take every penalty card, you shoot the moon: the penalty cards score nothing, and 26 is added"
        " to each other player's score.",
    ),
    (
        rules.Moon("subtract"),
        presets.STANDARD,
        "If you take every penalty card, you shoot the moon: the penalty cards score nothing, and 26 is "
        "subtracted from your score.",
    ),
    (
        rules.Moon("auto", True),
        presets.STANDARD,
        "If you take every penalty card and every bonus card, you shoot the moon: the penalty cards score "
        "nothing, and 26 is added to each other player's score, unless that would end the match with you "
        "losing, in which case 26 is subtracted from yours.",
    ),
    (rules.Sun(), presets.STANDARD, "Shooting the moon by winning every trick doubles its value."),
    (rules.ResetOnExact(), presets.STANDARD, "A total of exactly 100 after a hand becomes 50."),
    (
        rules.PlayTo(),
        presets.STANDARD,
        "The match ends after a hand that leaves anyone at 100 or more. The player with the lowest total "
        "wins. A tie shares the win.",
    ),
    (
        rules.PlayTo(50, True, "play_on"),
        presets.STANDARD,
        "The match ends after a hand that leaves anyone above 50. The player with the lowest total wins. If "
        "that is a tie, play goes on.",
    ),
    (
        rules.FixedHands(4),
        presets.STANDARD,
        "The match ends after 4 hands. The player with the lowest total wins. A tie shares the win.",
    ),
    (rules.LowestClubLeads(), presets.for_players(5), "Whoever holds the 3 of clubs leads it to the first trick."),
    (
        rules.LowestClubLeads(),
        presets.for_players(2),
        "Whoever holds the lowest club in any hand leads it to the first trick. If nobody has a club, the "
        "dealer's left leads.",
    ),
    (
        rules.LowestClubLeads(),
        house(rules.Kitty(12)),
        "Whoever holds the lowest club in any hand leads it to the first trick.",
    ),
    (
        rules.LowestClubLeads(),
        house(rules.Kitty(4), rules.RemoveCards("2345C"), rules.Stock(10)),
        "Whoever holds the lowest club in any hand leads it to the first trick.",
    ),
    (
        rules.LowestClubLeads(),
        house(rules.Kitty(12), rules.RemoveCards("2C 234D")),
        "Whoever holds the lowest club in any hand leads it to the first trick. If nobody has a club, the "
        "dealer's left leads.",
    ),
    (rules.CardPoints("2D", 5), presets.for_players(3), ""),
    (
        rules.Moon("add"),
        presets.PARTNERSHIP,
        "If you take every penalty card, you shoot the moon: the penalty cards score nothing, and 26 is added"
        " to each other side's score.",
    ),
    (
        rules.FixedHands(1),
        presets.PARTNERSHIP,
        "The match ends after 1 hand. The side with the lowest total wins. A tie shares the win.",
    ),
    (
        rules.PlayTo(),
        presets.PARTNERSHIP,
        "The match ends after a hand that leaves anyone at 100 or more. The side with the lowest total wins. "
        "A tie shares the win.",
    ),
    (rules.Moon(), house().without(rules.HeartPoints, rules.CardPoints), ""),
]


@pytest.mark.parametrize(("module", "base", "text"), DESCRIPTIONS, ids=[repr(row[0]) for row in DESCRIPTIONS])
def test_a_module_describes_itself(module, base, text):
    ruleset = base.with_rules(module)
    assert module.describe(ruleset.table) == text
    assert text in ruleset.describe()
