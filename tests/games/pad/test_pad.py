import json
from urllib.parse import unquote

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.scores import score_sheet
from companion.core.screen import Viewer
from companion.games import GAMES
from companion.tables.exports import bg_stats_link
from companion.web.context import tables_of
from tests.support.gists import gist
from tests.support.records import NAMES, finished, pad, replay_of, row, scored
from tests.support.web import create, seated, sheets_in, tap, text_of

FORM = GAMES["pad"].setup_form
BIRDS = {"scoring": "categories", "categories": ["Birds", "Eggs"]}
TEAMS = {"names": NAMES[:4], "teams": "ABAB"}


def result(summary):
    return [(player["score"], player["place"]) for player in summary["players"]]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (pad(entry("points", 1, vp=4), entry("points", 2, vp=-1)), [(0, 2), (4, 1), (-1, 3)]),
        (pad(row(5, 3, 3), wins="lowest"), [(5, 3), (3, 1), (3, 1)]),
        (pad(row("3+6-2", 0.1, "-2"), row(None, "0.2", 2.5)), [(7, 1), (0.3, 3), (0.5, 2)]),
        (pad(row(1, 2, 3), row(9, round=1)), [(9, 1), (2, 3), (3, 2)]),
        (pad(row(1, 2, 3, category=1), row(7, category=0), row(0, category=1), **BIRDS), [(7, 1), (2, 3), (3, 2)]),
        (pad(row(4, 6), entry("points", 2, vp=1), **TEAMS), [(5, 2), (6, 1), (5, 2), (6, 1)]),
        (pad(row(5, 5, 1), entry("finish"), entry("winner", 1)), [(5, 2), (5, 1), (1, 3)]),
        (pad(row(5, 4, 1), entry("winner", 1), entry("winner", 1, won=False)), [(5, 1), (4, 2), (1, 3)]),
        (pad(row(12), entry("winner", 0), together=True), [(12, 1)] * 3),
        (pad(row(12), entry("finish"), together=True), [(12, 2)] * 3),
        (pad(entry("winner", 3), scoring="winner", **TEAMS), [(0, 2), (0, 1), (0, 2), (0, 1)]),
        (pad(entry("finish"), scoring="winner"), [(0, 2)] * 3),
        (pad(row(9), entry("winner", 0, won=False), names=["Ann"]), [(9, 2)]),
    ],
)
def test_totals_and_places(record, expected):
    assert result(scored(record)) == expected


def test_each_phone_can_write_its_own_column_and_a_changed_cell_stays_in_its_round():
    sheet = score_sheet(replay_of(pad(row(1), row(None, None, 3), row(None, 2), row(0, 0, 0), row(5, round=1))))
    assert {gist(line.label): line.values for line in sheet.parts} == {"number=1": [5, 2, 3], "number=2": [0, 0, 0]}
    assert [line.values[0] for line in sheet.by_round] == [0, 5, 5]


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (pad(row("86+84+")), "unreadable-score"),
        (pad(row(True)), "unreadable-score"),
        (pad(row()), "no-scores"),
        (pad(row(1, 2, 3, 4)), "unknown-seat"),
        (pad(entry("scores", scores={"Ann": 1})), "unknown-seat"),
        (pad(row(1, 2, 3), **TEAMS), "one-score-a-side"),
        (pad(row(1, category=0)), "wrong-row"),
        (pad(row(1, category=2), **BIRDS), "wrong-row"),
        (pad(row(1), **BIRDS), "wrong-row"),
        (pad(row(1), scoring="winner"), "no-points"),
        (pad(row(1, round=200), row(1)), "pad-full"),
        (pad(names=[]), "wrong-value"),
        (pad(names="abcdefghijklm"), "wrong-value"),
        (pad(title=" "), "blank-name"),
        (pad(scoring="categories"), "categories"),
        (pad(together=True, **TEAMS), "teams-together"),
    ],
)
def test_refusals(record, code):
    with pytest.raises(Refusal) as refused:
        scored(record)
    assert refused.value.code == code


def test_scores_follow_their_players_and_categories_through_a_correction(client):
    record = pad(row(1, 2, 3, category=0), row(10, 20, 30, category=1), **BIRDS)
    key, fields = create(client, record), FORM.from_setup(record["setup"])
    changed = {"players.0.name": "Cy", "players.1.name": "", "players.2.name": "Ann", "categories": "Food, Eggs, Birds"}
    assert client.post(f"/t/{key}/setup", data=fields | changed | {"action": "anyway"}).status_code == 303
    sheet = score_sheet(replay_of(client.get(f"/api/tables/{key}/record").json))
    assert [(str(line.label), line.values) for line in sheet.parts] == [("Birds", [3, 1]), ("Eggs", [30, 10])]


SHAPES = {
    "twelve": (pad(row(*range(12)), row("1.5"), names="abcdefghijkl"), "l wins"),
    "categories": (pad(row(1, 1, category=0), row(None, None, -1, category=1), **BIRDS), "Ann and Bo share the win"),
    "teams": (pad(row(1, 2), wins="lowest", **TEAMS), "Ann and Cy win"),
    "lost": (pad(together=True, scoring="winner"), "Nobody wins"),
    "winner": (pad(entry("winner", 1), scoring="winner"), "Bo wins"),
    "places": (pad(entry("place", 2), scoring="places"), "Cy wins"),
    "goals": (pad(row(1, 2, 30), last_round=5, target=30, expansions=["Black Maria", "Jack, of Diamonds"]), "Cy wins"),
}


@pytest.mark.parametrize(("record", "verdict"), SHAPES.values(), ids=SHAPES)
def test_every_page_opens_and_the_form_gives_the_setup_back(app, client, record, verdict):
    for key in (create(client, record), over := create(client, finished(record))):
        phone = seated(app, key, 0)
        paths = [f"/t/{key}{page}" for page in ("", "/screen", "/setup", "/rematch", "/scores.csv")]
        for path in paths:
            reply = phone.get(path)
            assert reply.status_code == 200, path
            paths += [found for found in sheets_in(reply.text) if found not in paths and len(paths) < 25]
    assert verdict in text_of(client.get(f"/t/{over}").text)
    again = FORM.to_setup(FORM.from_setup(record["setup"]), None)
    assert GAMES["pad"].parse_setup(again).model_dump() == GAMES["pad"].parse_setup(record["setup"]).model_dump()


def test_bg_stats_is_told_the_game_and_how_it_is_won(app, client):
    link = bg_stats_link(tables_of(app).open(create(client, finished(pad(row(1.5, 2, 3), wins="lowest")))))
    play = json.loads(unquote(link.partition("=")[2]))
    game = {"name": "Hearts", "sourceGameId": "pad:hearts", "highestWins": False, "noPoints": False}
    assert game.items() <= play["game"].items()
    assert (play["players"][0]["score"], play["players"][0]["winner"]) == (1.5, True)


def test_the_pad_shows_blanks_and_points_by_hand_and_the_result_what_came_late(app, client):
    key = create(client, pad(row(1, 2), entry("points", 1, vp=5)))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    shown = text_of(ann.get(f"/t/{key}").text)
    assert "Round 1 1 2 Round 2 By hand 5" in shown and "End the game 1 score blank" in shown
    tap(ann, key, entry("finish"))
    assert "after the game ended" not in ann.get(f"/t/{key}").text
    tap(bo, key, entry("points", 0, vp=10))
    assert "Logged after the game ended A Ann got +10 by hand" in text_of(ann.get(f"/t/{key}").text)


@pytest.mark.parametrize(
    ("setup", "changed", "expected"),
    [
        (TEAMS, {"players.0.name": ""}, [(40, 2), (75, 1), (40, 2)]),
        (TEAMS, {"players.0.team": "B"}, [(40, 2), (40, 2), (75, 1), (40, 2)]),
        ({"together": True}, {"players.0.name": ""}, [(75, 1), (75, 1)]),
    ],
)
def test_a_side_keeps_its_score_when_a_member_leaves_it(client, setup, changed, expected):
    scores = row(70) if "together" in setup else row(70, 40)
    record = pad(scores, entry("points", 0, vp=5), entry("winner", 0), **setup)
    key = create(client, record)
    assert (
        client.post(
            f"/t/{key}/setup", data=FORM.from_setup(record["setup"]) | changed | {"action": "anyway"}
        ).status_code
        == 303
    )
    assert result(client.get(f"/api/tables/{key}").json) == expected


def test_undoing_an_early_row_leaves_the_later_ones_in_their_rounds(client):
    key = create(client, pad())
    for number, scores in enumerate((row(1, 1), row(10, 10), row(100, 100), row(20, round=2))):
        tap(client, key, scores, id=f"row{number}")
    tap(client, key, op="undo", targets=["row0"])
    assert result(client.get(f"/api/tables/{key}").json) == [(120, 1), (110, 2), (0, 3)]


def test_a_team_s_name_is_isolated_on_the_page_and_plain_in_a_file(client):
    key = create(client, finished(pad(row(1, 2, 3), teams=["שלום", "B", "C"])))
    assert "\u2068שלום\u2069" in client.get(f"/t/{key}").text
    assert '"Ann","שלום",' in client.get(f"/t/{key}/scores.csv").text


@pytest.mark.parametrize(("entries", "ends"), [((), False), ((row(1),), True), ((entry("points", 0, vp=1),), True)])
def test_a_blank_pad_cannot_be_ended_by_a_slip(entries, ends):
    dock = GAMES["pad"].screen(replay_of(pad(*entries)).state, Viewer(0, (0,))).dock
    assert dock[0].entries == [entry("finish")] * ends
