"""From one table to the next: one rematch, and a way to it only for those who play."""

import re
import time

import pytest

from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.forms import forms_in
from tests.support.groups import bg_export, start_pad
from tests.support.records import finished, pad, row
from tests.support.web import create, seated, tap

HOUR = 60 * 60


def seat(phone, key):
    return re.search(r'data-mine="(\d*)"', phone.get(f"/t/{key}", follow_redirects=True).text)[1]


def hours_ago(app, hours):
    tables_of(app).clock = lambda: time.time() - hours * HOUR


def all_that_leads_on(phone, key):
    """Whatever a phone is told when it tries each way on from a table."""
    ways = "", "/screen", "/next", "/next?screen", "/rematch"
    replies = [phone.get(f"/t/{key}{way}", follow_redirects=True) for way in ways]
    fields = {"title": "Hearts", "players.0.name": "Ann", "after": key}
    replies += phone.post("/new/pad", data=fields, follow_redirects=True), phone.get("/")
    return " ".join(reply.request.path + reply.text for reply in replies)


def keys_of(app, key):
    return key, tables_of(app).open(key).watch_key


@pytest.fixture
def ended(client):
    return create(client, finished(pad()))


@pytest.fixture
def old(app, group):
    """A table of the group from months ago, and the guest who sat at it."""
    hours_ago(app, 2000)
    guest = seated(app, key := group.start("Ann", "Gus"), 1)
    tap(guest, key, row(1, 2), entry("finish"), id="end")
    hours_ago(app, 0)
    return key, guest


def test_two_phones_that_tap_rematch_start_one_table(app, group):
    key = group.start("Ann", "Bo", "Cy")
    ann, bo, cy = (seated(app, key, number) for number in range(3))
    tap(ann, key, entry("finish"))
    forms = [forms_in(phone.get(f"/t/{key}/rematch").text)["/new/pad"] for phone in (ann, bo)]
    first, second = (phone.post("/new/pad", data=form).location for phone, form in zip((ann, bo), forms, strict=True))
    assert first == second == cy.get(f"/t/{key}/rematch", follow_redirects=True).request.path
    assert [seat(phone, first[3:]) for phone in (ann, bo, cy)] == ["0", "1", "2"]
    assert len(tables_of(app).store.all_tables()) == len(group.ledger.shown) == 2


def test_phones_without_seats_start_one_rematch_too(app, ended):
    assert len({start_pad(app.test_client(), "Ann", "Bo", "Cy", after=ended) for _ in range(2)}) == 1


def test_other_players_and_a_later_game_get_tables_of_their_own(app, ended):
    ann, cy = seated(app, ended, 0), seated(app, ended, 2)
    first, second = start_pad(ann, "Ann", "Bo", after=ended), start_pad(cy, "Cy", "Di", after=ended)
    tap(cy, second, entry("finish"))
    assert len({first, second, start_pad(cy, "Cy", "Di", after=ended)}) == 3


@pytest.mark.parametrize("deed", ["delete", "links"])
def test_a_sequel_that_is_deleted_or_has_new_links_leaves_no_dead_link(app, group, deed):
    keys = group.start("Ann", "Bo"), group.start("Cy", "Di")
    phones = [seated(app, key, 1) for key in keys]
    sequel = start_pad(group.client, "Bo", "Di", after=keys[0])
    for phone, key in zip(phones, keys, strict=True):
        assert "Next table" in phone.get(f"/t/{key}").text
    group.client.post(f"/t/{sequel}/{deed}", data={"for": "everyone"})
    for phone, key in zip(phones, keys, strict=True):
        assert "Next table" not in phone.get(f"/t/{key}").text
        assert phone.get(f"/t/{key}/rematch").status_code == 200


@pytest.mark.parametrize("how", ["new table", "rematch"])
def test_an_old_link_leads_to_nothing_of_tonight_whatever_is_done_with_it(app, group, old, how):
    key, guest = old
    assert tap(guest, key, op="sit", seat=0).status_code == 200
    assert tap(guest, key, op="undo", targets=["end", "end.1"]).status_code == 200
    assert tap(guest, key, row(3, 4), entry("finish")).status_code == 200
    tonight = group.start("Ann", "Bo") if how == "new table" else start_pad(group.client, "Ann", "Gus", after=key)
    told = all_that_leads_on(guest, key)
    assert "Next table" not in told and not any(secret in told for secret in keys_of(app, tonight))
    assert [play.table.key for play in group.ledger.shown] == [key, tonight]


def test_a_guest_s_rematch_of_an_old_table_is_no_way_into_the_group_s_night(group, old):
    key, guest = old
    tap(guest, key, op="undo", targets=["end.1"])
    tap(guest, key, row(3, 4))
    own = start_pad(guest, "Ann", "Gus", after=key)
    tap(guest, own, op="sit", seat=0)
    assert group.start("Ann", "Bo") not in all_that_leads_on(guest, own) and len(group.ledger.shown) == 2


def test_nor_is_a_rematch_every_few_hours(app, group):
    hours_ago(app, 30)
    guest = seated(app, key := group.start("Ann", "Gus"), 0)
    for hours in (20, 10):
        hours_ago(app, hours)
        key = start_pad(guest, "Ann", "Gus", after=key)
    hours_ago(app, 0)
    assert group.start("Ann", "Bo") not in all_that_leads_on(guest, key)


def test_a_seat_at_an_old_table_does_not_make_its_players_tonight_s(group, old):
    tap(old[1], old[0], op="sit", seat=0)
    assert 'value="Gus"' not in group.get("/start?title=Azul")


def test_an_old_table_s_second_rematch_joins_the_first_or_is_told_of_it(app, group, old):
    key, guest = old
    first = start_pad(group.client, "Ann", "Gus", after=key)
    assert start_pad(group.phone_of("Ann"), "Ann", "Gus", after=key) == first
    fields = {"title": "Hearts", "players.0.name": "Gus", "after": key}
    asked = guest.post("/new/pad", data=fields)
    assert asked.status_code == 409 and "Start another table" in asked.text
    assert len(tables_of(app).store.all_tables()) == 2
    assert start_pad(guest, "Gus", after=key, action="anyway") != first


@pytest.mark.parametrize("how", ["new table", "rematch"])
def test_tonight_s_link_leads_on_only_for_those_who_play_next(app, group, how):
    key = group.start("Ann", "Bo", "Gus")
    bo, guest = seated(app, key, 1), seated(app, key, 2)
    tap(bo, key, entry("finish"))
    sequel = group.start("Ann", "Bo") if how == "new table" else start_pad(group.client, "Ann", "Bo", after=key)
    assert "Next table" in bo.get(f"/t/{key}").text and seat(bo, f"{key}/next") == "1"
    told = all_that_leads_on(guest, key)
    tap(guest, key, op="sit", seat=0)
    told += all_that_leads_on(guest, key)
    assert "Next table" not in told and not any(secret in told for secret in keys_of(app, sequel))


def test_a_screen_follows_a_whole_table_without_its_playing_key(app, client, ended):
    sequel = start_pad(client, "Ann", "Bo", "Cy", after=ended)
    screen = app.test_client()
    assert "Next table" in screen.get(f"/t/{ended}/screen").text
    assert screen.get(f"/t/{ended}/next?screen").location == f"/w/{keys_of(app, sequel)[1]}"
    assert screen.get(f"/t/{ended}/next").status_code == 404


def test_a_game_of_two_evenings_leads_on_from_the_second(app, client):
    hours_ago(app, 24)
    key = start_pad(client, "Ann", "Bo")
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    hours_ago(app, 0)
    tap(ann, key, row(1, 2))
    tap(bo, key, entry("finish"))
    assert bo.get(f"/t/{key}/next").status_code == 404
    sequel = start_pad(ann, "Ann", "Bo", after=key)
    assert bo.get(f"/t/{key}/next").location == f"/t/{sequel}"


@pytest.mark.parametrize("mistapped", ["seat", "face"])
def test_a_mistapped_name_that_was_put_right_stays_right(app, group, mistapped):
    group.add(bg_export())
    key = group.start("Ann", "Bo", "Cy")
    phone = group.phone_of("Bo") if mistapped == "face" else app.test_client()
    phone.get(group.url)
    if mistapped == "seat":
        tap(phone, key, op="sit", seat=1)
    assert seat(phone, key) == "1"
    tap(phone, key, op="sit", seat=2)
    start_pad(group.client, "Cy", "Bo", after=key)
    assert seat(phone, f"{key}/next") == "0" and seat(phone, group.start("Bo", "Di", "Cy")) == "2"


def test_two_who_go_on_alone_get_a_table_each_though_their_computers_are_namesakes(app):
    def start_alone(name, after=""):
        fields = {"players.0.name": name, "fill": "easy", "options.cards": "on", "after": after}
        return app.test_client().post("/new/truckin", data=fields).location.removeprefix("/t/")

    before = start_alone("Ann")
    assert start_alone("Ann", before) != start_alone("Bo", before)


def test_a_rematch_does_not_make_last_week_s_unfinished_table_tonight_s(app, group):
    hours_ago(app, 7 * 24)
    tap(group.client, key := group.start("Ann", "Bo"), row(1, 2))
    hours_ago(app, 0)
    rematch = start_pad(group.client, "Ann", "Bo", after=key)
    assert re.findall(r'running" href="/t/(\w+)', group.get()) == [rematch]
