"""Computer truckers."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from companion.core.kit import Autoplayer, Luck, Refusal, entry
from companion.core.record import read_record
from companion.games import GAMES
from companion.games.truckin import TRUCKIN
from companion.games.truckin.new_galaxy import deal, with_hands
from companion.games.truckin.rules.order import awaited
from companion.groups.statistics import against_computers
from companion.web.context import groups_of, tables_of
from companion.web.phone.seating import place_of
from tests.support.groups import Group
from tests.support.web import create, seated, tap, taps_in, text_of


def setup_for(*levels, seed=0, **options):
    rng = Random(seed)
    setup = deal(rng, "ABCDE"[: len(levels)], ["red", "blue", "yellow"])
    players = [one | ({"bot": level} if level else {}) for one, level in zip(setup["players"], levels, strict=True)]
    return setup | {"players": with_hands(rng, players), "options": {"cards": True, "draws": 4, **options}}


def record(setup, *entries):
    return {"format": 1, "game": "truckin", "setup": setup, "entries": list(entries)}


def table_for(setup):
    return Autoplayer(TRUCKIN, setup, Random(0))


@pytest.fixture
def app(make_app):
    return make_app(computer_pause=0)


@pytest.mark.parametrize(
    ("levels", "options", "board"),
    [
        (("hard", "easy", "hard"), {"rounds": 15}, {}),
        (("easy", "hard", "easy", "hard", "easy"), {"rounds": 5, "draws": 60}, {}),
        (("hard", "hard"), {}, {"demand_chips": 6}),
        (("easy", "easy", "easy"), {"draws": 2}, {"demand_chips": 0}),
        (("hard", "easy"), {"rounds": 12, "cheap_fuel": True}, "free flights"),
    ],
)
def test_a_game_of_computers_never_stalls_and_gets_no_warning(levels, options, board):
    setup = setup_for(*levels, seed=len(options), **options)
    setup |= {"routes": [route | {"length": 1} for route in setup["routes"]]} if board == "free flights" else board
    table = table_for(setup)
    for _ in range(2000):
        if move := TRUCKIN.next_computer_move(table.state, table.luck):
            table.make(move)
    assert table.state.finished
    assert all(table.state.points)
    assert not any(step.outcome.warnings for step in read_record(record(setup, *table.entries), GAMES).replay.steps)


def test_a_computer_is_given_only_what_its_seat_may_see():
    given = []
    spied = replace(TRUCKIN, computer_move=lambda state, seat, luck: given.append((state, luck)))
    setup = setup_for(None, "hard", None)
    other = deepcopy(setup)
    other["players"][0]["hand"], other["players"][2]["hand"] = {"fuel": 4}, {"mines": 4}
    luck = Luck("the table's")
    for one in (setup, other):
        spied.next_computer_move(table_for(one).state, luck)
    assert given[0] == given[1]
    state, its_luck = given[0]
    assert state.cards.hands[1] == Counter(setup["players"][1]["hand"])
    assert luck.seed not in its_luck.seed


def _at_ship(level, demand):
    """Seat 0 has three red, and fuel for two flights along its routes from planet 0 to 1 to 2."""
    planets = [
        {"name": "Home", "cargo": {"red": 3}},
        {"name": "Way"},
        {"name": "Far"},
        {"name": "X", "cargo": {"red": 1}},
    ]
    table = table_for(
        {
            "players": [
                {"name": "A", "home": 0, "hand": {"fuel": 4}, "bot": level},
                {"name": "B", "home": 2, "hand": {}},
            ],
            "colours": ["red"],
            "planets": planets,
            "routes": [{"a": a, "b": a + 1, "length": 2} for a in range(3)],
            "options": {"cards": True},
        }
    )
    table.log(*(entry("adjust", 0, route=route, owner=0) for route in (0, 1)))
    table.log(*(entry("adjust", 0, planet=planet, demand={"red": chips}) for planet, chips in demand.items()))
    table.log(entry("stage", 0, stage="ship"))
    before = table.state.points[0]
    table.play_computers()
    return table.state.points[0] - before, table.state.players[0].at


def test_both_sell_next_door_and_only_hard_plans_a_trip():
    assert _at_ship("easy", {1: 2}) == _at_ship("hard", {1: 2}) == (6, 1)
    assert (_at_ship("easy", {2: 3}), _at_ship("hard", {2: 3})) == ((0, 0), (9, 2))


@pytest.mark.parametrize(("chips", "kept"), [(1, 3), (0, 2)])
def test_a_discard_spares_the_fuel_for_a_sale(chips, kept):
    setup = setup_for(None, "hard")
    setup["players"][1] |= {"hand": {"fuel": 4, "food": 2, "ships": 2}}
    home = setup["players"][1]["home"]
    number, route = next((n, route) for n, route in enumerate(setup["routes"]) if home in (route["a"], route["b"]))
    route["length"] = 4
    table = table_for(setup)
    table.log(entry("adjust", 1, route=number, owner=1))
    table.log(entry("adjust", 1, planet=route["a"] + route["b"] - home, demand={"red": chips}))
    table.log(entry("stage", 0, stage="attack"))
    table.make(TRUCKIN.next_computer_move(table.state, table.luck))
    hand = table.state.cards.hands[1]
    assert (hand.total(), hand["fuel"]) == (4, kept)


def test_computers_wait_for_a_person_who_also_ends_the_game():
    table = table_for(setup_for(None, "hard", "easy", rounds=1))
    assert table.play_computers() == 0
    table.log(entry("stage", 0, stage="protect"))
    while table.play_computers() or awaited(table.state):
        table.take([offer for offer in table.offers(0) if awaited(table.state) == [0]][:1])
    assert (len(table.state.drawn), table.state.finished) == (3, False)


def test_computers_need_the_cards_in_the_app():
    refused = [
        lambda: table_for(setup_for(None, "hard", cards=False)),
        lambda: table_for(setup_for(None, "hard")).log(entry("rules", cards=False)),
        lambda: table_for(setup_for(None, None, cards=False)).log(entry("bot", 1, bot="easy")),
    ]
    for attempt in refused:
        with pytest.raises(Refusal) as raised:
            attempt()
        assert raised.value.code == "cards-on-paper"


def test_a_table_of_computers_plays_itself_out_through_the_api(client):
    key = create(client, record(setup_for("hard", "easy", rounds=2)))
    assert client.get(f"/api/tables/{key}").json["finished"]


def test_undo_and_redo_of_a_deal_bring_the_same_cards_and_replies(app, client):
    key = create(client, record(setup_for(None, "hard", "easy", "hard", "easy", draws=5)))
    phone = seated(app, key, 0)

    def moves():
        entries = phone.get(f"/api/tables/{key}/record").json["entries"]
        return [{name: value for name, value in sent.items() if name not in ("id", "at")} for sent in entries]

    tap(phone, key, entry("stage", 0, stage="demand"), entry("demand", 0, planet=0, colour="red"), id="mine")
    first = moves()
    assert first[-1]["seat"] != 0
    assert tap(phone, key, op="undo", targets=["mine.1", "mine"]).status_code == 200
    assert moves() == []
    [redo] = [sent for sent in taps_in(phone.get(f"/t/{key}").text) if sent.get("op") == "redo"]
    assert tap(phone, key, **redo).status_code == 200
    assert moves() == first


def test_a_computer_takes_over_and_hands_the_seat_back(app, client):
    key = create(client, record(setup_for(None, None)))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    assert {"entries": [entry("bot", 0, bot="hard")]} in taps_in(bo.get(f"/t/{key}/sheet/rules?computers=1").text)
    tap(bo, key, entry("bot", 0, bot="hard"))
    moves = [sent["entries"] for sent in taps_in(ann.get(f"/t/{key}").text) if "entries" in sent]
    assert moves == [[entry("bot", 0)]]
    assert client.get(f"/api/tables/{key}").json["round"] == 1
    assert tap(client, key, op="sit", seat=0).json["code"] == "computers-seat"
    assert tap(ann, key, op="pass", seat=0).status_code == 200
    tap(ann, key, entry("bot", 0))
    assert tables_of(app).open(key).people == [0, 1]


def test_a_shared_phone_stays_uncovered_while_a_computer_thinks(app, client):
    key = create(client, record(setup_for(None, None, "hard")))
    phone = seated(app, key, 0)
    tap(phone, key, entry("stage", 0, stage="protect"))
    tap(phone, key, op="pass", seat=1)
    tap(phone, key, entry("stage", 1, stage="ship"))
    table = tables_of(app).open(key)
    assert awaited(table.state) == [2]
    assert place_of(table, table.history.phones[0], chosen=2).sight == 1


def _seats(*names, **fields):
    values = TRUCKIN.setup_form.blank() | {f"players.{row}.name": name for row, name in enumerate(names)} | fields
    setup = TRUCKIN.setup_form.to_setup(values, Random(0))
    TRUCKIN.parse_setup(setup)
    return setup, Counter(player.get("bot") for player in setup["players"])


def test_computers_fill_a_new_table_up_to_three():
    assert _seats("Ann")[1] == {None: 1, "easy": 2}
    assert _seats("Ann", "Bot Rex", fill="hard")[1] == {None: 2, "hard": 1}
    assert _seats("Ann", "Bo", "Cy")[1] == {None: 3}
    assert _seats("Ann", "Bo", fill="")[1] == _seats("Ann", "Bo", **{"options.cards": ""})[1] == {None: 2}
    assert _seats("Ann", "Bo", "Cy", **{"players.1.bot": "easy", "players.4.bot": "hard"})[1].total() == 4
    with pytest.raises(Refusal) as raised:
        _seats("Ann", fill="")
    assert (raised.value.code, raised.value.field) == ("too-few-players", "players.1.name")


def test_computers_get_homes_on_a_board_of_ones_own():
    board = TRUCKIN.setup_form.act(TRUCKIN.setup_form.blank(), "edit-board", Random(0))
    assert _seats("Ann", **board | {"players.0.home": "8", "players.1.home": "", "players.2.home": "8"})[1].total() == 3


def test_a_correction_and_a_rematch_keep_the_computers():
    form, (setup, seats) = TRUCKIN.setup_form, _seats("Ann", fill="hard")
    assert form.corrected(setup, form.from_setup(setup), Random(1)) == setup
    again = form.to_setup(form.rematch(form.from_setup(setup)), Random(1))
    assert Counter(player.get("bot") for player in again["players"]) == seats


@pytest.mark.parametrize("row", range(3))
def test_a_solo_rematch_has_its_player_in_the_first_row_and_at_the_same_home(row):
    form, (setup, _) = TRUCKIN.setup_form, _seats("Ann", fill="hard")
    ann, *players = sorted(setup["players"], key=lambda player: player["name"])
    players.insert(row, ann)
    values = form.rematch(form.from_setup(setup | {"players": players, "own_board": True}))
    assert [values.get(f"players.{row}.name") for row in range(3)] == ["Ann", None, None]
    assert values["players.0.home"] == str(ann["home"])


def test_a_friend_who_is_named_in_a_computer_s_place_for_a_rematch_is_a_person():
    form, (setup, _) = TRUCKIN.setup_form, _seats("Ann", fill="hard")
    again = form.to_setup(form.rematch(form.from_setup(setup)) | {"players.1.name": "Bo"}, Random(1))
    assert {one["name"]: one.get("bot") for one in again["players"]} == {"Ann": None, "Bo": None, "Bot Rex": "hard"}


def test_in_a_group_a_computer_is_no_person_and_its_games_are_not_rated(app):
    group = Group(app)
    for winner in (0, 1):
        group.add(record(setup_for(None, "hard", None), entry("points", winner, vp=9), entry("finish")))
    group.add(record(setup_for(None, "easy", "hard"), entry("points", 0, vp=5), entry("finish")))
    key = create(group.client, record(setup_for(None, None), entry("bot", 0, bot="easy")))
    group.client.get(f"/api/tables/{key}")
    tap(group.client, key, entry("bot", 0), entry("finish"))
    group.add(group.client.get(f"/api/tables/{key}/record").json)
    assert group.players == [("A", 4, 3), ("C", 2, 0), ("B", 1, 1)]
    assert not groups_of(app).rate(groups_of(app).open(group.key), group.ledger, "")
    records = against_computers(group.ledger.counting).items()
    own = {match.difficulty.id: career.won_of for match, career in records if match.person == group.person("A")}
    assert own == {"hard": (2, 3), "easy": (1, 1)}
    assert "Hard 2 of 3" in text_of(group.get(f"/statistics?person={group.person('A')}"))


def test_a_table_that_starts_in_a_group_adds_no_computer_to_its_people(app):
    group = Group(app)
    fields = TRUCKIN.setup_form.blank() | {"players.0.name": "Ann", "group": group.key}
    assert group.client.post("/new/truckin", data=fields).status_code == 303
    assert group.players == [("Ann", 0, 0)]
