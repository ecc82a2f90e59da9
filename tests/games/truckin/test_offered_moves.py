"""Over seeded random games: offers are true, and nothing is put into words before it is drawn."""

from random import Random

import pytest

from companion.core.kit import Ask, Autoplayer, Viewer, entry, of_kind
from companion.games.truckin import TRUCKIN
from companion.games.truckin.entries import Load
from tests.support.languages import english_in, no_words
from tests.support.moves import assert_as_offered
from tests.support.records import NAMES, random_truckin, replay_of, truckin, truckin_cards
from tests.support.sparing import quick_with

PLAYED = {"paper": {}, "cheap": {"cheap_fuel": True}, "cards": {"cards": True, "draws": 4}}
CORRECTIONS = [
    entry("adjust", 0, freighter=1, hold={"red": 1}, planet=2, cargo={"red": 1}, demand={"blue": 2}, chips=9),
    entry("adjust", 0, route=0, owner=1, mined=True, attack_ship="blocking"),
    entry("tally", 0, counts={"routes": [9], "sales": [[2, 2]]}),
    entry("tally", 0, counts={"routes": [3]}, was={"routes": [9, 8]}),
    entry("rules", rounds=99, draws=2, cheap_fuel=True, cards=False, route=1, length=7),
]
PARAMS = [{}, {"planet": "1"}, {"route": "2"}, {"figures": "1", "freighter": "1"}, {"paper": "1", "supply": "1"}]


@pytest.mark.parametrize("played", quick_with(PLAYED, "cards"))
def test_every_offer_is_accepted_at_its_price_and_for_its_points(played):
    record, kinds = random_truckin(5, 45, **PLAYED[played]), set()
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    for logged in record["entries"]:
        for offer in (offer for seat in bot.state.seats for offer in bot.offers(seat) if logged["kind"] != "draw"):
            assert_as_offered(TRUCKIN, bot.state, offer)
            kinds.add(offer.move.kind)
        bot.log(logged)
    assert kinds >= {"stage", "demand", "control", "move", "load", "sell", "protect", "roll", "done"}


def test_a_full_load_is_offered_for_each_colour_and_that_in_demand_first():
    board = [entry("adjust", 0, route=0, owner=0, planet=1, cargo={"red": 1, "blue": 4}, demand={"red": 1})]
    state = replay_of(truckin(*board, entry("stage", 0, stage="ship"), entry("move", 0, route=0))).state
    assert [load.move.cargo for load in of_kind(Load, TRUCKIN.offers(state, 0))] == [{"red": 1, "blue": 2}, {"blue": 3}]


def test_nothing_is_offered_for_a_hand_that_is_face_down():
    state = replay_of(truckin_cards(entry("stage", 0, stage="control"))).state
    assert [bool(TRUCKIN.offers(TRUCKIN.seen_by(state, viewer), 0)) for viewer in (0, 1, None)] == [True, False, False]


def test_lines_of_resources_do_not_say_which_cards_were_drawn_or_discarded():
    moves = [entry("stage", 0, stage="demand"), entry("draw", 0, card="fuel"), entry("stage", 1, stage="attack")]
    steps = replay_of(truckin_cards(*moves, entry("discard", 0, cards={"food": 4}), hands=({"food": 7}, {}))).steps
    assert [line[:3] for step in steps for line in step.outcome.resources] == [(0, "cards", 1), (0, "cards", -4)]


@pytest.mark.parametrize("played", quick_with(["paper", "cards"], "cards"))
def test_rules_and_screens_speak_no_word(played):
    with no_words():
        record = random_truckin(5, 24, **PLAYED[played])
        bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
        said = [TRUCKIN.reference(), TRUCKIN.printable(bot.state), bot.state.setup.facts()]
        for sent in [*record["entries"], *CORRECTIONS]:
            parsed, seat = TRUCKIN.parse_entry(sent), sent.get("seat", 0)
            said += [TRUCKIN.apply(bot.state, parsed), parsed.describe(bot.state.setup)]
            seen = TRUCKIN.seen_by(bot.state, seat)
            if sent["kind"] != "draw":
                said += [TRUCKIN.screen(seen, Viewer(seat, (seat,))), TRUCKIN.screen(seen, Viewer(None)).tray]
                said += [TRUCKIN.sheets[name](seen, Ask(seat)) for name in ("stage", "load", "sell", "roll", "discard")]
        said += [TRUCKIN.screen(seen, Viewer(0, (0,))), *(sheet(seen, Ask(0)) for sheet in TRUCKIN.sheets.values())]
        said += [TRUCKIN.sheets[name](seen, Ask(0, params)) for name in ("adjust", "rules") for params in PARAMS]
    assert english_in(said, [*NAMES, *(planet["name"] for planet in record["setup"]["planets"])]) == set()
