"""A stored table opens whatever today's validators and rules make of it."""

import json
from copy import deepcopy
from dataclasses import replace
from typing import Annotated, ClassVar

import pytest
from pydantic import Field, create_model
from sqlalchemy import text

from companion.core.changes import Change
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.setup import Setup
from companion.core.state import ScoreLine
from companion.core.stored import read_stored
from companion.core.validation import Model
from companion.games import GAMES
from companion.tables import corrections, digests, reading
from companion.web.context import tables_of
from tests.support.records import finished, gaia, gaia_begun, scored, truckin
from tests.support.web import create, tap, text_of

GAIA = gaia_begun(entry("mine", 0, planet="4-swamp"), entry("points", 1, vp=5))
TRUCKIN = truckin(entry("stage", 0, stage="control"), entry("control", 0, route=0), entry("control", 1, route=2))


def edited(record, path, value):
    setup = place = deepcopy(record["setup"])
    *parents, last = path
    for parent in parents:
        place = place[parent]
    place[last] = value
    return setup


DISLIKED = {
    "two factions of one home": (gaia(entry("points", 1, vp=5)), ("players", 1, "faction"), "lantids"),
    "a name too long": (GAIA, ("players", 0, "name"), "Ann" * 30),
    "an unknown option": (GAIA, ("options", "house_rule"), True),
    "a tile too often": (GAIA, ("round_tiles",), ["mine-2"] * 6),
    "a galaxy in pieces": (TRUCKIN, ("planets",), [*TRUCKIN["setup"]["planets"], {"name": "Elm"}]),
    "an unknown field of a route": (TRUCKIN, ("routes", 0, "toll"), 3),
    "a route too long": (TRUCKIN, ("routes", 1, "length"), 500),
}
UNPLAYABLE = {
    "an unknown faction": (GAIA, ("players", 1, "faction"), "martians", "martians"),
    "an unknown final tile": (GAIA, ("final_tiles", 0), "moons", "moons"),
    "an unknown tile of a later round": (GAIA, ("round_tiles", 5), "moons", "moons"),
    "a route to nowhere": (TRUCKIN, ("routes", 3, "b"), 9, "planet 9"),
    "no home": (TRUCKIN, ("players", 1, "home"), None, "Bo needs"),
}


def sql(app, statement, **values):
    with tables_of(app).store.engine.begin() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None


@pytest.fixture(params=["first", "corrected"])
def stored(request, make_app):
    """Stores a record with a setup that only an earlier version took, and starts today's on it."""

    def stored(record, setup):
        earlier = make_app()
        key = create(earlier.test_client(), record)
        table = tables_of(earlier).open(key)
        if request.param == "first":
            sql(earlier, "UPDATE game_table SET setup = :setup", setup=json.dumps(setup))
        else:
            body = Change(op="setup", id="earlier", setup=setup, moved={"players": [0, 1]}).model_dump_json()
            assert tables_of(earlier).store.append(table.id, table.version, body, "{}", 1)
        sql(earlier, "UPDATE game_table SET digest = '{}'")
        tables_of(earlier).store.add_visit("phone", table.id)
        app = make_app()
        return app, app.test_client(), key

    return stored


def scores(summary):
    return [player["score"] for player in summary["players"]]


@pytest.mark.parametrize("case", DISLIKED)
@pytest.mark.slow
def test_a_setup_that_would_be_refused_today_opens_and_scores_as_before(stored, case):
    record, setup = DISLIKED[case][0], edited(*DISLIKED[case])
    app, client, key = stored(record, setup)
    assert client.post("/api/tables", json=record | {"setup": setup}).status_code == 422
    before = scores(scored(record))
    assert scores(client.get(f"/api/tables/{key}").json) == before
    assert (
        tap(client, key, op="sit", seat=0).status_code == tap(client, key, entry("points", 0, vp=4)).status_code == 200
    )
    assert scores(client.get(f"/api/tables/{key}").json) == [before[0] + 4, before[1]]
    for page in ("", "/screen", "/setup", "/rematch", "/print", "/sheet/log", "/sheet/more", "/scores.csv"):
        assert client.get(f"/t/{key}{page}").status_code == 200, page
    assert "cannot be scored" not in client.get(f"/t/{key}").text
    assert client.get(f"/api/tables/{key}/record").json["setup"] == setup
    assert [table.playable for table in tables_of(app).visited_by("phone")] == [True]


@pytest.mark.parametrize("case", UNPLAYABLE)
def test_a_setup_that_the_rules_cannot_use_says_why_and_is_exported_and_corrected(stored, make_app, case):
    record, path, value, named = UNPLAYABLE[case]
    app, client, key = stored(record, setup := edited(record, path, value))
    (listed,) = tables_of(app).visited_by("phone")
    assert (listed.playable, [player["name"] for player in listed.players]) == (False, ["Ann", "Bo"])
    page, watched = client.get(f"/t/{key}"), client.get(f"/w/{listed.watch_key}")
    assert page.status_code == watched.status_code == 200
    assert named in text_of(page.text) and named in text_of(watched.text)
    assert f"/t/{key}/setup" in page.text and key not in watched.text
    summary = client.get(f"/api/tables/{key}").json
    assert (summary["unplayable"]["code"], summary["players"][0]) == ("unplayable-setup", {"name": "Ann"})
    assert tap(client, key, entry("points", 0, vp=4)).json["code"] == "unplayable-setup"

    exported = client.get(f"/t/{key}/record.json").json
    assert exported["setup"] == setup
    assert [{**sent, "id": 0} for sent in exported["entries"]] == [{**sent, "id": 0} for sent in record["entries"]]

    assert client.get(f"/t/{key}/setup").status_code == client.get(f"/t/{key}/delete").status_code == 200
    fields = GAMES[record["game"]].setup_form.from_setup(record["setup"])
    assert client.post(f"/t/{key}/setup", data=fields).status_code == 303
    for serving in (client, make_app().test_client()):
        assert scores(serving.get(f"/api/tables/{key}").json) == scores(scored(record))
        assert serving.get(f"/t/{key}/sheet/log").status_code == 200


def test_saving_the_setup_drops_an_unknown_option_so_that_the_record_can_be_imported(stored):
    app, client, key = stored(GAIA, edited(*DISLIKED["an unknown option"]))
    assert client.post(f"/t/{key}/setup", data=corrections.fields(tables_of(app).open(key))).status_code == 303
    assert "options.house_rule: on → none" in text_of(client.get(f"/t/{key}/sheet/log").text)
    assert scored(client.get(f"/api/tables/{key}/record").json) == scored(GAIA)


def test_a_new_correction_is_still_validated(app, client):
    key = create(client, GAIA)
    with pytest.raises(Refusal) as refused:
        tables_of(app).change(key, Change(op="setup", id="new", setup=edited(*DISLIKED["a name too long"])))
    assert (refused.value.code, refused.value.field) == ("wrong-value", "players.0.name")


def test_a_setup_is_built_without_validation_as_it_would_be_with_it():
    class Tile(Model):
        box: ClassVar[str] = "base"
        at: tuple[int, str]
        tags: dict[str, tuple[str, ...]] = {}

    tiles = (Annotated[tuple[Tile, ...], Field(max_length=2)] | None, None)
    model = create_model("Assembled", __base__=Setup, tiles=tiles, spare=(list[Tile], []))
    game = replace(GAMES["truckin"], setup_model=model)
    tile = {"at": [1, "a"], "tags": {"b": ["c"]}}
    good = {"players": [{"name": "Ann"}], "tiles": [tile, {"at": [2, "d"]}], "spare": [tile]}
    built, objection = read_stored(game, good | {"colour": "red"})
    valid = game.parse_setup(good)
    assert objection.code == "unknown-field"
    assert (built.tiles, built.spare, built.options, [*built.players]) == (
        valid.tiles,
        valid.spare,
        valid.options,
        [*valid.players],
    )


def corrected_rules():
    def final_lines(state):
        return [ScoreLine(seat, 20 * seat, "Bonus", "Bonus") for seat in state.seats]

    return {"truckin": replace(GAMES["truckin"], final_lines=final_lines)}


@pytest.mark.parametrize("first", ["listed", "opened"])
def test_a_stored_result_follows_corrected_rules_and_is_folded_once(make_app, database, monkeypatch, first):
    earlier = make_app(database)
    key = create(earlier.test_client(), finished(TRUCKIN))
    tables_of(earlier).note_visit("phone", tables_of(earlier).open(key))
    assert listed_scores(earlier) == [3, 5]
    untouched = sql(earlier, "SELECT version, changed_at FROM game_table")

    app = make_app(database, corrected_rules())
    listed_scores(app) if first == "listed" else tables_of(app).open(key)
    assert scores(json.loads(sql(app, "SELECT digest FROM game_table")[0][0])) == [3, 25]
    assert sql(app, "SELECT version, changed_at FROM game_table") == untouched
    monkeypatch.setattr(reading, "read_table", lambda *_: pytest.fail("folded again"))
    assert listed_scores(app) == [3, 25]


def listed_scores(app):
    return [player["score"] for player in tables_of(app).visited_by("phone")[0].players]


def test_a_result_is_not_stored_over_that_of_a_later_change(app, client):
    tables = tables_of(app)
    table = tables.open(key := create(client, TRUCKIN))
    tap(client, key, entry("finish"))
    tables.store.set_digest(table.id, table.version, digests.digest(table))
    assert json.loads(tables.store.by_key(key).digest)["finished"]


@pytest.mark.parametrize("file", ["core/scores.py", "games/truckin/components.py"])
def test_the_stamp_changes_with_the_source_of_the_rules(tmp_path, monkeypatch, file):
    (tmp_path / file).parent.mkdir(parents=True)
    monkeypatch.setattr(digests, "_PACKAGE", tmp_path)
    stamps = []
    for source in ("POINTS = 1", "POINTS = 1", "POINTS = 2"):
        (tmp_path / file).write_text(source)
        stamps.append(digests.stamp(replace(GAMES["truckin"])))
    assert stamps[0] == stamps[1] != stamps[2]
