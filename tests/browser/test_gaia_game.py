import json

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support import gaia_taps, setup_taps
from tests.support.records import ODD_NAMES, gaia_begun, random_gaia, scored


def start_table(new_phone, setup):
    """The host fills in the form; everyone else scans the code on the host's screen and takes a seat in one tap."""
    host = new_phone().open("/").tap("Start a table", "#gaia")
    assert host.page.evaluate("isSecureContext") is False
    setup_taps.enter(host, setup)
    link = host.tap("Start the table").scan()
    phones = [host, *(new_phone().open(link) for _ in setup["players"][1:])]
    for phone, player in zip(phones, setup["players"], strict=True):
        with phone.budget(1):
            phone.tap(player["name"])
    return phones


def play_within_budget(phones, record):
    most = gaia_taps.play(phones, record["entries"])
    assert {kind: most[kind] for kind, budget in gaia_taps.BUDGETS.items() if most.get(kind, 0) > budget} == {}


def test_a_whole_game_on_two_phones(new_phone, server):
    # This seed builds every kind of structure but the action academy, and forms a federation.
    record = random_gaia(8, turns=2, players=2, names=ODD_NAMES[2:])
    counts = [{"credits": 5, "ore": 2}, {"bowl-2": 4, "qic": 3}]
    record["entries"] += [entry("pass", seat) for seat in range(2)]
    record["entries"] += [entry("tally", seat, counts=own) for seat, own in enumerate(counts)] + [entry("finish")]
    phones = start_table(new_phone, record["setup"])
    play_within_budget(phones, record)
    expected = scored(record)["players"]
    assert server.summary(phones[0].key)["players"] == expected
    for phone in phones:
        phone.shows_totals(*(player["score"] for player in expected))
    assert sorted(phones[1].page.locator(".podium li b").all_inner_texts()) == sorted(ODD_NAMES[2:])


def test_the_last_round_of_a_reference_game_on_four_phones_ends_on_its_scores(new_phone, server, shared):
    games = [json.loads(file.read_text()) for file in (shared / "reference/gaia/spaceships").glob("*.json")]
    record = min((game for game in games if len(game["setup"]["players"]) == 4), key=lambda game: len(game["entries"]))
    last = max(index for index, sent in enumerate(record["entries"]) if sent["kind"] == "round")
    key = server.create(record | {"entries": record["entries"][:last]})
    phones = [new_phone(sheets_ahead=False).sit(key, player["name"]) for player in record["setup"]["players"]]
    play_within_budget(phones, record | {"entries": record["entries"][last:]})
    for phone in phones:
        phone.shows_totals(*(player["score"] for player in record["expect"][-1]["players"]))


def test_a_delivery_at_level_5_is_answered_and_undone_within_budget(new_phone, server):
    moves = entry("round", number=2), entry("tally", 0, counts={"research": {"trade-bonus": 5}})
    key = server.create(gaia_begun(*moves, entry("upgrade", 1, planet="1-volcanic", to="trading-station")))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    with ann.budget(4):
        ann.taps_through("Deliver", "volcanic in sector 1", "1 ore and 1 QIC")
    ann.shows("Round tile +3. Take 1 ore and 1 QIC.", "#receipt")
    ann.tap("Trade", "#dock").shows("Trade tokens no final tile Ann 1 Bo 0", "#sheet")
    ann.tap("Close")
    with bo.budget(1):
        bo.tap("Charge 2 −1 VP")
    ann.shows_points(13, 9)
    with bo.budget(1):
        bo.tap("Undo")
    ann.shows_points(13, 10)


def test_a_mine_by_ship_and_a_charge_that_the_bowls_made_smaller_are_within_budget(new_phone, server):
    moves = [entry("upgrade", 1, planet="1-volcanic", to=to) for to in ("trading-station", "institute")]
    key = server.create(gaia_begun(*moves, entry("deliver", 0, planet="1-volcanic", rewards=["knowledge"])))
    bo = new_phone().sit(key, "Bo")
    with bo.budget(2):
        bo.taps_through("Bowls full?", "Charge 2 −1 VP, if bowls fill")
    with bo.budget(3):
        bo.taps_through("Trade", "Build by ship", "ice in sector 2")
    answer, action, mine = server.entries(key)[-3:]
    assert (answer["power"], action["action"], mine["by_ship"]) == (2, "move-ships", True)
    bo.taps_through("Whole log", "Bo built a mine", "Change", "Ann", "ice in sector 3")
    assert {"seat": 0, "planet": "3-ice", "by_ship": True}.items() <= server.entries(key)[-1].items()


def test_a_drawn_setup_with_bowls_income_and_actions(phone, server):
    setup_taps.name(phone.open("/new/gaia"), "Ann", "Bo").taps_through("Hadsch Hallas", "Xenos", "Change the map")
    phone.taps_through("No map", "Options").page.get_by_label("Power bowls in the app").check()
    phone.taps_through("Done", "Start the table", "Ann", "Tiles").shows("On Terraforming 5", "#sheet")
    phone.taps_through("Close", "Skip setup")
    expect(phone.page.locator(".prompt").get_by_label("5 credits, 1 ore, 1 knowledge and 1 ship")).to_be_visible()
    bowls = phone.page.locator(".player-board .bowls b")
    expect(bowls).to_have_text(["1", "5", "0", "0"])
    phone.tap("Power bowls").tap(gaia_taps.logging(phone, move="burn", amount=2))
    expect(bowls).to_have_text(["1", "1", "2", "0"])
    phone.tap("Charge", "#dock").tap("5 takes 3, −2 VP").shows_points(8, 10)
    expect(phone.taps_through("Actions").find("3 knowledge")).to_be_disabled()
    phone.tap("2 ore")
    expect(bowls).to_have_text(["4", "0", "0", "0"])
    phone.tap("Pass").shows("Still to use, if you have not: move ships", "#sheet")
    assert phone.sheet.locator(".shelf [data-tap]").count() == 5
    phone.taps_through("Close", "Actions", "Move ships")
    expect(phone.tap("Actions").find("Move ships")).to_be_disabled()
