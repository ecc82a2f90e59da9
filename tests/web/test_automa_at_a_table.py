"""The Automa at a stored table: corrections, late taps and records."""

import pytest

from companion.core.entry import entry
from companion.web.context import groups_of, tables_of
from tests.support.alone import ANN, AUTOMA, its, turn, under_way
from tests.support.gaia_moves import counted, has, mine, use
from tests.support.groups import Group
from tests.support.records import finished
from tests.support.web import answers, create, seated, sheets_in, tap, taps_in, text_of
from tests.web.test_undoing_corrections import save, undo_buttons

PASS = entry("pass", ANN, booster="range")
# An upgrade of its mine offers Ann a charge of 2.
NEIGHBOURS = its("3-terra"), has("3-desert", "lab")


@pytest.fixture
def app(make_app):
    return make_app(computer_pause=0)


def sit(app, *entries, **setup):
    key = create(app.test_client(), under_way(*entries, **setup))
    return key, seated(app, key, ANN)


def record(phone, key):
    """Reading it lets the Automa move."""
    return phone.get(f"/api/tables/{key}/record").json


def kinds(phone, key):
    return [sent["kind"] for sent in record(phone, key)["entries"]]


def state(app, key):
    return tables_of(app).open(key).state


def test_a_correction_that_moves_its_mine_is_asked_about_and_the_charge_goes_with_the_mine(app):
    key, phone = sit(app, its("7b-swamp"), has("3-desert", "lab"), use("power-ore") | {"id": "first"}, turn(7, 4))
    built = "7b-gaia"
    assert built in state(app, key).players[AUTOMA].structures
    tap(phone, key, entry("charge", ANN, power=2, planet=built), use("power-credits"))
    asked = tap(phone, key, its("7b-swamp", None), its("3-terra"), before="first")
    assert asked.json["code"] == "changes-deeds"
    assert str(state(app, key).rules.planets[built].name) in text_of(asked.json["html"])
    tap(phone, key, **answers(asked)["Do it anyway"])
    assert built not in state(app, key).players[AUTOMA].structures
    assert "charge" not in kinds(phone, key) and state(app, key).points[ANN] == 10


def test_a_corrected_setup_that_moves_its_mine_takes_the_charge_back_and_undo_brings_it_again(app):
    key, phone = sit(app, its("7b-swamp"), has("3-desert", "lab"), use("power-ore"), turn(7, 4))
    tap(phone, key, entry("charge", ANN, power=2, planet="7b-gaia"), use("power-credits"))
    save(phone, key, players__1__faction="firaks")
    assert "7b-gaia" not in state(app, key).players[AUTOMA].structures
    assert state(app, key).points[ANN] == 10
    tap(phone, key, **undo_buttons(phone, key)[0], anyway=True)
    assert "7b-gaia" in state(app, key).players[AUTOMA].structures
    assert state(app, key).points[ANN] == 9


def test_a_correction_that_leaves_its_moves_alone_is_not_asked_about(app):
    key, phone = sit(app, its("3-terra"), use("power-ore") | {"id": "first"}, turn(7, 4), use("power-credits"))
    assert tap(phone, key, entry("points", ANN, vp=2), before="first").status_code == 200


def test_a_move_from_a_phone_that_missed_its_turn_is_told_what_to_move(app):
    key, phone = sit(app, its("3-terra"))
    seen = tap(phone, key, mine("1-terra")).json["version"]
    assert kinds(phone, key)[-1] == "automa"
    assert tap(phone, key, entry("points", ANN, vp=2), seen=seen).status_code == 200
    asked = tap(phone, key, PASS | {"booster": None}, seen=seen)
    [deeds] = (step.outcome.deeds for step in tables_of(app).open(key).replay.steps if step.item.by_computer)
    assert asked.json["code"] == "computer-moved" and str(deeds[0]) in text_of(asked.json["html"])
    assert tap(phone, key, **answers(asked)["Count mine after that"]).status_code == 200
    assert ANN in state(app, key).passed


def pass_and_decline(phone, key):
    tap(phone, key, PASS, id="pass")
    return play_on(phone, key)


def play_on(phone, key):
    """Declines each charge until the Automa has passed. Gives its cards."""
    for _ in range(12):
        kinds(phone, key)
        if AUTOMA in state(phone.application, key).passed:
            break
        tap(phone, key, entry("decline", ANN))
    return [sent["cards"] for sent in record(phone, key)["entries"] if sent["kind"] == "automa"]


def test_undoing_a_pass_takes_back_its_whole_run_with_what_was_declined_and_redo_brings_the_same_cards(app):
    key, phone = sit(app, *NEIGHBOURS, round=5)
    opening, cards = kinds(phone, key), pass_and_decline(phone, key)
    assert "decline" in (run := kinds(phone, key))
    assert tap(phone, key, op="undo", targets=["pass"]).status_code == 200
    assert kinds(phone, key) == opening
    tap(phone, key, op="redo", targets=["pass"])
    assert kinds(phone, key) == run and play_on(phone, key) == cards


def test_an_imported_game_still_takes_its_replies_back_with_the_move(app):
    key, phone = sit(app, its("3-terra"))
    opening = kinds(phone, key)
    tap(phone, key, mine("1-terra"), id="mine")
    copy = create(app.test_client(), record(phone, key))
    assert tap(seated(app, copy, ANN), copy, op="undo", targets=["mine"]).status_code == 200
    assert kinds(phone, copy) == opening


def test_in_a_group_it_is_no_person_and_the_player_has_a_record_against_each_difficulty(app):
    group = Group(app)
    for level, vp in (("ultoma", 90), ("ultoma", -9), ("automalein", 80)):
        group.add(finished(under_way(entry("points", ANN, vp=vp), counted(ANN) | {"final": True}, level=level)))
    assert group.players == [("Ann", 3, 2)]
    assert not groups_of(app).rate(groups_of(app).open(group.key), group.ledger, "")
    page = text_of(group.get(f"/statistics?person={group.person('Ann')}"))
    assert "Ultoma 1 of 2" in page and "Automalein 1 of 1" in page


def test_what_was_forgotten_before_its_move_is_the_player_s(app):
    key, phone = sit(app, use("power-ore"), turn(7, 4) | {"id": "its"}, options={"track_resources": True})
    [inserting] = (one for one in sheets_in(phone.get(f"/t/{key}/sheet/entry?id=its").text) if "before=" in one)
    [research] = (one for one in sheets_in(phone.get(inserting).text) if "/research" in one)
    assert {sent["seat"] for one in taps_in(phone.get(research).text) for sent in one["entries"]} == {ANN}
    assert phone.get(f"/t/{key}/sheet/moves?before=its&seat={AUTOMA}").status_code == 200
