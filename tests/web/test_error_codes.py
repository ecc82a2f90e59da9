"""Programs tell errors apart by their codes."""

import re

import pytest

from companion.core.entry import entry
from companion.games import GAMES
from companion.tables.errors import StoreError
from companion.web.context import tables_of
from tests.support.records import gaia, truckin
from tests.support.web import create, tap


def test_every_error_has_a_code_beside_its_sentence(make_app):
    client = make_app(new_tables="1/hour", most_streams=0).test_client()
    key = create(client, gaia())
    replies = {
        "no-such-table": client.get("/api/tables/none"),
        "not-found": client.get("/api/none"),
        "wrong-method": client.put("/api/tables"),
        "too-large": client.post(f"/t/{key}/taps", data="x" * 70_000),
        "other-site": client.post(f"/t/{key}/taps", headers={"Sec-Fetch-Site": "cross-site"}),
        "missing-field": client.post(f"/t/{key}/taps", json={}),
        "too-many-requests": client.post("/api/tables", json=gaia()),
        "too-many-streams": client.get(f"/t/{key}/events"),
        "incomplete-tap": tap(client, key, op="undo"),
        "unknown-field": tap(client, key, entry("points", 0, vp=1), colour="red"),
    }
    assert [reply.json["code"] for reply in replies.values()] == list(replies)
    assert all(reply.json["error"].endswith(".") for reply in replies.values())


@pytest.mark.parametrize(("error", "code"), [(StoreError("Down."), "database-unavailable"), (KeyError, "server-error")])
def test_a_failure_of_the_server_has_a_code(app, client, monkeypatch, error, code):
    def fail():
        raise error

    monkeypatch.setattr(tables_of(app), "check_health", fail)
    assert client.get("/health").json["code"] == code


def test_a_fault_of_the_routes_is_shown_beside_them(client):
    values = GAMES["truckin"].setup_form.from_setup(truckin()["setup"]) | {"routes.0.b": "0"}
    page = client.post("/new/truckin", data=values).text
    assert page.index("<h2>Routes</h2>") < page.index("to itself")


def test_a_list_is_told_the_worth_of_what_it_offers_and_of_what_it_holds(client):
    key = create(client, truckin(entry("tally", 0, counts={"routes": [14], "sales": [[11, 2], [41, 2]]})))
    page = re.sub(r"\s*([<>])\s*", r"\1", client.get(f"/t/{key}/sheet/count").text)
    assert "value='[2,3]' data-worth=\"6\">2 × 3<" in page
    assert "value='[11,2]' data-worth=\"22\">11 × 2<" in page
    assert "value='[41,2]' data-worth=\"82\" hidden>41 × 2<" in page
    assert "value='14' data-worth=\"14\" hidden>14<" in page
