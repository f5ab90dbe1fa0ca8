"""A program that speaks docs/opponent-protocol.md. It follows each hand from the lines alone, and plays low."""

import sys

import hearts
from hearts import Card, Deal, Pass, Phase, Play, presets, rules

RULESET = presets.MICROSOFT.with_rules(rules.BreakHearts(queen_breaks=True))
HAND_NUMBERS = {1: 1, -1: 2, 2: 3, 0: 4}


def main():
    assert sys.argv[1:] == ["7", "3"]
    for word, *numbers in map(str.split, sys.stdin):
        if word == "deal":
            direction, first, *indices = map(int, numbers)
            hands = [map(Card.from_index, indices[start : start + 13]) for start in range(0, 52, 13)]
            state, picked = hearts.new_game(RULESET, deals=[Deal(hands)], hand_number=HAND_NUMBERS[direction]), []
            assert first == state.to_act[0]
        elif word == "think":
            print("thinking")
            print("card", min(card.index for card in state.legal_cards(state.to_act[0]) - picked), flush=True)
        else:
            seat, index = map(int, numbers)
            assert (word, seat) == ("move", state.to_act[0])
            picked.append(Card.from_index(index))
            if state.phase is Phase.PLAYING:
                state, picked = state.apply(Play(seat, picked[0])), []
            elif len(picked) == 3:
                state, picked = state.apply(Pass(seat, picked)), []


if __name__ == "__main__":
    main()
