"""Tables in groups: starting, seats, corrections and the next table."""

import re
import time

import pytest

from companion.core.entry import entry
from companion.games import GAMES
from companion.tables import digests
from companion.web.context import tables_of
from tests.support.groups import Group, bg_export, bg_play, start_pad
from tests.support.records import finished, pad, row
from tests.support.web import create, seated, tap, text_of


def seat(phone, key):
    return re.search(r'data-mine="(\d*)"', phone.get(f"/t/{key}", follow_redirects=True).text)[1]


def test_a_table_counts_once_it_is_finished_and_follows_every_correction(make_app, database):
    group = Group(make_app(database))
    key = group.start("Ann", "Bo", now="2024-03-01T23:50:00")
    tap(group.client, key, row(1, 2))
    assert (group.summary["plays"], group.ledger.shown[0].date) == (0, "2024-03-01")
    tap(group.client, key, entry("finish"), id="end")
    assert group.players == [("Ann", 1, 0), ("Bo", 1, 1)]
    fields = {"title": "Hearts", "players.0.name": "Bo", "players.1.name": "Ann", "players.2.name": "Cy"}
    assert group.client.post(f"/t/{key}/setup", data=fields | {"wins": "lowest", "action": "anyway"}).status_code == 303
    assert group.players == [("Ann", 1, 0), ("Bo", 1, 0), ("Cy", 1, 1)]
    tap(group.client, key, op="undo", targets=["end"])
    assert group.summary["plays"] == 0
    assert "out of the group Thursdays" in group.client.get(f"/t/{key}/delete").text
    group.client.post(f"/t/{key}/delete", data={"for": "everyone"})
    assert group.ledger.shown == []


def test_a_phone_finds_its_seat_but_takes_nobody_s(group):
    group.add(bg_export(names=["Ann", "Ann", "Cy"]))
    second, again, cy = group.phone_of("Ann (2)"), group.phone_of("Ann (2)"), group.phone_of("Cy")
    key = group.start("Ann", "Ann (2)")
    assert [seat(phone, key) for phone in (second, again, cy)] == ["1", "", ""]
    assert len(group.players) == 3


def test_taking_a_seat_says_whose_phone_it_is(group):
    group.get()
    tap(group.client, group.start("Ann", "Bo"), op="sit", seat=1)
    assert seat(group.client, group.start("Bo", "Cy", "Ann")) == "0"


def test_a_rematch_is_offered_to_the_other_phones_and_not_to_watchers(app, client):
    key = create(client, finished(pad()))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    assert f'name="after" value="{key}"' in ann.get(f"/t/{key}/rematch").text
    sequel = start_pad(ann, "Bo", "Cy", "Ann", after=key, title="Spades")
    assert "Next table: Spades" in bo.get(f"/t/{key}").text
    assert (seat(bo, f"{key}/next"), seat(ann, sequel)) == ("0", "2")
    watched = client.get(f"/w/{tables_of(app).open(key).watch_key}").text
    assert "Next table" not in watched and sequel[:6] not in watched


def test_the_table_screen_goes_on_as_one_and_last_week_s_next_table_is_not_offered(app, client):
    key = create(client, finished(pad()))
    sequel = start_pad(client, "Ann", "Bo", "Cy", after=key)
    assert f'href="/t/{key}/next?screen"' in client.get(f"/t/{key}/screen").text
    assert client.get(f"/t/{key}/next?screen").location == f"/t/{sequel}/screen"
    tables_of(app).clock = lambda: time.time() - 7 * 24 * 3600
    start_pad(client, "Ann", "Bo", "Cy", after=(key := create(client, finished(pad()))))
    assert "Next table" not in client.get(f"/t/{key}/screen").text
    tables_of(app).clock = time.time
    assert client.get(f"/t/{key}/next").status_code == 404


def test_a_newcomer_adds_themselves_and_finds_their_seat(group):
    group.add(bg_export(names=["Ann", "Bo"]))
    assert "Add me" in group.get()
    group.client.post(f"/g/{group.key}/me", data={"name": "Cy"})
    assert seat(group.client, group.start("Ann", "Cy")) == "1"


def test_the_group_s_next_table_is_offered_only_where_one_of_its_players_comes_from(group):
    over, others = group.start("Ann", "Bo"), group.start("Cy", "Di")
    tap(group.client, over, entry("finish"))
    tap(group.client, others, entry("finish"))
    sequel = group.start("Ann", "Ed")
    assert group.client.get(f"/t/{over}/next").location == f"/t/{sequel}"
    assert group.client.get(f"/t/{others}/next").status_code == 404
    assert sequel in group.get("/tonight")


def test_a_guest_s_rematch_stays_in_the_group_and_shows_them_nothing_of_it(app, group):
    group.add(bg_export(names=["Secret"]))
    guest = seated(app, key := group.start("Ann", "Bo"), 1)
    group.post(f"/people/{group.person('Ann')}/rename", name="Anne")
    pages = [guest.get(f"/t/{key}{page}").text for page in ("", "/rematch", "/setup", "/group", "/sheet/menu")]
    assert not any(secret in page for page in pages for secret in (group.key, "Secret"))
    assert 'value="Anne"' in pages[1]
    ann = seated(app, key, 0)
    start_pad(guest, "Anne", "Bo", after=key)
    assert seat(ann, f"{key}/next") == "0"
    assert [[one.name for one in play.seats] for play in group.ledger.shown] == [["Anne", "Bo"]] * 2


def test_a_table_is_added_later_to_one_group_only(app, group):
    other, key = Group(app), create(group.client, finished(pad(row(1, 2, 3))))
    group.get(), group.client.get(other.url)
    mine, second = re.findall(r'name="group" value="(\w+)"', group.client.get(f"/t/{key}/group").text)
    assert app.test_client().post(f"/t/{key}/group", data={"group": mine}).status_code == 404
    replies = [group.client.post(f"/t/{key}/group", data={"group": one}).status_code for one in (mine, mine, second)]
    assert replies == [303, 303, 422]
    home = group if group.summary["plays"] else other
    copy = create(group.client, finished(pad(row(1, 2, 3))))
    group.client.post(f"/t/{copy}/group", data={"group": mine})
    assert (home.summary["plays"], home.add(finished(pad(row(1, 2, 3))))) == (1, (0, 1))


def test_a_group_remembers_each_game_s_sheet(group):
    group.add(bg_export(bg_play(0, (0, "3", 1), game="Golf")))
    group.start("Ann", "Bo", title="Wingspan", scoring="categories", categories="Birds, Eggs")
    group.start("Ann", "Bo", title="Gaia Project")
    page = group.get("/start?title=wingspan")
    assert ">Birds\nEggs\n</textarea>" in page and 'value="Wingspan"' in page and 'value="Bo"' in page
    assert 'value="lowest" checked' in group.get("/start?title=Golf")
    assert "Draw again" in text_of(group.get("/start?title=Gaia+Project"))


def test_results_follow_new_rules(make_app, group):
    group.add(finished(pad(row(1, 2, 3))))
    with tables_of(group.app).store.engine.begin() as connection:
        old = f"replace(replace(digest, '{digests.stamp(GAMES['pad'])}', 'old'), '\"place\": 3', '\"place\": 1')"
        connection.exec_driver_sql(f"UPDATE game_table SET digest = {old}")
    players = make_app().test_client().get(f"/api/groups/{group.key}").json["players"]
    assert [player["wins"] for player in players] == [0, 0, 1]


def test_a_second_worker_sees_every_change(make_app, database):
    group, other = Group(make_app(database)), make_app(database).test_client()

    def agree():
        return other.get(f"{group.url}/plays.csv").text == group.get("/plays.csv")

    group.add(bg_export(bg_play(0, (0, "1", 1)), bg_play(1, (1, "2", 1))))
    key, (first, second, _) = group.start("Ann", "Bo"), group.ledger.shown
    changes = (
        lambda: group.post(f"/plays/{first.id}", date="2021-01-01", location="Pub", note=""),
        lambda: tap(group.client, key, row(1, 2), entry("finish")),
        lambda: group.post(f"/people/{group.person('Ann')}/rename", name="Anne"),
        lambda: group.post(f"/plays/{second.id}/delete"),
        lambda: group.client.post(f"/t/{key}/delete", data={"for": "everyone"}),
    )
    for change in changes:
        assert agree()
        before = group.get("/plays.csv")
        change()
        assert agree() and group.get("/plays.csv") != before


def rename(group, key, name):
    fields = {"title": "Hearts", "players.0.name": name, "players.1.name": "Cy"}
    assert group.client.post(f"/t/{key}/setup", data=fields).status_code == 303
    return group.ledger.shown[-1].seats[0].name, sorted(name for name, *_ in group.players)


@pytest.mark.parametrize(
    ("was", "now", "people"),
    [
        ("Anm", "Ann", ["Ann", "Bob", "Cy"]),
        ("Dan", "Jan", ["Bob", "Cy", "Dan", "Jan"]),
        ("Di", "Ed", ["Bob", "Cy", "Di", "Ed"]),
        ("Bob", "Rob", ["Bob", "Cy", "Rob"]),
    ],
)
def test_a_typing_mistake_leaves_nobody_behind_and_any_other_new_name_is_a_new_person(group, was, now, people):
    group.add(bg_export(bg_play(0, (0, "1", 1)), names=["Bob"]))
    assert rename(group, group.start(was, "Cy"), now) == (now, people)


def test_a_phone_that_sat_down_under_a_mistyped_name_belongs_to_the_right_one(group):
    key = group.start("Anm", "Cy")
    tap(group.client, key, op="sit", seat=0)
    assert rename(group, key, "Ann") == ("Ann", ["Ann", "Cy"])
    assert seat(group.client, group.start("Cy", "Ann")) == "1"


def test_a_player_who_was_said_to_be_someone_stays_them_under_a_new_name(group):
    group.add(bg_export(names=["Bo"]))
    key, [play] = group.start("Robert", "Cy"), group.ledger.shown
    people = {"person": [group.person("Bo"), group.person("Cy")]}
    group.post(f"/plays/{play.id}", date="2024-01-01", location="", note="", **people)
    assert rename(group, key, "Rob") == ("Bo", ["Bo", "Cy", "Robert"])
    assert rename(group, key, "Jan") == ("Jan", ["Bo", "Cy", "Jan", "Robert"])


@pytest.mark.parametrize("known_by", ["the list of people", "a phone", "another play"])
def test_someone_whom_the_group_knows_stays_who_they_are_when_a_like_name_takes_their_seat(group, known_by):
    if known_by == "the list of people":
        group.post("/people", name="Dan")
    key, dan = group.start("Dan", "Cy"), group.person("Dan")
    if known_by == "a phone":
        group.phone_of("Dan")
    elif known_by == "another play":
        group.start("Dan", "Cy", now="2020-01-01T20:00:00")
    assert rename(group, key, "Dana") == ("Dana", ["Cy", "Dan", "Dana"]) and group.person("Dan") == dan


def test_a_deleted_play_keeps_its_people_and_comes_back_whole_with_its_table(group):
    group.get()
    key, [play] = group.start("Ann", "Bo"), group.ledger.shown
    group.post(f"/plays/{play.id}", date="2024-01-01", location="Pub", note="Close")
    group.post(f"/plays/{play.id}/delete")
    assert "Remove from the group" not in group.get(f"/people/{group.person('Ann')}")
    assert group.client.post(f"{group.url}/people/{group.person('Ann')}/remove").status_code == 422
    [mine] = re.findall(r'name="group" value="(\w+)"', group.client.get(f"/t/{key}/group").text)
    group.client.post(f"/t/{key}/group", data={"group": mine})
    assert [(one.date, one.location, one.note) for one in group.ledger.shown] == [("2024-01-01", "Pub", "Close")]


def test_a_group_s_file_has_its_name_in_any_script(app):
    group = Group(app, 'Пятница "1"')
    named = group.client.get(f"{group.url}/plays.csv").headers["Content-Disposition"]
    assert named.endswith("filename*=UTF-8''%D0%9F%D1%8F%D1%82%D0%BD%D0%B8%D1%86%D0%B0_1.csv")
