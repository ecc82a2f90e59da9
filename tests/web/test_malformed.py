"""Nothing that a user sends gives a 500."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from tests.support.records import finished, random_gaia, random_truckin
from tests.support.web import create, ids, seated

pytestmark = pytest.mark.slow

RECORDS = [random_gaia(1, rounds=1, turns=3, track_bowls=True), random_truckin(1, 12)]
WORDS = st.sampled_from(["", "0", "1", "9", "-1", "²", "on", "mine", "1-terra", "red", "\x00", "\ud800", "x" * 70])
SCALARS = st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | WORDS | st.text(max_size=5)
JUNK = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3), max_leaves=4
)
TEXT = WORDS.filter(lambda word: word != "\ud800") | st.text(max_size=5)
EXTRA_KEYS = st.sampled_from(
    ["id", "at", "by", "seat", "owner", "power", "options", "before", "roll", "phase", "final"]
)
by_game = pytest.mark.parametrize("record", RECORDS, ids=["gaia", "truckin"])


def damaged(data, value):
    """The value with one part replaced, added or left out."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(JUNK)
    copy = value.copy()
    place = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    match data.draw(st.integers(0, 6)):
        case 5:
            del copy[place]
        case 6 if isinstance(value, dict):
            copy[data.draw(EXTRA_KEYS)] = data.draw(JUNK)
        case _:
            copy[place] = damaged(data, value[place])
    return copy


def assert_opens(client, key):
    for page in ("", "/sheet/log", "/record.json", "/setup"):
        assert client.get(f"/t/{key}{page}").status_code == 200


@by_game
def test_damaged_records(client, record):
    @settings(max_examples=100)
    @given(st.data(), st.sampled_from(["setup", "entries"]))
    def check(data, part):
        whole = finished(record)
        reply = client.post("/api/tables", data=json.dumps(whole | {part: damaged(data, whole[part])}))
        assert reply.status_code in (201, 422)
        if reply.status_code == 201:
            assert_opens(client, reply.json["key"])

    check()


@by_game
def test_damaged_entries_and_taps(app, client, record):
    key = create(client, record)
    phone, targets = seated(app, key, 0), st.sampled_from(ids(client, key))

    @settings(max_examples=100)
    @given(st.data(), st.sampled_from(record["entries"]), targets, st.uuids())
    def check(data, sent, target, name):
        reply = client.post(f"/api/tables/{key}/entries", data=json.dumps(damaged(data, sent)))
        assert reply.status_code in (200, 201, 422)
        shapes = [
            {"entries": [sent]},
            {"entries": [sent], "before": target, "anyway": True},
            {"op": "amend", "entries": [sent], "targets": [target]},
            {"op": "undo", "targets": [target]},
        ]
        body = damaged(
            data, {"id": name.hex, "phase": data.draw(targets), "waited": 3, **data.draw(st.sampled_from(shapes))}
        )
        assert phone.post(f"/t/{key}/taps", data=json.dumps(body)).status_code in (200, 409, 422)
        assert phone.get(f"/t/{key}").status_code == 200

    check()
    assert_opens(phone, key)


@by_game
def test_damaged_setup_forms(client, record):
    values, key = GAMES[record["game"]].setup_form.from_setup(record["setup"]), create(client, record)
    actions = [
        "save",
        "anyway",
        "draw-all",
        "deal",
        "enter",
        "open:map",
        "view:tiles",
        "edit-board",
        "add-planet",
        "add-route",
        "remove-planet:0",
        "x",
    ]

    @settings(max_examples=60)
    @given(st.dictionaries(st.sampled_from(sorted(values)), TEXT, max_size=2), st.sampled_from(actions), st.booleans())
    def check(changes, action, new):
        path = f"/new/{record['game']}" if new else f"/t/{key}/setup"
        reply = client.post(path, data=values | changes | {"action": action}, follow_redirects=True)
        assert reply.status_code in (200, 409, 422)

    check()


@by_game
def test_sheets_with_any_query(client, record):
    key = create(client, record)
    names = [*GAMES[record["game"]].sheets, "log", "entry", "breakdown", "invite", "moves", "points"]
    params = ["seat", "planet", "edit", "before", "into", "id", "until", "tile", "how", "among", "rewards", "unlogged"]
    queries = st.dictionaries(st.sampled_from(params), TEXT | st.sampled_from(ids(client, key)[:9]), max_size=3)

    @settings(max_examples=100)
    @given(st.sampled_from(names), queries)
    def check(name, query):
        assert client.get(f"/t/{key}/sheet/{name}", query_string=query).status_code in (200, 422)

    check()
