"""Every release says about these games what 0.1.0 and 0.2.0 said."""

import os

import pytest

from hearts import Violation, codec
from tests.transcript import digests
from tests.transcript.values import FAMILY, FIRST

RELEASED = {release: digests.read(release) for release in digests.RELEASES}
# Where a release was wrong, these digests take the place of its own. They are from that release with the fault mended.
CORRECTED = {
    # A pooled pair's total was counted twice, so the match went to a lone seat with a higher total.
    ("0.1.0", 18): {"events": "f41c52b7", "scores": "fa1a2196"},
}
# The family's games are slower, so most of them are left to CI.
COUNTS = {"0.1.0": 120, "0.2.0": 150 if os.environ.get("HEARTS_FULL_TESTS") else 24}
GAMES = [(release, number) for release, count in COUNTS.items() for number in range(count)]


@pytest.mark.parametrize(("release", "number"), GAMES)
def test_a_game_goes_as_it_did_in_an_earlier_release(release, number):
    then = RELEASED[release][number] | CORRECTED.get((release, number), {})
    now = digests.digests_of(release, number)
    changed = [kind for kind in then if now[kind] != then[kind]]
    assert not changed, (
        f"These notes changed: {', '.join(changed)}. To see how, run python -m tests.transcript --release {release} "
        f"--against PATH_TO_{release}/src --lasting --first {number} --games 1 --attention {digests.ATTENTION}"
    )


@pytest.mark.parametrize("values", [FIRST, FAMILY], ids=digests.RELEASES)
@pytest.mark.parametrize("as_json", [False, True])
def test_wording_and_new_params_may_change_but_old_params_may_not(values, as_json):
    def kept(message, **params):
        violation = Violation("must_follow_suit", message, params)
        return values.lasting(codec.to_data(violation) if as_json else values.plain(violation))

    assert kept("Follow.", suit="clubs") == kept("Play a club.", suit="clubs", card="2D")
    assert kept("Follow.", suit="clubs") not in (kept("Follow.", suit="hearts"), kept("Follow."))
