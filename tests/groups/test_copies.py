"""A play is one play, however it arrives."""

import json
import re
from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.core.entry import entry
from companion.tables.exports import bg_stats_link
from companion.web.context import tables_of
from tests.support.groups import Group, bg_export, bg_play, winners
from tests.support.records import finished, pad, row
from tests.support.web import create, tap, text_of

FRIENDS = ["Annie", "Bob", "Cyril", "Diana"]
DUEL = (0, "30", 1), (1, "20", 0)


def friend_s(*plays, origin="F"):
    """Two people's files share no id, and spell no name alike."""
    renamed = (play | {"uuid": f"{origin}-{n}"} for n, play in enumerate(plays))
    return bg_export(*renamed, names=FRIENDS, origin=origin)


def played(group, *scores, title="Azul"):
    key = group.start("Ann", "Bo", title=title)
    for sent in (row(*scores), entry("finish")):
        assert group.client.post(f"/api/tables/{key}/entries", json=sent).status_code < 300
    return key


def record_of(group, key):
    return group.client.get(f"/api/tables/{key}/record").json


def through_bg_stats(group, key, hours=0, **fields):
    """The export of an app that has taken the table's link, some hours from UTC."""
    link = bg_stats_link(tables_of(group.app).open(key))
    sent = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    scores = ((seat, str(one["score"]), one["winner"]) for seat, one in enumerate(sent["players"]))
    local = datetime.fromisoformat(sent["playDate"]) + timedelta(hours=hours)
    return bg_export(bg_play(0, *scores, playDate=str(local), **fields))


def test_two_friends_plays_pair_off_by_game_day_and_scores(group):
    group.add(bg_export(bg_play(0, *DUEL), bg_play(1, (0, "", 1), (1, "", 0)), bg_play(2, *DUEL)))
    theirs = friend_s(
        bg_play(0, (1, "15+5", 0), (0, "30.0", 1), playDate="2020-01-01 10:00:00"),
        bg_play(1, (0, "", 1), (1, "", 0)),
        bg_play(2, *DUEL, game="Golf"),
        bg_play(2, (0, "30", 1), (1, "21", 0)),
        bg_play(3, *DUEL),
    )
    assert (group.add(theirs), group.add(theirs), group.summary["plays"]) == ((4, 1), (0, 5), 7)


def test_a_game_is_also_known_by_its_number(group):
    ours, theirs = bg_export(bg_play(0, *DUEL)), friend_s(bg_play(0, *DUEL))
    ours["games"][0] |= {"bggId": 13, "name": "Catan"}
    theirs["games"][0] |= {"bggId": 13, "name": "Die Siedler von Catan"}
    assert (group.add(ours), group.add(theirs)) == ((1, 0), (0, 1))


def test_they_pair_off_one_to_one(group):
    twice = [bg_play(0, *DUEL, uuid=uuid) for uuid in "AB"]
    assert group.add(bg_export(twice[0])) == (1, 0)
    assert group.add(bg_export(*reversed(twice))) == (1, 1)
    thrice = friend_s(*twice, twice[0])
    assert [group.add(thrice), group.add(thrice)] == [(1, 2), (0, 3)]
    assert (group.add(friend_s(*twice, origin="G")), group.summary["plays"]) == ((0, 2), 3)


def test_a_pair_holds_whatever_is_changed_later(app, group):
    group.add(bg_export(bg_play(0, *DUEL)))
    group.add(friend_s(bg_play(0, *DUEL)))
    group.post(f"/plays/{group.ledger.shown[0].id}", date="2021-02-03", location="", note="")
    twin = Group(app)
    twin.add(group.get("/group.json").encode())
    edited = friend_s(bg_play(0, (0, "31", 1), (1, "20", 0)))
    assert (group.add(edited), twin.add(edited)) == ((0, 1), (0, 1))


def test_a_friend_s_file_does_not_bring_a_deleted_play_back(group):
    group.add(bg_export(bg_play(0, *DUEL)))
    group.post(f"/plays/{group.ledger.shown[0].id}/delete")
    assert (group.add(friend_s(bg_play(0, *DUEL))), group.summary["plays"]) == ((0, 1), 0)


def test_an_edit_can_show_two_plays_to_be_one(group):
    group.add(bg_export(bg_play(0, (0, "3", 1), (1, "20", 0))))
    group.add(friend_s(bg_play(0, *DUEL)))
    mended = bg_export(bg_play(0, *DUEL))
    assert [group.add(mended), group.add(mended), group.summary["plays"]] == [(0, 1), (0, 1), 1]


def test_the_people_that_a_pair_shows_to_be_the_same_are_offered_for_merging(group):
    four = bg_play(0, *DUEL, (2, "5", 0), (3, "5", 0))
    group.add(bg_export(four))
    report = group.client.post(f"{group.url}/import", json=friend_s(four, bg_play(1, *DUEL))).text
    pairs = re.findall(r'name="pair" value="(.*?)"', report)
    assert len(pairs) == 2 and "Annie is Ann Bob is Bo" in text_of(report)
    assert "Annie is Ann" in text_of(group.get("/people"))
    assert "Annie is Ann" not in text_of(group.client.get(f"{group.read_only}/people").text)
    group.post("/people/merge", asked=pairs, pair=pairs[:1])
    assert group.players[:2] == [("Ann", 2, 2), ("Bo", 1, 0)] and "same people" not in group.get("/people")


def test_two_who_have_met_are_not_offered(group):
    group.add(bg_export(bg_play(0, *DUEL)))
    group.add(bg_export(bg_play(0, (1, "30", 1), (0, "20", 0), uuid="mixed up")))
    assert group.summary["plays"] == 1 and "same people" not in group.get("/people")


def test_a_table_that_went_out_to_bg_stats_comes_back_as_known(group):
    key = played(group, 30, 20)
    assert (group.add(through_bg_stats(group, key)), group.players[0]) == ((0, 1), ("Ann", 1, 1))


@pytest.mark.parametrize("hours", [-12, 5.75, 14])
def test_even_in_another_zone_and_after_a_correction(group, hours):
    key = played(group, 30, 20)
    export = through_bg_stats(group, key, hours, metaData='{"MetaDataImportSourceName":"Table Companion"}')
    export["plays"][0]["playerScores"][0]["score"] = "3"
    assert group.add(export) == (0, 1)


def test_a_table_that_joins_after_its_copy_takes_its_place(group):
    key = create(group.client, pad(row(30, 20), entry("finish", at="2020-01-01T21:00:00"), names="AB", title="Azul"))
    export = bg_export(bg_play(0, *DUEL, comments="Close"))
    group.add(export)
    group_id = re.search(r'name="group" value="(\w+)"', group.get() and group.client.get(f"/t/{key}/group").text)[1]
    group.client.post(f"/t/{key}/group", data={"group": group_id})
    assert group.add(export) == (0, 1)
    assert [(play.table.key, play.note, winners(play)) for play in group.ledger.shown] == [(key, "Close", ["Ann"])]


def test_tables_that_were_played_here_never_merge(group):
    played(group, 30, 20)
    key = create(group.client, pad(names=["Ann", "Bo"], title="Azul"))
    for sent in (row(30, 20), entry("finish")):
        group.client.post(f"/api/tables/{key}/entries", json=sent)
    group_id = re.search(r'name="group" value="(\w+)"', group.get() and group.client.get(f"/t/{key}/group").text)[1]
    group.client.post(f"/t/{key}/group", data={"group": group_id})
    assert (group.add(through_bg_stats(group, key)), group.summary["plays"]) == ((0, 1), 2)


def test_one_play_from_bg_stats_is_one_of_two_records_that_ended_at_different_times(group):
    group.add(bg_export(bg_play(0, *DUEL)))
    ends = [entry("finish", at=f"2020-01-01T{hour}:00:00") for hour in (20, 21)]
    records = [pad(row(30, 20), end, names=["Ann", "Bo"], title="Azul") for end in ends]
    assert [group.add(record) for record in records * 2] == [(0, 1), (1, 0), (0, 1), (0, 1)]


def test_a_record_is_known_after_its_table_was_corrected(app, group):
    key, other = played(group, 30, 20), Group(app)
    before = record_of(group, key)
    tap(group.client, key, row(35, 20), op="amend", targets=[before["entries"][0]["id"]])
    after = record_of(group, key)
    assert before["entries"] != after["entries"] and group.ledger.shown[0].seats[0].score == 35
    assert [group.add(before), other.add(before), other.add(after)] == [(0, 1), (1, 0), (0, 1)]


def test_and_after_it_was_reopened(group):
    before = record_of(group, key := played(group, 30, 20))
    assert tap(group.client, key, op="undo", targets=[before["entries"][-1]["id"]]).status_code == 200
    assert (group.ledger.shown[0].status, group.add(before)) == ("running", (0, 1))


def test_an_id_that_any_record_could_have_proves_nothing(group):
    assert [group.add(pad(row(n), entry("finish", id="last"))) for n in (1, 2)] == [(1, 0)] * 2
    assert group.add(finished(pad(row(1)))) == (0, 1)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_two_friends_real_exports(group, shared, order):
    files = [(shared / f"cases/two-friends/{name}.json").read_bytes() for name in order]
    assert [group.add(file)[1] for file in files] == [0, 15]
    assert [group.add(file)[0] for file in files] == [0, 0]
