"""All that the first release offered to programs, hosts and phones is still there."""

import json
import re
from pathlib import Path

import pytest

from companion.core import kit
from companion.core.entry import entry
from tests.promises import surface
from tests.support.records import gaia_begun, truckin
from tests.support.server import ROOT
from tests.support.web import create, points

RELEASED = json.loads((Path(__file__).parent / "first-release.json").read_text(encoding="utf-8"))


def takes_every_call(was, now):
    """Whether each call that fitted the parameters `was` fits `now`, and means the same."""

    def by_position(names):
        first_star = next((index for index, name in enumerate(names) if name.startswith("*")), len(names))
        return [name.rstrip("=") for name in names[:first_star]]

    old, new = ([name for name in names if name != "*"] for names in (was, now))
    kept = all(name in new or f"{name}=" in new for name in old)
    added_are_optional = all(name in old or name.endswith("=") or name.startswith("*") for name in new)
    return kept and added_are_optional and by_position(now)[: len(by_position(was))] == by_position(was)


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("a b= c= * d e=", True),
        ("a= b= d=", True),
        ("a b * d", False),
        ("a c= b= * d", False),
        ("a * b= d", False),
        ("a b= * d e", False),
        ("a b=", False),
    ],
)
def test_a_changed_signature_is_noticed(now, fits):
    assert takes_every_call(["a", "b=", "*", "d"], now.split()) is fits


def test_every_public_name_is_at_its_path_and_takes_the_same_calls():
    def broken(path, was):
        try:
            now = surface.parameters(surface.find(path))
        except (AttributeError, ImportError):
            return True
        return was is not None and (now is None or not takes_every_call(was, now))

    assert [path for path, was in RELEASED["names"].items() if broken(path, was)] == []


def test_every_command_flag_and_environment_variable():
    assert set(RELEASED["commands"]) - set(surface.command_line()) == set()


def test_every_route(app):
    assert set(RELEASED["routes"]) - set(surface.routes(app)) == set()


@pytest.mark.parametrize("record", [gaia_begun(), truckin()], ids=["gaia", "truckin"])
def test_every_link_and_sheet_of_a_table(client, record):
    reply = client.post("/api/tables", json=record).json
    key, game = reply["key"], record["game"]
    assert re.fullmatch(r"http://[^/]+/t/[0-9a-f]{32}", reply["url"])
    watch = re.search(r"/w/[0-9a-f]{32}", client.get(f"/t/{key}/sheet/invite?watch").text)[0]
    first = client.post(f"/api/tables/{key}/entries", json=entry("points", 0, vp=1, id="first"))
    assert first.status_code == 201
    sheets = [f"/t/{key}/sheet/{name}?id=first" for name in RELEASED["sheets"][game] + RELEASED["sheets"]["all"]]
    links = [watch, f"{watch}/sheet/log", f"/t/{key}?as=1", f"/t/{key}/qr.svg?watch", f"/new/{game}?sheet"]
    assert [path for path in sheets + links if client.get(path).status_code != 200] == []


def test_the_cookie_keeps_its_name_and_its_settings(client):
    """That a cookie of the release still holds its seats is tested with the stored databases."""
    cookie = client.get("/").headers["Set-Cookie"]
    assert re.match(r"companion-[0-9a-f]{8}=", cookie)
    assert all(part in cookie for part in ("Expires=", "HttpOnly", "Path=/", "SameSite=Lax"))


def test_taps_that_waited_in_an_outbox_are_taken_once(client):
    """The bodies are those of the release's script, which drops a tap once the reply has a `version`."""
    key = create(client, gaia_begun(entry("pass", 1, booster="mines", id="passed")))
    phase = client.get(f"/api/tables/{key}/record").json["entries"][-2]["id"]
    taps = [
        {"op": "sit", "seat": 0},
        {"entries": [{"kind": "mine", "seat": 0, "planet": "4-swamp"}]},
        {"entries": [{"kind": "points", "seat": 0, "vp": 3, "note": ""}]},
        {"entries": [{"kind": "points", "seat": 0, "vp": 4}], "op": "amend", "targets": [f"{2:020x}"]},
        {"entries": [{"kind": "charge", "seat": 1, "power": 2}], "before": "passed"},
        {"op": "undo", "targets": [f"{1:020x}"], "anyway": True},
        {"op": "redo", "targets": [f"{1:020x}"]},
    ]
    for number, sent in [*enumerate(taps), *enumerate(taps)]:
        body = json.dumps({"phase": phase, **sent, "id": f"{number:020x}", "waited": 4000})
        assert client.post(f"/t/{key}/taps", data=body, content_type="application/json").json["version"]
    assert points(client, key) == [10 + 2 + 4, 10 - 1]


def test_a_waiting_roll_of_the_die_is_taken(client):
    key = create(client, truckin(entry("stage", 0, stage="attack", id="stage")))
    body = {"phase": "stage", "entries": [{"kind": "roll", "seat": 0}], "roll": {"die": 6}, "id": "0" * 20, "waited": 0}
    assert client.post(f"/t/{key}/taps", json=body).json["version"]
    assert client.get(f"/api/tables/{key}/record").json["entries"][-1]["die"] in range(1, 7)


def test_the_guide_needs_only_the_kit_and_the_manual_lists_all_of_it():
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    assert set(re.findall(r"from (companion\.core\S*) import", guide)) == {"companion.core.kit"}
    assert set(kit.__all__) == {name for name in vars(kit) if not name.startswith("_")}
    assert [name for name in kit.__all__ if f"`{name}`" not in guide.partition("## What is public")[2]] == []
