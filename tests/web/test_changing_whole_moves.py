"""Where a whole move meets Change, an insertion, a second phone and a tap that has waited."""

import html
import json
import re

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from tests.support.fleet_moves import explore, mapped
from tests.support.gaia_moves import counted, has, mine, use
from tests.support.records import gaia, gaia_begun, replay_of
from tests.support.stocks import convert, stocked
from tests.support.web import answers, seated, sheets_in, tap, taps_in, text_of
from tests.web.test_whole_moves import ALSO_NEAR, CHARGE, FAR, NEAR, Table

BURN = entry("power", 0, move="burn", amount=1)
STEPS = use("power-two-steps")
# Five power for the action take one burn.
ONE_SHORT = counted(bowl_2=2, bowl_3=4)
GAIA_1 = counted(research={"gaia": 1}, ships=1)


def project(planet, **fields):
    return entry("gaiaformer", 0, planet=planet, **fields)


def sheet(table, address):
    reply = table.phone.get(address if address.startswith("/") else f"/t/{table.key}/sheet/{address}")
    assert reply.status_code == 200
    return reply.text


def from_the_log(table, entry_id, wanted):
    return sheet(table, next(one for one in sheets_in(sheet(table, f"entry?id={entry_id}")) if wanted in one))


def version(table):
    return tap(table.phone, table.key, op="sit", seat=0).json["version"]


def undo_on_screen(table):
    page = table.phone.get(f"/t/{table.key}").text
    return next(one for one in taps_in(page) if one.get("op") in ("undo", "amend"))


@pytest.mark.parametrize("part", ["a", "a.1", "a.2"])
def test_change_on_any_part_offers_the_whole_move_again(app, part):
    table = Table(app, stocked(ONE_SHORT))
    table.tap(BURN, STEPS, NEAR, id="a")
    page = from_the_log(table, part, "edit=")
    pages = [page, *(sheet(table, one) for one in sheets_in(page) if "2-swamp" in one)]
    table.tap(**next(one for page in pages for one in taps_in(page) if one["entries"][-1] == ALSO_NEAR))
    assert table.logged == [BURN, STEPS, ALSO_NEAR, CHARGE | {"planet": "2-swamp"}]


def test_a_changed_move_gives_back_its_payment_and_undo_takes_it_again(app):
    table, whole = Table(app, stocked()), [convert("qic", "ore"), NEAR]
    table.tap(*whole, id="a")
    table.tap(FAR, op="amend", targets=["a.1"])
    assert table.logged == [FAR]
    table.tap(**undo_on_screen(table))
    assert table.logged == [*whole, CHARGE]
    table.tap(op="undo", targets=["a.1"])
    assert table.logged == []
    table.tap(op="redo", targets=["a.1"])
    assert table.logged == [*whole, CHARGE]


def test_a_withdrawn_change_brings_the_whole_move_back(app):
    table = Table(app, stocked(ONE_SHORT))
    table.tap(BURN, STEPS, NEAR, id="a")
    table.tap(convert("qic", "ore"), ALSO_NEAR, op="amend", targets=["a.2"], id="b")
    table.tap(id="b", withdrawn=True)
    assert table.logged == [BURN, STEPS, NEAR, CHARGE]


def test_a_forgotten_entry_goes_ahead_of_the_whole_move(app):
    table = Table(app, stocked())
    table.tap(STEPS, NEAR, id="a")
    links = sheets_in(from_the_log(table, "a.1", "before="))
    assert {re.search(r"before=([^&]*)", one)[1] for one in links if "before=" in one} == {"a"}


def test_a_move_that_replaces_another_phones_pays_for_one_action(app):
    table = Table(app, stocked())
    seen, other = version(table), seated(app, table.key, 1)
    table.tap(STEPS, NEAR)
    mine_instead = answers(tap(other, table.key, STEPS, FAR, seen=seen))["Mine replaces it"]
    assert tap(other, table.key, **mine_instead).status_code == 200
    assert table.logged == [STEPS, FAR]


def test_a_move_whose_burn_is_no_longer_possible_is_not_lost(app):
    table = Table(app, stocked(counted(bowl_2=0)))
    reply = tap(table.phone, table.key, BURN, STEPS, FAR)
    [without] = re.findall(r"data-tap='([^']*)'", reply.json["html"])
    table.tap(**json.loads(html.unescape(without)))
    assert table.logged == [STEPS, FAR]


def test_a_free_charge_is_asked_for_once_its_changed_move_offers_more(app):
    table = Table(app, stocked())
    table.tap(NEAR, id="a")
    table.tap(has("2-volcanic", "lab", seat=1), before="a")
    table.tap(ALSO_NEAR, op="amend", targets=["a"])
    assert table.logged[1:] == [ALSO_NEAR]
    offered = [
        one["entries"] for one in taps_in(seated(app, table.key, 1).get(f"/t/{table.key}").text) if "entries" in one
    ]
    assert [CHARGE | {"planet": "2-swamp", "power": 2}] in offered


def test_a_free_charge_that_its_player_has_played_on_with_follows_its_move(app):
    table, step = Table(app, stocked()), entry("research", 1, track="economy")
    table.tap(NEAR, id="a")
    table.tap(step)
    table.tap(ALSO_NEAR, op="amend", targets=["a"])
    assert table.logged == [ALSO_NEAR, CHARGE | {"planet": "2-swamp"}, step]


def test_a_charge_tapped_ahead_of_its_move_is_not_logged_again(app):
    table, by_hand = Table(app, stocked()), entry("charge", 1, power=1)
    table.tap(by_hand)
    table.tap(NEAR)
    table.tap(mine("2-swamp"))
    assert [sent for sent in table.logged if sent["kind"] == "charge"] == [by_hand]


def test_a_shared_phone_that_was_offline_is_asked_about_a_charge_that_the_app_has_logged(app):
    table = Table(app, stocked())
    seen = version(table)
    table.tap(NEAR, seen=seen)
    assert tap(table.phone, table.key, entry("charge", 1, power=1), seen=seen).json["code"] == "written-twice"


def test_too_little_power_leads_to_correcting_the_stock(app):
    table = Table(app, stocked(counted(bowl_3=0)))
    table.tap(use("power-ore"))
    assert "Correct the stock" in table.phone.get(f"/t/{table.key}").text
    table.tap(counted(bowl_3=1))
    assert "Correct the stock" not in table.phone.get(f"/t/{table.key}").text


def test_a_move_with_an_action_can_be_changed_to_another_player(app):
    table = Table(app, stocked(counted(1, bowl_3=5)))
    table.tap(STEPS, NEAR, id="a")
    for_bo = sheet(table, next(one for one in sheets_in(from_the_log(table, "a.1", "edit=")) if "seat=1" in one))
    table.tap(**next(one for one in taps_in(for_bo) if one["entries"][-1] == NEAR | {"seat": 1}))
    assert table.logged[:2] == [STEPS | {"seat": 1}, NEAR | {"seat": 1}]


def test_a_changed_landing_keeps_its_ship_and_its_action(app):
    table = Table(app, stocked(counted(ships=1), entry("ship", 0, planet="2-ice")))
    by_ship = {"by_ship": True, "from": [1, -1]}
    table.tap(use("move-ships"), NEAR | by_ship, id="a")
    card = sheet(table, next(one for one in sheets_in(from_the_log(table, "a.1", "edit=")) if "2-swamp" in one))
    table.tap(**next(one for one in taps_in(card) if one["entries"][-1]["kind"] == "mine"))
    action, landing = table.logged[:2]
    assert (action, landing.items() >= (ALSO_NEAR | by_ship).items()) == (use("move-ships"), True)


@pytest.mark.parametrize(("empty", "move"), [("ore", NEAR), ("bowl-3", use("power-ore"))])
def test_the_correction_opens_on_the_figure_that_fell_short(empty, move):
    state = replay_of(stocked(entry("tally", 0, counts={empty: 0}), move)).state
    [prompt] = [one for one in GAIA.screen(state, Viewer(0, (0,))).prompts if one.key.startswith("short.")]
    assert prompt.choices[0].to.params["of"] == empty


@pytest.mark.parametrize(("qic", "can_pay"), [(1, False), (3, True)])
def test_scoring_a_token_again_is_not_lit_without_one(qic, can_pay):
    board = GAIA.sheets["actions"](replay_of(stocked(counted(qic=qic, bowl_2=0, bowl_3=0))).state, Ask(0, {})).data
    [space] = [one for one in board.spaces if getattr(one.choice.to, "sheet", "") == "rescore"]
    assert (space.choice.primary, not space.payment.missing) == (False, can_pay)


def test_a_correction_shows_the_stock_of_its_player_as_it_was_then(app):
    table = Table(app, stocked())
    table.tap(NEAR, id="a")
    table.tap(counted(credits=1), counted(1, credits=2))
    for address, credits in (("mine?edit=a&seat=0", 20), ("moves?before=a&seat=1", 15)):
        assert re.findall(r"Credits (\d+)", text_of(sheet(table, address))) == [str(credits)]


@pytest.mark.parametrize(
    ("record", "logged", "meant"),
    [
        (stocked(), convert("ore", "token"), convert("ore", "token", 3)),
        (stocked(), mine("2-lost", hex=[0, 0]), mine("2-lost", hex=[0, 1])),
        (mapped(explore("eclipse")), mine("x-asteroid", eclipse=True), mine("11-asteroid", eclipse=True)),
        (stocked(GAIA_1), project("2-transdim"), project("3-transdim")),
        (stocked(GAIA_1, use("move-ships")), project("2-transdim", by_ship=True), project("3-transdim", by_ship=True)),
    ],
    ids=["conversion", "Lost Planet", "Eclipse", "gaiaformer", "gaiaformer by ship"],
)
def test_change_offers_another_move_of_the_same_sort(app, record, logged, meant):
    table = Table(app, record)
    table.tap(logged, id="a")
    assert [meant] in [one.get("entries") for one in taps_in(from_the_log(table, "a", "edit="))]


def test_a_forgotten_piece_on_a_map_has_a_button_of_its_own(app):
    table = Table(app, stocked())
    table.tap(NEAR, id="a")
    opened = {re.search(r"sheet/(\w+)", one)[1] for one in sheets_in(sheet(table, "moves?before=a&seat=0"))}
    assert {"mine", "upgrade", "gaiaformer"} <= opened


@pytest.mark.parametrize("whole", [(STEPS, NEAR), (use("move-ships"), NEAR | {"by_ship": True, "from": [1, -1]})])
def test_a_mine_by_an_action_or_a_ship_can_be_changed_to_a_plain_one(app, whole):
    table = Table(app, stocked(entry("ship", 0, planet="2-ice")))
    table.tap(*whole, id="a")
    page = from_the_log(table, "a.1", "edit=")
    for way in ("/moves?", "/mine?"):
        page = sheet(table, next(one for one in sheets_in(page) if way in one))
    table.tap(**next(one for one in taps_in(page) if one["entries"][-1]["planet"] == NEAR["planet"]))
    assert table.logged == [NEAR, CHARGE]


@pytest.mark.parametrize("start", [entry("round", number=2), entry("count")])
@pytest.mark.parametrize("place", [{"before": "a"}, {"op": "amend", "targets": ["a"]}], ids=["inserted", "changed"])
def test_undoing_a_start_that_was_put_earlier_leaves_the_first_one(app, start, place):
    table = Table(app, gaia_begun())
    table.tap(entry("points", 0, vp=1), id="a")
    table.tap(start, id="b")
    table.tap(start, id="c", **place)
    table.tap(op="undo", targets=["c" if "before" in place else "a"])
    assert table.logged.count(start) == 1


def test_change_shows_every_figure_that_was_counted_for_a_tile(app):
    table = Table(app, gaia(entry("round", number=1), options={"trade_only": True}, final_tiles=["culture", "sectors"]))
    table.tap(counted(labs=2, board_mines=3, satellites=1), id="a")
    fields = re.findall(r'name="counts\.([\w-]+)"', from_the_log(table, "a", "edit="))
    assert fields[:4] == ["board-mines", "labs", "satellites", "vp"]


def test_a_count_from_before_play_went_on_is_changed_on_the_sheet_of_the_count(app):
    table = Table(app, gaia_begun())
    table.tap(counted(credits=9) | {"final": True}, id="a")
    page = from_the_log(table, "a", "edit=")
    assert re.findall(r"counts\.(credits|ore)\" value='(\d+)'", page) == [("credits", "9"), ("ore", "0")]


@pytest.mark.parametrize(
    ("way", "before", "moves"),
    [("score_sheet", [], set()), ("trade_only", [entry("round", number=1), entry("count")], {"deliver", "trade"})],
)
def test_a_correction_of_the_end_offers_only_what_the_table_logs(app, way, before, moves):
    table = Table(app, gaia(*before, options={way: True}))
    table.tap(entry("finish"), id="a")
    assert not [one for one in sheets_in(sheet(table, "entry?id=a")) if "edit=" in one]
    page = from_the_log(table, "a", "before=")
    assert {re.search(r"sheet/(\w+)", one)[1] for one in sheets_in(page)} == {"moves", "points", "figures", *moves}
    assert not taps_in(page)
