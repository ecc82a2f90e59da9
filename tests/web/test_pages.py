import gzip
import io
import json
import re
import zlib

import pytest

from companion.core.entry import entry
from companion.games import GAMES
from companion.web.context import tables_of
from companion.web.phone.marks import initials
from tests.support.records import ODD_NAMES, SHIPPED, finished, gaia, gaia_begun, random_gaia, random_truckin, truckin
from tests.support.web import create, points, seated, sheets_in, tap, text_of

HOSTILE = ("<b>", "'><i>", '"><u>', "{{7*7}}Q")
SHEET = {"format": 1, "game": "truckin", "setup": {"players": [{"name": n} for n in HOSTILE]}, "entries": []}


@pytest.mark.parametrize(
    "record",
    [
        random_gaia(1, 2, names=HOSTILE, track_bowls=True),
        random_gaia(1, 0, names=HOSTILE, spaceships=False),
        finished(random_gaia(2, 1, names=HOSTILE, trade_only=True)),
        random_truckin(1, 12, HOSTILE, ("<b>", "'><i>")),
        SHEET,
    ],
    ids=["gaia", "gaia-setup", "gaia-finished", "truckin", "truckin-sheet"],
)
@pytest.mark.slow
def test_every_sheet_opens_and_names_stay_text(app, client, record):
    key = create(client, record)
    phone = seated(app, key, 0)
    paths = [f"/t/{key}{page}" for page in ("", "/screen", "/setup", "/rematch", "/print", "/delete")] + ["/"]
    paths += [f"/t/{key}/sheet/{name}" for name in GAMES[record["game"]].sheets]
    kinds = set()
    for path in paths:
        reply = phone.get(path)
        assert reply.status_code == 200, path
        assert not re.search(r"'><i>|\"><u>|<b></b>|<b><b>|49Q", reply.text), path
        for found in sheets_in(reply.text):
            # One link of each shape is enough.
            if (kind := re.sub(r"=[^&]*", "", found)) not in kinds:
                kinds.add(kind)
                paths.append(found)
    assert "&lt;b&gt;" in phone.get(f"/t/{key}").text


def test_a_stored_entry_of_an_unknown_kind_can_be_opened_and_changed(app, client):
    key = create(client, gaia_begun())
    phone, table = seated(app, key, 0), tables_of(app).open(key)
    body = json.dumps({"op": "add", "id": "x", "entries": [{"kind": "wormhole", "id": "a"}]})
    assert tables_of(app).store.append(table.id, table.version, body, "{}", 0)
    assert "Not counting" in phone.get(f"/t/{key}").text
    change = next(path for path in sheets_in(phone.get(f"/t/{key}/sheet/entry?id=a").text) if "edit=a" in path)
    assert "What happened?" in phone.get(change).text
    assert "Points by hand" in phone.get(f"/t/{key}/sheet/points?edit=a").text


@pytest.mark.parametrize("game", SHIPPED)
def test_each_game_has_its_pages(client, game):
    assert all(client.get(path).status_code == 200 for path in (f"/new/{game}?sheet", f"/rules/{game}/print"))
    assert client.get(f"/rules/{game}").text.count("Ruling.") >= 12
    assert "Round " in client.post(f"/demo/{game}", follow_redirects=True).text


GAIA_FORM = {
    "players.0.name": "Ann",
    "players.0.faction": "terrans",
    "players.2.name": "Cy",
    "players.2.faction": "xenos",
}
GAIA_FORM |= {"final_tiles.0": "sectors", "final_tiles.1": "satellites"}


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"players.2.name": "ann"}, "Two players are called"),
        ({"players.2.name": ""}, "at least 2"),
        ({"players.2.faction": "lantids"}, "share the home planet"),
        ({"players.0.bid": "x"}, "whole number"),
        ({"final_tiles.1": ""}, "needs 2 choices, and has 1"),
        ({"final_tiles.1": "culture"}, "needs 2 choices, and has 1"),
        ({"round_tiles.3": "mine-2"}, "needs 6 choices, and has 1"),
    ],
)
def test_a_bad_setup_comes_back_as_filled_in(client, change, sentence):
    reply = client.post("/new/gaia", data=GAIA_FORM | change)
    assert reply.status_code == 422
    assert sentence in text_of(reply.text)
    assert 'value="Ann"' in reply.text and 'name="final_tiles.0" value="sectors"' in reply.text


@pytest.mark.parametrize("record", [random_gaia(3, 1, wild_tokens=True), random_truckin(3, 4)], ids=["gaia", "truckin"])
def test_the_setup_form_gives_back_the_setup_that_it_shows(record):
    game = GAMES[record["game"]]
    shown = game.setup_form.to_setup(game.setup_form.from_setup(record["setup"]), None)
    assert game.parse_setup(shown) == game.parse_setup(record["setup"])


def test_a_corrected_setup_rescores_and_asks_before_it_breaks_entries(client):
    record = gaia_begun(entry("mine", 0, planet="4-ice"))
    key, values = create(client, record), GAMES["gaia"].setup_form.from_setup(record["setup"])
    assert (
        client.post(f"/t/{key}/setup", data=values | {"round_tiles.0": "gaia-mine-3", "action": "anyway"}).status_code
        == 303
    )
    assert points(client, key) == [10, 10]
    smaller = values | {f"sector.{n}": "on" for n in (1, 2, 3)}
    assert "makes 1 other entry impossible" in client.post(f"/t/{key}/setup", data=smaller).text
    assert client.post(f"/t/{key}/setup", data=smaller | {"action": "anyway"}).status_code == 303
    assert len(client.get(f"/api/tables/{key}").json["not_counting"]) == 1


def test_removing_a_planet_in_the_editor_removes_its_routes():
    form = GAMES["truckin"].setup_form
    setup = form.to_setup(form.act(form.from_setup(truckin()["setup"]), "remove-planet:1", None), None)
    assert setup["routes"] == [{"a": 1, "b": 2, "length": 5}, {"a": 0, "b": 1, "length": 2}]
    assert [player["home"] for player in setup["players"]] == [0, 2]


def test_an_import_names_the_entry_and_the_cause(client):
    file = io.BytesIO(json.dumps(gaia(entry("mine", 0, planet="9-ice"))).encode())
    reply = client.post("/import", data={"record": (file, "game.json")})
    assert "Entry 0 (counting from 0): Sector 9 is not on this table's map." in text_of(reply.text)


def test_a_stream_is_one_valid_gzip_file(app, client):
    key = create(client, gaia_begun(names=ODD_NAMES))
    with client.get(f"/t/{key}/events?screen", headers={"Accept-Encoding": "gzip"}) as stream:
        chunks = [next(stream.response)]
        assert "Zoë" in zlib.decompressobj(31).decompress(chunks[0]).decode()
        tap(client, key, entry("points", 0, vp=1, note="one\r\n\r\nevent: gone"))
        chunks.append(next(stream.response))
        tables_of(app).hub.close()
        text = gzip.decompress(b"".join([*chunks, *stream.response])).decode()
    assert re.findall(r"^event: (\w+)", text, re.MULTILINE) == ["change", "change"]


def test_the_manifest_s_icons_exist(client):
    manifest = client.get(re.search(r'rel="manifest" href="([^"]*)"', client.get("/").text)[1]).json
    assert [client.get(icon["src"]).mimetype for icon in manifest["icons"]] == ["image/png"] * 2


def test_two_phones_correcting_the_setup_both_get_their_way_and_the_log_says_what_changed(client):
    record = gaia_begun()
    key, values = create(client, record), GAMES["gaia"].setup_form.from_setup(record["setup"]) | {"corrections": "0"}
    client.post(f"/t/{key}/setup", data=values | {"round_tiles.0": "gaia-mine-3", "action": "anyway"})
    client.post(f"/t/{key}/setup", data=values | {"players.1.name": "Bob"})
    setup = client.get(f"/api/tables/{key}/record").json["setup"]
    assert (setup["round_tiles"][0], setup["players"][1]["name"]) == ("gaia-mine-3", "Bob")
    assert "Round 1: 2 VP a mine → 3 VP a Gaia mine" in text_of(client.get(f"/t/{key}/sheet/log").text)


def test_a_corrected_faction_points_out_its_starting_mines(client):
    values = GAMES["gaia"].setup_form.from_setup(gaia_begun()["setup"]) | {"players.1.faction": "ambas"}
    reply = client.post(f"/t/{create(client, gaia_begun())}/setup", data=values)
    assert "Bo started on volcanic in sector 1: The Ambas start on swamp planets." in text_of(reply.text)


def test_a_result_before_everyone_has_counted_is_provisional(client):
    key = create(client, finished(gaia(entry("tally", 0, counts={}, final=True))))
    assert "Provisional Bo has not counted." in text_of(client.get(f"/t/{key}").text)


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (("Ann", "Alex", "Zoë"), ("An", "Al", "Z")),
        (("Player 1", "Player 2"), ("P1", "P2")),
        (("Ali", "Al"), ("Ai", "Al")),
        (("Ann", "Anna", "Ada", "Al", "Abe"), ("An", "Aa", "Ad", "Al", "Ab")),
    ],
)
def test_players_who_share_an_initial_get_marks_of_their_own(names, marks):
    assert initials(names) == marks


def test_saving_a_setup_untouched_is_no_correction(app, client):
    key = create(client, gaia() | {"setup": {k: v for k, v in gaia()["setup"].items() if k != "options"}})
    client.post(f"/t/{key}/setup", data=GAMES["gaia"].setup_form.from_setup(gaia()["setup"]))
    assert tables_of(app).open(key).version == 0


def test_correcting_a_planet_leads_to_its_moves_and_says_that_their_points_stay(app, client):
    key = create(client, gaia_begun(entry("mine", 0, planet="2-ice"), entry("mine", 1, planet="1-swamp")))
    ann = seated(app, key, 0)
    [history] = [link for link in sheets_in(ann.get(f"/t/{key}/sheet/place?planet=2-ice").text) if "/log" in link]
    assert text_of(ann.get(history).text).count("built a mine") == 1 and "on ice in sector 2" in ann.get(history).text
    tap(ann, key, entry("place", 0, planet="2-ice") | {"building": None})
    assert "Any points for building it stay" in ann.get(f"/t/{key}").text
