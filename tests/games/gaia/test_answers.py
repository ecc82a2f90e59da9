"""An answer follows what it answers. Bo's lab on 2 volcanic is a neighbour of 2 titanium and 2 swamp."""

import pytest

from companion.core.entry import entry
from companion.core.screen import Viewer
from companion.games import GAMES
from companion.tables.service import Tables
from companion.web.context import tables_of
from tests.support.gaia_moves import BO, CY, deliver, has, mine, step, upgrade
from tests.support.records import on_the_map, scored
from tests.support.web import create, ids, points, seated, sheets_in, tap, taps_in
from tests.web.test_undoing_corrections import save

LAB, MINE = has("2-volcanic", "lab", BO), mine("2-titanium")
CHARGE = entry("charge", BO, power=2, planet="2-titanium")
THREE = ("terrans", "geodens", "xenos")


class Played:
    """A table whose last two entries are a move and its answer, on Ann's phone."""

    def __init__(self, app, *entries):
        self.app, self.key = app, create(app.test_client(), on_the_map(LAB, *entries, factions=THREE))
        self.phone = seated(app, self.key, 0)
        *self.earlier, self.move, self.answer = ids(self.phone, self.key)

    def tap(self, op, *entries, target=None, **more):
        reply = tap(self.phone, self.key, *entries, op=op, targets=[target or self.move], **more)
        assert reply.status_code == 200, reply.json
        return self

    def record(self):
        return self.phone.get(f"/api/tables/{self.key}/record").json

    def bo(self):
        """His points, the planet and power of each answer that counts, and the planets that he is asked about."""
        record, table = self.record(), tables_of(self.app).open(self.key)
        assert "not_counting" not in record
        assert [player["vp"] for player in scored(record)["players"]] == points(self.phone, self.key)
        answers = [(e.get("planet"), e.get("power")) for e in record["entries"] if e["kind"] in ("charge", "receive")]
        prompts = table.game.screen(table.state, Viewer(BO, (BO,))).prompts
        offered = (sent for prompt in prompts for choice in prompt.choices[:1] for sent in choice.entries)
        return table.state.points[BO], answers, [e["planet"] for e in offered if e["kind"] in ("charge", "receive")]


CHARGED, UNTOUCHED = (9, [("2-titanium", 2)], []), (10, [], [])


@pytest.mark.parametrize(
    ("changed", "then"),
    [
        (mine("2-swamp"), (9, [("2-swamp", 2)], [])),
        (upgrade("2-ice", "trading-station"), (9, [("2-ice", 2)], [])),
        (mine("2-titanium", CY), CHARGED),
        (mine("2-swamp", CY), (9, [("2-swamp", 2)], [])),
        (mine("3-desert"), (10, [("3-desert", 1)], [])),
        (mine("6-desert"), UNTOUCHED),
        (mine("2-titanium", BO), UNTOUCHED),
        (step("science"), UNTOUCHED),
    ],
)
def test_a_charge_follows_a_changed_mine_and_comes_back_with_it(app, changed, then):
    table = Played(app, has("3-ice", seat=BO), has("3-titanium", seat=BO), MINE, CHARGE)
    assert table.tap("amend", changed).bo() == then
    assert table.tap("amend", MINE).bo() == CHARGED


def test_a_charge_that_names_no_planet_follows_too(app):
    table = Played(app, MINE, entry("charge", BO, power=2))
    assert table.tap("undo").bo() == UNTOUCHED
    assert table.tap("redo").bo() == (9, [(None, 2)], [])
    assert table.tap("amend", mine("6-desert")).bo() == UNTOUCHED


def test_a_charge_is_undone_and_redone_with_its_mine_and_is_stored_so(app, sqlite_url):
    table = Played(app, MINE, CHARGE)
    assert table.tap("undo").bo() == UNTOUCHED
    assert table.tap("redo").bo() == CHARGED
    table.tap("amend", mine("2-swamp")).tap("undo").tap("redo")
    restarted = Tables.in_database(sqlite_url, GAMES)
    assert restarted.open(table.key).state == tables_of(app).open(table.key).state
    restarted.store.engine.dispose()
    assert table.bo() == (9, [("2-swamp", 2)], [])


def test_a_charge_that_was_undone_by_hand_stays_undone(app):
    table = Played(app, MINE, CHARGE)
    assert table.tap("undo", target=table.answer).tap("undo").tap("redo").bo() == (10, [], ["2-titanium"])


def test_a_charge_of_nothing_is_not_asked_for_again(app):
    table = Played(app, MINE, CHARGE | {"power": 0})
    assert table.tap("amend", mine("2-swamp")).bo() == (10, [("2-swamp", 0)], [])


def test_only_the_charge_from_that_move_follows_it(app):
    table = Played(app, mine("2-swamp", CY), MINE, CHARGE)
    tap(table.phone, table.key, CHARGE | {"planet": "2-swamp"})
    assert table.tap("undo").bo() == (9, [("2-swamp", 2)], [])


def test_a_charge_goes_with_an_upgrade_that_has_become_impossible(app):
    table = Played(app, MINE, upgrade("2-titanium", "trading-station"), CHARGE)
    built = table.earlier[-1]
    table.tap("undo", target=built, anyway=True)
    assert points(table.phone, table.key)[BO] == 10
    assert table.tap("redo", target=built).bo() == CHARGED


@pytest.mark.parametrize("taken_back", [{"op": "undo"}, {"op": "amend", "entries": [mine("6-desert")]}])
def test_a_charge_returns_when_the_tap_that_took_it_away_is_withdrawn(app, taken_back):
    table = Played(app, MINE, CHARGE)
    tap(table.phone, table.key, id="waiting", targets=[table.move], **taken_back)
    assert table.bo() == UNTOUCHED
    tap(table.phone, table.key, id="waiting", withdrawn=True)
    assert table.bo() == CHARGED


@pytest.mark.parametrize(
    ("correction", "status", "then"),
    [
        ({"op": "amend", "entries": [mine("2-swamp")]}, 200, (9, [("2-swamp", 2)], [])),
        ({"op": "amend", "entries": [mine("6-desert")]}, 409, UNTOUCHED),
        ({"op": "undo"}, 409, UNTOUCHED),
    ],
)
def test_a_charge_that_arrives_after_its_mine_was_corrected_follows_too(app, correction, status, then):
    table = Played(app, MINE, step("science", CY))
    bo = seated(app, table.key, BO)
    seen = tables_of(app).open(table.key).version
    tap(table.phone, table.key, targets=[table.move], **correction)
    assert (tap(bo, table.key, CHARGE, seen=seen).status_code, table.bo()) == (status, then)


def test_changing_a_charge_keeps_it_with_its_mine(app):
    table = Played(app, MINE, mine("2-swamp", CY), CHARGE)
    about = table.phone.get(f"/t/{table.key}/sheet/entry?id={table.answer}").text
    picker = next(address for address in sheets_in(about) if "/charge?" in address)
    assert {sent["planet"] for one in taps_in(table.phone.get(picker).text) for sent in one["entries"]} == {
        "2-titanium"
    }


@pytest.mark.parametrize(
    ("changed", "then"),
    [
        (deliver("2-swamp"), (10, [("2-swamp", 1)], [])),
        (deliver("2-volcanic", seat=CY), (9, [("2-volcanic", 2)], [])),
        (deliver("2-oxide"), UNTOUCHED),
    ],
)
def test_an_answer_follows_its_delivery(app, changed, then):
    answer = entry("receive", BO, take="charge", power=2, planet="2-volcanic", sender=0)
    table = Played(app, has("2-swamp", seat=BO), has("2-oxide", seat=CY), deliver("2-volcanic"), answer)
    answered = (9, [("2-volcanic", 2)], [])
    assert table.tap("amend", changed).bo() == then
    assert table.tap("amend", deliver("2-volcanic")).bo() == answered
    assert table.tap("undo").bo() == UNTOUCHED
    assert table.tap("redo").bo() == answered


def test_a_declined_delivery_stays_declined(app):
    table = Played(app, has("2-swamp", seat=BO), deliver("2-volcanic"), entry("receive", BO, take="nothing"))
    assert table.tap("amend", deliver("2-swamp")).bo() == (10, [("2-swamp", None)], [])


def test_a_record_s_charge_with_nothing_to_answer_counts():
    assert scored(on_the_map(LAB, CHARGE))["players"][BO]["vp"] == 9


@pytest.mark.parametrize(("op", "entries", "then"), [("undo", [], UNTOUCHED), ("amend", [mine("2-swamp")], None)])
def test_an_answer_follows_also_while_its_player_is_out_of_the_setup(app, op, entries, then):
    played = Played(app, MINE, CHARGE)
    save(played.phone, played.key, "players.1.")
    played.tap(op, *entries, anyway=True)
    [correction] = tables_of(app).open(played.key).history.setup_changes
    played.tap("undo", target=correction.change.id, anyway=True)
    assert played.bo() == (then or (9, [("2-swamp", 2)], []))
