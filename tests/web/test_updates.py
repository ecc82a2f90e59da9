"""What a phone is sent: regions that changed, and sheets to hold."""

import json
import statistics

import pytest
from jinja2 import DictLoader, Environment, TemplateRuntimeError

from companion.core.entry import entry
from companion.games import GAMES
from companion.web.context import tables_of
from companion.web.phone.view import view_for
from companion.web.screen import regions
from tests.support.records import gaia_begun, pad, random_gaia, random_truckin, row
from tests.support.sparing import quick_with
from tests.support.web import create, ids, points, seated, tap


def data_of(event):
    return json.loads(event.decode().partition("data:")[2])


PLAYED = {
    "gaia": lambda: random_gaia(1, 3),
    "map": lambda: random_gaia(1, 3, with_map=True),
    "truckin": lambda: random_truckin(1, 20),
}


@pytest.mark.parametrize("played", quick_with(PLAYED, "truckin"))
def test_updates_are_small_and_add_up_to_the_whole_screen(app, client, played):
    record = PLAYED[played]()
    key = create(client, record | {"entries": record["entries"][:-40]})
    phone, sizes = seated(app, key, 0), []
    for seat in range(1, len(record["setup"]["players"])):
        seated(app, key, seat)  # or this phone would follow the turn, to another screen each time
    with phone.get(f"/t/{key}/events") as stream:
        shown = data_of(first := next(stream.response))["regions"]
        for sent in record["entries"][-40:]:
            assert tap(phone, key, sent).status_code == 200
            shown |= data_of(update := next(stream.response))["regions"]
            sizes.append(len(update))
    with phone.get(f"/t/{key}/events") as stream:
        assert data_of(next(stream.response))["regions"].items() <= shown.items()
    assert statistics.median(sizes) <= 0.3 * len(first)


def test_what_a_phone_shows_is_not_drawn_again(app, client, monkeypatch):
    key = create(client, gaia_begun())
    phone, drawn, render = seated(app, key, 0), [], regions._render
    with phone.get(f"/t/{key}/events") as stream:
        next(stream.response)
        monkeypatch.setattr(regions, "_render", lambda *given: drawn.append(given[2].template) or render(*given))
        tap(phone, key, entry("points", 1, vp=1))
        next(stream.response)
    assert drawn.count("live/standing.html") == 1
    assert not {"live/frame.html", "live/dock.html", "live/points.html", "live/of_the_game.html"} & set(drawn)


def test_a_new_name_reaches_regions_whose_inputs_are_the_same(app, client):
    record = gaia_begun()
    key, values = create(client, record), GAMES["gaia"].setup_form.from_setup(record["setup"])
    with seated(app, key, 0).get(f"/t/{key}/events") as stream:
        next(stream.response)
        client.post(f"/t/{key}/setup", data=values | {"players.1.name": "Bea"})
        assert "Bea" in data_of(next(stream.response))["regions"]["app-standing-1"]


def test_a_page_that_is_current_is_not_sent_its_screen_again(app, client):
    key = create(client, gaia_begun())
    phone = seated(app, key, 0)
    shown = phone.get(f"/t/{key}").text.partition('data-shown="')[2].partition('"')[0]
    for behind in (False, True):
        with phone.get(f"/t/{key}/events?shown={shown}") as stream:
            assert bool(data_of(next(stream.response))["regions"]) == behind
        tap(phone, key, entry("points", 0, vp=1))


@pytest.fixture
def look(app, client):
    table = tables_of(app).open(create(client, gaia_begun()))
    with app.test_request_context():
        return view_for(table, "t").controls


def draw(look, inner, data, drawn):
    templates = Environment(loader=DictLoader({"outer": "[{{ region('a') }}]", "inner": inner}))
    templates.globals.update(region=regions.region, note=drawn.append)
    parts = {regions.ROOT: regions.Part("outer", {}), "a": regions.Part("inner", {"data": data})}
    return regions.draw(templates, look, lambda name, _: parts[name], {})[0]


def test_regions_are_joined_into_a_page(look):
    assert regions.nested(draw(look, "{{ data[0] }}", [2], [])) == '[<div id="region-a" data-region>2</div>]'


def test_a_tap_on_a_long_pad_draws_only_its_block_of_rows(app, client):
    key = create(client, pad(*[row(1, 2, 3)] * 40))
    with seated(app, key, 0).get(f"/t/{key}/events") as stream:
        next(stream.response)
        tap(client, key, row(7, round=21))
        assert [name for name in data_of(next(stream.response))["regions"] if name.startswith("rows")] == ["rows-4"]


@pytest.mark.parametrize(("inner", "error"), [("{{ v.seat }}", TypeError), ("{{ region('a') }}", TemplateRuntimeError)])
def test_a_region_that_would_be_wrong_fails_aloud(look, inner, error):
    with pytest.raises(error):
        draw(look, inner, None, [])


def test_a_phone_is_sent_only_the_sheets_that_have_changed_and_they_are_the_sheets_themselves(app, client):
    key = create(client, gaia_begun())
    phone, _ = seated(app, key, 0), seated(app, key, 1)
    held = phone.post(f"/t/{key}/held", json={"lacks_screen": False}).json["fresh"]
    assert f"/t/{key}/sheet/mine" in held
    assert all(phone.get(address).text == text for address, (_, text) in held.items())
    tags = [tag for tag, _ in held.values()]
    assert phone.post(f"/t/{key}/held", json={"tags": tags, "lacks_screen": False}).json["fresh"] == {}
    tap(phone, key, entry("mine", 0, planet="2-ice"))
    reply = phone.post(f"/t/{key}/held", json={"tags": tags, "lacks_screen": False}).json
    kept = dict(zip(held, reply["kept"], strict=True))
    assert (kept[f"/t/{key}/sheet/mine"], kept[f"/t/{key}/sheet/menu"]) == (0, 1)
    assert f"/t/{key}/sheet/mine" in reply["fresh"] and f"/t/{key}/sheet/menu" not in reply["fresh"]


def test_a_game_without_offers_has_the_sheets_held_that_its_screen_links_to(app, client):
    key = create(client, pad(row(1, 2, 3)))
    phone, sheets = seated(app, key, 0), f"/t/{key}/sheet/"
    linked = [sheets + name for name in ("scores?round=1", "scores?round=x", "scores?edit=a", "log", "nothing")]
    held = phone.post(f"/t/{key}/held", json={"linked": linked, "lacks_screen": False}).json["fresh"]
    assert {name.removeprefix(sheets) for name in held} == {"scores", "scores?round=1", "menu", "acting", "seats"}


@pytest.mark.parametrize("arrives", ["before", "after"])
@pytest.mark.parametrize("op", ["add", "insert", "undo", "redo", "amend"])
def test_a_withdrawn_tap_does_not_count_whenever_it_arrives(app, client, op, arrives):
    key = create(client, gaia_begun(entry("points", 0, vp=1, id="kept"), entry("points", 0, vp=2, id="undone")))
    phone, five = seated(app, key, 0), [entry("points", 1, vp=5)]
    tap(phone, key, op="undo", targets=["undone"])
    before = ids(client, key), points(client, key)
    sent = {
        "add": {"entries": five * 2},
        "insert": {"entries": five, "before": "kept"},
        "undo": {"op": "undo", "targets": ["kept"]},
        "redo": {"op": "redo", "targets": ["undone"]},
        "amend": {"op": "amend", "targets": ["kept"], "entries": five * 2},
    }[op]
    if arrives == "before":
        tap(phone, key, id="x", **sent)
        assert points(client, key) != before[1]
    for body in ({"withdrawn": True}, sent, {"withdrawn": True}):
        assert tap(phone, key, id="x", **body).status_code == 200
    assert (ids(client, key), points(client, key)) == before
    assert list(tables_of(app).open(key).history.phones) == [0]
