import json

import pytest

from companion import network
from companion.core.entry import entry
from tests.support.records import gaia, gaia_begun, random_truckin, scored
from tests.support.web import create, ids, points


@pytest.fixture
def key(client):
    return create(client, gaia_begun())


def test_a_record_goes_in_and_comes_out(client):
    record = random_truckin(1)
    key = client.post("/api/tables", data=json.dumps(record).encode("utf-16")).json["key"]
    assert client.get(f"/api/tables/{key}").json == scored(record)
    exported = client.get(f"/api/tables/{key}/record").json
    assert len({sent.pop("id") for sent in exported["entries"]}) == len(record["entries"])
    assert exported == record


def test_an_entry_counts_once(client, key):
    sent = entry("mine", 0, planet="2-ice", id="mine-1")
    first, again = (client.post(f"/api/tables/{key}/entries", json=sent) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json == again.json
    assert first.json["players"][0]["vp"] == 12


def test_a_refused_entry_changes_nothing_and_its_id_stays_free(client, key):
    refused = client.post(f"/api/tables/{key}/entries", json=entry("mine", 0, planet="1-terra", id="x"))
    assert (refused.status_code, refused.json["code"]) == (422, "planet-taken")
    assert client.post(f"/api/tables/{key}/entries", json=entry("points", 0, vp=1, id="x")).status_code == 201


def test_an_inserted_entry_scores_in_its_own_round(client, key):
    client.post(f"/api/tables/{key}/entries", json=entry("round", number=2, id="two"))
    client.post(f"/api/tables/{key}/entries", json=entry("mine", 1, planet="2-ice", id="late"))
    reply = client.post(f"/api/tables/{key}/entries?before=two", json=entry("mine", 0, planet="2-ice", id="early"))
    assert (reply.status_code, points(client, key)) == (201, [12, 10])
    [late] = reply.json["not_counting"]
    assert (late["id"], late["code"]) == ("late", "planet-taken")
    assert ids(client, key)[-2:] == ["early", "two"]
    assert client.post(f"/api/tables/{key}/entries?before=none", json=entry("points", 0, vp=1)).status_code == 422


def test_a_refused_record_names_its_entry(client):
    reply = client.post("/api/tables", json=gaia(entry("points", 0, vp=1), entry("points", 7, vp=1)))
    assert (reply.status_code, reply.json["entry"]) == (422, 1)


@pytest.mark.parametrize("path", ["/api/tables/" + "0" * 32, "/api/tables/%00/record", "/api/tables", "/api/nothing"])
def test_errors_are_json(client, path):
    reply = client.get(path)
    assert reply.status_code in (404, 405)
    assert reply.json["error"].endswith(".")


def test_ten_thousand_entries_fit(client):
    key = create(client, gaia(*[entry("points", 0, vp=1)] * 10_000))
    assert client.post(f"/api/tables/{key}/entries", json=entry("points", 0, vp=1)).json["players"][0]["vp"] == 10_011


@pytest.mark.parametrize(
    ("settings", "opened_as", "expected"),
    [
        ({}, "http://localhost:8000", "http://192.168.1.5:8000"),
        ({}, "http://127.0.0.1:8000", "http://192.168.1.5:8000"),
        ({}, "http://10.0.0.2:8000", "http://10.0.0.2:8000"),
        ({"host": "127.0.0.1"}, "http://localhost:8000", "http://localhost:8000"),
        ({"public_url": "https://games.test"}, "http://localhost:8000", "https://games.test"),
    ],
)
def test_the_link_holds_an_address_that_phones_can_reach(make_app, monkeypatch, settings, opened_as, expected):
    monkeypatch.setattr(network, "home_addresses", lambda: ["192.168.1.5", "10.0.0.2"])
    reply = make_app(**settings).test_client().post("/api/tables", json=gaia(), base_url=opened_as).json
    assert reply["url"] == f"{expected}/t/{reply['key']}"


def test_the_host_can_switch_among_its_own_addresses(client, key, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", lambda: ["192.168.1.5", "10.0.0.2"])
    assert f"http://10.0.0.2/t/{key}" in client.get(f"/t/{key}/sheet/invite?address=http://10.0.0.2").text
    assert f"http://192.168.1.5/t/{key}" in client.get(f"/t/{key}/sheet/invite?address=http://other.test").text
