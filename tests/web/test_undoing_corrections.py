"""No correction of the setup is final: it asks before it changes a total, has Undo, and what is put back is whole."""

import pytest

from companion.core.changes import Change
from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.records import NAMES, gaia_begun, on_the_map, pad, row, truckin
from tests.support.web import answers, create, seated, tap, taps_in, text_of
from tests.web.test_setup_corrections import correct, log, scores

BIRDS = {"scoring": "categories", "categories": ["Birds", "Eggs"]}
IN_TEAMS = {"sides": "teams"} | {f"players__{seat}__team": team for seat, team in enumerate("ABAB")}
THREE = ("terrans", "geodens", "xenos")


def save(client, key, *without, **changed):
    assert correct(client, key, *without, action="anyway", **changed).status_code == 303


def undo_buttons(client, key):
    """The latest correction's first."""
    return taps_in(client.get(f"/t/{key}/sheet/log").text)


def test_a_correction_that_changes_a_total_first_shows_each_before_and_after(client):
    key = create(client, pad(row(10, 90, 5)))
    asked = correct(client, key, players__1__name="")
    assert asked.status_code == 409
    assert "Ann: 10 → 10 Bo: 90 → not playing Cy: 5 → 5" in text_of(asked.text)
    assert scores(client, key) == {"Ann": 10, "Bo": 90, "Cy": 5}


@pytest.mark.parametrize(
    "changed", [{"players__1__name": "Bob"}, {"players__3__name": "Dee"}, {"players__2__name": ""}]
)
def test_one_that_changes_no_total_does_not_ask(client, changed):
    assert correct(client, create(client, pad(row(10, 90))), **changed).status_code == 303


def test_a_player_who_is_put_back_has_their_scores_and_their_phone(app, client):
    key = create(client, pad(row(10, 90, 5), row(None, 7), entry("points", 1, vp=1)))
    bo = seated(app, key, 1)
    save(client, key, players__1__name="")
    tap(client, key, row(1, 2))
    save(client, key, title="Spades")
    save(client, key, players__2__name="bo")
    assert scores(client, key) == {"Ann": 11, "Cy": 7, "bo": 98}
    assert 'data-mine="2"' in bo.get(f"/t/{key}").text


def test_someone_else_in_that_place_starts_with_nothing(client):
    key = create(client, pad(row(10, 20, 90)))
    save(client, key, players__2__name="")
    save(client, key, players__2__name="Dee")
    assert scores(client, key) == {"Ann": 10, "Bo": 20, "Dee": 0}


def test_two_who_left_one_after_the_other_come_back_in_any_order(client):
    key = create(client, pad(row(1, 2, 3)))
    save(client, key, players__0__name="")
    tap(client, key, row(20, 30))
    save(client, key, players__0__name="")
    save(client, key, players__1__name="Ann")
    save(client, key, players__2__name="Bo")
    assert scores(client, key) == {"Cy": 33, "Ann": 1, "Bo": 22}


def test_a_category_that_is_put_back_has_its_scores(client):
    key = create(client, pad(row(1, 2, 3, category=0), row(10, 20, 30, category=1), **BIRDS))
    save(client, key, categories="Eggs\n")
    assert scores(client, key) == {"Ann": 10, "Bo": 20, "Cy": 30}
    save(client, key, categories="Eggs\nBirds\n")
    assert scores(client, key) == {"Ann": 11, "Bo": 22, "Cy": 33}


def test_a_player_of_gaia_project_who_is_put_back_has_their_moves(client):
    key = create(client, gaia_begun(entry("points", 2, vp=25), entry("mine", 2, planet="2-desert"), factions=THREE))
    save(client, key, "players.2.")
    save(client, key, players__2__name="Cy", players__2__faction="xenos")
    assert scores(client, key)["Cy"] == 10 + 25 + 2


def test_a_route_that_is_put_back_scores_again(client):
    key = create(client, truckin(entry("stage", 0, stage="control"), entry("control", 0, route=0)))
    save(client, key, "routes.0.")
    save(client, key, routes__3__a="1", routes__3__b="0", routes__3__length="3", routes__3__added="on")
    assert scores(client, key) == {"Ann": 3, "Bo": 0}


@pytest.mark.parametrize(
    "entries", [[row(10, 20, 30, 40)], [row(10), row(None, 20), row(None, None, 30), row(None, None, None, 40)]]
)
def test_players_who_are_made_into_teams_add_up_and_can_be_parted_again(client, entries):
    key = create(client, pad(*entries, names=NAMES[:4]))
    assert "Ann: 10 → 40" in text_of(correct(client, key, **IN_TEAMS).text)
    save(client, key, **IN_TEAMS)
    assert list(scores(client, key).values()) == [40, 60, 40, 60]
    save(client, key, sides="alone")
    assert list(scores(client, key).values()) == [10, 20, 30, 40]


def test_a_team_s_cell_that_is_written_anew_replaces_all_its_shares(client):
    key = create(client, pad(row(10, 20, 30, 40), names=NAMES[:4]))
    save(client, key, **IN_TEAMS)
    tap(client, key, row(45, round=1))
    assert list(scores(client, key).values()) == [45, 60, 45, 60]
    save(client, key, sides="together")
    assert list(scores(client, key).values()) == [105] * 4


def test_a_team_keeps_its_score_when_its_members_change_one_by_one(client):
    key = create(client, pad(row(50, None, 40), names=NAMES[:4], teams="AABB"))
    save(client, key, players__1__team="B", players__2__team="A")
    save(client, key, players__0__name="")
    assert list(scores(client, key).values()) == [40, 50, 40]


def test_teams_that_the_second_stored_format_made_keep_the_score_that_they_showed(app, client):
    key = create(client, pad(row(10, 20), row(None, None, 10, 20, round=1), names=NAMES[:4]))
    setup = pad(names=NAMES[:4], teams="ABAB")["setup"]
    stored = Change(op="setup", id="old", setup=setup, moved={"players": [0, 1, 2, 3], "categories": []})
    tables_of(app).change(key, stored, anyway=True)
    assert list(scores(client, key).values()) == [10, 20, 10, 20]


@pytest.mark.parametrize(
    ("record", "without", "changed"),
    [
        (pad(row(10, 90, 5)), (), {"players__0__name": "Cy", "players__1__name": "", "players__2__name": "Ann"}),
        (pad(row(10, 20, 30, 40), names=NAMES[:4]), (), IN_TEAMS),
        (pad(row(1, 2, 3, category=0), **BIRDS), (), {"scoring": "rounds"}),
        (gaia_begun(entry("points", 0, vp=27), factions=THREE), ("players.0.",), {}),
        (on_the_map(entry("mine", 0, planet="1-terra")), ("map",), {"spaceships": ""}),
        (truckin(entry("stage", 0, stage="control"), entry("control", 0, route=3)), ("routes.3.",), {}),
    ],
)
def test_undo_restores_the_whole_record_and_redo_the_corrected_one(client, record, without, changed):
    key = create(client, record)
    exported = f"/api/tables/{key}/record"
    before = client.get(exported).json
    save(client, key, *without, **changed)
    after = client.get(exported).json
    assert after != before
    for expected in (before, after):
        assert tap(client, key, **undo_buttons(client, key)[0], anyway=True).status_code == 200
        assert client.get(exported).json == expected
    assert "undid a correction of the setup" in log(client, key)


def test_the_phone_that_corrected_has_undo_at_hand_and_it_asks_as_any_correction_does(app, client):
    key = create(client, pad(row(10, 90, 5)))
    ann = seated(app, key, 0)
    save(ann, key, players__1__name="")
    [undo] = [one for one in taps_in(ann.get(f"/t/{key}").text) if one.get("op") == "undo"]
    asked = tap(ann, key, **undo)
    assert "Bo: not playing → 90" in text_of(asked.json["html"])
    assert [tap(ann, key, **answers(asked)["Do it anyway"]).status_code for _ in range(2)] == [200, 200]
    assert (scores(client, key)["Bo"], len(tables_of(app).open(key).history.setup_changes)) == (90, 2)


def test_undoing_an_earlier_correction_says_what_goes_with_it(client):
    key = create(client, pad())
    save(client, key, players__1__name="Bob")
    save(client, key, title="Spades")
    asked = tap(client, key, **undo_buttons(client, key)[1])
    assert (asked.json["code"], "Game: Spades → Hearts" in text_of(asked.json["html"])) == ("undoes-more", True)


def test_an_undo_that_is_taken_back_while_it_waits_changes_nothing(client):
    key = create(client, pad(row(1, 2, 3)))
    save(client, key, players__1__name="Bob")
    tap(client, key, **undo_buttons(client, key)[0], id="undo")
    tap(client, key, id="undo", withdrawn=True)
    assert list(scores(client, key)) == ["Ann", "Bob", "Cy"]


def test_a_tap_that_waited_while_its_player_was_gone_counts_for_them(client):
    key = create(client, pad())
    save(client, key, players__0__name="")
    save(client, key, players__2__name="Ann")
    assert tap(client, key, row(5), corrections=0).status_code == 200
    assert scores(client, key) == {"Bo": 0, "Cy": 0, "Ann": 5}
