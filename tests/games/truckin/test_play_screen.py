"""What the map, the header and the tray show."""

from itertools import combinations
from random import Random

from companion.core.kit import Autoplayer, Viewer, entry
from companion.games.truckin import TRUCKIN, offers
from companion.games.truckin.scatter import scatter
from companion.games.truckin.view.moves import moves_of
from tests.support.records import random_truckin, replay_of, truckin, truckin_cards
from tests.support.web import create, seated, tap, text_of

# Ann is at Ash with 4 red and 2 blue. Her routes lead to Birch (length 3) and Cedar (length 2).
BOARD = [
    entry("adjust", 0, route=0, owner=0, planet=1, demand={"red": 1, "blue": 3}),
    entry("adjust", 0, route=3, owner=0, planet=2, demand={"red": 2}),
    entry("adjust", 0, planet=3, demand={"blue": 1}),
    entry("stage", 0, stage="ship"),
]
TRIP = [entry("move", 0, route=0), entry("sell", 0, cargo={"blue": 2, "red": 1})]


def screen(record, seat=0):
    return TRUCKIN.screen(TRUCKIN.seen_by(replay_of(record).state, seat), Viewer(seat, (seat,)))


def spent(shown):
    return [(heap.icon, heap.size) for heap in shown.heaps if heap.spent]


def test_each_planet_shows_its_takings_and_the_best_trip_is_one_tap():
    shown = screen(truckin_cards(*BOARD, hands=({"fuel": 2, "food": 1}, {})))
    planets, tray = shown.regions["galaxy"].data.planets, shown.tray.data
    assert [planet.takings for planet in planets] == [0, 3 * 2 + 1, 2 * 3, 1 * 2]
    assert [bool(planet.choice) for planet in planets] == [False, True, True, False]
    assert planets[1].choice.to == tray.buttons[0].choice.to == TRIP
    assert spent(tray.hand) == [("fuel", 1)]
    assert spent(tray.hold) == [("cargo-red", 1), ("cargo-blue", 1), ("cargo-blue", 1)]


def test_the_final_map_has_no_seal_that_could_be_taken_for_points():
    planets = screen(truckin_cards(*BOARD, entry("finish"))).regions["galaxy"].data.planets
    assert [planet.takings for planet in planets] == [0] * 4


def test_no_planet_s_takings_lie_over_another_s_or_off_the_map():
    demand = [entry("adjust", 0, planet=planet, demand={"red": 1, "blue": 2, "yellow": 4}) for planet in range(9)]
    for seed in range(20):
        record = random_truckin(1, 0) | {"entries": demand}
        record["setup"] = record["setup"] | scatter(Random(seed))
        shown = screen(record).regions["galaxy"].data
        spots = [complex(at.x, at.y) + complex(*map(int, at.takings_at.split())) for at in shown.planets]
        assert all(abs(one - other) >= 28 for one, other in combinations(spots, 2))
        assert all(0 < spot.real < shown.width and 0 < spot.imag < shown.height for spot in spots)


def test_every_phone_shows_the_size_of_the_deck(app, client):
    key = create(client, truckin_cards(draws=3))
    phones = [seated(app, key, seat) for seat in (0, 1)]
    assert all(f"The deck: {60 - 2 * 4} cards" in phone.get(f"/t/{key}").text for phone in phones)
    tap(phones[0], key, entry("stage", 0, stage="demand"))
    assert all(f"The deck: {60 - 2 * (4 + 3)} cards" in phone.get(f"/t/{key}").text for phone in phones)
    assert f"{60 - 2 * (4 + 3)} in the deck" in text_of(client.get(f"/t/{key}/screen").text)


def test_the_table_screen_names_the_agreed_last_round_as_an_end(client):
    key = create(client, truckin_cards(rounds=12))
    assert "over after round 12" in text_of(client.get(f"/t/{key}/screen").text)


def test_a_large_hand_lies_in_heaps_and_what_pays_lies_apart():
    hand = screen(truckin_cards(*BOARD, hands=({"fuel": 5, "food": 9}, {}))).tray.data.hand
    assert hand.heaps == [("food", 9, False), ("fuel", 4, False), ("fuel", 1, True)]


def test_the_takings_are_those_of_the_best_sale_on_offer():
    record, compared = random_truckin(1, 60), 0
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    for sent in record["entries"]:
        bot.log(sent)
        if sent["kind"] == "move":
            seat = sent["seat"]
            best = max((sale.points for sale in offers.sales(bot.state, seat)), default=0)
            assert moves_of(bot.state, seat).takings[bot.state.freighter(seat)] == best
            compared += best > 0
    assert compared


def test_with_paper_cards_a_trip_s_receipt_says_what_to_pay(app, client):
    key = create(client, truckin(*BOARD))
    ann = seated(app, key, 0)
    tap(ann, key, *TRIP)
    assert "Pay 1 fuel." in text_of(ann.get(f"/t/{key}").text)


def test_the_stage_cards_keep_their_drawers_and_the_die_until_the_round_is_over():
    def drawn(*entries):
        cards = screen(truckin(*entries)).header.data.cards
        return {card.id: (card.drawer, card.now, card.die) for card in cards if card.drawer is not None or card.die}

    first = entry("stage", 0, stage="attack"), entry("roll", 0, die=2), entry("stage", 1, stage="ship")
    assert drawn(*first) == {"attack": (0, False, 2), "ship": (1, True, None)}
    assert drawn(*first, entry("stage", 1, stage="control")) == {"control": (1, True, None)}


def test_a_waiting_phone_has_no_button():
    shown = screen(truckin(entry("stage", 0, stage="demand")), 1)
    assert (shown.dock, shown.tray.data.buttons) == ([], [])


def test_on_a_shared_phone_you_are_whoever_holds_it(app, client):
    key = create(client, truckin_cards(entry("stage", 0, stage="control"), entry("done", 0)))
    phone = seated(app, key, 0)
    tap(phone, key, op="pass", seat=1)
    assert "Bo Your turn" in text_of(phone.get(f"/t/{key}").text)


def test_a_phone_is_not_called_to_a_turn_that_a_computer_takes(app, client):
    phone = seated(app, key := create(client, truckin_cards()), 0)
    assert "data-calls=turn" in phone.get(f"/t/{key}").text
    tap(phone, key, entry("bot", 0, bot="easy"))
    assert "data-calls=turn" not in phone.get(f"/t/{key}").text
