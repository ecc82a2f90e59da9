"""Games written for the first release: its guide's Orchard exactly as printed, and one with every hook."""

import re
import shutil
from pathlib import Path

import pytest

from companion import paths
from companion.core.entry import entry
from companion.web import assets
from tests.promises.grove import GROVE
from tests.promises.orchard import ORCHARD
from tests.support.web import ids, sheets_in, tap, taps_in, text_of

HERE = Path(__file__).parent
NAMES = {"players.0.name": "Ann", "players.1.name": "Bo"}


@pytest.fixture
def client(make_app, tmp_path, monkeypatch):
    for folder in ("TEMPLATES", "STATIC"):
        copy = shutil.copytree(getattr(paths, folder), tmp_path / folder)
        shutil.copytree(HERE / folder.lower(), copy / "games", dirs_exist_ok=True)
        monkeypatch.setattr(paths, folder, copy)
    assets._files.cache_clear()
    yield make_app(games={"orchard": ORCHARD, "grove": GROVE}).test_client()
    assets._files.cache_clear()


def start(client, game, **fields):
    key = client.post(f"/new/{game}", data=NAMES | fields).location.rpartition("/")[2]
    client.get(f"/t/{key}")
    tap(client, key, op="sit", seat=0)
    return key


def read(client, path):
    reply = client.get(path)
    assert reply.status_code == 200, path
    return text_of(reply.text)


def scores(client, key):
    return [player["score"] for player in client.get(f"/api/tables/{key}").json["players"]]


def test_orchard_is_played_corrected_and_finished(client):
    key = start(client, "orchard")
    apple, pear = taps_in(client.get(f"/t/{key}/sheet/pick").text)
    assert [tap(client, key, **sent).status_code for sent in (apple, pear)] == [200, 200]
    assert "On the tree: 2 apples 0 pears" in read(client, f"/t/{key}")
    refused = client.post(f"/api/tables/{key}/entries", json=entry("pick", 1, fruit="pear"))
    assert (refused.status_code, refused.json["error"]) == (422, "No pear is left on the tree.")
    assert (
        "no fruit “plum”"
        in client.post(f"/api/tables/{key}/entries", json=entry("pick", 1, fruit="plum")).json["error"]
    )
    assert scores(client, key) == [2 + 3 + 5, 0]
    tap(client, key, entry("pick", 1, fruit="pear"), op="amend", targets=ids(client, key)[1:])
    tap(client, key, entry("finish"))
    assert scores(client, key) == [2 + 5, 3 + 5]
    assert "Most fruit 5 5" in read(client, f"/t/{key}")
    assert "Bo picked one pear" in read(client, f"/t/{key}/sheet/log")


def test_a_setup_beyond_names(client):
    assert "Plant early" in read(client, "/new/grove")
    assert 'name="trees" value="7"' in client.post("/new/grove", data=NAMES | {"action": "draw"}).text
    assert "from 1 to 9" in client.post("/new/grove", data=NAMES | {"trees": "0"}).text
    key = start(client, "grove", trees="3")
    assert client.post(f"/t/{key}/setup", data=NAMES | {"trees": "4"}).status_code == 303
    summary = client.get(f"/api/tables/{key}").json
    assert (summary["trees"], summary["players"][1]["fruit"]) == (4, 0)


def test_a_refusal_offers_its_fix_and_a_warning_is_kept(client):
    key, shake = start(client, "grove", trees="2"), entry("shake", 0, tree=1, fell=6)
    (fixed,) = taps_in(tap(client, key, shake).json["html"])
    assert fixed["entries"] == [entry("day"), shake]
    tap(client, key, **fixed)
    assert client.get(f"/api/tables/{key}").json["warnings"][0]["message"] == "That is a lot of fruit."
    assert "Pick it up." in read(client, f"/t/{key}")


def test_a_forgotten_entry_goes_into_its_round_ahead_of_the_pass_and_is_changed_at_its_step(client):
    key = start(client, "grove", trees="2")
    tap(client, key, entry("day"), entry("rest", 0), entry("day"))
    first_day, rest, _ = ids(client, key)
    assert "Round 2 Round 1" in read(client, f"/t/{key}/sheet/forgotten")
    (rolled,) = taps_in(client.get(f"/t/{key}/sheet/shake", query_string={"into": first_day, "tree": 1}).text)
    assert rolled["before"] == rest
    tap(client, key, **rolled)
    shaken = client.get(f"/api/tables/{key}/record").json["entries"][1]
    assert scores(client, key) == [shaken["fell"] * 11, 0]
    links = sheets_in(client.get(f"/t/{key}/sheet/entry", query_string={"id": shaken["id"]}).text)
    assert "Under tree 1" in read(client, next(link for link in links if "edit=" in link))


def test_just_scoring_a_finished_game(client):
    assert "/new/grove?sheet" in client.get("/").text
    key = start(client, "grove", trees="2", **{"options.score_sheet": "on"})
    count = next(link for link in sheets_in(client.get(f"/t/{key}").text) if "/sheet/count" in link)
    assert "Fruit in the basket" in read(client, count)
    tap(
        client, key, *(entry("tally", seat, counts={"fruit": seat + 1}, final=True) for seat in (0, 1)), entry("finish")
    )
    assert scores(client, key) == [10, 20]
    assert "Result: 3" in read(client, f"/t/{key}")


def test_a_game_s_own_templates_styles_pages_and_demo(client):
    path = client.post("/demo/grove").location
    page = client.get(path).text
    assert all(part in text_of(page) for part in ("Day 2", "Board: 0 fruit for Ada and Ben", "Aside: 2 trees"))
    assert [entry("rest", 0)] in [sent.get("entries") for sent in taps_in(page)]
    assert 'id="i-tree"' in page
    assert any(".grove" in client.get(style).text for style in re.findall(r'"stylesheet" href="([^"]+)"', page))
    assert "/static/games/grove.svg" in client.get("/").text
    assert "green" in read(client, "/static/games/grove.css")
    assert "Table: 0" in read(client, f"{path}/screen")
    assert "Fruit scores the number of the day." in read(client, "/rules/grove")
    assert "Print some trees" in read(client, "/rules/grove/print")
    assert "Print 2 trees" in read(client, f"{path}/print")
