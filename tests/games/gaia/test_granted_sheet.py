import pytest

from companion.core.refusal import Refusal
from companion.core.screen import Ask
from companion.games.gaia import GAIA
from tests.support.records import gaia_begun, replay_of


@pytest.mark.parametrize("action", ["rescore", "swap", "power-ore"])
def test_an_action_that_brings_no_move_is_refused_as_the_start_of_one(action):
    with pytest.raises(Refusal) as refused:
        GAIA.sheets["granted"](replay_of(gaia_begun()).state, Ask(0, {"action": action}))
    assert refused.value.code == "choice-gone"
