"""Every release says about these games what 0.1.0 said."""

import pytest

from hearts import Violation, codec
from tests.transcript import digests
from tests.transcript.values import lasting, plain

RELEASED = digests.read()


@pytest.mark.parametrize("number", range(digests.GAMES))
def test_a_game_goes_as_it_did_in_the_first_release(number):
    changed = [kind for kind, digest in digests.digests_of(number).items() if digest != RELEASED[number][kind]]
    assert not changed, (
        f"These notes changed: {', '.join(changed)}. To see how, run python -m tests.transcript "
        f"--against PATH_TO_0.1.0/src --lasting --first {number} --games 1 --attention {digests.ATTENTION}"
    )


@pytest.mark.parametrize("written", [plain, codec.to_data])
def test_wording_and_new_params_may_change_but_old_params_may_not(written):
    def kept(message, **params):
        return lasting(written(Violation("must_follow_suit", message, params)))

    assert kept("Follow.", suit="clubs") == kept("Play a club.", suit="clubs", card="2D")
    assert kept("Follow.", suit="clubs") not in (kept("Follow.", suit="hearts"), kept("Follow."))
