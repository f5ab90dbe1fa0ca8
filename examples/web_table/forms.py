"""The house-rules form, all of it from the catalogue."""

from collections.abc import Callable

import attrs

from hearts import Ruleset, catalogue, presets

SIZES: dict[str, tuple[Callable[[int], Ruleset], range]] = {
    "standard": (presets.for_players, range(2, 12)),
    "domino": (presets.domino, range(2, 8)),
    "cancellation": (presets.cancellation, range(6, 12)),
}
"""The presets that fit themselves to the number of players."""

DISTANCES = tuple(
    catalogue.Caption(name=str(sign * seats), label=f"{seats} to the {side}", help=f"Pass {seats} seats to the {side}.")
    for side, sign in (("left", 1), ("right", -1))
    for seats in range(2, 6)
)
"""A step of a passing cycle may also be a number of seats. These make it a choice like the others."""


def form() -> dict[str, object]:
    """Every rule with its options, and the games to start from. "presets" has those games flat, for simpler clients."""
    named = {name.replace("_", " ").title(): ruleset for name, ruleset in presets.ALL.items()}
    sized = {f"{count} players": presets.for_players(count) for count in SIZES["standard"][1] if count != 4}
    return {
        "entries": [attrs.asdict(entry) for entry in catalogue.entries()],
        "distances": [attrs.asdict(caption) for caption in DISTANCES],
        "games": [_game(caption) for caption in catalogue.presets()],
        "presets": {name: catalogue.answers(ruleset) for name, ruleset in (named | sized).items()},
    }


def _game(caption: catalogue.Caption) -> dict[str, object]:
    usual = presets.ALL[caption.name]
    fit, counts = SIZES.get(caption.name, (lambda count: usual, [usual.players]))
    sizes = {count: catalogue.answers(fit(count)) for count in counts}
    return attrs.asdict(caption) | {"players": usual.players, "sizes": sizes}
