import csv
import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.core.entry import entry
from companion.core.messages import id_of
from companion.groups.overview import by_name
from companion.tables.digests import listed
from companion.tables.exports import bg_stats_link, score_csv
from companion.web.context import tables_of
from tests.support.records import finished, gaia, replay_of, scored, truckin
from tests.support.web import create


def test_a_name_stays_text_in_the_csv():
    replay = replay_of(gaia(entry("points", 0, vp=-3), names=("=1+1", 'Zoë, "Z"')))
    head, first, second = csv.reader(io.StringIO(score_csv(replay).decode("utf-8-sig")))
    assert (first[0], second[0]) == ("'=1+1", 'Zoë, "Z"')
    assert (first[head.index("By hand")], first[head.index("Total")], first[-1]) == ("-3", "7", "2")


COUNTS = [entry("tally", 0, counts={}, final=True), entry("tally", 1, counts={"ore": 0})]


@pytest.mark.parametrize(
    ("record", "status"),
    [
        (gaia(*COUNTS), "Running"),
        (finished(gaia(COUNTS[0], entry("tally", 1, counts={"vp": 9}))), "Provisional"),
        (finished(gaia(*COUNTS)), None),
        (finished(truckin(entry("tally", 0, counts={}, final=True))), None),
    ],
)
def test_the_csv_says_if_the_result_is_not_final(record, status):
    rows = csv.DictReader(io.StringIO(score_csv(replay_of(record)).decode("utf-8-sig")))
    assert [row.get("Status") for row in rows] == [status] * 2
    assert scored(record)["provisional"] is (status == "Provisional")


def test_an_imported_game_is_listed_under_its_own_date(client):
    client.get(f"/t/{create(client, gaia(entry('finish', at='2019-05-04T23:30:00-05:00')))}")
    assert ">2019-05-04</time>" in client.get("/").text


def test_the_bg_stats_link_holds_the_play(app, client):
    moves = entry("points", 1, vp=5, at="2026-03-01T19:00:00+01:00"), entry("finish", at="2026-03-01T20:30:00Z")
    table = tables_of(app).open(create(client, gaia(*moves, names=("Zoë & co", "Bo"))))
    link = urlsplit(bg_stats_link(table))
    play = json.loads(parse_qs(link.query)["data"][0])
    assert (link.netloc, link.path) == ("app.bgstatsapp.com", "/createPlay.html")
    assert (play["playDate"], play["durationMin"]) == ("2026-03-01 20:30:00", 150)
    assert play["game"] == {
        "name": "Gaia Project",
        "sourceGameId": "gaia",
        "bggId": 220308,
        "highestWins": True,
        "noPoints": False,
    }
    assert play["players"][0] == {
        "name": "Zoë & co",
        "sourcePlayerId": "zoë & co",
        "score": 10,
        "rank": 2,
        "role": "Terrans",
        "winner": False,
        "startPlayer": True,
    }
    assert play["board"] == "Interplanetary Spaceships"
    assert table.key not in link.query


def test_careers_count_finished_games_by_name_and_faction(app, client):
    create(client, finished(gaia(entry("points", 0, vp=5), *COUNTS)))
    other = gaia(entry("points", 1, vp=1), *COUNTS, names=("ann", "Bo"), factions=("xenos", "geodens"))
    key = create(client, finished(other))
    create(client, finished(gaia(entry("points", 0, vp=80))))
    create(client, gaia(entry("points", 0, vp=90)))
    create(client, client.get(f"/api/tables/{key}/record").json)
    tables = tables_of(app)
    ann = by_name(listed(tables.store.all_tables(), tables.games))["Gaia Project"]["ann"]
    assert {id_of(role): (one.plays, one.wins, one.best, one.average) for role, one in ann.items()} == {
        "": (2, 1, 15, 12.5),
        "xenos": (1, 0, 10, 10.0),
        "terrans": (1, 1, 15, 15.0),
    }
