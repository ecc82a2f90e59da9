"""What is on the cardboard as a picture is one in the app too, and a true one."""

import re

import pytest

from companion.core.entry import entry
from companion.core.screen import Viewer
from companion.games.gaia import GAIA
from companion.games.gaia.base.view.faces import action_band
from tests.replays.games import whole_game
from tests.support.fleet_moves import action, explore, mapped, sheet
from tests.support.gaia_moves import counted
from tests.support.records import on_the_map, replay_of
from tests.support.server import ROOT
from tests.support.stocks import stocked
from tests.support.web import create, seated, text_of

SYMBOLS = {
    name for file in (ROOT / "templates").rglob("*.html") for name in re.findall(r'id="i-([\w-]+)"', file.read_text())
}


@pytest.mark.parametrize("lost_fleet", [False, True])
def test_every_action_and_final_tile_has_a_picture_and_a_seal_shows_the_true_points(lost_fleet):
    rules = replay_of(stocked(lost_fleet=lost_fleet)).state.rules
    assert {tile.icon for tile in rules.final_tiles.values()} <= SYMBOLS
    for name, row in rules.actions.items():
        glyphs = action_band(row).glyphs
        assert glyphs and {glyph.icon for glyph in glyphs} <= {*SYMBOLS, "vp", ""}, name
        assert sum(int(glyph.text) for glyph in glyphs if glyph.icon == "vp") == row.gain.vp, name
        assert len(glyphs) > 1 or not row.vp_per, name


def test_a_planet_s_card_shows_it_as_transdim_until_its_gaiaformer_has_done_its_work():
    def shown(*entries):
        card = sheet(on_the_map(*entries), "planet", planet="2-transdim")
        return card.icon, "transdim" in str(card.title).lower()

    project = entry("gaiaformer", 0, planet="2-transdim")
    assert shown() == shown(project) == ("planet-transdim", True)
    assert shown(project, entry("round", number=2)) == ("planet-gaia", False)


def test_a_wreck_s_actions_are_lit_for_those_aboard_who_can_pay_and_offer_other_ways_to_pay():
    def deck(*entries):
        record = mapped(*entries, options={"track_resources": True})
        return sheet(record, "wreck", at="tf-mars").data.deck

    # They cost 2 QIC, 2 power and 3 credits. Bowl III has 2 power only after burning.
    stock = counted(credits=3, ore=0, knowledge=0, qic=0, bowl_1=0, bowl_2=4, bowl_3=0)
    assert [space.choice.to for space in deck(stock).spaces] == [None] * 3
    aboard = deck(explore("tf-mars"), stock)
    assert [(space.kind, space.choice.primary, space.payment.burned) for space in aboard.spaces] == [
        ("qic", False, 0),
        ("power", True, 2),
        ("own", True, 0),
    ]
    assert len(deck(explore("tf-mars"), counted(qic=1, bowl_3=4)).otherwise) == 1


@pytest.mark.parametrize("qic", [0, 5])
def test_exploring_is_lit_only_if_its_range_can_be_paid(qic):
    far = entry("place", 0, planet="1-terra", building="mine"), counted(qic=qic, bowl_2=0, bowl_3=0)
    button = sheet(mapped(*far, options={"track_resources": True}), "wreck", at="tf-mars").data.explore
    assert button.to and button.primary == bool(qic)


def test_no_place_is_claimed_on_a_final_tile_with_a_count_of_0(app, client):
    key = create(client, on_the_map(final_tiles=["satellites", "structures"]))
    assert "Satellites 0 Structures 2 2nd" in text_of(seated(app, key, 0).get(f"/t/{key}").text)


def test_the_table_screen_shows_who_is_aboard_each_wreck_and_who_has_taken_its_actions():
    state = replay_of(mapped(explore("tf-mars", 1), action("standard-tiles", 1))).state
    decks = GAIA.screen(state, Viewer(None, ())).regions["more-boards"].data
    assert {deck.wreck: (deck.aboard, [space.taker for space in deck.spaces]) for deck in decks} == {
        "twilight": ([], [None] * 3),
        "tf-mars": ([1], [1, None, None]),
        "eclipse": ([], [None] * 3),
    }


def test_the_table_screen_s_supply_has_only_what_can_still_be_taken():
    def supply(until):
        game = whole_game("resources")
        record = {"format": 1, "game": "gaia", "setup": game["setup"], "entries": game["entries"][:until]}
        shown = GAIA.screen(replay_of(record).state, Viewer(None, ())).regions["supply"].data
        return len(shown.boosters), len(shown.actions)

    assert [supply(0), supply(100), supply(-1)] == [(7, 0), (3, 13), (0, 13)]
