"""The house-rules form, all of it from the catalogue, and the name of the game that a ruleset plays."""

import functools
from collections.abc import Callable

import attrs

from hearts import Ruleset, catalogue, presets
from hearts.messages import Narrator

SIZES: dict[str, tuple[Callable[[int], Ruleset], range]] = {
    "standard": (presets.for_players, range(2, 12)),
    "domino": (presets.domino, range(2, 8)),
    "cancellation": (presets.cancellation, range(6, 12)),
}
"""The presets that fit themselves to the number of players."""

DISTANCES = tuple(
    catalogue.Caption(name=str(sign * seats), label=f"{seats} to the {side}", help="")
    for side, sign in (("left", 1), ("right", -1))
    for seats in range(2, 6)
)
"""A step of a passing cycle may also be a number of seats. These make it a choice like the others."""


def form(narrator: Narrator | None = None) -> dict[str, object]:
    """Every rule with its options, and the games to start from. "presets" has those games flat, for simpler clients."""
    narrator = narrator or Narrator()
    named = {name.replace("_", " ").title(): ruleset for name, ruleset in presets.ALL.items()}
    sized = {f"{count} players": presets.for_players(count) for count in SIZES["standard"][1] if count != 4}
    return {
        "entries": [attrs.asdict(entry) for entry in catalogue.entries(narrator=narrator)],
        "distances": [attrs.asdict(each) | {"label": narrator.option(each.label)} for each in DISTANCES],
        "games": [_game(caption) for caption in catalogue.presets(narrator=narrator)],
        "presets": {name: catalogue.answers(ruleset) for name, ruleset in (named | sized).items()},
    }


def game_of(ruleset: Ruleset, narrator: Narrator) -> dict[str, object] | None:
    """The label and help of the game with exactly these rules, or None for house rules."""
    # The standard game comes first, and at a large table it is another game too.
    for caption in reversed(catalogue.presets(narrator=narrator)):
        if ruleset == presets.ALL[caption.name]:
            return {"label": caption.label, "help": caption.help}
        if ruleset in _sizes(caption.name).values():
            return {"label": caption.label, "help": ""}  # The help is about the usual number of players.
    return None


@functools.cache
def _sizes(name: str) -> dict[int, Ruleset]:
    usual = presets.ALL[name]
    fit, counts = SIZES.get(name, (lambda count: usual, [usual.players]))
    return {count: fit(count) for count in counts}


def _game(caption: catalogue.Caption) -> dict[str, object]:
    sizes = {count: catalogue.answers(ruleset) for count, ruleset in _sizes(caption.name).items()}
    return attrs.asdict(caption) | {"players": presets.ALL[caption.name].players, "sizes": sizes}
