"""The limits on a table's size."""

import json

import pytest

from companion.core import documents, history, record
from companion.core.changes import Change
from companion.core.entry import entry
from companion.core.history import History
from companion.core.refusal import Refusal
from companion.games import GAMES
from companion.tables import size_limits
from tests.support.languages import values_of
from tests.support.records import gaia, replay_of
from tests.support.web import create, points, tap

pytestmark = pytest.mark.slow

POINT = entry("points", 0, vp=1)


def exports_import_again(client, key):
    for path in (f"/t/{key}/record.json", f"/api/tables/{key}/record"):
        reply = client.post("/api/tables", data=client.get(path).data)
        assert reply.status_code == 201, reply.json
    assert points(client, reply.json["key"]) == points(client, key)


def correct_count_and_finish(client, key, *ids):
    replies = [
        tap(client, key, op="undo", targets=[ids[0]]),
        tap(client, key, entry("points", 1, vp=7), op="amend", targets=[ids[1]]),
        tap(client, key, entry("count")),
        tap(client, key, entry("tally", 0, counts={"vp": 90}, final=True)),
        tap(client, key, entry("finish")),
    ]
    assert [reply.status_code for reply in replies] == [200] * 5
    assert points(client, key) == [90, 17]


def test_a_table_full_of_long_notes_ends_and_its_export_imports(client):
    notes = [entry("points", 0, vp=0, note=f"{n:500}", id=str(n)) for n in range(record.MAX_ENTRIES)]
    key = create(client, gaia(*notes))
    assert tap(client, key, POINT).json["code"] == "table-full"
    correct_count_and_finish(client, key, "19998", "19999")
    exports_import_again(client, key)


def test_a_table_is_full_before_its_export_would_be_too_large(client):
    note = entry("points", 0, vp=0, note="🚀" * 500)
    body = json.dumps(gaia(*(note | {"id": str(n)} for n in range(6000))), ensure_ascii=False).encode()
    key = client.post("/api/tables", data=body).json["key"]
    refused = next(reply for _ in range(200) if (reply := tap(client, key, *[note] * 10)).status_code != 200)
    assert refused.json["code"] == "table-full"
    correct_count_and_finish(client, key, "0", "1")
    exports_import_again(client, key)


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_CHANGES"])
def test_a_table_whose_reserve_is_spent_still_ends(client, monkeypatch, limit):
    key = create(client, gaia(POINT))
    monkeypatch.setattr(size_limits, limit, 1)
    monkeypatch.setattr(size_limits, "RESERVE", 2)
    tallies = [tap(client, key, entry("tally", 0, counts={})) for _ in range(3)]
    assert [reply.status_code for reply in tallies] == [200, 200, 422]
    assert tallies[-1].json["code"] == "no-room"
    assert tap(client, key, entry("finish")).status_code == 200


@pytest.mark.parametrize(
    ("document", "code"),
    [
        (gaia(sectors=["x"] * 200_000), "too-large"),
        (gaia(entry("deliver", 0, rewards=["x"] * 20_000)), "too-large"),
        (gaia(*[POINT] * 20_001), "too-many-entries"),
        (gaia(*[entry("count")] * 21_002), "too-many-entries"),
    ],
    ids=["setup", "entry", "moves", "reserve"],
)
def test_what_is_past_a_limit_is_refused_by_that_limit(document, code):
    with pytest.raises(Refusal) as refused:
        replay_of(document)
    assert refused.value.code == code


def test_too_many_values_are_refused_before_they_are_built(monkeypatch):
    assert documents.read_json(json.dumps([',[{\\"' * 400_000]).encode())
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", None)
    with pytest.raises(Refusal) as refused:
        documents.read_json(b"[" + b"0," * 1_000_000 + b"0]")
    assert (refused.value.code, values_of(refused.value)) == ("too-large", {"most": 1_000_000})


def test_a_refused_record_is_not_folded_to_its_end(monkeypatch):
    read = []
    monkeypatch.setattr(record, "read_entry", lambda game, sent: read.append(sent) or history.read_entry(game, sent))
    with pytest.raises(Refusal):
        replay_of(gaia(entry("round", number=9), *[POINT] * 5000))
    assert len(read) <= 1000


def test_resolving_a_correction_does_not_search_the_log():
    class Counted(str):
        comparisons = 0
        __hash__ = str.__hash__

        def __eq__(self, other):
            Counted.comparisons += 1
            return str.__eq__(self, other)

    def change(**fields):
        return Change.model_construct(**fields)

    adding = [change(op="add", id=f"a{n}", entries=[POINT | {"id": f"a{n}"}]) for n in range(1000)]
    undoing = [change(op="undo", id=f"u{n}", targets=[Counted(f"a{n}")]) for n in range(1000)]
    inserting = [
        change(op="add", id=f"i{n}", entries=[POINT | {"id": f"i{n}"}], before=Counted("a0")) for n in range(1000)
    ]
    items = History(GAMES["gaia"], gaia()["setup"]).after(adding + undoing + inserting).items
    assert [(item.id, item.undone) for item in items[999:1001]] == [("i999", False), ("a0", True)]
    assert Counted.comparisons < 50 * 2000
