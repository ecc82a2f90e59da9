"""One tap that flies and sells is one move."""

import pytest

from companion.core.kit import entry
from tests.games.truckin.test_play_screen import BOARD, TRIP
from tests.support.records import truckin_cards
from tests.support.web import create, ids, seated, sheets_in, tap, taps_in, totals

ROUTES = 3 + 2
TO_CEDAR = entry("move", 0, route=3)


@pytest.fixture
def key(client):
    return create(client, truckin_cards(*BOARD, hands=({"fuel": 2}, {})))


@pytest.mark.parametrize("part", ["flight", "sale"])
@pytest.mark.parametrize(
    ("meant", "sold"), [([TO_CEDAR, entry("sell", 0, cargo={"red": 3})], 2 * 3), ([TO_CEDAR], 0), (TRIP[:1], 0)]
)
def test_changing_either_part_replaces_the_whole_trip(app, client, key, part, meant, sold):
    ann = seated(app, key, 0)
    tap(ann, key, *TRIP)
    flight, sale = ids(client, key)[-2:]
    opened = ann.get(f"/t/{key}/sheet/entry?id={flight if part == 'flight' else sale}").text
    [address] = (one for one in sheets_in(opened) if "edit=" in one)
    [change] = [sent for sent in taps_in(ann.get(address).text) if sent["entries"] == meant]
    assert tap(ann, key, **change).status_code == 200
    summary = client.get(f"/api/tables/{key}").json
    assert (totals(client, key), summary["not_counting"]) == ([ROUTES + sold, 0], [])
    assert summary["players"][0]["hand"]["fuel"] == 1


def test_a_sale_that_was_tapped_apart_is_undone_apart(app, client, key):
    ann = seated(app, key, 0)
    for sent in TRIP:
        tap(ann, key, sent)
    *earlier, sale = ids(client, key)
    tap(ann, key, op="undo", targets=[sale])
    assert (ids(client, key), totals(client, key)) == (earlier, [ROUTES, 0])


def test_a_trip_to_demand_that_has_gone_meanwhile_neither_flies_nor_pays(app, client, key):
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    tap(bo, key, entry("adjust", 1, planet=1, demand={"red": 0, "blue": 0}))
    before = ids(client, key)
    assert tap(ann, key, *TRIP).status_code >= 400
    assert ids(client, key) == before


def test_a_refused_flight_does_not_offer_its_sale_where_the_freighter_stands(app, key):
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    tap(bo, key, entry("adjust", 1, route=0, owner=1))
    reply = tap(ann, key, *TRIP)
    assert reply.status_code >= 400
    assert TRIP[1:] not in [sent.get("entries") for sent in taps_in(reply.json["html"])]
