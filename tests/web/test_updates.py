"""What a phone is sent: regions that changed, and sheets to hold."""

import json
import statistics

import pytest
from jinja2 import DictLoader, Environment, TemplateRuntimeError

from companion.core.entry import entry
from companion.core.screen import Viewer
from companion.games import GAMES
from companion.web import background, live, regions
from companion.web.addresses import addresses
from companion.web.context import services, tables_of
from companion.web.script_bundle import linked
from companion.web.view import _look, view_for
from tests.support.records import gaia_begun, random_gaia, random_truckin
from tests.support.web import create, ids, points, seated, sheets_in, tap


def data_of(event):
    return json.loads(event.decode().partition("data:")[2])


@pytest.mark.parametrize(
    "record",
    [random_gaia(1, 3), random_gaia(1, 3, with_map=True), random_truckin(1, 20)],
    ids=["gaia", "map", "truckin"],
)
def test_updates_are_small_and_add_up_to_the_whole_screen(app, client, record):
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
    for kept in (live._common, live._earlier, _look):
        kept.cache_clear()
    with phone.get(f"/t/{key}/events") as stream:
        assert data_of(next(stream.response))["regions"].items() <= shown.items()
    assert statistics.median(sizes) <= 0.3 * len(first)


def test_what_a_phone_shows_is_not_drawn_again_however_many_tables_came_between(app, client, monkeypatch):
    key = create(client, gaia_begun())
    phone, drawn, render = seated(app, key, 0), [], regions._render
    with phone.get(f"/t/{key}/events") as stream:
        next(stream.response)
        _look.cache_clear()
        monkeypatch.setattr(regions, "_render", lambda *given: drawn.append(given[2].template) or render(*given))
        tap(phone, key, entry("points", 1, vp=1))
        next(stream.response)
    assert drawn.count("live/standing.html") == 1
    assert not {"live/frame.html", "live/dock.html", "live/points.html", "live/of_the_game.html"} & set(drawn)


def test_work_for_a_seat_is_done_again_only_when_its_inputs_differ():
    done, earlier = [], {}

    def total(figures):
        done.append(figures)
        return sum(figures)

    asked = [(0, [1, 2]), (1, [5]), (0, [1, 2]), (0, [1, 3]), (1, [5])]
    assert [Viewer(0, (), {}, earlier).reused(seat, total, figures) for seat, figures in asked] == [3, 5, 3, 4, 5]
    assert done == [[1, 2], [5], [1, 3]]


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
        return view_for(table, addresses(table, "t")).look


def draw(look, inner, data, drawn):
    templates = Environment(loader=DictLoader({"outer": "[{{ region('a') }}]", "inner": inner}))
    templates.globals.update(region=regions.region, note=drawn.append)
    parts = {regions.ROOT: regions.Part("outer", {}), "a": regions.Part("inner", {"data": data})}
    return regions.draw(templates, look, lambda name, _: parts[name], {})[0]


def test_a_region_is_drawn_again_only_for_other_inputs(look):
    drawn = []
    screens = [draw(look, "{{ note(data) or data[0] }}", data, drawn) for data in ([1], [2], [1], [2])]
    assert [screen["a"] for screen in screens] == ["1", "2", "1", "2"]
    assert drawn == [[1], [2]]
    assert regions.joined(screens[1]) == '[<div id="region-a" data-region>2</div>]'


@pytest.mark.parametrize(("inner", "error"), [("{{ v.seat }}", TypeError), ("{{ region('a') }}", TemplateRuntimeError)])
def test_a_region_that_would_be_wrong_fails_aloud(look, inner, error):
    with pytest.raises(error):
        draw(look, inner, None, [])


def test_a_phone_is_sent_only_the_sheets_that_it_lacks_and_they_are_the_sheets_themselves(app, client):
    key = create(client, gaia_begun())
    phone = seated(app, key, 0)
    near = phone.post(f"/t/{key}/held", json={"near": True}).json["fresh"]
    held = phone.post(f"/t/{key}/held", json={}).json["fresh"]
    assert f"/t/{key}/sheet/mine" in near and near.keys() < held.keys()
    sheets = {address: text for address, (_, text) in held.items() if address.startswith("/")}
    assert all(phone.get(address).text == text for address, text in list(sheets.items())[::7])
    lacking = {link for text in sheets.values() for link in sheets_in(text)} - sheets.keys()
    assert {link.rpartition("/")[2].partition("?")[0] for link in lacking} <= {"log", "invite", "breakdown", "replay"}
    tags = [tag for tag, _ in held.values()]
    assert phone.post(f"/t/{key}/held", json={"tags": tags}).json["fresh"] == {}
    tap(phone, key, entry("mine", 0, planet="2-ice"))
    reply = phone.post(f"/t/{key}/held", json={"tags": tags}).json
    kept = dict(zip(held, reply["kept"], strict=True))
    assert (kept[f"/t/{key}/sheet/mine"], kept[f"/t/{key}/sheet/menu"]) == (0, 1)
    assert f"/t/{key}/sheet/mine" in reply["fresh"] and f"/t/{key}/sheet/menu" not in reply["fresh"]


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


def test_a_busy_server_turns_background_work_away_and_still_takes_taps(app, client, monkeypatch):
    key = create(client, gaia_begun())
    monkeypatch.setattr(background, "MOST_WAITING", 0)
    with services(app).background.turn():
        assert client.post(f"/t/{key}/held", json={}).json["code"] == "too-many-requests"
        assert tap(client, key, entry("points", 0, vp=1)).status_code == 200
    assert client.post(f"/t/{key}/held", json={}).status_code == 200


def test_updates_say_when_asking_for_sheets_would_be_in_vain(app, client, monkeypatch):
    key = create(client, gaia_begun())
    monkeypatch.setattr(background, "MOST_WAITING", 0)
    with client.get(f"/t/{key}/events") as stream:
        next(stream.response)
        with services(app).background.turn():
            tap(client, key, entry("points", 0, vp=1))
            assert data_of(next(stream.response))["busy"] is True
        tap(client, key, entry("points", 0, vp=1))
        assert data_of(next(stream.response))["busy"] is False


def test_linked_modules_keep_their_scopes_and_run_once_in_order():
    sources = {
        "a/main.js": 'import "./b.js";\nimport { x } from "../c.js";\nuse(x);',
        "a/b.js": 'import * as c from "../c.js";',
        "c.js": "export const x = 1;",
    }
    assert " ".join(linked("a/main.js", sources.get).split()) == (
        "const $0 = (() => { const x = 1; return { x }; })(); "
        "const $1 = (() => { const c = $0; return { }; })(); "
        "const $2 = (() => { const { x } = $0; use(x); return { }; })();"
    )
    with pytest.raises(NotImplementedError, match="export let"):
        linked("c.js", lambda _: "export let x = 1;")
