"""The words for the options of a choice. An option is a code, such as "subtract", "seat 2" or "2-0-1"."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence

from hearts._language.wording import Voice

_SEAT = re.compile("seat ([0-9]{1,2})")
_SPLIT = re.compile("([0-9]{1,2})-([0-9]{1,2})-([0-9]{1,2})")
_NUMBER = re.compile("0|[1-9][0-9]{0,8}")
#: More splits than this, or more numbers in a row, are summed up and not listed.
_MOST_LISTED = 4


def seat_in(option: str) -> int | None:
    """The seat that an option such as "seat 2" stands for."""
    return int(match[1]) if (match := _SEAT.fullmatch(option)) else None


def split_in(option: str) -> tuple[int, ...] | None:
    """How many cards an option such as "2-0-1" passes left, across and right."""
    counts = tuple(map(int, match.groups())) if (match := _SPLIT.fullmatch(option)) else ()
    return counts if any(counts) else None


def words_for(option: str, voice: Voice) -> str:
    """What a player sees for `option`. With no better words, that is the code itself."""
    if found := voice.translation(option, "option") or voice.translation(option, "suit"):
        return found
    seat = seat_in(option)
    if seat is not None and (voice.catalogs if voice.names is None else seat < len(voice.names)):
        return voice.name(seat)
    split = split_in(option)
    return option if split is None else _split_in_words(split, voice)


def _split_in_words(split: tuple[int, ...], voice: Voice) -> str:
    left, across, right = split
    shares = [
        voice.plural("{count} card to the left", "{count} cards to the left", count=left),
        voice.plural("{count} card across", "{count} cards across", count=across),
        voice.plural("{count} card to the right", "{count} cards to the right", count=right),
    ]
    return voice.filled("{shares}", {"shares": list(itertools.compress(shares, split))})


def in_quotes(option: str, voice: Voice) -> str:
    """The words for `option`, as an item of a list."""
    return voice.tell("'{option}'", option=words_for(option, voice))


def listed(options: Sequence[str], voice: Voice) -> list[str]:
    """The items of a list of `options`. A long row of numbers is one item, and so is every split of a pass."""
    splits = {option: split for option in options if (split := split_in(option))}
    if any_split := _any_split(splits, voice):
        return [*_items([option for option in options if option not in splits], voice), any_split]
    return list(_items(options, voice))


def _any_split(splits: Mapping[str, tuple[int, ...]], voice: Voice) -> str | None:
    """Words for all the `splits` at once, if they are many, and are every way to share the cards."""
    totals = {sum(split) for split in splits.values()}
    if len(splits) <= _MOST_LISTED or len(totals) > 1:
        return None
    (total,), columns = totals, zip(*splits.values(), strict=True)
    ways = [way for way, counts in zip(("left", "across", "right"), columns, strict=True) if any(counts)]
    if len(splits) != math.comb(total + len(ways) - 1, total):
        return None
    return voice.tell(
        "how many of the {total} cards go {ways} (such as {example})",
        total=total,
        ways=[voice.tell(way) for way in ways],
        example=in_quotes(list(splits)[1], voice),
    )


def _items(options: Sequence[str], voice: Voice) -> Iterator[str]:
    # Along a row of consecutive numbers, each number less its place is the same.
    rows = itertools.groupby(enumerate(options), lambda at: int(at[1]) - at[0] if _NUMBER.fullmatch(at[1]) else None)
    for offset, places in rows:
        row = [option for _, option in places]
        if offset is not None and len(row) > _MOST_LISTED:
            yield voice.tell("a number from {lowest} to {highest}", lowest=row[0], highest=row[-1])
        else:
            yield from (in_quotes(option, voice) for option in row)
