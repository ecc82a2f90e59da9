"""What the manual shows by name or example is public, and is there."""

import re

from click.testing import CliRunner

from companion.cli import main
from companion.core import kit
from companion.core.entry import entry
from tests.support.records import gaia_begun
from tests.support.server import ROOT
from tests.support.web import create, points


def manual(page):
    return (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")


def test_the_guide_needs_only_the_kit_and_lists_all_of_it():
    guide = manual("adding-a-game")
    listed = guide.partition("## What is public")[2].partition("These keep working")[0]
    assert set(re.findall(r"from (companion\.core\S*) import", guide)) == {"companion.core.kit"}
    assert set(re.findall(r"`(\w+)`", listed)) == set(kit.__all__)


def test_every_hook_that_the_guide_names():
    going_further = manual("adding-a-game").partition("## Secrets, deals and turns")[2].partition("## A module")[0]
    owners = [owner for name in kit.__all__ if isinstance(owner := getattr(kit, name), type)]
    known = {name for owner in owners for name in (*dir(owner), *getattr(owner, "__annotations__", ()))}
    assert set(re.findall(r"`([a-z_]+)[`(]", going_further)) - known - set(kit.__all__) == set()


def test_every_command_and_flag():
    hosting = manual("hosting") + manual("records-and-api")
    flags = {flag for command in main.commands.values() for option in command.params for flag in option.opts}
    assert set(re.findall(r"`companion (\w+)", hosting)) <= set(main.commands)
    assert set(re.findall(r"`(--\w[\w-]*)", hosting)) - flags == set()


def test_every_request_of_the_api(app):
    requests = re.findall(r"`(GET|POST) (/[\w/]+)`", manual("records-and-api"))
    assert len(requests) >= 8
    for method, path in requests:
        assert app.url_map.bind("").test(path, method), path


def test_taps_that_waited_through_an_upgrade_are_taken_once(client):
    key = create(client, gaia_begun(entry("pass", 1, booster="mines", id="passed")))
    phase = client.get(f"/api/tables/{key}/record").json["entries"][-2]["id"]
    taps = [
        {"op": "sit", "seat": 0},
        {"entries": [{"kind": "mine", "seat": 0, "planet": "4-swamp"}]},
        {"entries": [{"kind": "points", "seat": 0, "vp": 3, "note": ""}]},
        {"entries": [{"kind": "points", "seat": 0, "vp": 4}], "op": "amend", "targets": ["2"]},
        {"entries": [{"kind": "charge", "seat": 1, "power": 2}], "before": "passed"},
        {"op": "undo", "targets": ["1"], "anyway": True},
        {"op": "redo", "targets": ["1"]},
    ]
    for number, sent in [*enumerate(taps), *enumerate(taps)]:
        body = {"phase": phase, **sent, "id": str(number), "waited": 4000}
        assert client.post(f"/t/{key}/taps", json=body).json["version"]
    assert points(client, key) == [10 + 2 + 4, 10 - 1]


def test_the_changelog_begins_with_this_version():
    [version] = re.findall(r"Table Companion (\S+)", CliRunner().invoke(main, ["--version"]).output)
    assert re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[0] == version
