"""Over seeded random games with each mix of modules, offers are true and are on the sheets that they name."""

from random import Random

import pytest

from companion.core.kit import Autoplayer, Viewer, entry, of_kind
from companion.games.gaia import GAIA
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.entries import Mine
from tests.support.fleet_moves import random_fleet
from tests.support.languages import no_words
from tests.support.moves import assert_as_offered, shown_on
from tests.support.records import gaia_begun, on_the_map, random_gaia, replay_of
from tests.support.sparing import quick_with

USUAL = {"start", "booster", "mine", "upgrade", "research", "tech", "use", "action", "pass"}
SHIPS = {"deliver", "receive"}
# Each game, with the kinds of move that it must have offered.
PLAYED = {
    "base": (lambda: random_gaia(2, 3, players=2, spaceships=False), {*USUAL, "federation"}),
    "ships": (lambda: random_gaia(1, 2, track_bowls=True, wild_tokens=True), USUAL | SHIPS),
    "map": (lambda: random_gaia(5, 4, with_map=True), {*USUAL, *SHIPS, "ship", "fly", "charge", "federation"}),
    "ships off the map": (lambda: random_gaia(9, 3, with_map=True, ships_off_map=True), USUAL | SHIPS),
    "fleet": (lambda: random_fleet(6, rounds=4, options__track_bowls="on"), {*USUAL, "explore"}),
    "all": (lambda: random_fleet(7, rounds=3, spaceships="on"), {*USUAL, *SHIPS, "explore", "fly", "gaiaformer"}),
}


def some_offers(played):
    """A few of each kind, at every fifth entry, and where a seat has something to take or answer."""
    with no_words():
        record, rng = PLAYED[played][0](), Random(0)
        bot = Autoplayer(GAIA, record["setup"], rng)
        for index, logged in enumerate(record["entries"]):
            seat, by_kind = logged.get("seat", 0), {}
            looks = index % 5 == 0 or logged["kind"] in ("booster", "receive") or bot.state.players[seat].follow_ups
            for offer in bot.offers(seat) if looks else ():
                by_kind.setdefault(offer.move.kind, []).append(offer)
            for offers in by_kind.values():
                yield from ((bot.state, offer) for offer in rng.sample(offers, min(2, len(offers))))
            bot.log(logged)


@pytest.mark.parametrize("played", quick_with(PLAYED, "base", "ships"))
def test_every_offer_is_accepted_at_its_price_and_for_its_points(played):
    kinds = set()
    for state, offer in some_offers(played):
        assert_as_offered(GAIA, state, offer)
        kinds.add(offer.move.kind)
        assert offer.move.kind != "use" or not state.rules.actions[offer.move.action].grant, "half a move"
    assert kinds >= PLAYED[played][1]


@pytest.mark.slow
@pytest.mark.parametrize("played", PLAYED)
def test_every_offer_can_be_tapped_on_its_last_sheet(played):
    for state, offer in some_offers(played):
        # A federation is a form, which adds its satellites to the token.
        if offer.sheets and offer.move.kind != "federation":
            shown = shown_on(GAIA, state, offer.move.seat, offer.sheets[-1])
            assert list(offer.entries) in [choice.entries for choice in shown], offer


def test_a_mine_is_usual_up_to_one_qic_of_range():
    state = replay_of(on_the_map(spaceships=False)).state
    usual, every = (
        {range_qic(mine.price) for mine in of_kind(Mine, listed(state, 0))}
        for listed in (GAIA.usual_offers, GAIA.offers)
    )
    assert usual == {0, 1} and 2 in every


def test_after_an_action_with_range_a_transdim_planet_is_offered_no_mine():
    state = replay_of(gaia_begun(entry("booster", 0, booster="range"), entry("use", 0, action="booster-range"))).state
    mines = (mine.move for mine in of_kind(Mine, GAIA.offers(state, 0)))
    types = {state.rules.planets[mine.planet].printed for mine in mines if mine.takes_grants}
    assert state.players[0].grant("mine") and "ice" in types and "transdim" not in types


def test_a_screen_without_its_board_has_the_same_dock_prompts_and_tray():
    state = replay_of(random_gaia(5, 2, with_map=True, track_resources=True)).state
    for seat in state.seats:
        whole, bare = (GAIA.screen(state, Viewer(seat, (seat,), sees_board)) for sees_board in (True, False))
        assert (whole.dock, whole.prompts, whole.tray) == (bare.dock, bare.prompts, bare.tray)


def test_who_has_passed_has_no_move_and_nobody_has_one_after_the_end():
    passed = replay_of(gaia_begun(entry("pass", 0, booster="mines"))).state
    assert (GAIA.offers(passed, 0), bool(GAIA.offers(passed, 1))) == ([], True)
    assert GAIA.offers(replay_of(gaia_begun(entry("finish"))).state, 1) == []
