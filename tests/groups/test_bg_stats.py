import json
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.tables.exports import bg_stats_link
from companion.web.context import tables_of
from tests.support.groups import bg_export, bg_play, winners
from tests.support.records import finished, pad, row
from tests.support.web import create


def places(group, *scores, **fields):
    group.add(bg_export(bg_play(0, *scores, **fields)))
    return [seat.place for seat in group.ledger.shown[0].seats]


@pytest.mark.parametrize("mark", ['{"isNpc":1}', '{"isNpc":true}', {"isNpc": 1}])
def test_a_non_player_is_no_person_and_can_still_win(group, mark):
    play = bg_play(0, (0, "5", 0), (1, "9", 1), (2, "", 0, {"metaData": mark}))
    export = bg_export(play, names=["Ann", "Automa", "Cy"])
    export["players"][0]["metaData"], export["players"][1]["metaData"] = '{"isNpc":0}', mark
    export["players"][2]["metaData"] = "{oops"
    group.add(export)
    assert (group.players, winners(group.ledger.shown[0])) == ([("Ann", 1, 0), ("Cy", 0, 0)], ["Automa"])


@pytest.mark.parametrize(
    ("game", "setting", "expected"),
    [
        *(("Azul", 0, [1, 3, 2]), ("Azul", 2, [1, 2, 3]), ("Azul", 3, [1, 2, 2])),
        *(("Golf", 0, [1, 2, 3]), ("Golf", 1, [1, 3, 2]), ("Golf", 77, [1, 2, 3])),
    ],
)
def test_a_play_s_own_scoring_holds(group, game, setting, expected):
    assert places(group, (0, "", 1), (1, "10", 0), (2, "20", 0), game=game, scoringSetting=setting) == expected


@pytest.mark.parametrize(("game", "expected"), [("Azul", [1, 3, 4, 2]), ("Golf", [1, 2, 4, 3])])
def test_a_blank_score_comes_last_and_ties_nobody_else(group, game, expected):
    assert places(group, (0, "", 1), (1, "-5", 0), (2, "", 0), (3, "20", 0), game=game) == expected


def test_a_missing_rank_ties_nobody_else(group):
    assert places(group, (0, "", 1), (1, "", 0, {"rank": 3}), (2, "", 0), (3, "", 0, {"rank": 2})) == [1, 3, 4, 2]


@pytest.mark.parametrize("typed", ["12.500", "5²", "3+1.000", "①"])
def test_a_score_that_could_mean_two_things_is_reported(group, typed):
    reply = group.send(bg_export(bg_play(0, (0, typed, 1)))).json
    assert reply["unread"] == [f"Azul, 2020-01-01: The score of Ann, “{typed}”, is kept as text."]
    assert [(seat.score, seat.typed) for seat in group.ledger.shown[0].seats] == [(None, typed)]


@pytest.mark.parametrize(
    ("typed", "score"), [("0.125", 0.125), ("12.50", 12.5), ("1234.500", 1234.5), ("3½", 3.5), (12.125, 12.125)]
)
def test_one_that_cannot_is_read(group, typed, score):
    assert "unread" not in group.send(bg_export(bg_play(0, (0, typed, 1)))).json
    assert group.ledger.shown[0].seats[0].score == score


def test_the_link_has_its_optional_fields_even_when_they_are_empty(app, client):
    link = bg_stats_link(tables_of(app).open(create(client, finished(pad(row(1, 2, 3))))))
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert (play["board"], play["location"], play["comments"], play["game"]["bggId"]) == ("", "", "", 0)


def test_a_pad_warns_of_a_doubtful_score_and_counts_it_as_it_always_has(client):
    summary = client.get(f"/api/tables/{create(client, pad(row('12.500', '5²', '12.5')))}").json
    assert [player["score"] for player in summary["players"]] == [12.5, 52, 12.5]
    assert [warning["code"] for warning in summary["warnings"]] == ["doubtful-score"] * 2
