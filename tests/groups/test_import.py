import copy
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.entry import entry
from companion.groups import importing
from tests.support.groups import GUEST, Group, bg_export, bg_play, long_history, winners
from tests.support.records import finished, gaia, pad, row, truckin
from tests.support.web import create, text_of

HISTORY = bg_export(
    bg_play(0, (0, "15+16-30", 0), (1, "13.5", 1), (GUEST, "-3", 0), (GUEST, None, 0, {"anonymousName": "Gran"})),
    bg_play(
        1, (0, "86+84+", 1), (1, "", 0), locationRefId=1, comments="Close!\n=1+1", expansionPlays=[{"gameRefId": 4}]
    ),
    bg_play(2, (0, "70", 1), (1, "90", 0), (2, "80", 0), game="Golf", durationMin=40),
    bg_play(3, *((n, None, n % 2, {"team": str(n % 2)}) for n in range(4)), usesTeams=True),
    bg_play(4, (0, None, 0), (2, None, 0), game="Pandemic"),
    bg_play(5, (2, "9", 1), (3, "1", 0), ignored=True),
    bg_play(6),
)
COUNTED = [entry("tally", seat, counts={"ore": 3}) for seat in (0, 1)]


def test_a_bg_stats_export_comes_in_whole(make_app, database):
    group = Group(make_app(database))
    unread = ["Azul, 2020-01-02: The score of Ann, “86+84+”, is kept as text."]
    assert group.send(HISTORY).json == {"added": 7, "known": 0, "unread": unread}
    assert group.summary["plays"] == 6
    assert group.players == [("Ann", 5, 2), ("Bo", 4, 2), ("Cy", 3, 0), ("Di", 1, 1)]
    sums, slip, golf, teams, lost, *_ = group.ledger.shown
    assert [(s.name, s.score, s.place) for s in sums.seats] == [
        *(("Ann", 1, 2), ("Bo", 13.5, 1), ("Guest", -3, 3), ("Gran", None, 4))
    ]
    assert (slip.seats[0].typed, slip.location, slip.note) == ("86+84+", "Zoë's kitchen", "Close!\n=1+1")
    assert (slip.played, slip.expansions) == ("2020-01-02T20:00:00", ["Azul: Crystal Mosaic"])
    assert ([seat.place for seat in golf.seats], golf.minutes) == ([1, 3, 2], 40)
    assert (winners(teams), len(teams.sides), winners(lost), lost.together) == (["Bo", "Di"], 2, [], True)
    assert group.send(HISTORY).json == {"added": 0, "known": 7}


def test_a_later_export_adds_only_what_is_new_and_undoes_no_tidying(group):
    group.add(HISTORY)
    group.post(f"/people/{group.person('Ann')}/rename", name="Anne")
    group.post(f"/people/{group.person('Di')}/merge", other=group.person("Cy"))
    group.post(f"/plays/{group.ledger.shown[0].id}/delete")
    later = bg_export(*HISTORY["plays"], bg_play(9, (0, "1", 0), (3, "2", 1), (4, "0", 0)), names="ABCDE")
    for player in later["players"]:  # ids are only good within one file
        player["id"] += 7
    later = copy.deepcopy(later)
    for score in (score for play in later["plays"] for score in play["playerScores"]):
        score["playerRefId"] += 7
    assert group.add(later) == (1, 7)
    assert group.players == [("Anne", 5, 2), ("Bo", 3, 1), ("Cy", 4, 2), ("E", 1, 0)]


def test_namesakes_stay_two_people_and_someone_known_by_name_is_not_doubled(group):
    group.add(finished(pad(row(1, 2), names=["Ann", "Bo"])))
    group.add(bg_export(bg_play(0, (0, "", 1), (1, "", 0), (2, "", 0)), names=["ann", "Bo", "Bo"]))
    group.add(bg_export(names=["Ann"], origin="another"))
    assert group.players == [("Ann", 2, 1), ("Bo", 1, 1), ("Bo", 1, 0), ("Bo", 1, 0), ("Ann", 0, 0)]
    assert [person.label for person in group.ledger.people.listed.values()][1:] == ["Bo", "Bo (2)", "Bo (3)", "Ann (2)"]


def test_two_games_of_one_name_stay_apart(group):
    export = bg_export(bg_play(0), bg_play(1, game="Golf"))
    for game, year in zip(export["games"], (1979, 2019), strict=False):
        game |= {"name": "Dune", "bggId": year + 1, "bggYear": year}
    group.add(export)
    assert [play.title for play in group.ledger.shown] == ["Dune", "Dune (2019)"]


@pytest.mark.parametrize(
    ("damage", "where"),
    [
        ({"gameRefId": 77}, "plays.7.gameRefId"),
        ({"playerScores": [{"playerRefId": 77}]}, "plays.7.playerScores.0.playerRefId"),
        ({"playerScores": [{}]}, "playerScores.0.playerRefId"),
        ({"playerScores": "Ann"}, "playerScores"),
        ({"playDate": "03/04/2020"}, "03/04/2020"),
        ({"uuid": None}, "uuid"),
    ],
)
def test_a_broken_file_adds_nothing_and_says_where(group, damage, where):
    reply = group.send(bg_export(*HISTORY["plays"], bg_play(7) | damage))
    assert (reply.status_code, reply.json["code"]) == (422, "broken-file")
    assert "plays.7" in reply.json["error"] and where in reply.json["error"]
    assert group.summary == {"name": "Thursdays", "plays": 0, "players": []}


@pytest.mark.parametrize("data", [b"", b"Date,Game\n2020,Azul", b"\x89PNG\r\n\xff", b"[]", b'{"name": 1}'])
def test_a_file_of_the_wrong_kind_is_told_what_is_wanted(group, data):
    reply = group.send(data)
    assert reply.status_code == 422 and str(importing.WANTED) in reply.json["error"]


def test_a_history_is_no_table_and_a_running_game_is_no_play(group, client):
    assert "Import it into a group" in client.post("/api/tables", json=HISTORY).json["error"]
    assert group.send(pad(row(1))).json["code"] == "not-finished"


def test_the_size_of_a_file_is_limited(group):
    padded = json.dumps(HISTORY).encode().ljust(32_000_000)
    assert (group.send(padded + b" ").status_code, group.add(padded)) == (413, (7, 0))


def test_the_same_game_is_one_play_however_it_is_written(group, client):
    record = finished(gaia(entry("points", 0, vp=5), *COUNTED))
    exported = client.get(f"/api/tables/{create(client, record)}/record").json
    spelt_out = record | {"setup": record["setup"] | {"options": {"score_sheet": False}}, "source": "elsewhere"}
    assert [group.add(one) for one in (record, record, exported, spelt_out)] == [(1, 0), *[(0, 1)] * 3]
    assert group.add(finished(gaia(entry("points", 0, vp=6), *COUNTED))) == (1, 0)
    assert create(client, record) != create(client, record)


def test_a_record_keeps_its_date_and_the_same_result_on_another_day_is_another_play(group):
    for at in ("2019-05-04T23:30:00-05:00", "2019-05-11T19:00:00", "2019-05-05T04:30:00Z"):
        group.add(pad(entry("winner", 0), entry("finish", at=at), scoring="winner"))
    assert [play.played for play in group.ledger.shown] == ["2019-05-04T23:30:00", "2019-05-11T19:00:00"]


@pytest.mark.parametrize("at", ["14.03.2025 20:30", "03/14/2025", 1741984200000])
def test_a_record_whose_date_cannot_be_read_says_so(group, at):
    reply = group.send(pad(entry("winner", 0), entry("finish", at=at), scoring="winner")).json
    assert (reply["added"], reply["unread"]) == (1, [f"“{at}” is no date such as 2025-03-14 19:30:00."])


def test_a_score_that_is_no_number_is_refused_by_its_field(group):
    result = {"title": "Azul", "players": [{"name": "Ann", "place": 1, "score": "n/a"}]}
    play = {"id": "a", "played": "2025-03-14", "people": [None], "result": result}
    assert (
        "“result.players.0.score” cannot be “n/a”"
        in group.send({"format": 1, "group": {}, "plays": [play]}).json["error"]
    )


def test_provisional_and_demo_games_count_for_nothing(group):
    assert group.add(finished(gaia(COUNTED[0]))) == (1, 0)
    demo = group.client.post("/demo/truckin").location
    group.client.post(f"/api/tables/{demo[3:]}/entries", json=entry("finish"))
    other = group.client.post(f"{demo}/group", data={"name": "Others"}).location.split("/")[2]
    assert (group.summary["plays"], group.players) == (0, [("Ann", 0, 0), ("Bo", 0, 0)])
    assert group.client.get(f"/api/groups/{other}").json == {"name": "Others", "plays": 0, "players": []}
    group.client.post(f"/api/tables/{group.ledger.shown[0].table.key}/entries", json=COUNTED[1])
    assert group.summary["plays"] == 1


def varied(group):
    group.add(HISTORY)
    group.add(finished(gaia(entry("points", 0, vp=5), *COUNTED)))
    group.add(finished(truckin()))
    group.start("Ann", "Zoë")
    group.post(f"/people/{group.person('Di')}/merge", other=group.person("Cy"))
    group.post(f"/plays/{group.ledger.shown[-2].id}", date="2021-02-03", location="Club", note="Hm", ignored="on")
    return group


def test_an_exported_group_imports_to_the_same(app, group):
    file, twin = varied(group).get("/group.json").encode(), Group(app)
    assert (twin.add(file), twin.add(file), group.add(file)) == ((10, 0), (0, 10), (0, 10))
    assert twin.summary == group.summary
    assert twin.get("/group.json").encode() == file
    assert twin.get("/plays.csv") == group.get("/plays.csv")
    assert twin.add(HISTORY) == (0, 7)
    keys = [{play.table.key for play in one.ledger.shown if play.table} for one in (group, twin)]
    assert keys[0].isdisjoint(keys[1]) and not any(key.encode() in file for key in (group.key, *keys[0]))


def test_the_csv_has_a_row_for_each_player_and_runs_no_formula(group):
    group.add(bg_export(bg_play(0, (0, "-3+1", 1), (GUEST, "=9", 0), comments="@x"), names=["=1+1"]))
    group.start("Bo")
    rows = list(csv.DictReader(io.StringIO(group.get("/plays.csv").lstrip("\ufeff"))))
    wanted = "Player", "Guest", "Score", "As typed", "Won", "Status", "Note"
    assert [[one[name] for name in wanted] for one in rows] == [
        ["'=1+1", "no", "-2", "'-3+1", "yes", "Counts", "'@x"],
        ["Guest", "yes", "", "'=9", "no", "Counts", "'@x"],
        ["Bo", "no", "", "", "", "Running", ""],
    ]


def test_the_page_is_told_of_progress_and_an_import_that_was_cut_short_goes_on(group, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 3000)
    data = json.dumps(long_history(30))
    reply = group.client.post(f"{group.url}/import", data=data)
    done = int(next(reply.response).split(b"/")[0])
    reply.close()
    assert 0 < done == group.summary["plays"] < 30
    steps, _, report = group.client.post(f"{group.url}/import", data=data).text.partition("<")
    assert len(steps.split()) > 1 and steps.split()[-1] == f"{30 - done}/{30 - done}"
    assert f"Added {30 - done} plays and 0 people. {done} plays were here already" in text_of(f"<{report}")


def places_in(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(found for name, part in parts for found in places_in(part, (*path, name)))]


@pytest.mark.parametrize("own", [False, True], ids=["bg-stats", "group"])
@pytest.mark.slow
def test_no_damage_to_a_file_breaks_the_server_or_the_pages(app, group, own):
    document = json.loads(varied(group).get("/group.json")) if own else HISTORY
    odd = st.sampled_from([None, True, -1, 10**30, 1.5, "", "\x00\ud800", "x" * 11_000, "0001-01-01", [], [1], {}])

    @settings(max_examples=60)
    @given(st.sampled_from(places_in(document)[1:]), odd)
    def check(path, value):
        part = damaged = copy.deepcopy(document)
        for name in path[:-1]:
            part = part[name]
        part[path[-1]] = value
        other = Group(app)
        if (status := other.send(json.dumps(damaged).encode()).status_code) == 422:
            assert other.players == []
        else:
            assert status == 200 and other.get("/statistics") and Group(app).add(other.get("/group.json").encode())

    check()


@pytest.mark.slow
def test_real_exports_give_the_plays_and_wins_that_they_hold(app, shared):
    for file in (shared / "cases/bg-stats").glob("*.json"):
        export, group = json.loads(file.read_bytes()), Group(app)
        scores = [score for play in export["plays"] if not play["ignored"] for score in play["playerScores"]]
        own = {p["id"]: [s["winner"] for s in scores if s["playerRefId"] == p["id"]] for p in export["players"]}
        assert group.add(file.read_bytes()) == (len(export["plays"]), 0)
        assert group.players == [
            (p["name"], len(own[p["id"]]), sum(own[p["id"]])) for p in export["players"] if not p["isAnonymous"]
        ]


@pytest.mark.parametrize(("number", "cause"), [(2, "has format “2”"), ("1", "a whole number without quotes")])
def test_a_group_s_file_of_another_format_names_the_cause(group, number, cause):
    assert cause in group.send({"format": number, "group": {}, "plays": []}).json["error"]
