"""Play a whole match at random under house rules, and print the score sheet."""

import random

import hearts
from hearts import presets, rules

NAMES = ("North", "East", "South", "West")


def main() -> None:
    house = presets.STANDARD.with_rules(rules.Kitty(), rules.NoPointsOnFirstTrick())
    rng = random.Random(7)
    state = hearts.new_game(house, seed=7)
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_actions()))

    print("Hand" + "".join(f"{name:>12}" for name in NAMES))
    for result in state.results:
        cells = (f"{points:+} = {total:>3}" for points, total in zip(result.points, result.totals, strict=True))
        moon = "  moon!" if any(item.code == "moon" for item in result.items) else ""
        print(f"{result.hand_number:>4}" + "".join(f"{cell:>12}" for cell in cells) + moon)
    print(state.events[-1].describe(NAMES))


if __name__ == "__main__":
    main()
