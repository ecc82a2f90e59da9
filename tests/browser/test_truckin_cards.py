"""Space Truckin' with nothing on the table but phones."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from companion.games.truckin.components import card_words
from tests.support.phone import SAME_TAP_MS, catch_up
from tests.support.records import random_truckin, truckin, truckin_cards

SAFARI = (390, 664)
NAMES = ("Ann", "Bo", "Cy")
# The short game is cut to these rounds, in which every stage comes up.
ROUNDS = [("Demand", "Control", "Ship"), ("Demand", "Attack", "Control"), ("Demand", "Protect", "Ship")]


def deal(host):
    host.open("/").tap("Start a table", "#truckin")
    for row, name in enumerate(NAMES):
        host.page.get_by_label(f"Player {row + 1}").fill(name)
    host.tap("More").page.get_by_label("Agreed rounds").fill(str(len(ROUNDS)))
    return host.tap("Start the table")


def fact(phone, name):
    return phone.page.locator("#table").get_attribute(f"data-{name}")


def move(phone, stages):
    """One tap, or two for demand: the first that the screen calls for."""
    call, tray = phone.page.locator(".call").inner_text(), phone.page.locator("#tray")
    if "draw a stage" in call:
        phone.tap(next(stages), "#tray")
    elif "demand" in call:
        phone.tap(phone.page.locator("#map .planet[role=button]").last).tap("red")
    elif tray.locator(".primary").count():
        phone.tap(tray.locator(".primary"))
    else:
        if "fly" in call:
            phone.later(SAME_TAP_MS)  # flying straight back is the same tap, and sooner it would be a slip
        phone.tap(phone.page.locator("#map .route[role=button]").first)


def play(server, key, phone_of):
    stages = cycle(stage for stages in ROUNDS for stage in stages)
    for _ in range(60 * len(ROUNDS)):
        if not (found := phone_of()):
            return
        phone, seat = found
        hand = server.summary(key)["players"][seat]["hand"]
        expect(phone.page.locator("#hand")).to_have_attribute("aria-label", f"Your cards: {card_words(hand)}")
        move(phone, stages)
    raise AssertionError("The game did not end.")


def finish(server, phones):
    phones[0].shows("The game is over", "#tray")
    summary = server.summary(phones[0].tap("End the game").key)
    assert (summary["round"], summary["warnings"], summary["not_counting"]) == (len(ROUNDS), [], [])
    assert {sent["kind"] for sent in server.entries(phones[0].key)} >= {"draw", "discard", "control", "move", "roll"}
    for phone in phones:
        phone.shows_totals(*(player["score"] for player in summary["players"]))


def test_a_short_game_on_three_phones(new_phone, server):
    host = deal(new_phone(size=SAFARI))
    link = host.scan()
    phones = [host, new_phone(size=SAFARI).open(link), new_phone(size=SAFARI).open(link)]
    for phone, player in zip(phones, server.summary(host.key)["players"], strict=True):
        phone.tap(player["name"])

    def phone_of():
        catch_up(phones)
        return next(((phones[int(seat)], int(seat)) for seat in fact(host, "turn").split()), None)

    play(server, host.key, phone_of)
    finish(server, phones)
    assert all(sent["by"] == sent["seat"] for sent in server.entries(host.key)[:-1] if sent["kind"] != "draw")


def test_a_short_game_on_one_phone(new_phone, server):
    phone = deal(new_phone(size=SAFARI))
    names = [player["name"] for player in server.summary(phone.key)["players"]]
    phone.tap(names[0])

    def phone_of():
        if not fact(phone, "turn"):
            return None
        seat = int(fact(phone, "seat"))
        assert str(seat) in fact(phone, "turn").split()
        if fact(phone, "holder") != str(seat):
            phone.shows(f"Pass it to {names[seat]}", "#cover")
            expect(phone.page.locator("#hand")).to_have_count(0)
            phone.tap(f"I am {names[seat]}")
        return phone, seat

    play(server, phone.key, phone_of)
    finish(server, [phone])
    phone.taps_through("Menu", "Log").shows(f"{names[0]}'s phone was passed to {names[1]}", "#sheet")


def test_a_friend_s_dead_phone_is_stood_in_for_and_the_cards_are_chosen(new_phone, server):
    record = truckin_cards(entry("stage", 0, stage="attack"), entry("done", 0), hands=({}, {"food": 4, "mines": 4}))
    key = server.create(record)
    new_phone().sit(key, "Bo").page.close()
    ann = new_phone().sit(key, "Ann")
    ann.shows("Waiting for Bo", "#tray")
    ann.taps_through("Menu", "This table", "Log for another player", "Bo").shows("Pass it to Bo", "#cover")
    mines = ann.taps_through("I am Bo", "Choose").sheet.locator("[name='cards.mines']")
    mines.fill("2")
    expect(ann.find("Discard these")).to_be_disabled()
    mines.fill("4")
    ann.taps_through("Mines −1", "Discard these").shows("draw a stage", "#tray")
    assert server.summary(key)["players"][1]["hand"] == {"food": 3, "ships": 0, "mines": 1, "fuel": 0}
    ann.tap("Control", "#tray").shows("Pass it to Ann", "#cover")


def test_going_back_from_the_cover_is_logged_and_paper_cards_end_the_cover(new_phone, server):
    phone = new_phone(size=SAFARI).sit(server.create(truckin_cards(entry("stage", 0, stage="control"))), "Ann")
    phone.tap("Done").shows("Pass it to Bo", "#cover")
    expect(phone.tap("Back to Ann").page.locator("#hand > g")).to_have_count(4)
    phone.taps_through("Menu", "Log").shows("Ann's phone was passed to Ann", "#sheet")
    phone.taps_through("Close", "Menu", "Change from now on", "Paper cards", "Go over")
    phone.shows("Ann: take this hand", "#tray")
    phone.tap("I have my cards")
    phone.tap("I am Bo").shows("Bo: take this hand", "#tray")
    phone.tap("I have my cards").shows("Bo: tap a route", "#tray")
    expect(phone.page.locator("#hand, #cover")).to_have_count(0)


@pytest.mark.parametrize("stage", ["Demand", "Control"])
def test_the_map_the_hand_and_the_moves_fit_one_screen(new_phone, server, stage):
    record = random_truckin(1, 0, cards=True, draws=4)
    record["setup"]["players"][0]["hand"] = {"food": 2, "ships": 2}
    key = server.create(record)
    *_, phone = (new_phone(size=SAFARI).sit(key, name) for name in reversed(NAMES))
    phone.tap(stage, "#tray").shows("Your move", "#tray")
    scores, sky, foot = (phone.page.locator(part).bounding_box() for part in ("#scores", "#sky .galaxy", "#foot"))
    assert scores["y"] + scores["height"] <= sky["y"] < sky["y"] + sky["height"] <= foot["y"] + 1
    assert sky["height"] >= 350


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_whole_game_prints_on_four_pages(phone, server, paper):
    for address in ("/rules/truckin/print", f"/t/{server.create(random_truckin(1, 0))}/print"):
        page = phone.open(address).page
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
        pieces = page.locator(".pieces li").all_inner_texts()
        wanted = {"cargo": 54, "demand": 120, "route 3": 18, "mines": 18, "freighter 1": 1, "attack ship": 1}
        assert {name: pieces.count(name) for name in wanted} == wanted
        assert page.locator(".print-cards li").count() == 60 + 5 + 1


def test_a_printed_planet_holds_its_name_and_its_figures(phone, server):
    colours = ["red", "blue", "yellow", "green", "purple"]
    cargoes = [dict.fromkeys(colours, 99), dict.fromkeys(colours, 2), {"red": 6}, {"red": 7}]
    names = ["Wolfeschlegelsteinhausenberger", "WWWWW", "Electra", "天狼星天狼星"]
    planets = [{"name": name, "cargo": cargo} for name, cargo in zip(names, cargoes, strict=True)]
    page = phone.open(f"/t/{server.create(truckin(planets=planets, colours=colours))}/print").page
    page.emulate_media(media="print")
    # How far from its planet's centre each thing ends, in radii.
    reaches = page.locator(".planet text, .planet use").evaluate_all("""things => things.map(thing => {
        const world = thing.closest(".planet").querySelector(".world").getBoundingClientRect();
        const { left, right, top, bottom } = thing.getBoundingClientRect();
        const [x, y] = [world.x + world.width / 2, world.y + world.height / 2];
        return Math.hypot(Math.max(x - left, right - x), Math.max(y - top, bottom - y)) / (world.width / 2);
    })""")
    assert len(reaches) == 4 + 10 + 10 + 6 + 2
    assert max(reaches) < 1
