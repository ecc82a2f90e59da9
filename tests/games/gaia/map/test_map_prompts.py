"""Which prompt has the first place under the map. Bo's upgrade on 2 volcanic offers Ann's lab a charge."""

from companion.core.kit import Viewer, entry
from companion.games.gaia import GAIA
from tests.support.gaia_moves import has
from tests.support.records import on_the_map, replay_of

OFFER = has("2-ice", "lab"), has("2-volcanic", "trading-station", 1), entry("upgrade", 1, planet="2-volcanic", to="lab")


def first_prompt(viewer, *entries):
    return GAIA.screen(replay_of(on_the_map(*entries, spaceships=False)).state, viewer).prompts[0]


def test_a_phone_that_logs_for_both_begins_with_the_player_in_view():
    assert first_prompt(Viewer(0, (0, 1)), *OFFER).key.startswith("charge.0")
    assert first_prompt(Viewer(1, (1, 0)), *OFFER).key.startswith("offer.1")


def test_an_open_charge_comes_before_the_next_round_that_would_end_it():
    assert first_prompt(Viewer(1, (1, 0)), entry("pass", 0), *OFFER, entry("pass", 1)).key.startswith("charge.0")
